"""What no table holds: where the light comes from, the paths of the sun and moon, and the dome's shape."""

import math

from envlight.contract import RGB, WHITE, Sky, SkyLayer, SkyStop, Vec3, lerp3, scaled

from ..common import sky
from ..common.sky import SkyMesh
from .tracks import (
    CLOUD_BASE,
    CLOUD_DENSITY,
    CLOUD_SHADE,
    CLOUD_SUN,
    DAY,
    FOG_COLOR,
    SKY_TOP,
    SUN_COLOR,
    Track,
    Values,
    color_at,
)


def _by_phase(keys: dict[float, float]) -> Track:
    return Track((phase * DAY, (value,)) for phase, value in keys.items())


_LIGHT_ELEVATION_DEG = _by_phase({0: 37, 0.25: 20, 0.5: 37, 0.75: 20})
_SUN_ELEVATION_DEG = _by_phase({0.229167: -10, 0.496528: 85, 0.503472: 85, 0.895833: -10})
_MOON_ELEVATION_DEG = _by_phase({0.003472: 55, 0.166667: -10, 0.916667: -10, 0.996528: 55})
_STAR_OPACITY = _by_phase({0: 1, 0.125: 1, 0.1875: 0, 0.9375: 0})

# Where each band's ring lies on the client's dome. The eye is level with the last ring, not at the sphere's centre.
_RING_POLAR_RAD = [turn * math.pi for turn in (0, 0.17, 0.20, 0.23, 0.24, 0.25)]
_RINGS = [
    (round(math.degrees(math.atan2(math.cos(polar) - math.sqrt(0.5), math.sin(polar))), 6) + 0.0, SKY_TOP + 3 * ring)
    for ring, polar in enumerate(_RING_POLAR_RAD)
][::-1]


def light_direction(time: float) -> Vec3:
    """Always above the north-west horizon, since only its colours tell night from day."""
    return _north_west(_LIGHT_ELEVATION_DEG.at(time))


def meshes_for(storm: float) -> list[SkyMesh]:
    fair = [SkyMesh.STARS, SkyMesh.SUN, SkyMesh.MOON, SkyMesh.CLOUDS]
    return [*fair, SkyMesh.STORM_CLOUDS, SkyMesh.RAIN] if storm else fair


def sky_of(values: Values, time: float, storm: float, elapsed_s: float, sun: Vec3 | None = None) -> Sky:
    """The dome, with generated bodies and clouds in the bands' colours. `sun` replaces the game's bodies."""
    disc, clear = color_at(values, SUN_COLOR), 1 - storm
    if sun:
        layers = [sky.body_layer(SkyMesh.SUN, sun, disc, clear)]
    else:
        layers = [sky.star_layer(opacity)] if (opacity := _STAR_OPACITY.at(time) * clear) else []
        for mesh, path in ((SkyMesh.SUN, _SUN_ELEVATION_DEG), (SkyMesh.MOON, _MOON_ELEVATION_DEG)):
            if (elevation_deg := path.at(time)) > -9:
                layers.append(sky.body_layer(mesh, _north_west(elevation_deg), disc, clear))
    layers += _weather(values, storm, elapsed_s)
    gradient = [SkyStop(elevation_deg, color_at(values, index)) for elevation_deg, index in _RINGS]
    return Sky(tuple(gradient), tuple([layer for layer in layers if layer.opacity > 0]))


def _weather(values: Values, storm: float, elapsed_s: float) -> list[SkyLayer]:
    """A cloud is the sum of its base, its shading and some of the sunlit tint."""
    sunlit = color_at(values, CLOUD_SUN)

    def cloud(lit: float) -> RGB:
        r, g, b = (values[CLOUD_BASE + i] + values[CLOUD_SHADE + i] + lit * sunlit[i] for i in range(3))
        return (r, g, b)

    cover = min(max(2 * values[CLOUD_DENSITY], 0.0), 1.0)
    layers = [sky.cloud_layer(cloud(0.6), scaled(sunlit, 0.4), cover * (1 - storm), elapsed_s)]
    if storm:
        layers.append(sky.storm_layer(cloud(0.3), storm, elapsed_s))
        layers.append(sky.rain_layer(storm, lerp3(color_at(values, FOG_COLOR), WHITE, 0.4), elapsed_s))
    return layers


def _north_west(elevation_deg: float) -> Vec3:
    elevation_rad = math.radians(elevation_deg)
    level = math.cos(elevation_rad) * math.sqrt(0.5)
    return (-level, level, math.sin(elevation_rad))
