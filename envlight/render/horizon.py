"""What the ground hides. It is taken to be solid, so this holds only for an eye above it."""

import math
from collections.abc import Sequence

import numpy as np

from envlight.scene import Blend, Part
from envlight.scene.ragged import expand

_SQUARES_A_SIDE = 192
_BEARINGS = 128
_RINGS = 24
_FIRST_RING_SQUARES = 3.0
# For a box that spans more bearings than the last of these on each side, nothing is tried.
_SPREADS = (1, 2, 4, 8, 16)
_NO_GROUND = np.float32(-1e30)


class Horizon:
    """A grid of heights that the ground never goes below, and from it the skyline around the eye."""

    def __init__(self, terrain: Sequence[Part], bounds: np.ndarray) -> None:
        self._side = float((bounds[1] - bounds[0])[:2].max()) / _SQUARES_A_SIDE or 1.0
        # An empty square all round, so that every lookup can be clamped.
        self._low = bounds[0, :2] - self._side
        lowest, self._highest = self._rasterised(terrain)

        self._ring_squares = np.geomspace(_FIRST_RING_SQUARES, _SQUARES_A_SIDE * 1.2, _RINGS, dtype=np.float32)
        self._ring_octaves = math.log2(self._ring_squares[1] / self._ring_squares[0])
        bearings = (np.arange(_BEARINGS) + 0.5) * (math.tau / _BEARINGS) - math.pi
        self._samples = (
            np.array([np.cos(bearings), np.sin(bearings)], np.float32)[:, None] * self._ring_squares[:, None]
        )
        # Each ring reads a grid that is eroded by half its arc between two bearings.
        reach = np.ceil(self._ring_squares * math.pi / _BEARINGS).astype(np.int64)
        eroded = [lowest]
        for _ in range(reach.max()):
            eroded.append(_least_of_neighbours(_least_of_neighbours(eroded[-1], 1, 0), 1, 1))
        self._eroded, self._ring_starts = np.ravel(eroded), (reach * lowest.size)[:, None]
        self._skyline: tuple[tuple[float, ...], np.ndarray | None] = (), None

    def hides(self, eye: np.ndarray, centres: np.ndarray, half_extents: np.ndarray, slack: float) -> np.ndarray:
        """Whether each box is wholly behind the ground, by more than the slope `slack`."""
        if self._skyline[0] != (key := tuple(eye.tolist())):
            self._skyline = key, self._slopes_around(eye)
        if (slopes := self._skyline[1]) is None:
            return np.zeros(len(centres), bool)
        x, y, z = (centres[:, axis] - eye[axis] for axis in range(3))
        distance, radius = (
            np.sqrt(x * x + y * y),
            np.sqrt(np.square(half_extents[:, 0]) + np.square(half_extents[:, 1])),
        )
        nearest, rise = np.maximum(distance - radius, self._side), z + half_extents[:, 2]
        top_slope = rise / np.where(rise > 0, nearest, distance + radius)
        # Both rings and spreads grow by a constant factor, so a logarithm finds them.
        rings = np.log2(nearest / (_FIRST_RING_SQUARES * self._side)) / self._ring_octaves + 1
        spread = np.ceil(np.log2(np.maximum(radius / nearest * (_BEARINGS / math.tau), 1)))
        row = np.minimum(spread, len(_SPREADS)) * (_RINGS + 1) + np.floor(np.clip(rings, 0, _RINGS))
        bearing = np.minimum((np.arctan2(y, x) + math.pi) * (_BEARINGS / math.tau), _BEARINGS - 1)
        return top_slope + slack < slopes.take(row.astype(np.int32) * _BEARINGS + bearing.astype(np.int32))

    def _slopes_around(self, eye: np.ndarray) -> np.ndarray | None:
        """[spread, rings passed, bearing]: the slope below which every ray has met the ground."""
        at, last = (eye[:2] - self._low) / self._side, len(self._highest) - 1
        if not _NO_GROUND < self._highest[tuple(np.clip(at, 0, last).astype(np.int64))] < eye[2]:
            return None
        x, y = np.clip(self._samples + at[:, None, None], 0, last).astype(np.int64)
        heights = self._eroded.take(self._ring_starts + x * (last + 1) + y)
        slopes = np.full((len(_SPREADS) + 1, _RINGS + 1, _BEARINGS), _NO_GROUND)
        np.maximum.accumulate((heights - eye[2]) / (self._ring_squares[:, None] * self._side), out=slopes[0, 1:])
        slopes[0] = _least_of_neighbours(slopes[0], 1, 1)
        for index, step in enumerate(_SPREADS[:-1]):
            slopes[index + 1] = _least_of_neighbours(slopes[index], step, 1)
        return slopes

    def _rasterised(self, terrain: Sequence[Part]) -> tuple[np.ndarray, np.ndarray]:
        """For each square, the lowest and the highest corner of the solid triangles over it."""
        count = _SQUARES_A_SIDE + 3
        lowest, highest = np.full(count * count, -_NO_GROUND), np.full(count * count, _NO_GROUND)
        for part in terrain:
            if part.material.blend is not Blend.OPAQUE or part.material.cutoff:
                continue
            a, b, c = part.geometry.positions[part.geometry.triangles.T]
            low, high = np.minimum(np.minimum(a, b), c), np.maximum(np.maximum(a, b), c)
            first = ((low[:, :2] - self._low) / self._side).astype(np.int64)
            sides = ((high[:, :2] - self._low) / self._side).astype(np.int64) - first + 1
            if (squares := sides[:, 0] * sides[:, 1]).sum() > 16 * (len(a) + count * count):
                continue  # Long slivers, each over much of the grid.
            face, step = expand(np.zeros(len(a), np.int64), squares)
            x, y = np.divmod(step, sides[face, 1])
            square = (first[face, 0] + x) * count + first[face, 1] + y
            np.minimum.at(lowest, square, low[face, 2])
            np.maximum.at(highest, square, high[face, 2])
        lowest[highest == _NO_GROUND] = _NO_GROUND
        return lowest.reshape(count, count), highest.reshape(count, count)


def _least_of_neighbours(grid: np.ndarray, step: int, axis: int) -> np.ndarray:
    """With those `step` to each side, wrapping round."""
    grid = grid.swapaxes(axis, 1)
    wrapped = np.concatenate([grid[:, -step:], grid, grid[:, :step]], axis=1)
    return np.minimum(np.minimum(wrapped[:, : -2 * step], wrapped[:, 2 * step :]), grid).swapaxes(axis, 1)
