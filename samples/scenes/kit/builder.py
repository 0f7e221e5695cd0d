"""Putting shapes together."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from envlight import Geometry, Lamp, Material, Mesh, Part, Vec3, merged_by_material, placements

TILE_M = 2.0
"""What one repeat of a texture covers, unless a shape asks for another size."""


class Builder:
    """Collects shapes, and gives them back as one part a material."""

    def __init__(self) -> None:
        self._parts: list[Part] = []

    def add(
        self,
        shape: Geometry,
        material: Material,
        at: Vec3 = (0.0, 0.0, 0.0),
        yaw_deg: float = 0.0,
        scale: float | Vec3 = 1.0,
        *,
        tint: ArrayLike | None = None,
        tile_m: float = TILE_M,
    ) -> Self:
        """`tint` is the vertex colour, from 0 to 1: a grey, an RGB, or rows (n, 1) or (n, 3), one a vertex."""
        shape = replace(shape, uvs=shape.uvs / np.float32(tile_m))
        if tint is not None:
            colors = shape.colors.copy()
            colors[:, :3] = colors[:, :3] * np.clip(tint, 0, 1) + 0.5
            shape = replace(shape, colors=colors)
        return self.include([Part(shape, material)], at, yaw_deg, scale)

    def include(
        self, parts: Iterable[Part], at: Vec3 = (0.0, 0.0, 0.0), yaw_deg: float = 0.0, scale: float | Vec3 = 1.0
    ) -> Self:
        """Add parts that are already built, such as a mesh's."""
        if yaw_deg or scale != 1.0:
            matrix = placements(at, yaw_deg, [scale])[0]
            parts = [Part(part.geometry.transformed(matrix), part.material) for part in parts]
        elif any(at):
            offset = np.array(at, np.float32)
            parts = [
                Part(replace(part.geometry, positions=part.geometry.positions + offset), part.material)
                for part in parts
            ]
        self._parts += parts
        return self

    def parts(self) -> tuple[Part, ...]:
        return merged_by_material(self._parts)

    def mesh(self, name: str, *lamps: Lamp) -> Mesh:
        return Mesh(self.parts(), name, lamps)
