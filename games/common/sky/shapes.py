"""What the sky's meshes are made from. All of them face the eye."""

import numpy as np
from numpy.typing import ArrayLike

from envlight.scene import Blend, Filter, Geometry, Material, Texture, Wrap

from .catalogue import DISTANCE_M


def directions(angle_deg: np.ndarray | float, elevation_deg: np.ndarray | float) -> np.ndarray:
    """Unit vectors (..., 3). The angle runs counter-clockwise from east."""
    angle, elevation = np.broadcast_arrays(np.radians(angle_deg), np.radians(elevation_deg))
    return np.stack([np.cos(elevation) * np.cos(angle), np.cos(elevation) * np.sin(angle), np.sin(elevation)], axis=-1)


def sheets(
    positions: np.ndarray, uvs: ArrayLike = 0.0, colors: ArrayLike = 1.0, normals: np.ndarray | None = None
) -> Geometry:
    """Grids of points, (..., rows, columns, 3), joined by triangles. The other arrays broadcast against them."""
    shape = positions.shape[:-1]
    index = np.arange(np.prod(shape)).reshape(shape)
    a, b, c, d = index[..., :-1, :-1], index[..., :-1, 1:], index[..., 1:, 1:], index[..., 1:, :-1]
    triangles = np.stack([a, b, c, a, c, d], axis=-1).reshape(-1, 3)
    facing_away = np.linalg.det(positions.reshape(-1, 3)[triangles])[:, None] > 0
    return Geometry.of(
        positions,
        np.where(facing_away, triangles[:, ::-1], triangles),
        (-positions if normals is None else normals).reshape(-1, 3),
        np.broadcast_to(uvs, (*shape, 2)).reshape(-1, 2),
        np.broadcast_to(colors, (*shape, 4)).reshape(-1, 4),
    )


def halo(radii_deg: ArrayLike, alphas: ArrayLike, color: ArrayLike = (1.0, 1.0, 1.0)) -> Geometry:
    """Rings about the zenith, with an alpha for each."""
    points = directions(np.linspace(0, 360, 33), 90 - np.asarray(radii_deg)[:, None]) * DISTANCE_M
    return sheets(points, colors=with_alpha(color, np.asarray(alphas)[:, None]))


def with_alpha(rgb: ArrayLike, alpha: ArrayLike) -> np.ndarray:
    """(..., 3) and (...) broadcast together, as (..., 4)."""
    return np.stack(np.broadcast_arrays(*np.moveaxis(np.asarray(rgb), -1, 0), alpha), axis=-1)


def material(name: str, blend: Blend, rgba: np.ndarray | None = None, wrap: Wrap = Wrap.CLAMP) -> Material:
    """`rgba` is a picture with values from 0 to 1. Sky textures are seen enlarged, so they need no mipmaps."""
    if rgba is None:
        return Material(name, blend=blend)
    texture = Texture((np.clip(rgba, 0, 1) * 255 + 0.5).astype(np.uint8), (wrap, wrap), Filter.BILINEAR)
    return Material(name, texture=texture, blend=blend)
