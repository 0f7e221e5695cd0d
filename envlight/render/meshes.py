"""Geometry on the adapter."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from envlight.scene import Geometry, Part
from envlight.scene.geometry import area_normals, normalised

from .device import buffer_with
from .layouts import VERTEX_DTYPE
from .materials import GpuMaterial, Materials
from .style import Kind

# Past this, fog that is measured only at a triangle's corners is visibly wrong. Asheron's Call's land has 34 m.
_LONG_EDGE_M = 40.0


class GpuPart(NamedTuple):
    kind: Kind
    material: GpuMaterial
    first_index: int
    index_count: int


class GpuMesh:
    """Parts in one pair of buffers, with their vertices in order."""

    def __init__(self, materials: Materials, parts: Sequence[Part], *, fog_per_pixel: bool = False) -> None:
        geometry = Geometry.joined([part.geometry for part in parts] or [Geometry.of([], [])])
        vertices = np.empty(len(geometry.positions), VERTEX_DTYPE)
        vertices["position"], vertices["normal"] = geometry.positions, geometry.normals
        vertices["uv"], vertices["color"] = geometry.uvs, geometry.colors
        vertices["around"] = _spheres_around(geometry) if materials.modern else 0
        self.vertices = buffer_with(materials.device, vertices.view(np.uint8), "VERTEX")
        self.indices = buffer_with(materials.device, np.ascontiguousarray(geometry.triangles, np.uint32), "INDEX")
        self.parts: list[GpuPart] = []
        first = 0
        for part in parts:
            if count := part.geometry.triangles.size:
                kind = Kind.of(part.material, fog_per_pixel)
                self.parts.append(GpuPart(kind, materials.uploaded(part.material), first, count))
            first += count
        self.opaque = [part for part in self.parts if not part.kind.blended]
        self.blended = [part for part in self.parts if part.kind.blended]
        self.solid_spans: list[list[int]] = []
        """The first index and the count of each run of parts that are neither blended nor masked."""
        for part in (part for part in self.opaque if not part.kind.masked):
            if self.solid_spans and sum(self.solid_spans[-1]) == part.first_index:
                self.solid_spans[-1][1] += part.index_count
            else:
                self.solid_spans.append([part.first_index, part.index_count])
        self.only_adds = bool(self.blended) and all(part.kind.adds for part in self.blended)


def with_back_faces(parts: Sequence[Part], *, mirrored: bool = False) -> list[Part]:
    """Ready for a pipeline that always culls back faces, so that neither sides nor mirrors need pipelines."""
    return [Part(_faces(part, mirrored), part.material) for part in parts]


def _faces(part: Part, mirrored: bool) -> Geometry:
    g = replace(part.geometry, triangles=part.geometry.triangles[:, ::-1]) if mirrored else part.geometry
    # Back faces first, so that a blended shape's far side is drawn before its near one.
    return Geometry.joined([g.flipped(), g]) if part.material.double_sided else g


def _spheres_around(g: Geometry) -> np.ndarray:
    """For each vertex, a sphere around its triangles. The radius is negative if they are all flat, in its plane."""
    corners = g.triangles.T.astype(np.intp)
    low, high = g.positions.T.copy(), g.positions.T.copy()
    for axis in range(3):
        values = low[axis].take(corners)
        np.minimum.at(low[axis], corners.ravel(), np.tile(values.min(axis=0), 3))
        np.maximum.at(high[axis], corners.ravel(), np.tile(values.max(axis=0), 3))
    facing = normalised(area_normals(g.positions, g.triangles))
    bent = (np.einsum("ctj,tj->ct", g.normals.take(corners, axis=0), facing) < 0.99999).any(axis=0)
    sign = np.full(len(g.positions), -1, np.float32)
    sign[corners[:, bent]] = 1
    return np.column_stack([(low + high).T / 2, np.linalg.norm(high - low, axis=0) / 2 * sign])


def has_long_edges(parts: Sequence[Part], bounds: np.ndarray, metres_per_unit: float) -> bool:
    limit = _LONG_EDGE_M / max(metres_per_unit, 1e-30)
    if np.linalg.norm(bounds[1] - bounds[0]) <= limit:
        return False
    corners = (part.geometry.positions.take(part.geometry.triangles, axis=0) for part in parts)
    return any(np.square(each - np.roll(each, 1, axis=1)).sum(axis=2).max(initial=0) > limit**2 for each in corners)
