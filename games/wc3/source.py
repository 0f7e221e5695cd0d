"""The terrain model and the unit model as one sample, with a map's fog, weather and water."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from envlight.contract import NO_LIGHT, Conditions, Environment, Water, Weather, wrap_phase
from envlight.hooks import Finding, Jump, Source

from ..common.dusk import dimmers_for
from ..common.sky import sky_meshes
from . import sky
from .choice import Choice
from .findings import findings_of, jumps_of
from .maps.contents import GameClock, MapContents
from .maps.palette import water_color
from .omni import Placement
from .rules import RULES, UNITS_PER_METRE
from .stock import INDOOR_FAMILIES, Role

if TYPE_CHECKING:
    from envlight.scene import Mesh, Scene

_START_HOUR = 8


class Wc3Source(Source):
    units_per_metre = UNITS_PER_METRE

    def __init__(
        self,
        choices: Mapping[Role, Choice],
        contents: MapContents | None,
        placements: Sequence[Placement],
        files: Sequence[Path],
        *,
        fog: bool,
    ) -> None:
        self.files = files
        self._choices, self._contents, self._placements = choices, contents, placements
        self._terrain, self._unit = choices[Role.TERRAIN], choices.get(Role.UNIT)
        self._clock = contents.clock if contents else GameClock()
        self.day_length_s = self._clock.daylength
        self.start_phase = wrap_phase(_START_HOUR / self._clock.dayhours)
        self._fog = contents.fog if contents and fog else None
        self._weather = Weather(rain=contents.rain if contents else 0.0)
        self._water = water_color(contents.ground.tileset, contents.info.water_tint) if contents else None
        indoors = (self._terrain.family or (contents and contents.family)) in INDOOR_FAMILIES
        self._cave_sky = sky.cave_sky(self._fog) if indoors else None

    def evaluate(self, conditions: Conditions) -> Environment:
        phase, elapsed_s = wrap_phase(conditions.phase), conditions.elapsed_s
        terrain = self._terrain.sample(phase, elapsed_s)
        night = 1.0 if self._cave_sky else sky.night_at(phase)
        return Environment(
            terrain_light=terrain,
            entity_light=self._unit.sample(phase, elapsed_s) if self._unit else NO_LIGHT,
            fog=self._fog,
            sky=self._cave_sky or sky.open_sky(terrain, self._fog, night, self._weather.rain, elapsed_s),
            weather=self._weather,
            water=self._water and Water(self._water, ripple_s=elapsed_s),
            dimmers=dimmers_for(night),
            rules=RULES,
            units_per_metre=UNITS_PER_METRE,
        )

    def scene(self) -> Scene | None:
        if self._contents is None:
            return None
        from .maps.landscape import build_scene

        return build_scene(self._contents)

    def place_lights(self, scene: Scene) -> None:
        for placement in self._placements:
            placement.add_to(scene)

    def sky_meshes(self) -> Mapping[str, Mesh]:
        return {} if self._cave_sky else sky_meshes(*(sky.RAIN_MESHES if self._weather.rain else sky.MESHES))

    def describe(self) -> dict[str, Any]:
        models = {f"{role}_model": choice.describe() for role, choice in self._choices.items()}
        return {"map": self._contents.describe(), **models} if self._contents else models

    def explain(self, conditions: Conditions) -> dict[str, Any]:
        phase, clock = wrap_phase(conditions.phase), self._clock
        hour = phase * clock.dayhours
        answer = {
            "game_hour": round(hour, 3),
            "is_day": clock.dawn <= hour < clock.dusk,
            "terrain_light": self._terrain.explain(phase, conditions.elapsed_s),
            "entity_light": self._unit.explain(phase, conditions.elapsed_s)
            if self._unit
            else "no unit model, so objects take terrain_light; name one with -O unit=FILE",
        }
        if self._contents and self._fog:
            script = self._contents.script
            answer["fog"] = f"main in {script.name}" if script and script.fog else "war3map.w3i"
        return answer

    def findings(self) -> Sequence[Finding]:
        return findings_of(self._choices, self._contents)

    def jumps(self) -> Sequence[Jump]:
        return jumps_of(self._choices)
