"""A landblock's ground."""

from dataclasses import replace

import numpy as np

from envlight.scene import Geometry, height_field
from envlight.scene.geometry import area_normals, normalised

from ..dat.places import POINTS_A_SIDE, LandBlock
from ..dat.region import Region
from .grid import SQUARE_M, SQUARES_A_SIDE, offset_m

_SHORTEST_NORMAL = 0.0002
_UVS = np.array([(x, SQUARES_A_SIDE - y) for y in range(POINTS_A_SIDE) for x in range(POINTS_A_SIDE)], np.float32)
_UVS /= SQUARES_A_SIDE


def heights_of(block: LandBlock, region: Region) -> np.ndarray:
    """Metres, indexed [y, x]."""
    return np.array([region.heights_m[byte] for byte in block.heights]).reshape(POINTS_A_SIDE, POINTS_A_SIDE).T


def splits_sw_ne(landblock: int) -> np.ndarray:
    """Which squares, indexed [y, x], are cut from the south-west to the north-east. A hash of their place decides."""
    steps = np.arange(SQUARES_A_SIDE, dtype=np.int64)
    x, y = SQUARES_A_SIDE * (landblock >> 8) + steps, SQUARES_A_SIDE * (landblock & 0xFF) + steps[:, None]
    return (y * (214614067 * x + 1813693831) - 1109124029 * x - 1369149221) & 1 << 31 != 0


def ground_of(landblock: int, block: LandBlock, region: Region, origin: int) -> Geometry:
    """Its UVs span it once, north up. Its normals know no neighbour, so the seams that the game has are kept."""
    heights_m, splits = heights_of(block, region), splits_sw_ne(landblock)
    ground = height_field(heights_m, SQUARE_M, offset_m(landblock, origin), split_sw_ne=splits)
    sums = np.zeros_like(ground.positions)
    np.add.at(sums, ground.triangles, normalised(area_normals(ground.positions, ground.triangles))[:, None])
    sums[np.linalg.norm(sums, axis=1) < _SHORTEST_NORMAL] = (0, 0, 1)
    return replace(ground, normals=normalised(sums), uvs=_UVS)
