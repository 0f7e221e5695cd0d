"""From a blended profile to the parts of a sample."""

from envlight.contract import BLACK, UP, WHITE, EnvironLight, Fog, FogMode, Sky, SkyStop, Vec3, lerp3, scaled, unit

from ..common.sky import SkyMesh, body_layer, cloud_layer, glow_layer, rain_layer, star_layer, storm_layer
from .keys import Profile
from .rain import cloud_cover

SKY_STOPS_DEG = {"sky.horizon": 0.0, "sky.low": 12.0, "sky.zenith": 45.0}
SKY_MESHES = (
    SkyMesh.STARS,
    SkyMesh.GLOW,
    SkyMesh.SUN,
    SkyMesh.MOON,
    SkyMesh.CLOUDS,
    SkyMesh.STORM_CLOUDS,
    SkyMesh.RAIN,
)
FOG_KEYS = {
    FogMode.LINEAR: ("start", "end"),
    FogMode.EXPONENTIAL: ("density",),
    FogMode.SQUARED: ("density",),
    FogMode.HEIGHT: ("density", "falloff", "height", "ramp", "start", "end"),
}
"""What each mode reads, beside the colour."""


def light_of(profile: Profile, direct: str | None, ambient: str | None) -> EnvironLight:
    """A light from the groups of keys with these names."""
    fill = (profile[f"{ambient}.color"], profile[f"{ambient}.intensity"]) if ambient else (BLACK, 0.0)
    if direct is None:
        return EnvironLight.directional(UP, BLACK, 0.0, *fill)
    toward = unit(profile[f"{direct}.direction"])
    return EnvironLight.directional(toward, profile[f"{direct}.color"], profile[f"{direct}.intensity"], *fill)


def fog_of(profile: Profile, mode: FogMode | None) -> Fog | None:
    if mode is None:
        return None
    shape = {name: profile[f"fog.{name}"] for name in FOG_KEYS[mode]}
    return Fog(mode, profile["fog.color"], by_distance=True, **shape)


def sky_of(profile: Profile, sun: Vec3, moon: Vec3, rain: float, elapsed_s: float) -> Sky:
    layers = (
        star_layer(profile["sky.stars"]),
        glow_layer(sun, profile["sky.glow"]),
        body_layer(SkyMesh.SUN, sun, profile["key.color"], profile["sky.sun"]),
        body_layer(SkyMesh.MOON, moon, opacity=profile["sky.moon"]),
        cloud_layer(profile["clouds.color"], profile["clouds.sunlit"], profile["clouds.opacity"], elapsed_s),
        storm_layer(scaled(profile["sky.horizon"], 1.15), cloud_cover(rain), elapsed_s),
        rain_layer(rain, lerp3(profile["sky.horizon"], WHITE, 0.35), elapsed_s),
    )
    gradient = tuple(SkyStop(elevation_deg, profile[name]) for name, elevation_deg in SKY_STOPS_DEG.items())
    return Sky(gradient, tuple(layer for layer in layers if layer.opacity > 0))
