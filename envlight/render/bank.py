"""A list of meshes, with their levels of detail. Each is simplified, and uploaded, when it is first needed."""

from collections.abc import Callable, Sequence

import numpy as np

from envlight.scene import Mesh

from .detail import LEVELS, first_error, levels_of
from .materials import Materials
from .meshes import GpuMesh, has_long_edges, with_back_faces
from .style import Kind


class MeshBank:
    def __init__(self, materials: Materials, *, keeps_borders: bool) -> None:
        self._materials = materials
        self._keeps_borders = keeps_borders
        self.meshes: list[Mesh] = []
        self._uploads: list[dict[int, GpuMesh]] = []
        self._fog_per_pixel: list[bool] = []
        self.kinds: set[Kind] = set()
        self.needs_sorting = np.zeros(0, bool)
        """For each mesh, whether a part of it is blended in a way that depends on the order."""
        # [level - 1, 2 mesh + whether lamps light it]. Until a mesh is simplified, only the first is known.
        self._errors = np.zeros((LEVELS - 1, 0), np.float32)
        self._simplified = np.zeros(0, bool)

    def follow(self, meshes: Sequence[Mesh], metres_per_unit: Callable[[], np.ndarray]) -> None:
        """Take over `meshes`, keeping what is known of those that are still at their index."""
        if (meshes := list(meshes)) == self.meshes:
            return
        scales, extra = metres_per_unit(), len(meshes) - len(self.meshes)
        self._uploads += [{} for _ in range(extra)]
        self._fog_per_pixel += [False] * extra
        self.needs_sorting, self._simplified = (
            np.pad(self.needs_sorting, (0, extra)),
            np.pad(self._simplified, (0, extra)),
        )
        self._errors = np.pad(self._errors, ((0, 0), (0, 2 * extra)))
        for index, mesh in enumerate(meshes):
            if index < len(self.meshes) and self.meshes[index] is mesh:
                continue
            self._uploads[index] = {}
            self._fog_per_pixel[index] = has_long_edges(mesh.parts, mesh.bounds, scales[index])
            kinds = {Kind.of(part.material, self._fog_per_pixel[index]) for part in mesh.parts}
            self.kinds |= kinds
            self.needs_sorting[index] = any(kind.blended and not kind.adds for kind in kinds)
            self._simplified[index] = False
            self._errors[:, 2 * index : 2 * index + 2] = first_error(mesh)
        self.meshes = meshes

    def coarsest_within(self, indices: np.ndarray, allowed: np.ndarray, lamp_lit: np.ndarray) -> np.ndarray:
        """For each of these meshes, the last level whose error is no more than `allowed`, in the mesh's units."""
        columns = 2 * indices + lamp_lit
        levels = (self._errors.take(columns, axis=1) <= allowed).sum(axis=0)
        if len(waiting := indices[(levels > 0) & ~self._simplified[indices]]):
            for index in np.unique(waiting).tolist():
                coarser = levels_of(self.meshes[index], self._keeps_borders)
                errors = self._errors[:, 2 * index : 2 * index + 2]
                errors[:] = [(level.error, level.lamp_lit_error) for level in coarser] + [(np.inf, np.inf)] * (
                    len(errors) - len(coarser)
                )
                self._simplified[index] = True
            return self.coarsest_within(indices, allowed, lamp_lit)
        return levels

    def uploaded(self, index: int, level: int = 0, mirrored: bool = False) -> GpuMesh:
        uploads, key = self._uploads[index], 2 * level + mirrored
        if key not in uploads:
            mesh = self.meshes[index]
            parts = levels_of(mesh, self._keeps_borders)[level - 1].parts if level else mesh.parts
            faces = with_back_faces(parts, mirrored=mirrored)
            uploads[key] = GpuMesh(self._materials, faces, fog_per_pixel=self._fog_per_pixel[index])
        return uploads[key]
