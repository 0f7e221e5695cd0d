"""What a profile holds, and how two of them blend."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from envlight.contract import BLACK, UP, WHITE, lerp3
from envlight.support import limits

from .values import color, direction, number

type Profile = dict[str, Any]
"""A float or a triple for each dotted key. A direction of None follows the sun and the moon."""


@dataclass(frozen=True, slots=True)
class Key:
    read: Callable[[Any], Any]
    default: Any = None
    follows: str | None = None
    """The key whose value it takes when it has none of its own."""


_fraction = number(0, 1)
_level = number(0, 100)
# Warcraft III's models have intensities that are negative, and in the thousands.
_intensity = number(-1e6, 1e6)
_metres = number(-limits.COORDINATE, limits.COORDINATE)

KEYS: Mapping[str, Key] = {
    "key.color": Key(color, WHITE),
    "key.intensity": Key(_intensity, 1.0),
    "key.direction": Key(direction),
    "ambient.color": Key(color, (0.5, 0.5, 0.5)),
    "ambient.intensity": Key(_intensity, 1.0),
    "object_key.color": Key(color, follows="key.color"),
    "object_key.intensity": Key(_intensity, follows="key.intensity"),
    "object_key.direction": Key(direction, follows="key.direction"),
    "object_ambient.color": Key(color, follows="ambient.color"),
    "object_ambient.intensity": Key(_intensity, follows="ambient.intensity"),
    "indoors.color": Key(color, follows="object_ambient.color"),
    "indoors.intensity": Key(_intensity, follows="object_ambient.intensity"),
    "fill.color": Key(color, BLACK),
    "fill.intensity": Key(_intensity, 1.0),
    "fill.direction": Key(direction, UP),
    "rim.color": Key(color, BLACK),
    "rim.intensity": Key(_intensity, 1.0),
    "rim.direction": Key(direction, UP),
    "sky.zenith": Key(color, (0.27, 0.5, 0.85)),
    "sky.horizon": Key(color, (0.78, 0.86, 0.93)),
    "sky.low": Key(color),
    "sky.glow": Key(color, BLACK),
    "sky.sun": Key(_fraction, 1.0),
    "sky.moon": Key(_fraction, 0.0),
    "sky.stars": Key(_fraction, 0.0),
    "clouds.color": Key(color, follows="sky.horizon"),
    "clouds.sunlit": Key(color, BLACK),
    "clouds.opacity": Key(_fraction, 1.0),
    "fog.color": Key(color, follows="sky.horizon"),
    "fog.start": Key(_metres, 50.0),
    "fog.end": Key(_metres, 1000.0),
    "fog.density": Key(number(0, 1e6), 0.002),
    "fog.falloff": Key(number(-1e6, 1e6), 0.05),
    "fog.height": Key(_metres, 0.0),
    "fog.ramp": Key(number(0, 1e6), 0.0),
    "water.color": Key(color, (0.16, 0.34, 0.38)),
    "water.opacity": Key(_fraction, 1.0),
    "lamps": Key(_level, 0.0),
    "windows": Key(_level, 0.0),
    "neon": Key(_level, 0.0),
    "glow": Key(_level, follows="lamps"),
    "reflections": Key(_level, follows="lamps"),
    "exposure": Key(number(0.001, 1000), 1.0),
}
LIGHTS = tuple(name.removesuffix(".intensity") for name in KEYS if name.endswith(".intensity"))


def completed(stated: Profile) -> Profile:
    """`stated`, with a value for every key."""
    profile: Profile = {}
    for name, key in KEYS.items():
        profile[name] = stated.get(name, profile[key.follows] if key.follows else key.default)
    profile["sky.low"] = profile["sky.low"] or lerp3(profile["sky.horizon"], profile["sky.zenith"], 0.4)
    return profile


def blended(a: Profile, b: Profile, weight: float) -> Profile:
    """Both must have all their directions."""
    return {
        name: lerp3(value, b[name], weight) if isinstance(value, tuple) else value + (b[name] - value) * weight
        for name, value in a.items()
    }
