"""Levels of detail, each with the distance by which it may seem to differ from the whole mesh."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from weakref import WeakKeyDictionary

import numpy as np

from envlight.contract import EnvironLight
from envlight.scene import Mesh, Part
from envlight.scene.geometry import area_normals

from .simplify import Simplified, simplifications

LEVELS = 8
"""With the whole mesh."""
TOLERANCE_PX = 1.9
TERRAIN_BUDGET, OBJECT_BUDGET = 0.5 / 255, 1.1 / 255
"""For the estimated change in the picture's mean. Measured changes stay under nine tenths of their sum."""
# Lamps and exposure light even the darkest scene somewhat.
_LEAST_LIGHT = 0.4

_FEWEST_TRIANGLES = 24
# Simplifying more would hold up a frame for seconds.
_MOST_TRIANGLES = 150_000
# Light and fog are worked out at the vertices, so triangles must stay small on the screen, however flat they are:
# within about 190 pixels, and within 27 under a lamp.
_EDGE_SHARE, _LAMP_LIT_EDGE_SHARE = 0.01, 0.07
# At the tolerance, triangles of 20 pixels may change by 20/255, and those of 100 pixels by 4/255.
_COLOR_WEIGHT = 1.2
# A level must save this share of the triangles to be worth a draw of its own.
_SAVING = 0.25


# Rough costs on a small machine, in seconds. They are fixed figures so that no picture depends on a clock.
_SIMPLIFYING_A_PART_S, _SIMPLIFYING_A_TRIANGLE_S, _DRAWING_A_TRIANGLE_S = 0.008, 8e-6, 1.5e-7
_PAYBACK_FRAMES = 500
# For the terrain, and again for the objects.
_LONGEST_WAIT_S = 3.0


class Detail(Enum):
    FULL = auto()
    SETTLED = auto()
    """Levels are built before the frame, but for a few seconds' worth of meshes at most. History plays no part."""
    GROWING = auto()
    """Every mesh gets levels, a few in each frame, and is drawn whole until then."""


@dataclass(frozen=True, slots=True)
class Level:
    parts: tuple[Part, ...]
    error: float
    lamp_lit_error: float
    color_change: float
    """The mean change in a pixel that shows it."""


_levels: WeakKeyDictionary[Mesh, list[Level]] = WeakKeyDictionary()


def typical_light(sample: EnvironLight) -> float:
    """What scales a change of colour on its way to the screen."""
    return min(max(sum(sample.ambient_rgb) / 3 + 0.6 * sum(sample.light_rgb) / 3, _LEAST_LIGHT), 1.0)


def area_of(part: Part) -> float:
    return float(np.linalg.norm(area_normals(part.geometry.positions, part.geometry.triangles), axis=1).sum()) / 2


def first_error(mesh: Mesh) -> float:
    """No level has a smaller error. So a mesh whose triangles are never seen small is never simplified."""
    return max(0.06 * mesh.sphere[1] / math.sqrt(mesh.triangle_count or 1), 1e-30)


def worth_simplifying(meshes: Sequence[Mesh], copies: np.ndarray) -> dict[Detail, np.ndarray]:
    """Which meshes may have levels, when each is shown so many times."""
    triangles, parts = np.array([(mesh.triangle_count, len(mesh.parts)) for mesh in meshes]).reshape(-1, 2).T
    costs_s = _SIMPLIFYING_A_PART_S * parts + _SIMPLIFYING_A_TRIANGLE_S * triangles
    payback_frames = costs_s / np.maximum(_DRAWING_A_TRIANGLE_S * triangles * copies, 1e-12)
    pays = (payback_frames <= _PAYBACK_FRAMES) & (triangles >= _FEWEST_TRIANGLES) & (triangles <= _MOST_TRIANGLES)
    best_first, in_time = np.argsort(payback_frames, kind="stable"), np.zeros(len(meshes), bool)
    in_time[best_first] = np.cumsum((costs_s * pays)[best_first]) <= _LONGEST_WAIT_S
    return {Detail.SETTLED: pays & in_time, Detail.GROWING: pays}


def levels_of(mesh: Mesh, keeps_borders: bool) -> list[Level]:
    """The coarser levels, in order."""
    if mesh not in _levels:
        _levels[mesh] = _combined(mesh, [simplifications(part, keeps_borders) for part in mesh.parts])
    return _levels[mesh]


def _error_of(step: Simplified, edge_share: float = _EDGE_SHARE) -> float:
    deviation = step.deviation
    return max(deviation.outline, deviation.edge * max(edge_share, deviation.color * _COLOR_WEIGHT))


def _combined(mesh: Mesh, steps_by_part: list[list[Simplified]]) -> list[Level]:
    """Each part is simplified by itself; a level takes the coarsest step of each that stays within one error."""
    levels: list[Level] = []
    shares = np.array([area_of(part) for part in mesh.parts])
    shares /= shares.sum() or 1
    triangles, floor, lamp_lit_error = mesh.triangle_count, first_error(mesh), 0.0
    for error in sorted({max(_error_of(step), floor) for steps in steps_by_part for step in steps}):
        taken = [next((step for step in steps[::-1] if _error_of(step) <= error), None) for steps in steps_by_part]
        parts = tuple(
            Part(step.geometry, part.material) if step else part for part, step in zip(mesh.parts, taken, strict=True)
        )
        if (count := sum(len(part.geometry.triangles) for part in parts)) <= triangles * (1 - _SAVING):
            lamp_lit_error = max(lamp_lit_error, error, *(_error_of(s, _LAMP_LIT_EDGE_SHARE) for s in taken if s))
            changes = [step.deviation.color if step else 0.0 for step in taken]
            levels.append(Level(parts, error, lamp_lit_error, float(shares @ changes)))
            triangles = count
    return levels[: LEVELS - 1]
