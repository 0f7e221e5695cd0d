"""Resolving a `CTerrain`, which names a map's light and holds its fog."""

from dataclasses import dataclass

from envlight.contract import BLACK, Fog, FogMode

from .catalog import Catalog, lineage
from .markup import fields_of, number, numbers
from .stock import light_of_terrain

_OWN_ID = "##id##"
_FOG_NUMBERS = (
    *("FogEnabled", "FogDensity", "FogFalloff", "FogStartingHeight"),
    *("FogNearPlane", "FogFarPlane", "FogDistanceFalloff"),
)


@dataclass(frozen=True, slots=True)
class Terrain:
    light: str
    fog: Fog | None
    lacks: str | None
    """The terrain that it is, patches or inherits from, if that was never loaded."""


def resolve_terrain(catalog: Catalog, name: str) -> Terrain:
    chain = lineage(catalog.terrains, name)
    entries = [entry for ancestor in reversed(chain) for entry in catalog.terrains.get(ancestor, ())]
    lighting, color, values = _OWN_ID, BLACK, dict.fromkeys(_FOG_NUMBERS, 0.0)
    for entry in (*catalog.defaults["CTerrain"], *entries):
        try:
            for field, text in fields_of(entry.element):
                if field == "Lighting":
                    lighting = text.strip() or _OWN_ID
                elif field == "FogColor":
                    _, r, g, b = numbers(field, text, 4)
                    color = (r / 255, g / 255, b / 255)
                elif field in values:
                    values[field] = number(field, text)
        except ValueError as error:
            raise entry.fault(error) from None
    first = catalog.terrains.get(chain[-1])
    lacks = None if first and not first[0].layer.above_gap else chain[-1]
    light = lighting.replace(_OWN_ID, name)
    if lighting == _OWN_ID and light not in catalog.lights:
        light = light_of_terrain(name)
    enabled, density, falloff, height, near, far, ramp = values.values()
    # With no falloff the game's formula gives no fog, where a true integral would give an even one.
    if not (enabled and density > 0 and falloff):
        return Terrain(light, None, lacks)
    ramp = max(ramp, 0.0) if near != far else 0.0
    return Terrain(light, Fog(FogMode.HEIGHT, color, near, far, density, falloff, height, True, ramp), lacks)
