"""A scene's cells and portals, as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from envlight.contract import Vec3
from envlight.support.errors import UsageError, did_you_mean

from .boxgrid import BoxGrid
from .cells import OUTDOORS, SEVERAL, Cell, Portal
from .containment import Containment
from .geometry import normalised
from .ragged import starts_of

TOLERANCE_M = 0.05
"""How far outside a room's surfaces a thing may be and still belong to it."""
# Where to look for the room on each side of a portal. The last is half the thickest wall that one may sit in.
_PROBES_M = np.array([0.11, 0.2, 0.35, 0.55, 0.8])


@dataclass(frozen=True, slots=True)
class Exits:
    """Each portal from each of its sides, in runs by cell. The last run is the outdoors', which `OUTDOORS` indexes."""

    starts: np.ndarray
    counts: np.ndarray
    portal: np.ndarray
    beyond: np.ndarray
    planes: np.ndarray
    """N.p + d >= 0 where a point is on this side of the doorway, or within it."""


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

    def poked_into(self, boxes: np.ndarray, own_cells: np.ndarray) -> np.ndarray:
        """For each box (n, 2, 3), the other cell that it reaches into: `SEVERAL`, or else its own if there is none."""
        margin = np.array([[self.tolerance], [-self.tolerance]], np.float32)
        others = own_cells.copy()
        room = self.bounds[own_cells] - margin
        leaving = (own_cells == OUTDOORS) | ((boxes[:, 0] < room[:, 0]) | (boxes[:, 1] > room[:, 1])).any(axis=1)
        if len(rows := np.flatnonzero(leaving)):
            others[rows] = OUTDOORS
            box, cell = self._containment.grid.overlapping(boxes[rows])
            box, own, room = rows[box], boxes[rows[box]], self.bounds[cell] + margin
            entered = (cell != own_cells[box]) & ((own[:, 0] < room[:, 1]) & (room[:, 0] < own[:, 1])).all(axis=1)
            box, cell = box[entered], cell[entered]
            others[box] = cell
            others[box[others[box] != cell]] = SEVERAL
        return others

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
    def exits(self) -> Exits:
        portal = np.repeat(np.flatnonzero(self.portal_cells[:, 0] != self.portal_cells[:, 1]), 2)
        side = np.arange(len(portal)) % 2
        here = self.portal_cells[portal, side] % (len(self.cells) + 1)
        order = np.argsort(here, kind="stable")
        portal, side = portal[order], side[order]
        normals = self.portal_normals[portal] * (1 - 2 * side)[:, None]
        slack = self.portal_gaps[portal, 1 - side] + self.tolerance
        offsets = slack - np.einsum("ij,ij->i", normals, self.portal_corners[portal, 0])
        counts = np.bincount(here, minlength=len(self.cells) + 1)
        beyond = self.portal_cells[portal, 1 - side]
        return Exits(starts_of(counts), counts, portal, beyond, np.column_stack([normals, offsets]))

    @cached_property
    def doorway_corners(self) -> np.ndarray:
        """The corners (n, 8, 3) of a box around each doorway, through the thickness of its wall."""
        ends = self.portal_gaps[:, :, None] * (self.portal_normals[:, None] * np.array([[1], [-1]]))
        return (self.portal_corners[:, None] + ends[:, :, None]).reshape(-1, 8, 3)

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
    starts = starts_of(counts)
    points = np.concatenate([portal.polygon for portal in portals]).astype(np.float64)
    spokes = points - np.repeat(points[starts], counts, axis=0)
    # Each polygon's last spoke meets the next one's first, which is zero, so the fans do not mix.
    normals = normalised(np.add.reduceat(np.cross(spokes, np.roll(spokes, -1, axis=0)), starts))
    across = normalised(np.cross(normals, np.where(np.abs(normals[:, 2:]) < 0.9, (0, 0, 1), (0, 1, 0))))
    axes = np.stack([across, np.cross(normals, across)], axis=1)
    flat = np.einsum("pj,pkj->pk", spokes, np.repeat(axes, counts, axis=0))
    spans = np.stack([np.minimum.reduceat(flat, starts), np.maximum.reduceat(flat, starts)], axis=1)
    corners = np.stack([spans[:, [0, 1, 1, 0], 0], spans[:, [0, 0, 1, 1], 1]], axis=-1)
    return points[starts, None] + corners @ axes, normals
