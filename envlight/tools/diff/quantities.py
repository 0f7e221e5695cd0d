"""What can be compared, under the names that `eval` gives it, and reading it from samples."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import batched
from operator import attrgetter
from typing import Any

import numpy as np

from envlight.contract import Environment, FogMode, LightType
from envlight.support.errors import UsageError

from ..records import LIGHTS

type Readings = dict[str, np.ndarray]
"""For each quantity, a row a time and a column a channel. NaN is a value that was not given."""

COLOUR, DIRECTION, SCALAR = "rgb", "xyz", ""

_LIGHT = {"valid": SCALAR, "type": SCALAR, "direction": DIRECTION, "color": COLOUR, "intensity": SCALAR} | {
    "ambient": COLOUR,
    "ambient_intensity": SCALAR,
}
_SKY_ELEVATIONS_DEG = {"horizon": 0.0, "middle": 30.0, "zenith": 90.0}
_GROUPS = dict.fromkeys((*LIGHTS, "fill_lights.0"), _LIGHT) | {
    "fog": {"mode": SCALAR, "color": COLOUR}
    | dict.fromkeys(("start", "end", "density", "falloff", "height", "by_distance", "ramp"), SCALAR),
    "sky": dict.fromkeys(_SKY_ELEVATIONS_DEG, COLOUR),
    "sky.gradient.0": {"elevation_deg": SCALAR, "color": COLOUR},
    "water": {"color": COLOUR, "opacity": SCALAR},
    "weather": dict.fromkeys(("rain", "flash"), SCALAR),
    "dimmers": dict.fromkeys(("lamps", "windows", "neon", "glow", "reflection"), SCALAR),
}
CHANNELS = {f"{group}.{name}": kind for group, fields in _GROUPS.items() for name, kind in fields.items()}
CHANNELS["exposure"] = SCALAR
"""Every quantity. Where a name holds the index 0, it may hold any."""

WORDS = {
    "valid": ("false", "true"),
    "by_distance": ("false", "true"),
    "type": tuple(kind.name.lower() for kind in LightType),
    "mode": ("none", *map(str, FogMode)),
}
"""Fields whose values are words, in the order of the numbers that stand for them."""

_OPTIONAL = ("fog", "sky", "water", "fill_lights")
_BATCH = 4096


def channels_of(name: str) -> str:
    return CHANNELS[re.sub(r"\d+", "0", name)]


def field_of(name: str) -> str:
    return name.rpartition(".")[2]


def may_be_absent(name: str) -> bool:
    """Whether a sample can lack it. What is absent reads as zero."""
    return name.startswith(_OPTIONAL)


def read_samples(samples: Iterable[Environment], names: Sequence[str]) -> Readings:
    getters = {name: _getter(name) for name in names}
    parts: dict[str, list[np.ndarray]] = {name: [] for name in names}
    for batch in batched(samples, _BATCH, strict=False):
        for name, getter in getters.items():
            parts[name].append(values := np.array(list(map(getter, batch)), float).reshape(len(batch), -1))
            if not np.isfinite(values).all():
                raise UsageError(f"a source's {name} is not a finite number; `envlight check` says when")
    return {name: np.concatenate(arrays) for name, arrays in parts.items()}


def excess(a: np.ndarray, b: np.ndarray, tolerance: float) -> np.ndarray:
    """How far each value is past the tolerance; zero where it is within it, or not given."""
    return np.fmax(difference(a, b) - tolerance, 0)


def difference(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Absolute up to 1, and above that a fraction of the value, so that one tolerance suits colours and distances."""
    return np.abs(a - b) / np.maximum(1, np.maximum(np.abs(a), np.abs(b)))


def _getter(name: str) -> Callable[[Environment], Any]:
    if not may_be_absent(name):
        return attrgetter(name)
    absent = (0.0,) * len(channels_of(name)) or 0.0
    if name == "fog.mode":
        return lambda sample: WORDS["mode"].index(sample.fog.mode) if sample.fog else 0
    if (elevation_deg := _SKY_ELEVATIONS_DEG.get(field_of(name))) is not None:
        return lambda sample: sample.sky.color_at(elevation_deg) if sample.sky else absent
    steps = [int(step) if step.isdecimal() else step for step in name.split(".")]

    def walk(value: Any) -> Any:
        for step in steps:
            if value is None or (isinstance(step, int) and step >= len(value)):
                return absent
            value = value[step] if isinstance(step, int) else getattr(value, step)
        return value

    return walk
