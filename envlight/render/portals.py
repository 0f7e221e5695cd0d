"""The portal walk: which cells the eye sees, and through what part of the screen."""

from functools import cache

import numpy as np

from envlight.scene import OUTDOORS, Scene
from envlight.scene.boxgrid import centres_and_half_extents

from .view import FULL_RECT, Rect, View, boxes_within

# Past this many ways out, as a town's streets have, numpy throws out those that are off the screen sooner.
_MANY_EXITS = 12

type Exit = tuple[int, list[float], list[list[float]]]
"""The cell beyond, the plane on whose positive side one can look through, and the corners of the doorway."""


class PortalWalk:
    """In plain Python, which for the few portals in view is quicker than numpy."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._layout = layout = scene.layout
        # A room with no stored list may have windows, or no roof, that no portal stands in.
        self._is_open = [not cell.sealed and cell.visible is None for cell in layout.cells]
        # With no ground to bury them, rooms stand in plain sight, as a doll's house does.
        self._exposed = np.flatnonzero(np.array(self._is_open, bool) | (not scene.terrain))
        self._exposed_boxes = centres_and_half_extents(layout.bounds[self._exposed])
        self._exits_of = cache(self._gather_exits)

    def rects(self, view: View) -> dict[int, Rect]:
        """For each cell that may show, and for the outdoors if it may, a rectangle around all that shows of it."""
        start = self._scene.cell_at(view.camera.eye)
        rects, waiting = {start: FULL_RECT}, {start: None}
        if not self._layout.cells:
            return rects
        (ex, ey, ez), rows = view.camera.eye, view.rows.tolist()
        while waiting:
            del waiting[cell := next(iter(waiting))]
            rect = rects[cell]
            exits, boxes = self._exits_of(cell)
            if len(exits) > _MANY_EXITS:
                exits = [exits[i] for i in np.flatnonzero(boxes_within(view.planes([rect])[0], *boxes)).tolist()]
            seen = [
                (beyond, through)
                for beyond, (a, b, c, d), corners in exits
                if a * ex + b * ey + c * ez + d >= 0 and (through := _covered(corners, view.camera.eye, rows, rect))
            ]
            if cell == OUTDOORS:
                in_sight = boxes_within(view.planes([rect])[0], *self._exposed_boxes)
                seen += [(other, rect) for other in self._exposed[in_sight].tolist()]
            elif self._is_open[cell]:
                seen.append((OUTDOORS, rect))
            for beyond, through in seen:
                known = rects.get(beyond)
                if (grown := through if known is None else _union(known, through)) != known:
                    rects[beyond], waiting[beyond] = grown, None
        return rects

    def _gather_exits(self, cell: int) -> tuple[list[Exit], tuple[np.ndarray, np.ndarray]]:
        exits = self._layout.exits
        own = slice(exits.starts[cell], exits.starts[cell] + exits.counts[cell])
        corners = self._layout.doorway_corners[exits.portal[own]]
        boxes = centres_and_half_extents(np.stack([corners.min(axis=1), corners.max(axis=1)], axis=1))
        # A doorway with no thickness has each corner twice.
        distinct = [each[:4] if each[:4] == each[4:] else each for each in corners.tolist()]
        return list(zip(exits.beyond[own].tolist(), exits.planes[own].tolist(), distinct, strict=True)), boxes


def _union(a: Rect, b: Rect) -> Rect:
    return min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])


def _covered(corners: list[list[float]], eye: tuple[float, ...], rows: list[list[float]], within: Rect) -> Rect | None:
    """The part of `within` that the hull of `corners` may cover."""
    (ex, ey, ez), ((xa, xb, xc), (ya, yb, yc), (wa, wb, wc)) = eye, rows
    xs, ys, behind = [], [], []
    for px, py, pz in corners:
        px, py, pz = px - ex, py - ey, pz - ez
        x, y, w = xa * px + xb * py + xc * pz, ya * px + yb * py + yc * pz, wa * px + wb * py + wc * pz
        if w > 1e-9:
            xs.append(x / w)
            ys.append(y / w)
        else:
            behind.append((x, y, w))
    if not xs:
        return None
    low_x, low_y, high_x, high_y = left, bottom, right, top = min(xs), min(ys), max(xs), max(ys)
    # A corner behind the eye that is outside one of these bounds stretches the hull off that side of the screen.
    for x, y, w in behind:
        left, right = -1.0 if x <= low_x * w else left, 1.0 if x >= high_x * w else right
        bottom, top = -1.0 if y <= low_y * w else bottom, 1.0 if y >= high_y * w else top
    rect = max(left, within[0]), max(bottom, within[1]), min(right, within[2]), min(top, within[3])
    return rect if rect[0] < rect[2] and rect[1] < rect[3] else None
