"""The evaluated sample: all that the renderer knows of a game."""

from dataclasses import dataclass, replace
from enum import IntEnum

from .atmosphere import Fog, Sky, Water, Weather
from .light import BLACK, NO_LIGHT, UP, EnvironLight
from .rules import LightRules

FIXED_SUN = EnvironLight.directional((-0.55667, -0.32139, 0.76604), (0.75, 0.75, 0.75), 1.0, (0.35, 0.35, 0.35), 1.0)
"""Stands in for an invalid `terrain_light`."""


class FixtureGroup(IntEnum):
    """Which dimmer a light or a glowing surface follows."""

    ALWAYS = 0
    LAMPS = 1
    WINDOWS = 2
    NEON = 3


@dataclass(frozen=True, slots=True)
class Dimmers:
    """Levels that scale lights after they are chosen, so that dusk restarts no fade and no burn-in."""

    lamps: float = 1.0
    windows: float = 1.0
    neon: float = 1.0
    glow: float = 1.0
    """Halos around fixtures."""
    reflection: float = 1.0
    """Streaks on water."""

    @property
    def by_group(self) -> tuple[float, float, float, float]:
        """Indexed by `FixtureGroup`."""
        return (1.0, self.lamps, self.windows, self.neon)


@dataclass(frozen=True, slots=True)
class Environment:
    terrain_light: EnvironLight = NO_LIGHT
    entity_light: EnvironLight = NO_LIGHT
    interior_light: EnvironLight = NO_LIGHT
    """For cells and the objects in them."""
    fill_lights: tuple[EnvironLight, ...] = ()
    """Further lights on outdoor objects."""
    fog: Fog | None = None
    sky: Sky | None = None
    """None leaves the background black."""
    weather: Weather = Weather()
    water: Water | None = None
    exposure: float = 1.0
    """A linear factor, for the modern look only."""
    dimmers: Dimmers = Dimmers()
    rules: LightRules = LightRules()
    units_per_metre: float = 1.0
    ground_height: float = 0.0
    """The z of ordinary ground, which places height fog on another game's scene."""

    def with_fallbacks(self) -> Environment:
        """This sample with all three lights valid, and only the valid fill lights."""
        terrain = self.terrain_light if self.terrain_light.valid else FIXED_SUN
        entity = self.entity_light if self.entity_light.valid else terrain
        interior = self.interior_light
        if not interior.valid:
            interior = EnvironLight.directional(UP, BLACK, 0.0, entity.ambient, entity.ambient_intensity)
        fills = tuple(light for light in self.fill_lights if light.valid)
        return replace(self, terrain_light=terrain, entity_light=entity, interior_light=interior, fill_lights=fills)

    def fog_in_units(self, units_per_metre: float, ground_height: float) -> Fog | None:
        """The fog, for a scene with another scale and ground height."""
        if (fog := self.fog) is None:
            return None
        scale = units_per_metre / self.units_per_metre
        return replace(
            fog,
            start=fog.start * scale,
            end=fog.end * scale,
            density=fog.density / scale,
            falloff=fog.falloff / scale,
            height=(fog.height - self.ground_height) * scale + ground_height,
        )
