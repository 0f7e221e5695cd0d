"""What a map says of its light, fog, weather and clock."""

import math
import re
from dataclasses import dataclass
from typing import Any, NamedTuple

from envlight.contract import Fog, FogMode
from envlight.support import limits
from envlight.support.errors import InputError

from ...common.archive import Archive
from ..stock import DEFAULT_FAMILY, Role, family_of, stock_path
from ..text import decoded
from .script import SCRIPT_NAMES, Script, read_script
from .w3e import Ground, read_w3e
from .w3i import MapFog, MapInfo, read_w3i

FOG_MODES = {0: FogMode.LINEAR, 1: FogMode.EXPONENTIAL, 2: FogMode.SQUARED}
_MISC = "war3mapMisc.txt"
_MISC_LINE = re.compile(
    r"^[ \t]*+(?:\[(\w++)\]|(DayLength|DayHours|Dawn|Dusk)[ \t]*+=([^\n/]*+))", re.IGNORECASE | re.MULTILINE
)


class GameClock(NamedTuple):
    """Under the names of the game's constants. Dawn and dusk rule play, and not light."""

    daylength: float = 480.0
    dayhours: float = 24.0
    dawn: float = 6.0
    dusk: float = 18.0


@dataclass(frozen=True, slots=True)
class MapContents:
    where: str
    name: str
    info: MapInfo
    ground: Ground
    script: Script | None
    """None if it has none with a `main`."""
    clock: GameClock

    @property
    def family(self) -> str:
        """The light that the editor would give it."""
        return family_of(self.info.light_letter or self.ground.tileset)

    def model_path(self, role: Role) -> tuple[str, str]:
        """The model that the game starts with, and why."""
        if self.script is None:
            return stock_path(self.family, role), "the map has no readable script, so its tileset decides"
        if self.script.models is None:
            return stock_path(DEFAULT_FAMILY, role), f"the game's default, since main in {self.script.name} sets none"
        return self.script.models[role is Role.UNIT], f"SetDayNightModels in {self.script.name}"

    @property
    def authored_fog(self) -> MapFog | None:
        return self.script.fog if self.script and self.script.fog else self.info.fog

    @property
    def fog(self) -> Fog | None:
        if (fog := self.authored_fog) is None:
            return None
        red, green, blue = (min(max(channel, 0.0), 1.0) for channel in fog.color)
        mode = FOG_MODES.get(fog.style, FogMode.LINEAR)
        if mode is FogMode.LINEAR:
            return Fog(mode, (red, green, blue), fog.start, fog.end)
        return Fog(mode, (red, green, blue), density=max(fog.density, 0.0))

    @property
    def rain(self) -> float:
        """From the weather's id, such as RAhr: rain, Ashenvale, heavy."""
        weather = self.info.weather
        return (0.8 if weather[2:3] == "h" else 0.35) if weather.startswith("R") else 0.0

    def describe(self) -> dict[str, Any]:
        ground, script = self.ground, self.script
        return {
            "name": self.name,
            "w3i_version": self.info.version,
            "w3e_version": ground.version,
            "tileset": ground.tileset,
            "light_environment": self.info.light_letter or None,
            "weather": self.info.weather or None,
            "size_tiles": [ground.columns - 1, ground.rows - 1],
            "origin": ground.origin_xy,
            "script": script and script.name,
            "fog": self.authored_fog and self.authored_fog._asdict(),
        }


def read_map(archive: Archive) -> MapContents:
    ground = read_w3e(archive.read("war3map.w3e"), archive.where("war3map.w3e"))
    info = read_w3i(archive.read("war3map.w3i"), archive.where("war3map.w3i"))
    if info.fog and not all(abs(number) <= limits.COORDINATE for number in info.fog[1:4]):
        raise InputError(archive.where("war3map.w3i"), f"its fog's start, end or density is no number: {info.fog[1:4]}")
    scripts = (read_script(archive.read(name), name, archive.where(name)) for name in SCRIPT_NAMES if name in archive)
    script = next((script for script in scripts if script.has_main), None)
    return MapContents(str(archive.path), _spelt_out(info.name, archive), info, ground, script, _read_clock(archive))


def _text(archive: Archive, name: str) -> str:
    return decoded(archive.find(name) or b"", archive.where(name))


def _spelt_out(name: str, archive: Archive) -> str:
    """A name may be a key into the map's strings, and may hold colour codes."""
    if key := re.fullmatch(r"TRIGSTR_0*(\d{1,9})", name):
        entry = rf"STRING 0*{key[1]}\s(?:\s|//[^\n]{{0,999}}+){{0,99}}+\{{\s*+([^\n}}]*+)"
        if match := re.search(entry, _text(archive, "war3map.wts")):
            name = match[1]
    return re.sub(r"(?i)\|c[0-9a-f]{8}|\|r", "", name[:1000]).strip()


def _read_clock(archive: Archive) -> GameClock:
    values, section = {}, ""
    for heading, key, text in _MISC_LINE.findall(_text(archive, _MISC)):
        section = heading or section
        if key and section.lower() == "misc":
            try:
                values[key.lower()] = number = float(text.strip(' \t"'))
            except ValueError:
                number = math.nan
            if not abs(number) <= limits.CLOCK:
                cause = f"{key} is {text[:40]!r}, which is not a number (write decimals with a point)"
                raise InputError(archive.where(_MISC), cause)
    # Maps set a length of 0 to stop the clock, which leaves the light at each hour as it was.
    return GameClock(**{key: value for key, value in values.items() if value >= 1e-3 or not key.startswith("day")})
