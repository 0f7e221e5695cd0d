"""A terrain's corner points as grids, indexed [y, x] from the south-west."""

import numpy as np

from .w3e import TILE, Ground

_RAW_ZERO = 8192
_GROUND_LAYER, _TOP_LAYER = 2, 14
# Measured for Northrend; each tileset has a figure of its own.
_WATER_OFFSET = -0.7 * TILE


class Points:
    def __init__(self, ground: Ground) -> None:
        ground_type, kind_bits = ("u1", 4) if ground.version == 11 else ("<u2", 6)
        dtype = np.dtype([("height", "<u2"), ("water", "<u2"), ("ground", ground_type), ("_", "u1"), ("layer", "u1")])
        records = np.frombuffer(ground.points, dtype).reshape(ground.rows, ground.columns)
        self.origin_xy = ground.origin_xy
        self.kind = (records["ground"] & ((1 << kind_bits) - 1)).astype(np.uint8)
        """An index into the ground ids."""
        self.ramp, self.blight, self.wet = ((records["ground"] >> (kind_bits + bit)) & 1 == 1 for bit in range(3))
        self.relief = (records["height"].astype(np.float32) - _RAW_ZERO) / 4
        self.level = (np.minimum(records["layer"] & 15, _TOP_LAYER).astype(np.float32) - _GROUND_LAYER) * TILE
        """The cliff level's height, on which the relief stands."""
        self.height = self.relief + self.level
        self.water_height = ((records["water"] & 0x3FFF).astype(np.float32) - _RAW_ZERO) / 4 + _WATER_OFFSET

    @property
    def normals(self) -> np.ndarray:
        """As the game has them, though not of unit length: cliff levels do not tilt them."""
        h = np.pad(self.relief, 1, mode="edge")
        across = np.full_like(self.relief, 2 * TILE)
        return np.stack([h[1:-1, :-2] - h[1:-1, 2:], h[:-2, 1:-1] - h[2:, 1:-1], across], axis=-1)


def corners(grid: np.ndarray) -> np.ndarray:
    """Each tile's four values along a new third axis: south-west, south-east, north-west, north-east."""
    return np.stack([grid[:-1, :-1], grid[:-1, 1:], grid[1:, :-1], grid[1:, 1:]], axis=2)
