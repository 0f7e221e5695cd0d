"""Instances of meshes."""

from typing import ClassVar

import numpy as np

from envlight.support import limits

from .mesh import Mesh
from .table import Table, as_index


class Objects(Table):
    COLUMNS: ClassVar = {
        "mesh": (np.int32, ()),
        "transform": (np.float32, (3, 4)),
        "mirrored": (bool, ()),
        "scale": (np.float32, ()),
        "centre": (np.float32, (3,)),
        "centre_offset": (np.float32, (3,)),
        "half_extent": (np.float32, (3,)),
        "radius": (np.float32, ()),
        "cell": (np.int32, ()),
        "other_cell": (np.int32, ()),
        "glow": (np.float32, ()),
    }
    LIMIT = limits.OBJECTS

    mesh: np.ndarray
    """An index into `meshes`."""
    transform: np.ndarray
    """World from mesh."""
    mirrored: np.ndarray
    scale: np.ndarray
    """The most that the transform stretches a length."""
    centre: np.ndarray
    """Of both the world box (with `half_extent`) and the sphere (with `radius`)."""
    centre_offset: np.ndarray
    half_extent: np.ndarray
    radius: np.ndarray
    cell: np.ndarray
    other_cell: np.ndarray
    """Where else it can be seen, as one in a doorway can: a cell that it pokes into, its own, or `SEVERAL`."""
    glow: np.ndarray
    """Scales the mesh's emissive surfaces; 0 while its lamps are switched off."""

    def __init__(self) -> None:
        super().__init__()
        self.meshes: list[Mesh] = []
        self._mesh_indices: dict[Mesh, int] = {}
        # For each mesh: centre, half extent and radius. It grows by doubling.
        self._mesh_shapes = np.zeros((1, 7), np.float32)

    def indices_of(self, meshes: list[Mesh]) -> list[int]:
        """Each mesh's index. A new one takes the place of one that no object shows any more."""
        known = self._mesh_indices
        if new := [mesh for mesh in meshes if mesh not in known]:
            shown = np.bincount(self.mesh[self.alive], minlength=len(self.meshes))
            shown[[known[mesh] for mesh in meshes if mesh in known]] = 1
            unused = np.flatnonzero(shown == 0)[::-1].tolist()
            for mesh in new:
                if (index := unused.pop() if unused else len(self.meshes)) < len(self.meshes):
                    del known[self.meshes[index]]
                self.meshes[index : index + 1] = [mesh]
                known[mesh] = index
                if index == len(self._mesh_shapes):
                    self._mesh_shapes = np.concatenate([self._mesh_shapes, self._mesh_shapes])
                self._mesh_shapes[index] = (*mesh.sphere[0], *(mesh.bounds[1] - mesh.bounds[0]) / 2, mesh.sphere[1])
        return [known[mesh] for mesh in meshes]

    def set_transforms(self, ids: np.ndarray, transforms: np.ndarray) -> None:
        rows = as_index(ids)
        self.transform[rows] = transforms
        # One row an element, so that each step runs along all the objects at once.
        m = np.ascontiguousarray(self.transform[rows].transpose(1, 2, 0))
        shapes = np.ascontiguousarray(self._mesh_shapes.T).take(self.mesh[rows], axis=1)
        linear = m[:, :3]
        self.centre_offset[rows] = (linear * shapes[:3]).sum(axis=1).T
        self.half_extent[rows] = (np.abs(linear) * shapes[3:6]).sum(axis=1).T
        # Gershgorin's bound on the largest stretch: exact without shear, and safe with it.
        stretch = np.sqrt(np.abs(np.einsum("kin,kjn->ijn", linear, linear)).sum(axis=1).max(axis=0))
        self.scale[rows] = stretch
        self.radius[rows] = shapes[6] * stretch
        (a, b, c), (d, e, f), (g, h, i) = linear
        self.mirrored[rows] = a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g) < 0
        self.centre[rows] = m[:, 3].T + self.centre_offset[rows]
        self.touch()

    def set_positions(self, ids: np.ndarray, positions: np.ndarray) -> None:
        rows = as_index(ids)
        self.transform[rows, :, 3] = positions
        self.centre[rows] = positions + self.centre_offset[rows]
        self.touch()

    def bounds_of(self, ids: np.ndarray) -> np.ndarray:
        """World boxes, (n, 2, 3)."""
        return np.stack([self.centre[ids] - self.half_extent[ids], self.centre[ids] + self.half_extent[ids]], axis=1)
