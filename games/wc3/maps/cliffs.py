"""Tiles whose corners are on different levels. The game draws models there; we make a rough step."""

from dataclasses import replace

import numpy as np

from envlight.scene import Geometry, height_field
from envlight.scene.geometry import area_normals, normalised

from .points import Points, corners
from .w3e import TILE

# Where a tile is cut along each axis, and how much of the step has been climbed there.
_CUTS = np.array([0.0, 0.34, 0.66, 1.0], np.float32)
_CLIMBED = np.array([0.0, 0.03, 0.97, 1.0], np.float32)
_ROUGHNESS_TILES = 0.11
_STEEPEST_GROUND_Z = 0.72


def cliffs(points: Points, is_cliff: np.ndarray) -> tuple[Geometry, Geometry]:
    """The rims and ramps, which are ground, and the rock faces. They meet the tiles around them edge to edge."""
    row, column = np.nonzero(is_cliff)
    across, along = np.meshgrid(np.arange(len(_CUTS)), np.arange(len(_CUTS)))
    across, along = across.ravel(), along.ravel()
    # Neighbours share the numbers of the cuts on their common edge, and so move them alike.
    shifts = np.random.default_rng(3).uniform(-1, 1, (2, 61, 61)).astype(np.float32) * _ROUGHNESS_TILES
    du, dv = shifts[:, (row[:, None] * 3 + along) % 61, (column[:, None] * 3 + across) % 61]
    u, v = _CUTS[across] + du * (across % 3 > 0), _CUTS[along] + dv * (along % 3 > 0)
    even = _weights(u, v)

    def blend(grid: np.ndarray, weights: np.ndarray) -> np.ndarray:
        return np.einsum("tvc,tc...->tv...", weights, corners(grid)[row, column])

    ramp = blend(points.ramp.astype(np.float32), even)
    stepped = _weights(_CLIMBED[across] * (1 - ramp) + u * ramp, _CLIMBED[along] * (1 - ramp) + v * ramp)
    z = np.clip(blend(points.relief, even) + blend(points.level, stepped), points.height.min(), points.height.max())
    east, north = (column[:, None] + u) * TILE, (row[:, None] + v) * TILE
    positions = np.stack([east + points.origin_xy[0], north + points.origin_xy[1], z], axis=-1)
    patch = height_field(np.zeros((len(_CUTS), len(_CUTS))), 1.0).triangles
    triangles = patch + np.arange(len(row))[:, None, None] * len(across)
    whole = Geometry.of(positions, triangles, blend(normalised(points.normals), even).reshape(-1, 3))
    is_rock = normalised(area_normals(whole.positions, whole.triangles))[:, 2] < _STEEPEST_GROUND_Z
    return whole.subset(whole.triangles[~is_rock]), replace(whole, triangles=whole.triangles[is_rock]).faceted()


def _weights(u: np.ndarray, v: np.ndarray) -> np.ndarray:
    """Of a tile's corners, at places within it."""
    return np.stack([(1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v], axis=-1)
