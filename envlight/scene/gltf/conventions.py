"""From glTF's axes and colours to ours."""

import numpy as np
from numpy.typing import ArrayLike

_Z_UP_FROM_Y_UP = np.array([[1, 0, 0, 0], [0, 0, -1, 0], [0, 1, 0, 0], [0, 0, 0, 1]], np.float64)


def z_up(vectors: np.ndarray) -> np.ndarray:
    """(x, y, z) as (x, -z, y)."""
    turned = vectors.take((0, 2, 1), axis=1)
    turned[:, 1] *= -1
    return turned


def z_up_matrices(matrices: np.ndarray) -> np.ndarray:
    """(..., 4, 4) matrices that do to our vectors what these do to glTF's."""
    return _Z_UP_FROM_Y_UP @ matrices @ _Z_UP_FROM_Y_UP.T


def forward_of(matrices: np.ndarray) -> np.ndarray:
    """Where a camera or a light points: down glTF's -Z, which is our Y."""
    return matrices[..., :3, 1]


def display_from_linear(linear: ArrayLike) -> np.ndarray:
    """The sRGB curve, continued above 1."""
    values = np.maximum(np.asarray(linear), 0)
    return np.where(values <= 0.0031308, values * 12.92, 1 + 1.055 * (values ** (1 / 2.4) - 1))
