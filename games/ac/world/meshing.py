"""Polygons as triangles, and frames as matrices."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from envlight.scene import Geometry, Part, Wrap, merged_by_material, rotations_from_quaternions
from envlight.support import limits

from ..dat.reader import Frame
from ..dat.shapes import Polygon, Shape, Sides
from .materials import Materials

type _Corner = tuple[int, int, int]
"""A vertex's key, which of its UVs, and 1 for the front or -1 for the back."""


class Patch(NamedTuple):
    """A shape's triangles that share a place in their owner's list of surfaces."""

    slot: int
    geometry: Geometry
    wrap: Wrap


def matrices_of(frames: Sequence[Frame]) -> np.ndarray:
    """(n, 3, 4)"""
    rows = np.array(frames).reshape(-1, 7)
    return np.concatenate([rotations_from_quaternions(rows[:, [4, 5, 6, 3]]), rows[:, :3, None]], axis=2)


def patches_of(shape: Shape) -> list[Patch]:
    numbers: dict[int, dict[_Corner, int]] = defaultdict(dict)
    triangles: dict[int, list[int]] = defaultdict(list)
    for polygon in shape.polygons.values():
        for slot, uv_indices, side in _faces(polygon):
            known = numbers[slot]
            corners = zip(polygon.vertex_keys, uv_indices or bytes(len(polygon.vertex_keys)), strict=True)
            first, *rest = [known.setdefault((key, uv, side), len(known)) for key, uv in corners]
            for second, third in pairwise(rest[::side]):
                triangles[slot] += (first, second, third)
    repeating = {polygon.front_surface for polygon in shape.polygons.values() if polygon.stippling}
    return [
        Patch(slot, _geometry(shape, numbers[slot], indices), Wrap.REPEAT if slot in repeating else Wrap.CLAMP)
        for slot, indices in triangles.items()
    ]


def parts_of(
    patches: Sequence[Patch], surfaces: Sequence[int], materials: Materials, *, textured_only: bool
) -> tuple[Part, ...]:
    """Rooms and building shells are `textured_only`: that is how the polygons in their doorways stay unseen."""
    return merged_by_material(
        Part(patch.geometry, materials.material(surfaces[patch.slot], patch.wrap))
        for patch in patches
        if patch.slot < len(surfaces) and (not textured_only or materials.is_textured(surfaces[patch.slot]))
    )


def _faces(polygon: Polygon) -> Iterator[tuple[int, bytes, int]]:
    if len(polygon.vertex_keys) < 3:
        return
    if polygon.front_surface >= 0:
        yield polygon.front_surface, polygon.front_uvs, 1
        if polygon.sides == Sides.BOTH_ALIKE:
            yield polygon.front_surface, polygon.front_uvs, -1
    if polygon.sides == Sides.BOTH and polygon.back_surface >= 0:
        yield polygon.back_surface, polygon.back_uvs, -1


def _geometry(shape: Shape, corners: dict[_Corner, int], indices: list[int]) -> Geometry:
    rows = []
    for key, uv, side in corners:
        position, normal, uvs = shape.vertices[key]
        rows.append((*position, *normal, *(uvs[2 * uv : 2 * uv + 2] or (0.0, 0.0)), side))
    values = np.array(rows)
    # Exporters leave junk in the normals and UVs that nothing seemed to use.
    values[~(np.abs(values) <= limits.COORDINATE)] = 0
    return Geometry.of(values[:, :3], indices, values[:, 3:6] * values[:, 8:], values[:, 6:8])
