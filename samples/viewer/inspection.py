"""Asking why: the probe, the current cell's pool, and the colours of the day."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import envlight
from envlight import RGB, Camera, CellReport, Probe, Shelter

from .workbench import Workbench

_DAY_STEPS = 96
_BUSY_SHARE = 0.05
LONGEST_DELAY_S = 1.0


class _Rationed[T]:
    """An answer that follows its question, but takes only a small share of the time to do so."""

    def __init__(self) -> None:
        self._question: Any = None
        self._due_s = 0.0

    def get(self, subject: Any, circumstances: Any, work: Callable[[], T]) -> T:
        """A new `subject` is answered at once."""
        start_s, question = time.perf_counter(), (subject, circumstances)
        if question != self._question and (start_s >= self._due_s or subject != self._question[0]):
            self._answer, self._question = work(), question
            self._due_s = start_s + min((time.perf_counter() - start_s) / _BUSY_SHARE, LONGEST_DELAY_S)
        return self._answer


class Inspector:
    def __init__(self, bench: Workbench) -> None:
        self._bench = bench
        self._pinned: tuple[Camera, tuple[int, int], tuple[int, int]] | None = None
        self._pinned_in = bench.scene_changes
        self._probe: _Rationed[Probe | None] = _Rationed()
        self._cell: _Rationed[CellReport] = _Rationed()
        self._day: _Rationed[list[tuple[RGB, RGB, RGB]]] = _Rationed()

    def pin(self, pixel: tuple[float, float] | None) -> None:
        """Keep probing what is at `pixel` now, as the light changes and the camera moves on."""
        self._pinned = pixel and (self._bench.rig.camera, self._inside(pixel), self._bench.size_px)
        self._pinned_in = self._bench.scene_changes

    def pick(self, pixel: tuple[float, float]) -> Probe | None:
        return self._probe_at(self._bench.rig.camera, self._inside(pixel), self._bench.size_px)

    @property
    def probe(self) -> Probe | None:
        if (pinned := self._pinned) is None or self._pinned_in != self._bench.scene_changes:
            return None
        return self._probe.get((pinned, self._serial), self._bench.picture_state, lambda: self._probe_at(*pinned))

    @property
    def cell(self) -> CellReport | None:
        """The player's cell, or else the eye's; None outdoors."""
        bench = self._bench
        scene, player = bench.scene, bench.player or bench.rig.camera.eye
        if (name := scene.layout.name_of(scene.cell_at(player))) is None:
            return None
        return self._cell.get(
            (name, self._serial),
            (scene.lights.version, bench.environment.rules),
            lambda: envlight.probe_cell(scene, bench.environment, name, player=player),
        )

    @property
    def day_colors(self) -> list[tuple[RGB, RGB, RGB]]:
        """Overhead, at the horizon and on level ground, from midnight to midnight."""
        outdoors = replace(self._bench.conditions, phase=0.0, shelter=Shelter.OUTDOOR, elapsed_s=0.0)
        phases, stage = envlight.day_phases(_DAY_STEPS), self._bench.stage
        return self._day.get(
            self._serial,
            outdoors,
            lambda: [_colors_of(sample.environment) for sample in envlight.evaluate_day(stage, phases, outdoors)],
        )

    @property
    def _serial(self) -> Any:
        return self._bench.loaded.serial

    def _inside(self, pixel: tuple[float, float]) -> tuple[int, int]:
        x, y = (min(max(int(at), 0), side - 1) for at, side in zip(pixel, self._bench.size_px, strict=True))
        return x, y

    def _probe_at(self, camera: Camera, pixel: tuple[int, int], size_px: tuple[int, int]) -> Probe | None:
        bench = self._bench
        look = bench.renderer.settings.look
        return envlight.probe_pixel(
            bench.scene, bench.environment, camera, pixel, size_px, player=bench.player, pool=bench.pool, look=look
        )


def _colors_of(environment: envlight.Environment) -> tuple[RGB, RGB, RGB]:
    sun = environment.with_fallbacks().terrain_light
    facing = max(sun.direction[2], 0) if sun.type is envlight.LightType.DIRECTIONAL else 0
    red, green, blue = (ambient + facing * light for ambient, light in zip(sun.ambient_rgb, sun.light_rgb, strict=True))
    ground = red, green, blue
    if not (environment.sky and (stops := environment.sky.gradient)):
        air = environment.fog.color if environment.fog else ground
        return air, air, ground
    return stops[-1].color, min(stops, key=lambda stop: abs(stop.elevation_deg - 2)).color, ground
