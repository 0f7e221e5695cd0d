"""Samples at many times, and what a source holds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from envlight.contract import Conditions, Environment, format_time, wrap_phase
from envlight.hooks import Stage
from envlight.support import limits
from envlight.support.errors import UsageError
from envlight.support.progress import track

if TYPE_CHECKING:
    from envlight.scene import Scene


@dataclass(frozen=True, slots=True)
class Evaluated:
    phase: float
    environment: Environment
    explanation: dict[str, Any] | None = None


def day_phases(steps: int) -> list[float]:
    """`steps` evenly spaced phases, from midnight to just before the next."""
    if not 1 <= steps <= limits.DAY_STEPS:
        raise UsageError(f"a day takes from 1 to {limits.DAY_STEPS:,} steps, not {steps:,}")
    return [step / steps for step in range(steps)]


def evaluate_day(
    stage: Stage, phases: Sequence[float], under: Conditions = Conditions(), *, explain: bool = False
) -> Iterator[Evaluated]:
    """The sample at each phase, with the day, place and shelter of `under`. No scene is loaded."""
    source, rest = stage.source, (under.day, under.position, under.shelter, under.elapsed_s)
    for phase in track(phases, "Evaluating"):
        conditions = Conditions(wrap_phase(phase), *rest)
        yield Evaluated(conditions.phase, source.evaluate(conditions), source.explain(conditions) if explain else None)


def describe(stage: Stage, conditions: Conditions | None = None) -> dict[str, Any]:
    """What the source and its scene hold, and why its sample under `conditions` is what it is."""
    conditions = conditions or stage.conditions()
    scene = stage.given_scene
    return {
        "game": stage.hook.name,
        "title": stage.hook.title,
        "look": stage.source.look,
        "start_time": format_time(stage.start_phase),
        "day_length_s": stage.source.day_length_s,
        "units_per_metre": stage.source.units_per_metre,
        "source": stage.source.describe(),
        "explain": stage.source.explain(conditions),
        "scene": scene and _describe_scene(scene),
    }


def _describe_scene(scene: Scene) -> dict[str, Any]:
    camera = scene.default_camera
    return {
        "triangles": scene.triangle_count,
        "objects": len(scene.objects.ids),
        "cells": len(scene.layout.cells),
        "lights": len(scene.lights.ids),
        "bounds": scene.bounds.tolist(),
        "terrain_bounds": None if scene.terrain_bounds is None else scene.terrain_bounds.tolist(),
        "units_per_metre": scene.units_per_metre,
        "camera": {"eye": camera.eye, "target": camera.target, "fov_deg": camera.fov_deg},
        "notes": scene.notes,
    }
