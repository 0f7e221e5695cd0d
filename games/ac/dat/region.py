"""The Region: the calendar, the day groups, and what terrain is made of."""

import math
from typing import NamedTuple

from envlight.support import limits

from ..day import DayGroup, Keyframe, Replace, SkyObject
from ..gametime import Calendar
from .container import Kind
from .reader import Reader

REGION_ID = 0x13000000
_HAS_SOUND, _HAS_SCENES, _HAS_SKY, _HAS_MISC = 0x01, 0x02, 0x10, 0x200
_TERRAIN_TEXTURE_BYTES = 44


class AlphaMap(NamedTuple):
    corners: int
    """Bits for the corners that it covers: SW, SE, NE, NW."""
    texture: int


class TerrainTexture(NamedTuple):
    type: int
    texture: int
    tiling: int


class Region(NamedTuple):
    name: str
    heights_m: tuple[float, ...]
    calendar: Calendar
    groups: tuple[DayGroup, ...]
    corner_maps: tuple[AlphaMap, ...]
    side_maps: tuple[AlphaMap, ...]
    road_maps: tuple[AlphaMap, ...]
    terrain: tuple[TerrainTexture, ...]


def _region(reader: Reader) -> Region:
    reader.skip(12)
    name = reader.text()
    reader.skip(32)
    heights_m = reader.take_finite("256f")
    calendar = _calendar(reader)
    parts = reader.u32()
    groups = ()
    if parts & _HAS_SKY:
        # The client steps its light by these two tick lengths; evaluating every frame passes through the same values.
        reader.skip(16)
        groups = reader.items(_day_group, 16)
    for _ in range(reader.count(8) if parts & _HAS_SOUND else 0):
        reader.skip(4)
        reader.skip_items(20)
    for _ in range(reader.count(8) if parts & _HAS_SCENES else 0):
        reader.skip(4)
        reader.skip_items(4)
    for _ in range(reader.count(12)):
        reader.text()
        reader.skip(4)
        reader.skip_items(4)
    surface_type, _ = reader.take("II")
    if surface_type:
        raise reader.fault(f"its land surfaces are of type {surface_type}; only type 0, blended textures, is known")
    corners, sides, roads = (reader.items(lambda reader: AlphaMap(*reader.take("II")), 8) for _ in range(3))
    terrain = reader.items(lambda reader: TerrainTexture(*reader.take("III32x")), _TERRAIN_TEXTURE_BYTES)
    reader.skip(24 if parts & _HAS_MISC else 0)
    return Region(name, heights_m, calendar, groups, corners, sides, roads, terrain)


def _calendar(reader: Reader) -> Calendar:
    zero_time_s, zero_year, day_length_s, days_per_year = reader.take("dIfI")
    if not (abs(zero_time_s) < 1e15 and 1e-3 <= day_length_s < math.inf and days_per_year):
        raise reader.fault(f"no calendar has {days_per_year} days of {day_length_s:g} s, from {zero_time_s:g} s")
    reader.text()
    hours = reader.items(lambda reader: (reader.take_finite("f4x")[0], reader.text()), 12)
    reader.items(Reader.text, 4)
    months = reader.items(lambda reader: (reader.u32(), reader.text()), 8)
    return Calendar(zero_time_s, zero_year, day_length_s, days_per_year, hours, months)


def _day_group(reader: Reader) -> DayGroup:
    (chance,), name = reader.take("f"), reader.text()
    objects = reader.items(lambda reader: SkyObject(*reader.take_finite("6f"), *reader.take("3I")), 36)
    keyframes = reader.items(_keyframe, 48)
    if len(objects) * len(keyframes) > limits.AC_SKY_STATES:
        raise reader.fault(
            f"{len(objects):,} sky objects times {len(keyframes):,} keyframes is past {limits.AC_SKY_STATES:,}"
        )
    return DayGroup(name, objects, keyframes, chance)


def _keyframe(reader: Reader) -> Keyframe:
    begin, sun_level, heading_deg, pitch_deg = reader.take_finite("4f")
    sun_color, (ambient_level,), ambient_color = reader.color(), reader.take_finite("f"), reader.color()
    (fog_start_m, fog_end_m), fog_color, has_fog = reader.take_finite("2f"), reader.color(), reader.u32()
    return Keyframe(
        begin,
        sun_level,
        heading_deg,
        pitch_deg,
        sun_color,
        ambient_level,
        ambient_color,
        fog_start_m,
        fog_end_m,
        fog_color,
        bool(has_fog),
        reader.items(lambda reader: Replace(*reader.take("2I"), *reader.take_finite("4f")), 24),
    )


REGION = Kind("Region", _region)
