"""Which cell a point is in."""

from collections.abc import Sequence

import numpy as np

from .boxgrid import BoxGrid
from .cells import OUTDOORS, Cell
from .geometry import Geometry, area_normals
from .ragged import expand, run_starts, starts_of


class Containment:
    """Boxes find the candidates. Stored planes, or else the floor and ceiling, settle those that are not boxes."""

    def __init__(self, cells: Sequence[Cell], bounds: np.ndarray, tolerance: float) -> None:
        self._cells = cells
        self._tolerance = tolerance
        self.grid = BoxGrid(bounds + np.array([[-tolerance], [tolerance]], np.float32))
        planes = [np.zeros((0, 4)) if cell.planes is None else cell.planes for cell in cells]
        self._plane_counts = np.array([len(rows) for rows in planes], np.int64)
        self._plane_starts = starts_of(self._plane_counts)
        self._planes = np.concatenate([np.zeros((0, 4)), *planes])
        self._bounds = bounds
        # Cleared as cells turn out to fill their boxes.
        self._needs_surfaces = self._plane_counts == 0
        self._surfaces: dict[int, _LevelSurfaces] = {}

    def locate(self, points: np.ndarray) -> np.ndarray:
        """A cell index for each point: of those within the tolerance, the one that it is deepest in."""
        # What stands on a floor belongs above it, not to the room whose ceiling that is.
        lifted = points + np.array([0, 0, self._tolerance / 10], np.float32)
        point, cell, depth = self.grid.containing(lifted)
        if len(self._planes):
            pair, plane = expand(self._plane_starts[cell], self._plane_counts[cell])
            rows = self._planes[plane]
            inward = np.einsum("ij,ij->i", rows[:, :3], lifted[point[pair]]) + rows[:, 3] + self._tolerance
            np.minimum.at(depth, pair, inward.astype(depth.dtype))
        unsure = np.flatnonzero(self._needs_surfaces[cell])
        unsure = unsure[np.argsort(cell[unsure], kind="stable")]
        for pairs in np.split(unsure, run_starts(cell[unsure]))[1:]:
            if surfaces := self._surfaces_of(int(cell[pairs[0]])):
                depth[pairs] = np.minimum(depth[pairs], surfaces.depth_of(lifted[point[pairs]], self._tolerance))
        found = np.full(len(points), OUTDOORS, np.int32)
        deepest = np.zeros(len(points), depth.dtype)
        np.maximum.at(deepest, point, depth)
        best = depth == deepest[point]
        found[point[best]] = cell[best]
        return found

    def _surfaces_of(self, index: int) -> _LevelSurfaces | None:
        if index not in self._surfaces:
            surfaces = _LevelSurfaces(self._cells[index].world_geometry)
            if surfaces.fill(self._bounds[index], self._tolerance):
                self._needs_surfaces[index] = False
                return None
            self._surfaces[index] = surfaces
        return self._surfaces[index]


class _LevelSurfaces:
    """A room's floors and ceilings. A point is inside if it looks down at a floor or, failing any, up at a ceiling."""

    def __init__(self, geometry: Geometry) -> None:
        normals = area_normals(geometry.positions, geometry.triangles).astype(np.float64)
        level = np.abs(normals[:, 2]) > 0.05 * np.linalg.norm(normals, axis=1)
        self._normals = normals[level]
        self._corners = geometry.positions[geometry.triangles[level]].astype(np.float64)
        self._is_floor = self._normals[:, 2] > 0

    def fill(self, bounds: np.ndarray, tolerance: float) -> bool:
        """Whether the room is its box: a full floor at the bottom, and a full ceiling, or none, at the top."""
        if not len(self._corners):
            return True
        footprint = np.prod(bounds[1, :2] - bounds[0, :2]) * 0.999
        heights, areas = self._corners[:, :, 2], np.abs(self._normals[:, 2]) / 2
        floor = areas[self._is_floor & (heights.max(axis=1) <= bounds[0, 2] + tolerance)].sum()
        ceiling = areas[~self._is_floor & (heights.min(axis=1) >= bounds[1, 2] - tolerance)].sum()
        return bool(floor >= footprint and (ceiling >= footprint or self._is_floor.all()))

    def depth_of(self, points: np.ndarray, tolerance: float) -> np.ndarray:
        """Negative outside; otherwise the tolerance less the distance by which a point misses the room's outline."""
        start = self._corners[:, :, :2]
        edges = np.roll(start, -1, axis=1) - start
        inward = edges[..., ::-1] * (-1, 1) * np.where(self._is_floor, 1, -1)[:, None, None]
        inward /= np.linalg.norm(inward, axis=-1, keepdims=True)
        offsets = np.einsum("tej,tej->te", inward, start)
        slopes = self._normals / self._normals[:, 2:]
        levels = np.einsum("tj,tj->t", slopes, self._corners[:, 0])
        low, high = start.min(axis=1), start.max(axis=1)
        depths = []
        # In batches, so that points times triangles stays small.
        for batch in np.array_split(points, len(points) * len(start) // 500_000 + 1):
            flat = batch[:, None, :2]
            within = (np.einsum("pj,tej->pte", batch[:, :2], inward) - offsets).min(axis=2)
            # Edge lines alone would let a sharp corner reach far past its tip.
            within = np.minimum(within, np.minimum(flat - low, high - flat).min(axis=2))
            above = batch @ slopes.T - levels + np.where(self._is_floor, tolerance, -tolerance)
            over = within >= -tolerance
            down, up = np.where(over & (above >= 0), above, np.inf), np.where(over & (above < 0), -above, np.inf)
            inside = np.where(
                np.isfinite(down.min(axis=1)),
                self._is_floor[down.argmin(axis=1)],
                np.isfinite(up.min(axis=1)) & ~self._is_floor[up.argmin(axis=1)],
            )
            depths.append(np.where(inside, tolerance + np.minimum(within.max(axis=1), 0), -1))
        return np.concatenate(depths)
