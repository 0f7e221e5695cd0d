"""Geometry on the adapter."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from envlight.scene import Geometry, Part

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
        vertices["extent"] = _extents(geometry) if materials.modern else 0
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
        self.only_adds = bool(self.blended) and all(part.kind.adds for part in self.blended)


def with_back_faces(parts: Sequence[Part], *, mirrored: bool = False) -> list[Part]:
    """Ready for a pipeline that always culls back faces, so that neither sides nor mirrors need pipelines."""
    return [Part(_faces(part, mirrored), part.material) for part in parts]


def _faces(part: Part, mirrored: bool) -> Geometry:
    g = part.geometry
    g = Geometry(g.positions, g.triangles[:, ::-1], g.normals, g.uvs, g.colors) if mirrored else g
    # Back faces first, so that a blended shape's far side is drawn before its near one.
    return Geometry.joined([g.flipped(), g]) if part.material.double_sided else g


def _edge_lengths(geometry: Geometry) -> np.ndarray:
    """(triangles, 3): from each corner to the next."""
    corners = geometry.positions.take(geometry.triangles, axis=0)
    edges = corners - np.roll(corners, -1, axis=1)
    return np.sqrt(np.einsum("tcj,tcj->tc", edges, edges))


def _extents(geometry: Geometry) -> np.ndarray:
    extents, lengths = np.zeros(len(geometry.positions), np.float32), _edge_lengths(geometry)
    np.maximum.at(extents, geometry.triangles.ravel(), np.maximum(lengths, np.roll(lengths, 1, axis=1)).ravel())
    return extents


def has_long_edges(parts: Sequence[Part], bounds: np.ndarray, metres_per_unit: float) -> bool:
    limit = _LONG_EDGE_M / max(metres_per_unit, 1e-30)
    if np.linalg.norm(bounds[1] - bounds[0]) <= limit:
        return False
    return any(_edge_lengths(part.geometry).max(initial=0) > limit for part in parts)
