"""The formats that `eval` writes and `diff` reads: a JSON object or a CSV row for each sample."""

from typing import Any

from envlight.contract import EnvironLight, format_time

from .evaluating import Evaluated

LIGHTS = ("terrain_light", "entity_light", "interior_light")
_LIGHT_COLUMNS = (
    *("valid", "type", "direction.x", "direction.y", "direction.z", "color.r", "color.g", "color.b", "intensity"),
    *("ambient.r", "ambient.g", "ambient.b", "ambient_intensity"),
)
_FOG_COLUMNS = ("mode", "color.r", "color.g", "color.b", "start", "end", "density", "falloff", "height")
_NO_FOG = ("none", *[None] * (len(_FOG_COLUMNS) - 1))

VALUE_COLUMNS = (
    *(f"{light}.{column}" for light in LIGHTS for column in _LIGHT_COLUMNS),
    *(f"fog.{column}" for column in _FOG_COLUMNS),
)
COLUMNS = ("time", "phase", *VALUE_COLUMNS)


def as_record(sample: Evaluated) -> dict[str, Any]:
    """For JSON. The rules for local lights are left out: they are the same all day."""
    environment = sample.environment
    record = {
        "time": format_time(sample.phase),
        "phase": sample.phase,
        "terrain_light": environment.terrain_light,
        "entity_light": environment.entity_light,
        "interior_light": environment.interior_light,
        "fill_lights": environment.fill_lights,
        "fog": environment.fog,
        "sky": environment.sky,
        "weather": environment.weather,
        "water": environment.water,
        "exposure": environment.exposure,
        "dimmers": environment.dimmers,
    }
    if sample.explanation is not None:
        record["explain"] = sample.explanation
    return record


def as_values(sample: Evaluated) -> tuple[Any, ...]:
    """In the order of `VALUE_COLUMNS`."""
    environment, fog = sample.environment, sample.environment.fog
    return (
        *_light_values(environment.terrain_light),
        *_light_values(environment.entity_light),
        *_light_values(environment.interior_light),
        *((fog.mode, *fog.color, fog.start, fog.end, fog.density, fog.falloff, fog.height) if fog else _NO_FOG),
    )


def _light_values(light: EnvironLight) -> tuple[float, ...]:
    direct = (*light.direction, *light.color, light.intensity)
    return (int(light.valid), int(light.type), *direct, *light.ambient, light.ambient_intensity)
