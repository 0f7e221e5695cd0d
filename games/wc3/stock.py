"""The game's own day/night models, classic graphics, from their measured figures."""

import re
from enum import StrEnum
from typing import NamedTuple

from envlight.contract import RGB, WHITE, LightType, Vec3

from .models.animation import rotation_toward
from .models.model import Channel, Interpolation, Interval, Key, Model, Node, Track

type _Day = dict[float, RGB]
"""Colours by phase. The last blends round to the first."""


class Role(StrEnum):
    TERRAIN = "terrain"
    UNIT = "unit"


class _Figures(NamedTuple):
    direction: Vec3
    color: _Day
    intensity: float
    ambient: _Day
    ambient_intensity: float


DAY_MS = 60_000
_SUN: Vec3 = (-0.675456, -0.405856, 0.615662)
_NOON = dict.fromkeys((0.25, 0.750567), (0.996078, 0.996078, 0.996078))
_LORDAERON_SUN: _Day = {
    0: (0.313408, 0.532794, 0.799191),
    0.222233: (0.626817, 0.755867, 0.996078),
    **_NOON,
    0.8039: (0.671882, 0.848251, 0.996078),
}
_LORDAERON_AMBIENT: _Day = {
    0: (0.313408, 0.532794, 0.799191),
    0.223333: (0.467523, 0.522347, 0.965830),
    **dict.fromkeys((0.25, 0.722783), (0.839852, 0.839852, 0.980392)),
    0.751667: (0.636354, 0.522347, 0.902841),
    0.773333: (0.369559, 0.522347, 0.902841),
    0.8: (0.261174, 0.522347, 0.965830),
}
_ASHENVALE_SUN: _Day = {
    0: (0.235294, 0.4, 0.6),
    0.222233: (0.470588, 0.705882, 0.996078),
    **_NOON,
    0.8039: (0.627451, 0.792157, 0.996078),
}
_ASHENVALE_AMBIENT: _Day = {
    0: (0.235294, 0.509804, 0.509804),
    0.231117: (0.350997, 0.731347, 0.901961),
    0.246667: (0.814924, 0.784314, 0.941177),
    0.253333: (0.765979, 1.0, 0.941177),
    0.731117: (0.758340, 1.0, 0.941177),
    0.771667: (0.477748, 0.748154, 0.843137),
    0.793333: (0.277450, 0.748154, 0.843137),
    0.82: (0.196078, 0.748154, 0.901961),
}
_FELWOOD_SUN: _Day = {
    0: (0.235294, 0.660840, 0.594072),
    0.222233: (0.470588, 0.877800, 0.772289),
    **_NOON,
    0.8039: (0.627451, 0.907757, 0.867140),
}
_DALARAN_SUN: _Day = {
    0: (0.235294, 0.4, 0.6),
    0.222233: (0.470588, 0.705882, 1.0),
    **dict.fromkeys((0.25, 0.750567), WHITE),
    0.811667: (0.743399, 0.792157, 0.942026),
}
_DALARAN_AMBIENT: _Day = {
    0: (0.235294, 0.4, 0.6),
    0.223333: (0.350997, 0.392157, 0.901961),
    **dict.fromkeys((0.256667, 0.726117), (1.0, 0.877820, 0.830782)),
    0.755: (0.717125, 0.392157, 0.815085),
    0.786117: (0.447632, 0.392157, 0.830046),
    0.8239: (0.366260, 0.392157, 0.890740),
}


def _outdoors(sun: _Day, ambient: _Day, on_terrain: float, on_units: float) -> dict[Role, _Figures]:
    levels = {Role.TERRAIN: on_terrain, Role.UNIT: on_units}
    return {role: _Figures(_SUN, sun, 1.3, ambient, level) for role, level in levels.items()}


def _indoors(unit_direction: Vec3, unit_color: RGB) -> dict[Role, _Figures]:
    return {
        Role.TERRAIN: _Figures((0.507538, -0.097539, 0.856091), {0: WHITE}, 1.3, {0: WHITE}, 0.3),
        Role.UNIT: _Figures(unit_direction, {0: unit_color}, 1.6, {0: WHITE}, 0.4),
    }


FAMILIES = {
    "lordaeron": _outdoors(_LORDAERON_SUN, _LORDAERON_AMBIENT, 0.2, 0.3),
    "ashenvale": _outdoors(_ASHENVALE_SUN, _ASHENVALE_AMBIENT, 0.3, 0.5),
    "felwood": _outdoors(_FELWOOD_SUN, _ASHENVALE_AMBIENT, 0.25, 0.4),
    "dalaran": _outdoors(_DALARAN_SUN, _DALARAN_AMBIENT, 0.3, 0.7),
    "dungeon": _indoors((-0.558730, 0.298123, 0.773914), (1.0, 0.258824, 0.192157)),
    "underground": _indoors((-0.611354, 0.298122, 0.733055), (0.192157, 0.945098, 0.741176)),
}
DEFAULT_FAMILY = "lordaeron"
INDOOR_FAMILIES = ("dungeon", "underground")
_FAMILY_BY_LETTER = {
    "A": "ashenvale",
    "C": "felwood",
    "X": "dalaran",
    "J": "dalaran",
    "D": "dungeon",
    "G": "underground",
}
_STOCK_PATH = re.compile(rf"environment/+dnc/+dnc({'|'.join(FAMILIES)})/+dnc\1(terrain|unit)/+dnc\1\2(?:\.md[lx])?")


def family_of(tileset: str) -> str:
    return _FAMILY_BY_LETTER.get(tileset, DEFAULT_FAMILY)


def stock_path(family: str, role: Role) -> str:
    stem = f"DNC{family.title()}"
    return f"Environment\\DNC\\{stem}\\{stem}{role.title()}\\{stem}{role.title()}.mdl"


def stock_at(path: str) -> tuple[str, Role] | None:
    """The family and role of the stock model that the game keeps at `path`, if there is one."""
    match = _STOCK_PATH.fullmatch(path.lower().replace("\\", "/"))
    return match and (match[1], Role(match[2]))


def stock_model(family: str, role: Role) -> Model:
    figures = FAMILIES[family][role]
    tracks = {Channel.COLOR: _track(figures.color), Channel.AMBIENT: _track(figures.ambient)}
    statics = {
        Channel.ROTATION: rotation_toward(figures.direction),
        Channel.INTENSITY: (figures.intensity,),
        Channel.AMBIENT_INTENSITY: (figures.ambient_intensity,),
    }
    light = Node("Sun", tracks=tracks, statics=statics, type=LightType.DIRECTIONAL)
    return Model(f"wc3:{family} ({role})", "built in", 800, [Interval("Stand", 0, DAY_MS)], [], [[light]])


def _track(day: _Day) -> Track:
    closed = day | {1: day[0]}
    return Track(Interpolation.Linear, [Key(round(phase * DAY_MS), color) for phase, color in closed.items()])
