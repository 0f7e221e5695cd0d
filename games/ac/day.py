"""A day group as the Region stores it, and the light and fog between its keyframes."""

import math
import struct
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from envlight.contract import RGB, UP, Vec3

type Rgb8 = tuple[int, int, int]

AMBIENT_FLOOR = 0.2
LIGHTNING_MODEL = 0x02000BA6
"""An invisible Setup, whose script throws the game's flash as a particle."""
_LIGHTNING_SCRIPT = 0x33000453
_SUN_IN_AMBIENT = 0.2
_FLOAT32 = struct.Struct("<f")


class Properties(IntEnum):
    """Bits. An `IntFlag` would take a microsecond for each test."""

    OVER_LAND = 1
    """Drawn after the land, with the player outdoors and the weather on."""
    HIDDEN_BY_OVERRIDE = 2
    WEATHER = 4
    KEEPS_HEIGHT = 8


class SkyObject(NamedTuple):
    """One whose window begins and ends at once is always there."""

    begin: float = 0.0
    end: float = 0.0
    begin_angle_deg: float = 0.0
    end_angle_deg: float = 0.0
    scroll_u_per_s: float = 0.0
    scroll_v_per_s: float = 0.0
    model: int = 0
    script: int = 0
    properties: int = 0

    @property
    def is_lightning(self) -> bool:
        return self.model == LIGHTNING_MODEL or self.script == _LIGHTNING_SCRIPT

    @property
    def is_rain(self) -> bool:
        """Weather whose texture falls."""
        return bool(self.properties & Properties.WEATHER and self.scroll_v_per_s) and not self.is_lightning


class Replace(NamedTuple):
    """What a keyframe says of one sky object. The last three are percentages."""

    object_index: int
    model: int = 0
    heading_deg: float = 0.0
    transparent: float = -1.0
    luminosity: float = 0.0
    max_bright: float = 0.0


class Keyframe(NamedTuple):
    begin: float
    sun_level: float
    heading_deg: float
    pitch_deg: float
    sun_color: Rgb8
    ambient_level: float
    ambient_color: Rgb8
    fog_start_m: float
    fog_end_m: float
    fog_color: Rgb8
    has_fog: bool = True
    replaces: tuple[Replace, ...] = ()


class Span(NamedTuple):
    """A moment between two keyframes, which are given by index."""

    earlier: int
    later: int
    weight: float


class Light(NamedTuple):
    toward_sun: Vec3
    sun_color: Rgb8
    sun_level: float
    ambient_color: Rgb8
    ambient_level: float
    """The terrain's."""

    @property
    def world_ambient_level(self) -> float:
        """For all but the terrain."""
        return self.ambient_level + _SUN_IN_AMBIENT * self.sun_level


class Haze(NamedTuple):
    start_m: float
    end_m: float
    color: Rgb8


_UNKEYED_LENGTH = math.hypot(0.5, 0.8)
_UNKEYED_LIGHT = Light(
    (0.5 / _UNKEYED_LENGTH, 0.0, 0.8 / _UNKEYED_LENGTH), (255, 255, 255), _UNKEYED_LENGTH, (255, 255, 255), 0.3
)


@dataclass(frozen=True, slots=True, eq=False)
class DayGroup:
    name: str
    objects: tuple[SkyObject, ...]
    keyframes: tuple[Keyframe, ...]
    chance: float = 5.0

    def span_at(self, phase: float) -> Span | None:
        """None for a group with no keyframes. After the last, the first stands at 1, wherever it begins."""
        keys = self.keyframes
        if not keys:
            return None
        earlier = len(keys) - 1
        while earlier and keys[earlier].begin > phase:
            earlier -= 1
        later = (earlier + 1) % len(keys)
        start, end = keys[earlier].begin, keys[later].begin if later else 1.0
        return Span(earlier, later, min(max((phase - start) / (end - start), 0.0), 1.0) if end > start else 0.0)

    def light_in(self, span: Span | None) -> Light:
        if span is None:
            return _UNKEYED_LIGHT
        a, b, weight = self.keyframes[span.earlier], self.keyframes[span.later], span.weight
        level = lerp(a.sun_level, b.sun_level, weight)
        # Headings blend as plain numbers, so 350 to 10 passes through 180.
        heading = math.radians(lerp(a.heading_deg, b.heading_deg, weight))
        pitch = math.radians(lerp(a.pitch_deg, b.pitch_deg, weight))
        if level < 0:
            level, pitch = -level, pitch + math.pi
        flat = math.cos(pitch)
        return Light(
            (math.sin(heading) * flat, math.cos(heading) * flat, math.sin(pitch)) if level else UP,
            lerp8(a.sun_color, b.sun_color, weight),
            level,
            lerp8(a.ambient_color, b.ambient_color, weight),
            max(AMBIENT_FLOOR, lerp(a.ambient_level, b.ambient_level, weight)),
        )

    def haze_in(self, span: Span | None) -> Haze | None:
        """None unless both keyframes have fog."""
        if span is None:
            return None
        a, b, weight = self.keyframes[span.earlier], self.keyframes[span.later], span.weight
        if not (a.has_fog and b.has_fog):
            return None
        return Haze(
            lerp(a.fog_start_m, b.fog_start_m, weight),
            lerp(a.fog_end_m, b.fog_end_m, weight),
            lerp8(a.fog_color, b.fog_color, weight),
        )


def float32(value: float) -> float:
    """The client compares times at this precision, which decides the side of a keyframe that one falls on."""
    return _FLOAT32.unpack(_FLOAT32.pack(value))[0]


def lerp(a: float, b: float, weight: float) -> float:
    return a + (b - a) * weight


def lerp8(a: Rgb8, b: Rgb8, weight: float) -> Rgb8:
    """Truncated, as the client's is."""
    (r, g, blue), (r2, g2, blue2) = a, b
    return (int(r + (r2 - r) * weight), int(g + (g2 - g) * weight), int(blue + (blue2 - blue) * weight))


def as_rgb(color: Rgb8) -> RGB:
    return (color[0] / 255, color[1] / 255, color[2] / 255)
