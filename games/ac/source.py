"""What presets and dats share: a calendar and day groups, evaluated into samples."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any

from envlight.contract import (
    BLACK,
    INVERSE_LINEAR,
    RGB,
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
    SkyLayer,
    SkyStop,
    ViewerLight,
    Weather,
    wrap_phase,
)
from envlight.hooks import Finding, Jump, Options, Source
from envlight.hooks.options import choose
from envlight.support.errors import UsageError

from ..common.dusk import darkness, dimmers_for
from ..common.sky import lightning_layer
from . import explanation
from .day import DayGroup, Properties, as_rgb, float32
from .environs import Override
from .findings import findings_in, jumps_in
from .gametime import Calendar, group_of_day, parse_server_time
from .sky import Pose, poses_at

_SEALED_LIGHT = EnvironLight.directional(UP, BLACK, 0.0, WHITE, 0.2)
_VIEWER_RANGE_M = 10.0
_NOON = 0.5
# Where the sun disc meets the horizon; the game's own data says nothing of street lamps.
_DAWN_PHASE, _DUSK_PHASE = 0.24, 0.86


class AcSource(Source):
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

    @abstractmethod
    def layer_of(self, pose: Pose, light: EnvironLight, conditions: Conditions) -> SkyLayer:
        """A sky object in this source's own meshes."""

    def gradient_of(self, group: DayGroup, phase: float, horizon: RGB) -> tuple[SkyStop, ...]:
        """The game clears to black, and its dome is a sky object."""
        return ()

    @property
    def possible_groups(self) -> dict[int, DayGroup]:
        """By index, those that a day can have under these options."""
        return {index: group for index, group in enumerate(self.groups) if self._fixed_group in (None, index)}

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
            return Environment(terrain, entity, _SEALED_LIGHT, rules=self._rules)
        horizon = as_rgb(haze.color) if haze else BLACK
        fog = None
        if haze and self.options["fog"]:
            fog = Fog(FogMode.LINEAR, horizon, haze.start_m, haze.end_m, by_distance=True)
        layers, weather = self._sky(self._shown(poses_at(group, span, phase)), entity, conditions)
        return Environment(
            terrain,
            entity,
            EnvironLight.directional(UP, BLACK, 0.0, ambient, world_level),
            fog=fog,
            sky=Sky(self.gradient_of(group, phase, horizon), layers, fogged=self.override.preset is not None),
            weather=weather,
            dimmers=dimmers_for(darkness(phase, _DAWN_PHASE, _DUSK_PHASE)),
            rules=self._rules,
        )

    def explain(self, conditions: Conditions) -> dict[str, Any]:
        phase = float32(wrap_phase(conditions.phase))
        index = self.group_index(conditions.day)
        group = self.groups[index]
        span = group.span_at(phase)
        sealed = conditions.shelter == Shelter.SEALED
        chooser = "the date" if self._fixed_group is None else "the preset or the option day_group"
        return {
            "date": self.calendar.date_of(self.first_day + conditions.day, phase),
            "day_group": {"index": index, "name": group.name, "chosen_by": chooser},
            "keyframes": explanation.keyframes(group, span),
            **(
                {"light_keyframes": explanation.keyframes(group, group.span_at(_NOON))}
                if self.options["always_day"]
                else {}
            ),
            "interior_ambient": explanation.SEALED_AMBIENT if sealed else explanation.OPEN_AMBIENT,
            "fog": explanation.fog(group.haze_in(span), self.override, sealed=sealed, wanted=self.options["fog"]),
            "override": explanation.override(self.override),
            "sky_objects": [] if sealed else list(map(explanation.pose, self._shown(poses_at(group, span, phase)))),
        }

    def describe(self) -> dict[str, Any]:
        groups = [
            {"index": index, "name": group.name, "keyframes": len(group.keyframes), "sky_objects": len(group.objects)}
            for index, group in enumerate(self.groups)
        ]
        return {"days_per_year": self.calendar.days_per_year, "day_groups": groups}

    def findings(self) -> Sequence[Finding]:
        return findings_in(self.groups)

    def jumps(self) -> Sequence[Jump]:
        return jumps_in(self.possible_groups.values())

    def _shown(self, poses: Iterator[Pose]) -> Iterator[Pose]:
        hidden = 0 if self.options["weather"] else Properties.WEATHER | Properties.OVER_LAND
        hidden |= Properties.HIDDEN_BY_OVERRIDE if self.override.preset else 0
        for pose in poses:
            switched_off = pose.object.properties & hidden or (pose.object.is_lightning and not self.options["weather"])
            if pose.transparency < 1 and not switched_off:
                yield pose

    def _sky(
        self, poses: Iterator[Pose], light: EnvironLight, conditions: Conditions
    ) -> tuple[tuple[SkyLayer, ...], Weather]:
        layers, rain, storm = [], 0.0, 0.0
        for pose in poses:
            if pose.object.is_lightning:
                storm = max(storm, 1 - pose.transparency)
                continue
            if pose.object.is_rain:
                rain = max(rain, 1 - pose.transparency)
            if pose.object.properties & Properties.OVER_LAND and conditions.shelter != Shelter.OUTDOOR:
                continue
            if (layer := self.layer_of(pose, light, conditions)).opacity:
                layers.append(layer)
        if not storm or not (flash := lightning_layer(conditions.elapsed_s, storm)).opacity:
            return tuple(layers), Weather(rain)
        return (*layers, flash), Weather(rain, flash.opacity)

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
        if (year, day, self._fixed_group) != (None, None, None):
            return number
        # With no date, start on a day of the first group: the game's very first day is a rainy one.
        days = range(number, number + 1000)
        return next((day for day in days if group_of_day(day, len(self.groups)) == 0), number)
