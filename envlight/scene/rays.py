"""What a ray meets."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from .cells import OUTDOORS
from .geometry import Geometry
from .material import Material
from .mesh import Part
from .scene import Scene

# Lets a ray that runs along the edge between two triangles meet one of them.
_EDGE_SLACK = 1e-6


@dataclass(frozen=True, slots=True)
class Hit:
    distance: float
    corners: Geometry
    """The triangle in world space, facing the ray."""
    weights: np.ndarray
    """Of its three corners."""
    material: Material
    cell: int
    object: int | None
    """None for terrain and for a cell's own surfaces."""


def ray_distances(corners: np.ndarray, origin: np.ndarray, direction: np.ndarray) -> np.ndarray:
    """How far along `direction` the front of each triangle (n, 3, 3) is; infinite where it is missed."""
    distances, _, is_front = _crossings(corners, origin, direction)
    return np.where(is_front, distances, np.inf)


def hits_along(scene: Scene, origin: np.ndarray, direction: np.ndarray, *, both_sides: bool = False) -> list[Hit]:
    """Every drawn surface on the ray, nearest first. A masked material's holes are not surfaces."""
    hits = []
    for part, transform, cell, object_id in _candidates(scene, origin, direction):
        geometry = part.geometry if transform is None else part.geometry.transformed(transform)
        distances, weights, is_front = _crossings(geometry.positions[geometry.triangles], origin, direction)
        counts = np.isfinite(distances) & (is_front | both_sides | part.material.double_sided)
        for face in np.flatnonzero(counts).tolist():
            rows, g = geometry.triangles[face], geometry
            normals = g.normals[rows] * (1 if is_front[face] else -1)
            corners = Geometry(
                g.positions[rows], np.array([[0, 1, 2]], np.uint32), normals, g.uvs[rows], g.colors[rows]
            )
            if _alpha_at(corners, weights[face], part.material) >= part.material.cutoff:
                hits.append(Hit(float(distances[face]), corners, weights[face], part.material, cell, object_id))
    return sorted(hits, key=lambda hit: hit.distance)


def _candidates(
    scene: Scene, origin: np.ndarray, direction: np.ndarray
) -> Iterator[tuple[Part, np.ndarray | None, int, int | None]]:
    objects, layout = scene.objects, scene.layout
    for part in scene.terrain:
        yield part, None, OUTDOORS, None
    for cell in np.flatnonzero(_pierced(layout.bounds, origin, direction)).tolist():
        for part in layout.cells[cell].parts:
            yield part, layout.cells[cell].transform, cell, None
    for row in objects.ids[_pierced(objects.bounds_of(objects.ids), origin, direction)].tolist():
        for part in objects.meshes[objects.mesh[row]].parts:
            yield part, objects.transform[row], int(objects.cell[row]), row


def _pierced(boxes: np.ndarray, origin: np.ndarray, direction: np.ndarray) -> np.ndarray:
    ends = (boxes - origin) / np.where(direction == 0, 1e-30, direction)
    enter, leave = ends.min(axis=1).max(axis=1), ends.max(axis=1).min(axis=1)
    return np.maximum(enter, 0) <= leave * (1 + 1e-4)


def _crossings(
    corners: np.ndarray, origin: np.ndarray, direction: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The distance to each triangle from either side, its corners' weights there, and whether that is its front."""
    a, b, c = np.moveaxis(corners - np.asarray(origin, np.float64), 1, 0)
    # Each corner's weight is the volume between the ray and the opposite edge.
    across = np.cross(b, c)
    volumes = np.stack([across @ direction, np.cross(c, a) @ direction, np.cross(a, b) @ direction], axis=1)
    total = volumes.sum(axis=1)
    with np.errstate(divide="ignore", invalid="ignore"):
        weights, distances = volumes / total[:, None], np.einsum("ij,ij->i", a, across) / total
    is_met = (weights >= -_EDGE_SLACK).all(axis=1) & (distances >= 0)
    return np.where(is_met, distances, np.inf), weights, total < 0


def _alpha_at(corners: Geometry, weights: np.ndarray, material: Material) -> float:
    alpha = material.color[3] * float(weights @ corners.colors[:, 3]) / 255
    return (
        alpha * int(material.texture.texels_at(weights[None] @ corners.uvs)[0, 3]) / 255 if material.texture else alpha
    )
