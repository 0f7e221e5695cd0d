"""AdminEnvirons: the fog overrides that a server can lay over the day."""

import struct
from dataclasses import dataclass, replace
from typing import NamedTuple

from envlight.contract import Shelter
from envlight.hooks.options import choose
from envlight.support.errors import UsageError

from .day import Haze, Light, Rgb8, lerp, lerp8

OPCODE = 0xEA60
FADE_S = 19.0
"""The client adds 0.04 on every fog tick (0.8 s) and every light tick (15.2 s)."""
_FAR_PLANE_M = 4000.0


class FogPreset(NamedTuple):
    name: str
    haze: Haze
    ambient_color: Rgb8
    ambient_level: float


CLEAR = 0
SOUNDS = range(0x65, 0x7C)
FOG_PRESETS = {
    1: FogPreset("red-fog", Haze(0.0, 50.0, (150, 0, 0)), (150, 0, 0), 0.4),
    2: FogPreset("blue-fog", Haze(0.0, 50.0, (50, 0, 150)), (50, 0, 150), 0.3),
    3: FogPreset("white-fog", Haze(0.0, 30.0, (100, 100, 100)), (100, 100, 100), 0.4),
    4: FogPreset("green-fog", Haze(0.0, 50.0, (30, 100, 0)), (30, 100, 0), 0.3),
    5: FogPreset("black-fog", Haze(0.0, 40.0, (0, 0, 0)), (150, 150, 150), 0.8),
    6: FogPreset("black-fog2", Haze(0.0, 40.0, (0, 0, 0)), (150, 150, 150), 0.8),
}
_VALUES_BY_NAME = {"clear": CLEAR} | {preset.name: value for value, preset in FOG_PRESETS.items()}
FOG_PRESETS[9999] = FOG_PRESETS[3]


@dataclass(frozen=True, slots=True)
class Override:
    """The state of the override. It is a value: whoever follows a server keeps it, and gives it to the source."""

    preset: FogPreset | None = None
    weight: float = 1.0
    """How far it has faded in."""

    @classmethod
    def settled(cls, text: str) -> Override:
        """From a name, as `red-fog` or `RedFog`, or a message's value."""
        try:
            value = int(text, 16 if text.lower().startswith("0x") else 10)
        except ValueError:
            joined = {name.replace("-", ""): value for name, value in _VALUES_BY_NAME.items()}
            value = joined.get(text.lower()) or _VALUES_BY_NAME[choose(text, _VALUES_BY_NAME, "environ")]
        if not (value == CLEAR or value in FOG_PRESETS or value in SOUNDS):
            raise UsageError(f"option environ: {text} is neither a fog (0 to 6) nor a sound (0x65 to 0x7B)")
        return cls(FOG_PRESETS.get(value))

    def received(self, message: int | bytes) -> Override:
        """After a message or its value. A fog starts its fade, a clear acts at once, and the rest change nothing."""
        value = message if isinstance(message, int) else decode(message)
        if value in FOG_PRESETS:
            return Override(FOG_PRESETS[value], 0.0)
        return Override() if value == CLEAR else self

    def advanced(self, dt_s: float, shelter: Shelter = Shelter.OUTDOOR) -> Override:
        """So many seconds later. The fade waits while the player is in a sealed cell."""
        if shelter == Shelter.SEALED:
            return self
        return replace(self, weight=min(self.weight + max(dt_s, 0.0) / FADE_S, 1.0))

    def over(self, light: Light, haze: Haze | None) -> tuple[Light, Haze | None]:
        """The day's ambient and fog with the override laid over them. The sun is untouched."""
        preset, weight = self.preset, self.weight
        if preset is None:
            return light, haze
        # A day without fog fades in from the far plane.
        day, own = haze or Haze(_FAR_PLANE_M, _FAR_PLANE_M, preset.haze.color), preset.haze
        return (
            light._replace(
                ambient_color=lerp8(light.ambient_color, preset.ambient_color, weight),
                ambient_level=lerp(light.ambient_level, preset.ambient_level, weight),
            ),
            Haze(
                lerp(day.start_m, own.start_m, weight),
                lerp(day.end_m, own.end_m, weight),
                lerp8(day.color, own.color, weight),
            ),
        )


def decode(message: bytes) -> int:
    """The value of an AdminEnvirons message: a u32, with or without the opcode before it."""
    payload = message.removeprefix(struct.pack("<I", OPCODE))
    if len(payload) != 4:
        raise UsageError(
            f"an AdminEnvirons message is the opcode 0x{OPCODE:X} and one u32, not {message[:16].hex(' ')}"
        )
    return int.from_bytes(payload, "little")
