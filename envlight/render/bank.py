"""A list of meshes, with their levels of detail. Each is simplified, and uploaded, when it is first needed."""

import time
from collections.abc import Callable, Sequence

import numpy as np

from envlight.scene import Mesh

from .detail import LEVELS, Detail, area_of, first_error, levels_of, worth_simplifying
from .materials import Materials
from .meshes import GpuMesh, has_long_edges, with_back_faces
from .style import Kind

_SAMPLED = 1000
_GROWING_A_FRAME_S = 0.02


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
        self._eligible: dict[Detail, np.ndarray] = {}
        self._areas, self._color_changes = np.zeros(0, np.float32), np.zeros((0, LEVELS), np.float32)

    def follow(self, meshes: Sequence[Mesh], copies: np.ndarray, metres_per_unit: np.ndarray) -> None:
        """Take over `meshes`, each shown so many times, keeping what is known of those still at their index."""
        self._eligible = worth_simplifying(meshes, copies)
        if (meshes := list(meshes)) == self.meshes:
            return
        extra = len(meshes) - len(self.meshes)
        self._uploads += [{} for _ in range(extra)]
        self._fog_per_pixel += [False] * extra
        self.needs_sorting, self._simplified = (
            np.pad(self.needs_sorting, (0, extra)),
            np.pad(self._simplified, (0, extra)),
        )
        self._errors = np.pad(self._errors, ((0, 0), (0, 2 * extra)))
        self._areas, self._color_changes = (
            np.pad(self._areas, (0, extra)),
            np.pad(self._color_changes, ((0, extra), (0, 0))),
        )
        for index, mesh in enumerate(meshes):
            if index < len(self.meshes) and self.meshes[index] is mesh:
                continue
            self._uploads[index] = {}
            self._fog_per_pixel[index] = has_long_edges(mesh.parts, mesh.bounds, metres_per_unit[index])
            kinds = {Kind.of(part.material, self._fog_per_pixel[index]) for part in mesh.parts}
            self.kinds |= kinds
            self.needs_sorting[index] = any(kind.blended and not kind.adds for kind in kinds)
            self._simplified[index] = False
            self._errors[:, 2 * index : 2 * index + 2] = first_error(mesh)
        self.meshes = meshes

    def choose_levels(
        self,
        detail: Detail,
        indices: np.ndarray,
        allowed: np.ndarray,
        lamp_lit: np.ndarray,
        screens_per_area: Callable[[slice], np.ndarray],
        budget: float,
    ) -> np.ndarray:
        """For each of these meshes, the last level whose error is no more than `allowed`, in the mesh's units.

        If that would change the picture's mean by more than `budget`, all of them are allowed less.
        `screens_per_area` tells how much of the screen a unit of their surface covers.
        """
        if (self._eligible[detail] > self._simplified).any():
            waiting = self._eligible[detail][indices] > self._simplified[indices]
            deadline_s = time.perf_counter() + (_GROWING_A_FRAME_S if detail is Detail.GROWING else np.inf)
            for index in np.unique(indices[waiting & (self._errors[0, 2 * indices] <= allowed)]).tolist():
                self._simplify(index)
                if time.perf_counter() > deadline_s:
                    break
        errors = self._errors.take(2 * indices + lamp_lit, axis=1)
        allowed = allowed * (self._eligible[detail] & self._simplified).take(indices)
        # Of thousands, some hundreds tell the mean well enough.
        some = slice(None, None, stride := len(indices) // _SAMPLED + 1)
        share = self._share_within(
            indices[some], errors[:, some].copy(), allowed[some], screens_per_area(some) * stride, budget
        )
        return _levels(errors, allowed * share)

    def _share_within(
        self, indices: np.ndarray, errors: np.ndarray, allowed: np.ndarray, screens_per_area: np.ndarray, budget: float
    ) -> float:
        coverage = self._areas.take(indices) * screens_per_area * (errors[0] <= allowed)
        # What covers more than the screen hides itself.
        budget, share = budget * max(float(coverage.sum()), 1.0), 1.0
        while (
            change := self._color_changes.take(indices * LEVELS + _levels(errors, allowed * share)) @ coverage
        ) > budget:
            share *= min(float(budget / change) ** 0.4, 0.97)
        return share

    def _simplify(self, index: int) -> None:
        coarser = levels_of(self.meshes[index], self._keeps_borders)
        errors = self._errors[:, 2 * index : 2 * index + 2]
        errors[:] = np.inf
        for place, level in enumerate(coarser):
            errors[place] = level.error, level.lamp_lit_error
            self._color_changes[index, place + 1] = level.color_change
        self._areas[index], self._simplified[index] = sum(map(area_of, self.meshes[index].parts)), True

    def uploaded(self, index: int, level: int = 0, mirrored: bool = False) -> GpuMesh:
        uploads, key = self._uploads[index], 2 * level + mirrored
        if key not in uploads:
            mesh = self.meshes[index]
            parts = levels_of(mesh, self._keeps_borders)[level - 1].parts if level else mesh.parts
            faces = with_back_faces(parts, mirrored=mirrored)
            uploads[key] = GpuMesh(self._materials, faces, fog_per_pixel=self._fog_per_pixel[index])
        return uploads[key]


def _levels(errors: np.ndarray, allowed: np.ndarray) -> np.ndarray:
    return (errors <= allowed).view(np.uint8).sum(axis=0, dtype=np.uint8)
