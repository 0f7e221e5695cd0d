"""A sky to suit the light. The game's camera looks down, and its maps rarely have one."""

from dataclasses import replace

from envlight.contract import BLACK, WHITE, EnvironLight, Fog, Sky, SkyStop, lerp3, scaled

from ..common.dusk import darkness
from ..common.sky import SkyMesh, body_layer, cloud_layer, gradient_from, rain_layer, star_layer, storm_layer

MESHES = (SkyMesh.STARS, SkyMesh.SUN, SkyMesh.MOON, SkyMesh.CLOUDS)
RAIN_MESHES = (SkyMesh.STORM_CLOUDS, SkyMesh.RAIN)
# The middles of the stock models' twilights.
_DAWN_PHASE, _DUSK_PHASE = 5.4 / 24, 18.8 / 24
# The game's nights are bright enough to play in, and a sky to match would pass for day.
_NIGHT_DIMMING = 0.4
_CAVE = (0.03, 0.03, 0.04)


def night_at(phase: float) -> float:
    """1 at night and 0 by day."""
    return darkness(phase, _DAWN_PHASE, _DUSK_PHASE)


def cave_sky(fog: Fog | None) -> Sky:
    return Sky((SkyStop(0.0, fog.color if fog else _CAVE), SkyStop(40.0, BLACK)))


def open_sky(light: EnvironLight, fog: Fog | None, night: float, rain: float, elapsed_s: float) -> Sky:
    """The one light never sets, so the moon takes the sun's place."""
    gradient = gradient_from(replace(light, intensity=light.intensity * (1 - _NIGHT_DIMMING * night)), fog)
    low, high = gradient[0].color, gradient[-1].color
    if rain:
        grey = scaled(WHITE, sum(gradient[1].color) / 3)
        layers = [storm_layer(lerp3(low, grey, 0.7), 0.5 + rain / 2, elapsed_s), rain_layer(rain, grey, elapsed_s)]
        return Sky(gradient, tuple(layers))
    layers = []
    if night > 0:
        layers += [star_layer(night), body_layer(SkyMesh.MOON, light.direction, opacity=night)]
    if night < 1:
        layers.append(body_layer(SkyMesh.SUN, light.direction, opacity=1 - night))
    shade = lerp3(gradient[1].color, scaled(WHITE, max(high)), 0.6)
    layers.append(cloud_layer(shade, scaled(shade, 0.3), 1 - 0.4 * night, elapsed_s))
    return Sky(gradient, tuple(layers))
