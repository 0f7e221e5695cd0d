"""Any game's sample as a profile."""

from envlight.contract import BLACK, NO_LIGHT, EnvironLight, Environment, FogMode, Sky, scaled, unit

from ..common.sky import SkyMesh, gradient_from
from .keys import KEYS, Profile, completed
from .sample import FOG_KEYS, SKY_STOPS_DEG

_CLEAR_AIR = {"fog.start": 50_000.0, "fog.end": 100_000.0, "fog.density": 0.0}
_BODIES = {"sky.sun": SkyMesh.SUN, "sky.moon": SkyMesh.MOON, "sky.stars": SkyMesh.STARS}


def profile_of(sample: Environment, fog_mode: FogMode | None) -> Profile:
    """Every key has a value. Rain is not among them: its dimming is already in the colours."""
    sample = sample.with_fallbacks()
    fill, rim, *_ = (*sample.fill_lights, NO_LIGHT, NO_LIGHT)
    dimmers = sample.dimmers
    stated = {
        **_direct("key", sample.terrain_light),
        **_ambient("ambient", sample.terrain_light),
        **_direct("object_key", sample.entity_light),
        **_ambient("object_ambient", sample.entity_light),
        **_ambient("indoors", sample.interior_light),
        **(_direct("fill", fill) if fill.valid else {}),
        **(_direct("rim", rim) if rim.valid else {}),
        **_sky(sample),
        **_fog(sample, fog_mode),
        **({"water.color": sample.water.color, "water.opacity": sample.water.opacity} if sample.water else {}),
        "lamps": dimmers.lamps,
        "windows": dimmers.windows,
        "neon": dimmers.neon,
        "glow": dimmers.glow,
        "reflections": dimmers.reflection,
        "exposure": sample.exposure,
    }
    return completed({name: _plain(value) for name, value in stated.items()})


def _plain(value: float | tuple[float, ...]) -> float | tuple[float, ...]:
    """Hooks may hand over numpy's numbers."""
    return tuple(map(float, value)) if isinstance(value, tuple) else float(value)


def _direct(group: str, light: EnvironLight) -> Profile:
    return {
        f"{group}.color": light.color,
        f"{group}.intensity": light.intensity,
        f"{group}.direction": unit(light.direction),
    }


def _ambient(group: str, light: EnvironLight) -> Profile:
    return {f"{group}.color": light.ambient, f"{group}.intensity": light.ambient_intensity}


def _fog(sample: Environment, mode: FogMode | None) -> Profile:
    if mode is None:
        return {}
    fog = sample.fog_in_units(units_per_metre=1.0, ground_height=0.0)
    if fog is None or fog.mode != mode:
        clear = {f"fog.{name}": _CLEAR_AIR.get(f"fog.{name}", KEYS[f"fog.{name}"].default) for name in FOG_KEYS[mode]}
        return clear | ({"fog.color": fog.color} if fog else {})
    return {f"fog.{name}": getattr(fog, name) for name in ("color", *FOG_KEYS[mode])}


def _sky(sample: Environment) -> Profile:
    """A game's own sky art cannot come along, so a sky without a gradient gets one that suits its light."""
    sky = sample.sky or Sky()
    gradient = sky if sky.gradient else Sky(gradient_from(sample.entity_light, sample.fog))
    stated: Profile = {name: gradient.color_at(elevation_deg) for name, elevation_deg in SKY_STOPS_DEG.items()}
    layers = {layer.mesh: layer for layer in sky.layers}
    stated |= {name: _shown(layers[mesh].opacity) if mesh in layers else 0.0 for name, mesh in _BODIES.items()}
    glow, clouds = layers.get(SkyMesh.GLOW), layers.get(SkyMesh.CLOUDS)
    stated["sky.glow"] = scaled(glow.tint, glow.opacity) if glow else BLACK
    stated["clouds.opacity"] = _shown(clouds.opacity) if clouds else 0.0
    return stated | ({"clouds.color": clouds.tint, "clouds.sunlit": clouds.sun_tint} if clouds else {})


def _shown(opacity: float) -> float:
    return min(max(opacity, 0.0), 1.0)
