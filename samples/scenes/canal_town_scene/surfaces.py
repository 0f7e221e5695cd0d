"""Curved surfaces, beyond the kit's. An outline is (x, z) points, as seen from the south."""

import numpy as np
from numpy.typing import ArrayLike

from envlight import Geometry


def ruled(lower: ArrayLike, upper: ArrayLike, uv_axes: tuple[int, int] = (0, 2)) -> Geometry:
    """The sheet between two lines of points, which run from left to right as seen from its front."""
    points = np.concatenate([lower, upper])
    count = len(points) // 2
    corners = np.arange(count - 1)[:, None] + (0, 1, count + 1, 0, count + 1, count)
    return Geometry.of(points, corners, uvs=points[:, uv_axes] * (1, -1))


def standing(outline: ArrayLike, y: float) -> np.ndarray:
    return np.insert(np.asarray(outline, np.float64), 1, y, axis=1)


def ribbon(outline: ArrayLike, width: float, y: float) -> Geometry:
    """A band along an outline, facing south."""
    points = np.asarray(outline, np.float64)
    along = np.diff(points, axis=0)
    left = along[:, ::-1] * (-1, 1) / np.hypot(*along.T)[:, None]
    before, after = np.concatenate([left[:1], left]), np.concatenate([left, left[-1:]])
    mitre = (before + after) / np.maximum(1 + (before * after).sum(axis=1, keepdims=True), 0.6) * width / 2
    band = ruled(standing(points - mitre, y), standing(points + mitre, y))
    return Geometry.of(band.positions, band.triangles, np.tile((0, -1, 0), (len(band.positions), 1)), band.uvs)


def swept(outline: ArrayLike, south: float, north: float) -> Geometry:
    """An outline drawn out along Y. It faces up where the outline runs east."""
    return ruled(standing(outline, south), standing(outline, north), (0, 1))
