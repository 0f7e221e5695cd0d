"""What presets and dats share: a calendar and day groups, evaluated into samples."""

from collections.abc import Sequence

from envlight.contract import (
    BLACK,
    INVERSE_LINEAR,
    UP,
    WHITE,
    WRAPPED,
    Conditions,
    EnvironLight,
    Environment,
    Fog,
    FogMode,
    LightRules,
    PoolRules,
    PoolScope,
    Shelter,
    Sky,
    ViewerLight,
    wrap_phase,
)
from envlight.hooks import Options, Source
from envlight.hooks.options import choose
from envlight.support.errors import UsageError

from ..common.dusk import darkness, dimmers_for
from .day import DayGroup, as_rgb, float32
from .dome import Dome
from .environs import Override
from .gametime import Calendar, group_of_day, parse_server_time

SEALED_LIGHT = EnvironLight.directional(UP, BLACK, 0.0, WHITE, 0.2)
_VIEWER_RANGE_M = 10.0
_NOON = 0.5
# Where the sun disc meets the horizon; the game's own data says nothing of street lamps.
_DAWN_PHASE, _DUSK_PHASE = 0.24, 0.86


class AcSource(Source):
    dome: Dome | None = None

    def __init__(self, calendar: Calendar, groups: Sequence[DayGroup], options: Options) -> None:
        self.calendar = calendar
        self.groups = groups
        self.options = options
        self.day_length_s = calendar.day_length_s
        self.override = Override.settled(options["environ"])
        """Assign it to follow a server's AdminEnvirons messages."""
        self._fixed_group = None if options["day_group"] is None else self._find_group(options["day_group"])
        self.first_day = self._find_first_day()
        """The number of the day that `Conditions.day` counts from."""
        intensity = options["viewer_light"]
        self._rules = LightRules(
            WRAPPED,
            INVERSE_LINEAR,
            PoolRules(PoolScope.PLAYER if options["pool"] == "retail" else PoolScope.CELL),
            ViewerLight(intensity, _VIEWER_RANGE_M) if intensity else None,
            outdoor_lights=False,
        )

    def group_index(self, day: int) -> int:
        return group_of_day(self.first_day + day, len(self.groups)) if self._fixed_group is None else self._fixed_group

    def evaluate(self, conditions: Conditions) -> Environment:
        phase = float32(wrap_phase(conditions.phase))
        group = self.groups[self.group_index(conditions.day)]
        span = group.span_at(phase)
        light = group.light_in(group.span_at(_NOON) if self.options["always_day"] else span)
        light, haze = self.override.over(light, group.haze_in(span))
        sun, ambient, world_level = as_rgb(light.sun_color), as_rgb(light.ambient_color), light.world_ambient_level
        terrain = EnvironLight.directional(light.toward_sun, sun, light.sun_level, ambient, light.ambient_level)
        entity = EnvironLight.directional(light.toward_sun, sun, light.sun_level, ambient, world_level)
        if conditions.shelter == Shelter.SEALED:
            return Environment(terrain, entity, SEALED_LIGHT, rules=self._rules)
        horizon = as_rgb(haze.color) if haze else BLACK
        fog = None
        if haze and self.options["fog"]:
            fog = Fog(FogMode.LINEAR, horizon, haze.start_m, haze.end_m, by_distance=True)
        sky = Sky(self.dome.gradient(phase, horizon) if self.dome else (), (), self.override.preset is not None)
        return Environment(
            terrain,
            entity,
            EnvironLight.directional(UP, BLACK, 0.0, ambient, world_level),
            fog=fog,
            sky=sky,
            dimmers=dimmers_for(darkness(phase, _DAWN_PHASE, _DUSK_PHASE)),
            rules=self._rules,
        )

    def _find_group(self, text: str) -> int:
        if not text.removeprefix("-").isdecimal():
            names = [group.name for group in self.groups]
            return names.index(choose(text, dict.fromkeys(names), "day group"))
        if len(text) > 9 or not 0 <= int(text) < len(self.groups):
            raise UsageError(f"option day_group: {text} is outside 0 to {len(self.groups) - 1}")
        return int(text)

    def _find_first_day(self) -> int:
        calendar, year, day = self.calendar, self.options["year"], self.options["day"]
        if self.options["server_time"] is not None:
            if year is not None or day is not None:
                raise UsageError("option server_time sets the date; leave out year and day")
            number, self.start_phase = calendar.at(parse_server_time(self.options["server_time"]))
            return number
        if day is not None and day >= calendar.days_per_year:
            raise UsageError(f"option day: {day} is outside 0 to {calendar.days_per_year - 1}")
        number = calendar.number_of(calendar.zero_year if year is None else year, day or 0)
        if year is not None or day is not None:
            return number
        # With no date, start on a day of the first group: the game's very first day is a rainy one.
        days = range(number, number + 1000)
        return next((day for day in days if group_of_day(day, len(self.groups)) == 0), number)
