"""Triangles as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from envlight.support import limits
from envlight.support.errors import UsageError

_ONES = np.ones(3, np.float32)


@dataclass(frozen=True, eq=False, slots=True)
class Geometry:
    """Indexed triangles, counter-clockwise from the front. Build it with `Geometry.of`, which checks it."""

    positions: np.ndarray
    """float32 (n, 3)"""
    triangles: np.ndarray
    """uint32 (m, 3)"""
    normals: np.ndarray
    """float32 (n, 3), of unit length, or zero for a vertex that faces nowhere."""
    uvs: np.ndarray
    """float32 (n, 2)"""
    colors: np.ndarray
    """uint8 (n, 4), display values"""

    @classmethod
    def of(
        cls,
        positions: ArrayLike,
        triangles: ArrayLike,
        normals: ArrayLike | None = None,
        uvs: ArrayLike | None = None,
        colors: ArrayLike | None = None,
    ) -> Geometry:
        """Checked geometry. Missing normals are smooth ones; `colors` are RGB or RGBA, from 0 to 1."""
        points = finite_array(positions, "positions").reshape(-1, 3)
        count = len(points)
        corners = np.asarray(triangles).reshape(-1, 3)
        if corners.size and not 0 <= corners.min() <= corners.max() < count:
            raise UsageError(f"triangles name vertices {corners.min()} to {corners.max()}, but there are {count}")
        corners = corners.astype(np.uint32)
        facing = smooth_normals(points, corners) if normals is None else normalised(finite_array(normals, "normals"))
        texture_points = np.zeros((count, 2), np.float32) if uvs is None else finite_array(uvs, "uvs")
        if facing.shape != (count, 3) or texture_points.shape != (count, 2):
            raise UsageError(f"{count} positions, but normals of shape {facing.shape} and uvs {texture_points.shape}")
        rgba = np.full((count, 4), 255, np.uint8)
        if colors is not None:
            given = finite_array(colors, "colours")
            if given.shape[-1:] not in ((3,), (4,)) or given.shape[:-1] not in ((), (count,)):
                raise UsageError(f"{count} positions, but colours of shape {given.shape}")
            rgba[:, : given.shape[-1]] = np.clip(given, 0, 1) * 255 + 0.5
        return cls(points, corners, facing, texture_points, rgba)

    @classmethod
    def joined(cls, pieces: Sequence[Geometry]) -> Geometry:
        if len(pieces) == 1:
            return pieces[0]
        starts = np.cumsum([0, *(len(piece.positions) for piece in pieces)], dtype=np.uint32)
        return cls(
            np.concatenate([piece.positions for piece in pieces]),
            np.concatenate([piece.triangles + start for piece, start in zip(pieces, starts, strict=False)]),
            np.concatenate([piece.normals for piece in pieces]),
            np.concatenate([piece.uvs for piece in pieces]),
            np.concatenate([piece.colors for piece in pieces]),
        )

    def transformed(self, transform: np.ndarray) -> Geometry:
        """Under a (3, 4) or (4, 4) matrix. A mirror keeps the front in front."""
        linear = np.asarray(transform[:3, :3], np.float32)
        mirrored = np.linalg.det(linear) < 0
        return replace(
            self,
            positions=self.positions @ linear.T + np.asarray(transform[:3, 3], np.float32),
            triangles=self.triangles[:, ::-1] if mirrored else self.triangles,
            normals=normalised(self.normals @ cofactors(linear).T * np.float32(-1 if mirrored else 1)),
        )

    def flipped(self) -> Geometry:
        """The back faces."""
        return replace(self, triangles=self.triangles[:, ::-1], normals=-self.normals)

    def faceted(self) -> Geometry:
        """With three vertices of its own for each triangle, and flat normals."""
        corners = self.triangles.ravel()
        normals = np.repeat(normalised(area_normals(self.positions, self.triangles)), 3, axis=0)
        triangles = np.arange(len(corners), dtype=np.uint32).reshape(-1, 3)
        return Geometry(self.positions[corners], triangles, normals, self.uvs[corners], self.colors[corners])

    def subset(self, triangles: np.ndarray) -> Geometry:
        """Other `triangles` over the same vertices, keeping only those that they use."""
        used, renumbered = np.unique(triangles, return_inverse=True)
        corners = renumbered.reshape(-1, 3).astype(np.uint32)
        return Geometry(self.positions[used], corners, self.normals[used], self.uvs[used], self.colors[used])


def finite_array(values: ArrayLike, what: str) -> np.ndarray:
    """`values` as float32, refusing what would turn to NaN on the GPU."""
    with np.errstate(over="ignore", invalid="ignore"):
        array = np.asarray(values, np.float32)
    if array.size and not -limits.COORDINATE <= array.min() <= array.max() <= limits.COORDINATE:
        raise UsageError(f"{what} must be finite numbers within ±{limits.COORDINATE:g}")
    return array


def squared_lengths(vectors: np.ndarray) -> np.ndarray:
    """Of rows of three. As a product it is quicker than a sum along so short an axis."""
    return (vectors * vectors) @ _ONES


def normalised(vectors: np.ndarray) -> np.ndarray:
    """Rows at unit length; zero rows stay zero."""
    lengths = np.sqrt(np.einsum("...i,...i", vectors, vectors))[..., None]
    return vectors / np.maximum(lengths, 1e-18)


def cofactors(linear: np.ndarray) -> np.ndarray:
    """What carries normals through `linear`; unlike the inverse, it exists for a flattening matrix too."""
    a, b = linear[..., [1, 2, 0], :], linear[..., [2, 0, 1], :]
    return a[..., [1, 2, 0]] * b[..., [2, 0, 1]] - a[..., [2, 0, 1]] * b[..., [1, 2, 0]]


def area_normals(positions: np.ndarray, triangles: np.ndarray) -> np.ndarray:
    """Each triangle's normal, twice as long as its area."""
    a, b, c = positions[triangles.T]
    return np.cross(b - a, c - a)


def smooth_normals(positions: np.ndarray, triangles: np.ndarray) -> np.ndarray:
    """Vertex normals, weighted by the areas of the triangles around each."""
    faces = area_normals(positions.astype(np.float64), triangles)
    sums = [np.bincount(triangles.ravel(), np.repeat(faces[:, axis], 3), len(positions)) for axis in range(3)]
    return normalised(np.stack(sums, axis=1)).astype(np.float32)
