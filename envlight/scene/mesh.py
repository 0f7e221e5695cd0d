"""Meshes: geometry with materials, and the lamps that go with it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from envlight.contract import BLACK, ORIGIN, RGB, TORCH_INTENSITY, WHITE, FixtureGroup, Vec3

from .geometry import Geometry, area_normals
from .material import Material


@dataclass(frozen=True, eq=False, slots=True)
class Part:
    geometry: Geometry
    material: Material = Material()


@dataclass(frozen=True, slots=True)
class Lamp:
    """A local light, in the space and units of the mesh that carries it."""

    position: Vec3 = ORIGIN
    color: RGB = WHITE
    intensity: float = TORCH_INTENSITY
    range: float = 5.0
    """Each falloff curve reaches its own multiple of this. An object's scale does not change it."""
    direction: Vec3 = ORIGIN
    """The way that a spot or directional light shines; zero for a point light."""
    cone_deg: tuple[float, float] = (180.0, 180.0)
    """A spot's inner and outer angles from its axis."""
    directional: bool = False
    """Parallel light of colour times intensity, on its own cell alone."""
    ambient: RGB = BLACK
    """Light that ignores the normal, on the scale of colour times intensity."""
    group: FixtureGroup = FixtureGroup.ALWAYS
    halo_radius: float = 0.0
    """A light with a halo is a fixture: it also throws a streak on water."""


@dataclass(frozen=True, eq=False)
class Mesh:
    parts: tuple[Part, ...]
    name: str = ""
    lamps: tuple[Lamp, ...] = ()
    """Every object that shows this mesh gets these lights."""

    @cached_property
    def bounds(self) -> np.ndarray:
        """[min, max]"""
        return bounds_of(self.parts)

    @cached_property
    def sphere(self) -> tuple[np.ndarray, float]:
        """The centre of the bounds, and the distance from there to the farthest vertex."""
        centre = self.bounds.mean(axis=0)
        distances = (np.linalg.norm(part.geometry.positions - centre, axis=1).max(initial=0) for part in self.parts)
        return centre, float(max(distances, default=0))

    @cached_property
    def triangle_count(self) -> int:
        return sum(len(part.geometry.triangles) for part in self.parts)

    def as_fixture(self, intensity: float, range: float, halo_radius: float) -> Mesh:
        """This mesh with a lamp for each glowing part, which gives it its place, colour and direction.

        A part that faces one way, as a window does, makes a wide spot. A mesh that does not glow gets no lamp.
        """
        glowing = (part for part in self.parts if max(part.material.emissive) > 0)
        return replace(self, lamps=tuple(_lamp_of(part, intensity, range, halo_radius) for part in glowing))


def _lamp_of(part: Part, intensity: float, range: float, halo_radius: float) -> Lamp:
    geometry, material = part.geometry, part.material
    normals = area_normals(geometry.positions, geometry.triangles)
    areas = np.linalg.norm(normals, axis=1) + 1e-12
    centre = np.average(geometry.positions[geometry.triangles].mean(axis=1), axis=0, weights=areas)
    color = np.divide(material.emissive, max(material.emissive))
    lamp = Lamp(as_vec3(centre), as_vec3(color), intensity, range, group=material.group, halo_radius=halo_radius)
    facing = normals.sum(axis=0) / areas.sum()
    if material.double_sided or np.linalg.norm(facing) < 0.5:
        return lamp
    return replace(lamp, direction=as_vec3(facing / np.linalg.norm(facing)), cone_deg=(50.0, 100.0))


def as_vec3(values: Iterable[float]) -> Vec3:
    x, y, z = values
    return (float(x), float(y), float(z))


def bounds_of(parts: Iterable[Part]) -> np.ndarray:
    """[min, max] over every vertex; zero if there is none."""
    points = [part.geometry.positions for part in parts if len(part.geometry.positions)]
    joined = np.concatenate(points) if points else np.zeros((1, 3), np.float32)
    return np.array([joined.min(axis=0), joined.max(axis=0)])


def merged_by_material(parts: Iterable[Part]) -> tuple[Part, ...]:
    """One part a material, which is one draw."""
    pieces: dict[Material, list[Geometry]] = {}
    for part in parts:
        pieces.setdefault(part.material, []).append(part.geometry)
    return tuple(Part(Geometry.joined(geometries), material) for material, geometries in pieces.items())
