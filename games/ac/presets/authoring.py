"""The generated models, and writing a day group by hand as a Region would store it."""

from collections.abc import Mapping, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from ..day import DayGroup, Keyframe, Replace, SkyObject, float32


class Model(IntEnum):
    """Each is named as its generated mesh is."""

    STARS = auto()
    AMBER_MOON = auto()
    GREEN_MOON = auto()
    SUN = auto()
    CLOUDS = auto()
    STORM_CLOUDS = auto()
    RAIN = auto()


class Track(NamedTuple):
    """One object's replace values: a percentage for each keyframe."""

    transparent: Sequence[float] = ()
    luminosity: Sequence[float] = ()
    max_bright: Sequence[float] = ()
    heading_deg: float = 0.0

    def entry(self, object_index: int, key_index: int) -> Replace:
        rows = {"transparent": self.transparent, "luminosity": self.luminosity, "max_bright": self.max_bright}
        return Replace(object_index, 0, self.heading_deg, **{name: row[key_index] for name, row in rows.items() if row})


def day_group(name: str, keyframes: Sequence[Keyframe], objects: Mapping[SkyObject, Track]) -> DayGroup:
    keys = [
        key._replace(
            begin=float32(key.begin),
            replaces=tuple(track.entry(number, index) for number, track in enumerate(objects.values())),
        )
        for index, key in enumerate(keyframes)
    ]
    bodies = [body._replace(begin=float32(body.begin), end=float32(body.end)) for body in objects]
    return DayGroup(name, tuple(bodies), tuple(keys))
