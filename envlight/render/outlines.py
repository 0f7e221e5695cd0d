"""The outlines of the debug views: portals, the reach of lights, and a game's zones."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
import wgpu

from envlight.contract import Vec3
from envlight.lighting import FrameLights
from envlight.scene import OUTDOORS

from .pipelines import Mixing, Pipelines
from .settings import Show
from .sight import Sight
from .stream import Stream
from .style import Style

_HIDDEN_OPACITY = 0.22
# More rings than this are only a tangle, so the nearest lights get them.
_MOST_RINGED_LIGHTS = 48
_DOOR, _WAY_OUT, _JOINS_NOTHING = (0.2, 1.0, 1.0), (1.0, 0.9, 0.2), (1.0, 0.15, 0.15)
_INNER, _OUTER = (1.0, 0.85, 0.2), (0.3, 0.8, 1.0)


class Zone(Protocol):
    """As a hook gives it, in the sample's units."""

    @property
    def centre(self) -> Vec3: ...
    @property
    def inner_radius(self) -> float: ...
    @property
    def outer_radius(self) -> float: ...
    @property
    def outline_xy(self) -> Sequence[tuple[float, float]]: ...


class OutlinePath:
    def __init__(self, pipelines: Pipelines) -> None:
        self._pipelines = pipelines
        self._stream = Stream(pipelines.device)
        self.vertex_count = 0

    def prepare_pipelines(self, style: Style) -> None:
        self._show = style.show
        details = {"groups": "frame", "buffers": "line", "mixing": Mixing.OVER, "topology": "line-list"}
        self._passes = [
            self._pipelines.get(
                style.recipe(
                    "lines", "line_vertex", "line_fragment", {"OPACITY": opacity}, depth_compare=test, **details
                )
            )
            for opacity, test in ((_HIDDEN_OPACITY, "less"), (1.0, "greater-equal"))
            if style.show in (Show.CELLS, Show.RANGES, Show.ZONES)
        ]

    def update(self, lights: FrameLights, sight: Sight, zones: Sequence[Zone]) -> None:
        self.vertex_count = 0
        if self._passes:
            if self._show is Show.ZONES:
                lines = _zone_lines(zones, lights.scene.units_per_metre / lights.environment.units_per_metre)
            else:
                lines = _portal_lines(lights, sight) if self._show is Show.CELLS else _reach_lines(lights, sight)
            self._stream.write(np.nan_to_num(lines.astype(np.float32)))
            self.vertex_count = len(lines)

    def record(self, drawing: wgpu.GPURenderPassEncoder) -> None:
        for pipeline in self._passes if self.vertex_count else ():
            drawing.set_pipeline(pipeline)
            drawing.set_vertex_buffer(0, self._stream.buffer)
            drawing.draw(self.vertex_count)


def _loops(points: np.ndarray, colors: np.ndarray) -> np.ndarray:
    """The vertices (n, 6) of closed loops (loops, points, 3), each in its colour."""
    ends = np.stack([points, np.roll(points, -1, axis=1)], axis=2)
    return np.concatenate([ends, np.broadcast_to(np.reshape(colors, (-1, 1, 1, 3)), ends.shape)], axis=3).reshape(-1, 6)


def _spheres(centres: np.ndarray, radii: np.ndarray, colors: np.ndarray) -> np.ndarray:
    angles = np.linspace(0, 2 * np.pi, 64, endpoint=False)
    circle = np.stack([np.cos(angles), np.sin(angles), 0 * angles], axis=1)
    rings = (centres[:, None] + radii[:, None, None] * np.roll(circle, axis, axis=1) for axis in range(3))
    return np.concatenate([_loops(ring, colors) for ring in rings])


def _portal_lines(lights: FrameLights, sight: Sight) -> np.ndarray:
    layout = lights.scene.layout
    shown = sight.in_seen_cells(layout.portal_cells).any(axis=1)
    front, back = layout.portal_cells[shown].T[:, :, None]
    colors = np.where(front == back, _JOINS_NOTHING, np.where(np.minimum(front, back) == OUTDOORS, _WAY_OUT, _DOOR))
    return _loops(layout.portal_corners[shown], colors)


def _reach_lines(lights: FrameLights, sight: Sight) -> np.ndarray:
    table = lights.scene.lights
    ids = np.flatnonzero(table.alive & table.on & ~table.directional & sight.in_seen_cells(table.cell))
    ids = ids[np.argsort(np.linalg.norm(table.position[ids] - sight.view.eye, axis=1))[:_MOST_RINGED_LIGHTS]]
    is_burned = table.static[ids] & (table.cell[ids] != OUTDOORS)
    reach = np.where(is_burned, lights.plan.burning.reach[ids], lights.records.reach[ids])
    colors = np.abs(table.color[ids])
    return _spheres(table.position[ids], reach, colors / np.maximum(colors.max(axis=1, keepdims=True), 1e-6))


def _zone_lines(zones: Sequence[Zone], scale: float) -> np.ndarray:
    centres = np.array([zone.centre for zone in zones]).reshape(-1, 3) * scale
    lines = [
        _spheres(centres, np.array([zone.inner_radius for zone in zones]) * scale, np.array(_INNER)),
        _spheres(centres, np.array([zone.outer_radius for zone in zones]) * scale, np.array(_OUTER)),
    ]
    for zone in zones:
        if zone.outline_xy:
            lines.append(
                _loops(np.array([[(x, y, zone.centre[2]) for x, y in zone.outline_xy]]) * scale, np.array(_OUTER))
            )
    return np.concatenate(lines)
