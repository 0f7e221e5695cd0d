"""glTF's lights, and glowing meshes, as lamps."""

import math
from dataclasses import replace
from functools import cache

import numpy as np

from envlight.contract import TORCH_INTENSITY, FixtureGroup

from ..cells import OUTDOORS
from ..geometry import finite_array, normalised
from ..mesh import Lamp, Mesh, Part, as_vec3
from ..scene import Scene
from . import schema
from .conventions import display_from_linear, forward_of
from .document import Document
from .nodes import NO_PARENT, NodeTree
from .roles import Role

TORCH_CANDELA = 400.0
TORCH_RANGE_M = 6.0
_HALO_RADIUS_M = 0.5
# Some exporters write the largest float for "no limit".
_ENDLESS_RANGE_M = 1e5
_BRIGHTEST_CANDELA = 1e12


def add_lights(scene: Scene, document: Document, tree: NodeTree) -> None:
    """All in one call, with a column for each field."""
    lamps, names, lamp_of = [], [], cache(_lamp_of)
    for index in tree.lights:
        node = tree.nodes[index]
        assert node.extensions.light
        light = document.item(document.root.extensions.punctual.lights, node.extensions.light.light, "light")
        # A light takes the group of the fixture that it hangs from.
        role, group = tree.role_and_group(index)
        if role is Role.OBJECT and (parent := tree.parents[index]) != NO_PARENT:
            parent_role, parent_group = tree.role_and_group(parent)
            group = parent_group if parent_role is Role.FIXTURE else group
        lamps.append(lamp_of(light, group))
        names.append(node.name or light.name)
    if not lamps:
        return
    world = tree.world[tree.lights]
    fields = ("color", "intensity", "range", "cone_deg", "directional", "group", "halo_radius")
    columns = {field: np.array([getattr(lamp, field) for lamp in lamps]) for field in fields}
    aimed = columns["directional"] | (columns["cone_deg"][:, 1] < 180)
    columns["direction"] = normalised(forward_of(world)) * aimed[:, None]
    positions = finite_array(world[:, :3, 3], "the positions of lights")
    kept = ~columns["directional"] | (scene.layout.locate(positions) != OUTDOORS)
    columns = {field: column[kept] for field, column in columns.items()}
    scene.add_lights(positions[kept], names=np.array(names, object)[kept].tolist(), **columns)
    document.notes["outdoor_directional_lights_left_out"] += int(np.count_nonzero(~kept))


def _lamp_of(light: schema.Light, group: FixtureGroup) -> Lamp:
    """The light at the origin, with no direction yet.

    Exporters disagree on units by a factor of thousands, and the games add display values. A square root serves both.
    """
    lamp = Lamp(color=as_vec3(display_from_linear(np.minimum(light.color, 1))), group=group)
    if light.type == "directional":
        return replace(lamp, directional=True, intensity=light.intensity / (light.intensity + 1))
    torches = math.sqrt(min(light.intensity, _BRIGHTEST_CANDELA) / TORCH_CANDELA)
    stated = light.range if light.range and light.range < _ENDLESS_RANGE_M else None
    lamp = replace(lamp, intensity=TORCH_INTENSITY * torches, range=stated or TORCH_RANGE_M * max(torches, 1) ** 0.5)
    if group is not FixtureGroup.ALWAYS:
        lamp = replace(lamp, halo_radius=_HALO_RADIUS_M)
    if light.type == "point":
        return lamp
    outer_deg = min(math.degrees(light.spot.outer_cone_angle), 180)
    return replace(lamp, cone_deg=(min(math.degrees(light.spot.inner_cone_angle), outer_deg), outer_deg))


def as_fixture(mesh: Mesh) -> Mesh:
    """`mesh` with a torch's light from each glowing part, in the colour that the part glows on average."""
    averaged = Mesh(tuple(_with_mean_glow(part) for part in mesh.parts))
    return replace(mesh, lamps=averaged.as_fixture(TORCH_INTENSITY, TORCH_RANGE_M, _HALO_RADIUS_M).lamps)


def _with_mean_glow(part: Part) -> Part:
    material = part.material
    if material.texture is None or not any(material.emissive):
        return part
    rgba = material.texture.rgba
    step = max(rgba.shape) // 256 + 1
    mean = rgba[::step, ::step, :3].mean(axis=(0, 1)) / 255
    return Part(part.geometry, replace(material, emissive=as_vec3(mean * material.emissive)))
