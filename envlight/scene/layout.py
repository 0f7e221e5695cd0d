"""A scene's cells and portals, as arrays."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from envlight.contract import Vec3
from envlight.support.errors import UsageError, did_you_mean

from .boxgrid import BoxGrid
from .cells import OUTDOORS, Cell, Portal
from .containment import Containment
from .geometry import normalised

TOLERANCE_M = 0.05
"""How far outside a room's surfaces a thing may be and still belong to it."""
# Where to look for the room on each side of a portal. The last is half the thickest wall that one may sit in.
_PROBES_M = np.array([0.11, 0.2, 0.35, 0.55, 0.8])


class Layout:
    def __init__(self, cells: Sequence[Cell], portals: Sequence[Portal], units_per_metre: float) -> None:
        self.cells = tuple(cells)
        self.portals = tuple(portals)
        self.tolerance = TOLERANCE_M * units_per_metre
        self.bounds = np.array([cell.bounds for cell in cells], np.float32).reshape(-1, 2, 3)
        self.sealed = np.array([cell.sealed for cell in cells], bool)
        floors = np.column_stack([self.bounds[:, :, :2].mean(axis=1), self.bounds[:, 0, 2]])
        origins = [floor if cell.origin is None else cell.origin for cell, floor in zip(cells, floors, strict=True)]
        self.origins = np.array(origins, np.float32).reshape(-1, 3)
        self._containment = Containment(self.cells, self.bounds, self.tolerance)

        self.portal_corners, self.portal_normals = _rectangles_around(self.portals)
        """For each portal, the four corners of a rectangle around it, and its normal."""
        self.portal_cells, self.portal_gaps = self._join(units_per_metre)
        """For each portal, the cells in front and behind, and the thickness of wall before each begins."""
        self._doorways, self._doorway_cells = self._doorway_volumes()
        self._last_located: tuple[Vec3 | None, int] = None, OUTDOORS

    def locate(self, points: np.ndarray) -> np.ndarray:
        """The cell index of each point (n, 3), or `OUTDOORS`. A thick wall's doorway counts as the nearer room."""
        if not self.cells:
            return np.full(len(points), OUTDOORS, np.int32)
        found = self._containment.locate(points)
        if len(self._doorway_cells) and len(lost := np.flatnonzero(found == OUTDOORS)):
            point, doorway, _ = self._doorways.containing(points[lost])
            found[lost[point]] = self._doorway_cells[doorway]
        return found

    def locate_one(self, point: Vec3) -> int:
        """Remembers its last answer, since the hook, the culling and the lights all ask about the same eye."""
        if self._last_located[0] != point:
            self._last_located = point, int(self.locate(np.array([point], np.float32))[0])
        return self._last_located[1]

    def index_of(self, name: str) -> int:
        """The cell with this name, in any letter case; a hexadecimal name may lose its 0x and leading zeros."""
        names = [cell.name for cell in self.cells]
        for spelling in (str, str.casefold, lambda text: text.casefold().removeprefix("0x").lstrip("0")):
            spellings = [spelling(known) for known in names]
            if (wanted := spelling(name.strip())) in spellings:
                return spellings.index(wanted)
        raise UsageError(f"no cell is named {name!r}; {did_you_mean(name, names if len(names) < 500 else names[:20])}")

    def name_of(self, index: int) -> str | None:
        return None if index == OUTDOORS else self.cells[index].name

    @cached_property
    def exits(self) -> list[list[tuple[int, int, int]]]:
        """For each cell, and last for the outdoors: (portal, the side of it that the cell is on, the cell beyond)."""
        exits: list[list[tuple[int, int, int]]] = [[] for _ in range(len(self.cells) + 1)]
        for portal, (front, back) in enumerate(self.portal_cells.tolist()):
            if front != back:
                exits[front].append((portal, 1, back))
                exits[back].append((portal, -1, front))
        return exits

    @cached_property
    def portal_bounds(self) -> np.ndarray:
        """The box (n, 2, 3) around each doorway, through the thickness of its wall."""
        ends = self.portal_gaps[:, :, None] * (self.portal_normals[:, None] * np.array([[1], [-1]]))
        points = (self.portal_corners[:, None] + ends[:, :, None]).reshape(-1, 8, 3)
        return np.stack([points.min(axis=1), points.max(axis=1)], axis=1).astype(np.float32)

    def _join(self, units_per_metre: float) -> tuple[np.ndarray, np.ndarray]:
        joined = np.array([portal.cells or (OUTDOORS, OUTDOORS) for portal in self.portals], np.int32).reshape(-1, 2)
        if joined.size and not OUTDOORS <= joined.min() <= joined.max() < len(self.cells):
            raise UsageError(f"a portal names a cell outside the {len(self.cells)} of the scene")
        gaps = np.zeros(joined.shape, np.float32)
        unknown = np.flatnonzero([portal.cells is None for portal in self.portals])
        if len(unknown) and self.cells:
            steps = _PROBES_M * units_per_metre
            offsets = np.array([1, -1])[:, None, None] * steps[:, None] * self.portal_normals[unknown, None, None]
            probes = self.portal_corners[unknown].mean(axis=1)[:, None, None] + offsets
            found = self._containment.locate(probes.reshape(-1, 3).astype(np.float32)).reshape(-1, 2, len(steps))
            first = (found != OUTDOORS).argmax(axis=2)
            joined[unknown] = np.take_along_axis(found, first[..., None], axis=2)[..., 0]
            gaps[unknown] = steps[first]
        return joined, gaps

    def _doorway_volumes(self) -> tuple[BoxGrid, np.ndarray]:
        portal, side = np.nonzero((self.portal_gaps > 0) & (self.portal_cells != OUTDOORS))
        depth = (self.portal_gaps[portal, side] * (1 - 2 * side))[:, None] * self.portal_normals[portal]
        points = np.concatenate([self.portal_corners[portal], self.portal_corners[portal] + depth[:, None]], axis=1)
        slack = np.array([0, 0, self.tolerance])
        boxes = np.stack([points.min(axis=1) - slack, points.max(axis=1)], axis=1).astype(np.float32)
        return BoxGrid(boxes), self.portal_cells[portal, side]


def _rectangles_around(portals: Sequence[Portal]) -> tuple[np.ndarray, np.ndarray]:
    if not portals:
        return np.zeros((0, 4, 3)), np.zeros((0, 3))
    counts = np.array([len(portal.polygon) for portal in portals])
    if counts.min() < 3:
        raise UsageError("a portal needs three or more points")
    starts = np.cumsum(counts) - counts
    points = np.concatenate([portal.polygon for portal in portals]).astype(np.float64)
    spokes = points - np.repeat(points[starts], counts, axis=0)
    # Each polygon's last spoke meets the next one's first, which is zero, so the fans do not mix.
    normals = normalised(np.add.reduceat(np.cross(spokes, np.roll(spokes, -1, axis=0)), starts))
    across = normalised(np.cross(normals, np.where(np.abs(normals[:, 2:]) < 0.9, (0, 0, 1), (0, 1, 0))))
    axes = np.stack([across, np.cross(normals, across)], axis=1)
    flat = np.einsum("pj,pkj->pk", spokes, np.repeat(axes, counts, axis=0))
    limits = np.stack([np.minimum.reduceat(flat, starts), np.maximum.reduceat(flat, starts)], axis=1)
    corners = np.stack([limits[:, [0, 1, 1, 0], 0], limits[:, [0, 0, 1, 1], 1]], axis=-1)
    return points[starts, None] + corners @ axes, normals
