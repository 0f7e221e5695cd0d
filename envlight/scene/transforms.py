"""Placements: (n, 3, 4) arrays of world-from-local matrices."""

import numpy as np
from numpy.typing import ArrayLike

from envlight.support.errors import UsageError

from .geometry import finite_array, normalised


def placements(positions: ArrayLike, yaw_deg: ArrayLike = 0.0, scale: ArrayLike = 1.0) -> np.ndarray:
    """Scale, then a turn counter-clockwise about Z, then a move. `scale` is one number, (n,) or (n, 3)."""
    points = np.asarray(positions, np.float32).reshape(-1, 3)
    yaw_rad = np.radians(np.asarray(yaw_deg, np.float64))
    matrices = np.zeros((len(points), 3, 4), np.float32)
    matrices[:, 0, 0] = matrices[:, 1, 1] = np.cos(yaw_rad)
    matrices[:, 1, 0] = np.sin(yaw_rad)
    matrices[:, 0, 1] = -matrices[:, 1, 0]
    matrices[:, 2, 2] = 1
    factors = np.asarray(scale, np.float32)
    matrices[:, :, :3] *= factors[:, None, :] if factors.ndim == 2 else factors.reshape(-1, 1, 1)
    matrices[:, :, 3] = points
    return matrices


def rotations_from_quaternions(xyzw: ArrayLike) -> np.ndarray:
    """(..., 3, 3) matrices. Quaternions are normalised first; a zero one is no rotation."""
    x, y, z, w = np.moveaxis(normalised(np.asarray(xyzw, np.float64)), -1, 0)
    rows = [
        [1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)],
        [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)],
        [2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)],
    ]
    return np.moveaxis(np.array(rows), (0, 1), (-2, -1))


def as_placements(where: ArrayLike) -> np.ndarray:
    """One or many positions (3), or matrices (3, 4) or (4, 4), as checked placements."""
    array = finite_array(where, "placements")
    if array.shape[-1:] == (3,) and array.ndim <= 2:
        return placements(array)
    if array.shape[-2:] in ((3, 4), (4, 4)):
        return array[..., :3, :].reshape(-1, 3, 4)
    raise UsageError(f"placements have the shape (n, 3), (n, 3, 4) or (n, 4, 4), not {array.shape}")
