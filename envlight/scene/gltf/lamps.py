"""glTF's lights, and glowing meshes, as lamps."""

import math
from dataclasses import replace

import numpy as np

from envlight.contract import TORCH_INTENSITY, FixtureGroup

from ..mesh import Lamp, Mesh, Part, as_vec3
from . import schema
from .conventions import display_from_linear

TORCH_CANDELA = 400.0
TORCH_RANGE_M = 6.0
_HALO_RADIUS_M = 0.5
# Some exporters write the largest float for "no limit".
_ENDLESS_RANGE_M = 1e5
_BRIGHTEST_CANDELA = 1e12


def lamp_of(light: schema.Light, group: FixtureGroup) -> Lamp:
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
