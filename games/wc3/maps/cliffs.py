"""Tiles whose corners are on different levels. The game draws models there; we make a rough step."""

from dataclasses import replace

import numpy as np

from envlight.scene import Geometry, height_field
from envlight.scene.geometry import area_normals, normalised

from ...common.fields import smoothstep
from .points import Points, corners
from .w3e import TILE

# Where a tile is cut along each axis. The step is climbed between the inner two.
_FOOT, _BROW = 0.34, 0.66
_CUTS = np.array([0.0, _FOOT, _BROW, 1.0], np.float32)
_ROUGHNESS_TILES = 0.11
_STEEPEST_GROUND_Z = 0.72
# Faces are lit as if they leant back. The ambient is so low that a sheer one in shade would be black.
_LEAN = np.array([0.0, 0.0, 1.1], np.float32)


def cliffs(points: Points, is_cliff: np.ndarray) -> tuple[Geometry, Geometry]:
    """The rims and ramps, which are ground, and the rock faces. They meet the tiles around them edge to edge."""
    row, column = np.nonzero(is_cliff)
    across, along = np.meshgrid(np.arange(len(_CUTS)), np.arange(len(_CUTS)))
    across, along = across.ravel(), along.ravel()
    random = np.random.default_rng(3)
    # Neighbours share the numbers of the cuts on their common edge, and so move them alike.
    shifts = random.uniform(-1, 1, (2, 61, 61)).astype(np.float32) * _ROUGHNESS_TILES
    du, dv = shifts[:, (row[:, None] * 3 + along) % 61, (column[:, None] * 3 + across) % 61]
    u, v = _CUTS[across] + du * (across % 3 > 0), _CUTS[along] + dv * (along % 3 > 0)
    even = _weights(u, v)

    def blend(grid: np.ndarray, weights: np.ndarray) -> np.ndarray:
        return np.einsum("tvc,tc...->tv...", weights, corners(grid)[row, column])

    ramp = blend(points.ramp.astype(np.float32), even)
    levels, part = np.divmod(
        blend(points.level, np.broadcast_to(_weights(_CUTS[across], _CUTS[along]), even.shape)), TILE
    )
    stepped = (levels + smoothstep(_FOOT, _BROW, part / TILE)) * TILE
    z = blend(points.relief, even) + stepped * (1 - ramp) + blend(points.level, even) * ramp
    z = np.clip(z, points.height.min(), points.height.max())
    east, north = (column[:, None] + u) * TILE, (row[:, None] + v) * TILE
    positions = np.stack([east + points.origin_xy[0], north + points.origin_xy[1], z], axis=-1)
    patch = height_field(np.zeros((len(_CUTS), len(_CUTS))), 1.0).triangles
    triangles = patch + np.arange(len(row))[:, None, None] * len(across)
    whole = Geometry.of(positions, triangles, blend(normalised(points.normals), even).reshape(-1, 3))
    is_rock = normalised(area_normals(whole.positions, whole.triangles))[:, 2] < _STEEPEST_GROUND_Z
    faces = replace(whole, triangles=whole.triangles[is_rock]).faceted()
    # Each face has a shade of its own, which is darker at its foot.
    heights = faces.positions[:, 2].reshape(-1, 3)
    shades = random.uniform(0.8, 1.0, (len(heights), 1)) * (1 + (heights - heights.max(axis=1)[:, None]) / (4 * TILE))
    greys = np.repeat(shades.reshape(-1, 1), 3, axis=1)
    rock = Geometry.of(faces.positions, faces.triangles, faces.normals + _LEAN, colors=greys)
    return whole.subset(whole.triangles[~is_rock]), rock


def _weights(u: np.ndarray, v: np.ndarray) -> np.ndarray:
    """Of a tile's corners, at places within it."""
    return np.stack([(1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v], axis=-1)
