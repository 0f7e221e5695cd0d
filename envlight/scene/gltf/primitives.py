"""A mesh's primitives as parts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from envlight.support import limits

from ..geometry import Geometry, area_normals, cofactors, finite_array, normalised, smooth_normals
from ..mesh import Part
from . import schema
from .accessors import Accessors
from .conventions import display_from_linear, z_up
from .document import Document
from .materials import Layer, UvMapping

_TRIANGLES, _STRIP, _FAN = 4, 5, 6


@dataclass(frozen=True, slots=True)
class Pose:
    morph_weights: Sequence[float] = ()
    joints: np.ndarray | None = None
    """World from mesh for each joint of a skin."""


def triangle_count(accessors: Accessors, primitive: schema.Primitive) -> int:
    """From the JSON alone. Points and lines have none."""
    if primitive.mode < _TRIANGLES or "POSITION" not in primitive.attributes:
        return 0
    corners = accessors.count(primitive.attributes["POSITION"] if primitive.indices is None else primitive.indices)
    return corners // 3 if primitive.mode == _TRIANGLES else max(corners - 2, 0)


def vertex_count(accessors: Accessors, primitive: schema.Primitive) -> int:
    """At most, and from the JSON alone."""
    corners = 3 * triangle_count(accessors, primitive)
    shares_vertices = corners and "NORMAL" in primitive.attributes
    return min(corners, accessors.count(primitive.attributes["POSITION"])) if shares_vertices else corners


def outline_key(accessors: Accessors, primitive: schema.Primitive) -> object:
    """Quick, and equal for primitives that may be copies of each other."""
    position = primitive.attributes.get("POSITION")
    return primitive.mode, primitive.material, position is not None and accessors.fingerprint(position)


def content_key(accessors: Accessors, primitive: schema.Primitive) -> object:
    """With an equal `outline_key`, equal for copies."""
    columns = [primitive.attributes, *primitive.targets, {} if primitive.indices is None else {"": primitive.indices}]
    return tuple(frozenset((name, accessors.fingerprint(index)) for name, index in each.items()) for each in columns)


class PrimitiveReader:
    """Reads a primitive that has triangles."""

    def __init__(self, document: Document, accessors: Accessors, primitive: schema.Primitive) -> None:
        self._document, self._accessors, self._primitive = document, accessors, primitive
        self._attributes = primitive.attributes
        self._count = accessors.count(self._attributes["POSITION"])
        limits.require_within(document.path, "vertices", self._count, limits.VERTICES)
        self._triangles = self._read_triangles()
        self._rows: np.ndarray | slice = slice(None)
        """The stored vertices that are read."""
        if "NORMAL" not in self._attributes:
            # Without normals glTF asks for flat faces, so each triangle gets vertices of its own.
            self._rows = self._triangles.ravel()
            self._triangles = np.arange(len(self._rows), dtype=np.uint32).reshape(-1, 3)
        elif primitive.indices is not None and not self._uses_every_vertex():
            # Many primitives can share one long accessor.
            self._rows, renumbered = np.unique(self._triangles, return_inverse=True)
            self._triangles = renumbered.reshape(-1, 3)

    def parts(self, layers: Sequence[Layer], pose: Pose) -> list[Part]:
        positions, normals = self._morphed("POSITION", pose), None
        if "NORMAL" in self._attributes:
            normals = self._morphed("NORMAL", pose)
        if pose.joints is not None and (skinning := self._skinning(pose.joints)) is not None:
            linear = skinning[:, :, :3]
            positions = np.einsum("nij,nj->ni", linear, positions) + skinning[:, :, 3]
            if normals is not None:
                normals = np.einsum("nij,nj->ni", cofactors(linear), normals)
        positions = finite_array(positions, "positions")
        if normals is None:
            normals = np.repeat(normalised(area_normals(positions.astype(np.float64), self._triangles)), 3, axis=0)
        else:
            normals = self._mended(normals, positions)
        surface, *others = layers
        geometry = Geometry.of(positions, self._triangles, normals, self._uvs(surface.mapping), self._colors())
        parts = [Part(geometry, surface.material)]
        for layer in others:
            uvs = None if layer.mapping == surface.mapping else self._uvs(layer.mapping)
            parts.append(Part(geometry if uvs is None else replace(geometry, uvs=uvs), layer.material))
        return parts

    def _read_triangles(self) -> np.ndarray:
        primitive = self._primitive
        if primitive.indices is None:
            corners = np.arange(self._count, dtype=np.uint32)
        else:
            corners = self._accessors.whole_numbers(primitive.indices, "SCALAR")[:, 0]
            if corners.max() >= self._count:
                raise self._document.fault(
                    f"accessor {primitive.indices} names vertex {corners.max()}, but there are {self._count}"
                )
        if primitive.mode == _TRIANGLES:
            return corners[: len(corners) // 3 * 3].reshape(-1, 3)
        triangles = np.column_stack([corners[:-2], corners[1:-1], corners[2:]])
        if primitive.mode == _FAN:
            triangles[:, 0] = corners[0]
        else:
            triangles[1::2] = triangles[1::2, [0, 2, 1]]
        return triangles

    def _uses_every_vertex(self) -> bool:
        return self._count <= self._triangles.size and bool(
            np.bincount(self._triangles.ravel(), None, self._count).all()
        )

    def _checked(self, accessor: int) -> int:
        if (count := self._accessors.count(accessor)) != self._count:
            raise self._document.fault(f"accessor {accessor} has {count} elements for {self._count} vertices")
        return accessor

    def _reals(self, accessor: int, *types: str) -> np.ndarray:
        return self._accessors.reals(self._checked(accessor), *types, rows=self._rows)

    def _morphed(self, attribute: str, pose: Pose) -> np.ndarray:
        values = self._reals(self._attributes[attribute], "VEC3")
        for weight, target in zip(pose.morph_weights, self._primitive.targets, strict=False):
            if weight and attribute in target:
                values += weight * self._reals(target[attribute], "VEC3")
        return z_up(values)

    def _skinning(self, joints: np.ndarray) -> np.ndarray | None:
        """World from mesh for each vertex, (n, 3, 4)."""
        total, number = None, 0
        while f"JOINTS_{number}" in self._attributes and f"WEIGHTS_{number}" in self._attributes:
            weights = self._reals(self._attributes[f"WEIGHTS_{number}"], "VEC4")
            accessor = self._checked(self._attributes[f"JOINTS_{number}"])
            chosen = self._accessors.whole_numbers(accessor, "VEC4", rows=self._rows) * (weights != 0)
            self._document.item(range(len(joints)), int(chosen.max()), "joint")
            if total is None:
                total = np.zeros((len(weights), 4, 4), np.float32)
            for column in range(4):
                total += joints.astype(np.float32)[chosen[:, column]] * weights[:, column, None, None]
            number += 1
        if total is None:
            return None
        # The corner holds the sum of the weights. A vertex with none follows the first joint.
        total[total[:, 3, 3] == 0] = joints[0]
        return total[:, :3] / total[:, 3:, 3:]

    def _mended(self, normals: np.ndarray, positions: np.ndarray) -> np.ndarray:
        """Exporters do write zero and NaN normals. The faces around such a vertex say what was meant."""
        lengths = np.sqrt(np.einsum("ij,ij->i", normals, normals))[:, None]
        sound = np.isfinite(lengths) & (lengths > 0)
        if sound.all():
            return normals / lengths
        self._document.notes["normals_mended"] += int(np.count_nonzero(~sound))
        return np.where(sound, normals / lengths, smooth_normals(positions, self._triangles))

    def _uvs(self, mapping: UvMapping | None) -> np.ndarray | None:
        if mapping is None or (accessor := self._attributes.get(f"TEXCOORD_{mapping.tex_coord}")) is None:
            return None
        return finite_array(mapping.applied(self._reals(accessor, "VEC2")), "texture coordinates")

    def _colors(self) -> np.ndarray | None:
        if "COLOR_0" not in self._attributes:
            return None
        colors = self._reals(self._attributes["COLOR_0"], "VEC3", "VEC4")
        colors[:, :3] = display_from_linear(colors[:, :3])
        return colors
