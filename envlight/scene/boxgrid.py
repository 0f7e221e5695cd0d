"""Finds the boxes around many points at once."""

import numpy as np

from .ragged import expand

# Keeps one huge box among small ones from filling the memory.
_MAX_SQUARES_A_SIDE = 256


def centres_and_half_extents(boxes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Of boxes (n, 2, 3), each [min, max]."""
    return (boxes[:, 0] + boxes[:, 1]) / 2, (boxes[:, 1] - boxes[:, 0]) / 2


class BoxGrid:
    """Boxes (n, 2, 3), binned on the ground plane."""

    def __init__(self, boxes: np.ndarray) -> None:
        self._boxes = boxes
        flat = boxes[:, :, :2] if len(boxes) else np.zeros((1, 2, 2))
        self._low = flat[:, 0].min(axis=0)
        span = flat[:, 1].max(axis=0) - self._low
        typical_side = np.sqrt(np.square(flat[:, 1] - flat[:, 0]).mean(axis=0))
        self._side = np.maximum(np.maximum(typical_side / 2, span / _MAX_SQUARES_A_SIDE), 1e-6)
        self._shape = (span // self._side).astype(np.int64) + 1
        box, square = self._squares_under(boxes)
        order = np.argsort(square, kind="stable")
        self._box_by_square = box[order]
        self._starts = np.searchsorted(square[order], np.arange(self._shape.prod() + 1))

    def containing(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Pairs of a point and a box around it, by point, with the distance to the box's nearest face."""
        square = self._square_of(points) @ (self._shape[1], 1)
        point, box = self._listed_in(square)
        at, around = points[point], self._boxes[box]
        margins = np.minimum(at - around[:, 0], around[:, 1] - at)
        depth = np.minimum(np.minimum(margins[:, 0], margins[:, 1]), margins[:, 2])
        inside = depth >= 0
        return point[inside], box[inside], depth[inside]

    def overlapping(self, others: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Pairs of one of `others` and a box that it touches. A pair may repeat."""
        other, square = self._squares_under(others)
        row, box = self._listed_in(square)
        other = other[row]
        a, b = others[other], self._boxes[box]
        touching = ((a[:, 0] <= b[:, 1]) & (b[:, 0] <= a[:, 1])).all(axis=1)
        return other[touching], box[touching]

    def _square_of(self, points: np.ndarray) -> np.ndarray:
        return np.clip((points[..., :2] - self._low) / self._side, 0, self._shape - 1).astype(np.int64)

    def _squares_under(self, boxes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        first = self._square_of(boxes[:, 0])
        sides = self._square_of(boxes[:, 1]) - first + 1
        box, step = expand(np.zeros(len(boxes), np.int64), sides[:, 0] * sides[:, 1])
        x, y = np.divmod(step, sides[box, 1])
        return box, (first[box, 0] + x) * self._shape[1] + first[box, 1] + y

    def _listed_in(self, squares: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        row, entry = expand(self._starts[squares], self._starts[squares + 1] - self._starts[squares])
        return row, self._box_by_square[entry]
