"""war3map.w3i, as far as the water's tint. The rest has no bearing on light, and many maps lack its end."""

from dataclasses import dataclass
from typing import NamedTuple

from envlight.contract import RGB, WHITE
from envlight.support.errors import InputError

from ..cursor import Cursor
from ..text import text_of

_FOG_ON = 0x2000
_WATER_TINT_ON = 0x10000
# The newest layout is 39. Later ones are read like it; a number past this is no version at all.
_VERSIONS = range(8, 100)


class MapFog(NamedTuple):
    style: int
    start: float
    end: float
    density: float
    color: RGB


@dataclass(frozen=True, slots=True)
class MapInfo:
    version: int
    name: str
    fog: MapFog | None = None
    weather: str = ""
    light_letter: str = ""
    """The tileset whose light it takes; empty for its own."""
    water_tint: RGB = WHITE


def read_w3i(data: bytes, where: str) -> MapInfo:
    file = Cursor(data, where)
    version = file.i32()
    if version not in _VERSIONS:
        raise InputError(where, f"map version {version} is not supported; the file may be damaged")
    file.skip(8 * (version >= 18) + 16 * (version >= 27))
    name, *_ = _texts(file)
    file.skip(28 * (version == 8) + 32 + 16 * (version >= 15) + 8)
    (flags,) = file.unpack("Ix")
    if version < 23:
        return MapInfo(version, name)
    file.skip(4 + 4 * (version >= 39))
    _texts(file)
    file.skip(4)
    _texts(file)
    style, start, end, density = file.unpack("i3f")
    fog = MapFog(style, start, end, density, _color(file))
    file.skip(24 * (version >= 39))
    weather = text_of(file.take(4 * (version >= 25)))
    file.text()
    light_letter, tint = text_of(file.take(1)), _color(file)
    return MapInfo(
        version,
        name,
        fog if flags & _FOG_ON else None,
        weather,
        light_letter,
        tint if flags & _WATER_TINT_ON else WHITE,
    )


def _texts(file: Cursor) -> list[str]:
    return [file.text() for _ in range(4)]


def _color(file: Cursor) -> RGB:
    blue, green, red, _ = file.take(4)
    return (red / 255, green / 255, blue / 255)
