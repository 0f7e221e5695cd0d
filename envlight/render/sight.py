"""What one frame may show. Leaving out all the rest changes no pixel."""

from collections.abc import Callable
from functools import cached_property
from itertools import takewhile

import numpy as np

from envlight.contract import Fog, FogMode
from envlight.scene import OUTDOORS, Scene
from envlight.scene.boxgrid import centres_and_half_extents
from envlight.scene.cells import SEVERAL

from .horizon import Horizon
from .view import FULL_RECT, Rect, View, boxes_within

# Thicknesses at which exponential fog leaves less than half a step of 8 bits.
_OPAQUE_THICKNESS = {FogMode.EXPONENTIAL: 6.3, FogMode.SQUARED: 2.51}


class Sight:
    def __init__(self, scene: Scene, view: View, rects: dict[int, Rect], *, culling: bool) -> None:
        self.view = view
        self.sees_sky = OUTDOORS in rects
        self._scene, self._culling, self._portal_rects = scene, culling, rects
        if not culling:
            rects = dict.fromkeys(range(OUTDOORS, len(scene.layout.cells)), FULL_RECT)
        self.rects = rects
        self.cells = np.array([cell for cell in rects if cell != OUTDOORS], np.int64)
        self.horizon: Horizon | None = None
        self._fog: Fog | None = None
        self._fog_coloured_slope: Callable[[], float] = lambda: -np.inf

    def lose_in(self, fog: Fog | None, fog_coloured_slope: Callable[[], float]) -> None:
        """Leave out what `fog` covers wholly, below the slope up to which the sky is of the fog's own colour."""
        self._fog, self._fog_coloured_slope = fog, fog_coloured_slope

    def outdoor_boxes(self, centres: np.ndarray, half_extents: np.ndarray) -> np.ndarray:
        """The indices of the boxes outdoors that may show."""
        if not self._culling:
            return np.arange(len(centres))
        shown = np.flatnonzero(boxes_within(self._planes[self._slots[OUTDOORS]], centres, half_extents))
        if self._fog or self.horizon:
            centres, half_extents = centres.take(shown, axis=0), half_extents.take(shown, axis=0)
            hidden = self._fog_hides(centres, half_extents)
            if self.horizon:
                # A ridge may be drawn lower than it is, by as much as any level of detail strays.
                hidden |= self.horizon.hides(self.view.eye, centres, half_extents, 2 * self.view.error_per_depth)
            shown = shown[~hidden]
        return shown

    def objects(self) -> np.ndarray:
        """The ids of the objects that may show."""
        table = self._scene.objects
        if not (self._culling and len(table.alive)):
            return table.ids
        if not self._scene.layout.cells:
            shown = self.outdoor_boxes(table.centre, table.half_extent)
            return shown[table.alive.take(shown)]
        own, other = self._slots.take(table.cell), self._slots.take(table.other_cell)
        ids = np.flatnonzero((np.maximum(own, other) >= 0) & table.alive)
        only_outdoors = (table.cell.take(ids) == OUTDOORS) & (table.other_cell.take(ids) == OUTDOORS)
        outside, ids = ids[only_outdoors], ids[~only_outdoors]
        centres, half_extents, own, other = table.centre[ids], table.half_extent[ids], own[ids], other[ids]
        shown = boxes_within(self._planes[own], centres, half_extents)
        if (own != other).any():
            shown |= boxes_within(self._planes[other], centres, half_extents)
        if not len(outside):
            return ids[shown]
        outside = outside[
            self.outdoor_boxes(table.centre.take(outside, axis=0), table.half_extent.take(outside, axis=0))
        ]
        return np.concatenate([ids[shown], outside])

    def in_seen_cells(self, cells: np.ndarray) -> np.ndarray:
        return self._slots.take(cells) >= 0

    @cached_property
    def depth_past_shelter(self) -> float:
        """The value in the depth buffer just beyond the rooms through which the eye looks out."""
        rooms = list(takewhile(lambda cell: cell != OUTDOORS, self._portal_rects))
        centres, half_extents = centres_and_half_extents(self._scene.layout.bounds[rooms])
        farthest = self.view.nearest_depths(centres, -half_extents).max(initial=0)
        return self.view.near / max(float(farthest), self.view.near) * 0.99

    def rects_of(self, cells: np.ndarray) -> np.ndarray:
        """(n, 4), for cells that are seen. Without culling too, these are the portals' own."""
        rects = np.zeros((len(self._slots), 4), np.float32)
        rects[list(self._portal_rects)] = list(self._portal_rects.values())
        return rects[cells]

    @cached_property
    def _slots(self) -> np.ndarray:
        """For each cell, its place in `_planes`, or -1. `SEVERAL` and `OUTDOORS` index the last two."""
        slots = np.full(len(self._scene.layout.cells) + 2, -1, np.int32)
        slots[[*self.rects, SEVERAL]] = np.arange(len(self.rects) + 1)
        return slots

    @cached_property
    def _planes(self) -> np.ndarray:
        """Those of each rectangle, then those of the screen, and last a set that nothing is inside."""
        planes = self.view.planes([*self.rects.values(), FULL_RECT, FULL_RECT])
        planes[-1] = (0, 0, 0, -1)
        return planes

    def _fog_hides(self, centres: np.ndarray, half_extents: np.ndarray) -> np.ndarray:
        if (fog := self._fog) is None or fog.mode is FogMode.HEIGHT:
            return np.zeros(len(centres), bool)
        if fog.mode is FogMode.LINEAR:
            end = fog.end if fog.end >= fog.start else np.inf
        else:
            end = _OPAQUE_THICKNESS[fog.mode] / fog.density if fog.density > 0 else np.inf
        offsets = np.abs(centres - self.view.eye)
        gaps = np.maximum(offsets - half_extents, 0)
        nearest = np.linalg.norm(gaps, axis=1) if fog.by_distance else self.view.nearest_depths(centres, half_extents)
        if not (hidden := nearest > end).any():
            return hidden
        rise = centres[:, 2] + half_extents[:, 2] - self.view.eye[2]
        run = np.linalg.norm(np.where(rise[:, None] > 0, gaps, offsets + half_extents)[:, :2], axis=1)
        return hidden & (rise < self._fog_coloured_slope() * np.maximum(run, 1e-6))
