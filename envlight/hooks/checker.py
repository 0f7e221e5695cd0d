"""What every sample must satisfy, whichever hook made it."""

import math
from collections.abc import Collection, Iterator
from dataclasses import fields, is_dataclass
from itertools import pairwise
from typing import Any

from envlight.contract import EnvironLight, Environment, LightType

_UNIT_TOLERANCE = 1e-3


def lights_of(sample: Environment) -> dict[str, EnvironLight]:
    """Every light in a sample, valid or not, by the name of its field."""
    named = {name: getattr(sample, name) for name in ("terrain_light", "entity_light", "interior_light")}
    return named | {f"fill_lights[{index}]": light for index, light in enumerate(sample.fill_lights)}


def sample_faults(sample: Environment, sky_meshes: Collection[str]) -> Iterator[tuple[str, str]]:
    """The field and the fault, for each way in which `sample` breaks the contract."""
    for field in fields(sample):
        # Rules use infinity for "no limit".
        if field.name != "rules":
            yield from _not_finite(getattr(sample, field.name), field.name)
    for name, light in lights_of(sample).items():
        length = math.hypot(*light.direction)
        if light.valid and light.type == LightType.DIRECTIONAL and abs(length - 1) > _UNIT_TOLERANCE:
            yield f"{name}.direction", f"has length {length:.4g}, not 1"
    if sample.units_per_metre <= 0:
        yield "units_per_metre", f"is {sample.units_per_metre:g}, not positive"
    if sample.sky is not None:
        if any(low.elevation_deg > high.elevation_deg for low, high in pairwise(sample.sky.gradient)):
            yield "sky.gradient", "is not in order of ascending elevation"
        for index, layer in enumerate(sample.sky.layers):
            if layer.mesh not in sky_meshes:
                yield f"sky.layers[{index}].mesh", f"is {layer.mesh!r}, which sky_meshes() does not supply"


def _not_finite(value: Any, path: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, tuple | list):
        for index, item in enumerate(value):
            if not (isinstance(item, float) and math.isfinite(item)):
                yield from _not_finite(item, f"{path}[{index}]")
    elif is_dataclass(value):
        for field in fields(value):
            yield from _not_finite(getattr(value, field.name), f"{path}.{field.name}")
    elif hasattr(value, "__float__") and not math.isfinite(value):
        yield path, f"is {value}"
