"""A sky and street lamps to suit a light. The game's data has neither, so both are our convention."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from envlight.contract import WHITE, EnvironLight, Fog, Sky, lerp3, scaled

from ..common import sky
from ..common.easing import eased

if TYPE_CHECKING:
    from envlight.scene import Mesh

# How bright level ground is when lamps are fully on, and when they are out.
_NIGHT_LEVEL, _DAY_LEVEL = 0.35, 0.7


def meshes() -> Mapping[str, Mesh]:
    return sky.sky_meshes(sky.SkyMesh.STARS, sky.SkyMesh.SUN, sky.SkyMesh.CLOUDS)


def night_under(light: EnvironLight) -> float:
    """From 0 to 1. It follows the light and not the clock, since most lights are the same all day."""
    r, g, b = _on_ground(light)
    return eased((_DAY_LEVEL - (0.35 * r + 0.5 * g + 0.15 * b)) / (_DAY_LEVEL - _NIGHT_LEVEL))


def sky_over(light: EnvironLight, fog: Fog | None, night: float, elapsed_s: float) -> Sky:
    shining = scaled(light.color, light.intensity * min(max(3 * light.direction[2], 0.0), 1.0))
    gradient = sky.gradient_from(EnvironLight.directional(light.direction, shining, 1.0, light.ambient), fog)
    shade = lerp3(gradient[1].color, WHITE, 0.3 * (1 - night))
    layers = (
        sky.star_layer(night),
        sky.body_layer(sky.SkyMesh.SUN, light.direction, light.color, min(light.intensity, 1.0) * (1 - night)),
        sky.cloud_layer(shade, scaled(shining, 0.3), 1 - 0.5 * night, elapsed_s),
    )
    return Sky(gradient, tuple([layer for layer in layers if layer.opacity > 0]))


def _on_ground(light: EnvironLight) -> tuple[float, ...]:
    direct = light.intensity * max(light.direction[2], 0.0)
    return tuple([color * direct + ambient for color, ambient in zip(light.color, light.ambient, strict=True)])
