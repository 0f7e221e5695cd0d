"""A light's keys in the order of the day, and the blend between them."""

import math
from bisect import bisect_right
from dataclasses import dataclass

from envlight.contract import RGB, UP, Vec3, lerp3, unit, wrap_phase

from .lights import LAMP_NAMES, Fields, Light

_LOOPS_PER_S = 16
_FASTER = 1.4
"""The game speed that nearly everyone plays at."""
_SHORTEST_BLEND = 1e-6
# DefaultLight's, which we take for neutral.
_NEUTRAL_EXPOSURE = 1.6
_OPERATORS_WITH_EXPOSURE = (0, 1, 4)

type Lamp = tuple[Vec3, RGB, float]
"""The direction toward it, its colour and its multiplier."""


@dataclass(frozen=True, slots=True)
class Key:
    ambient: RGB
    lamps: tuple[Lamp, ...]
    """Key, Fill and Back."""
    factors: Vec3
    """Exposure, HDRDiffuseMultiplier and TerrainHDRDiffuse."""


class LightDay:
    def __init__(self, light: Light, keys: dict[int, Fields]) -> None:
        clock_s = light.clock_s
        day_s = clock_s["TimePerDay"] if clock_s["TimePerDay"] > 0 else 86400.0
        loop_s = clock_s["TimePerLoop"] if clock_s["TimePerLoop"] > 0 else 5.0
        self.start_phase = wrap_phase(clock_s["TimeStart"] / day_s)
        self.length_s = min(max(day_s / loop_s / _LOOPS_PER_S / _FASTER, 1e-3), 1e12)
        self.phase_of_slot = {slot: wrap_phase(key["TimeOfDay"] / day_s) for slot, key in keys.items()}
        # Of keys at one time, the lowest slot counts.
        slot_at = {phase: slot for slot, phase in reversed(self.phase_of_slot.items())}
        self.phases = sorted(slot_at)
        self.slots = [slot_at[phase] for phase in self.phases]
        self.keys = [_key(keys[slot]) for slot in self.slots]

    def span_at(self, phase: float) -> tuple[int, int, float]:
        """The places of the keys before and after `phase`, and how far it is between them."""
        after = bisect_right(self.phases, phase)
        before, after = (after - 1) % len(self.phases), after % len(self.phases)
        span = (self.phases[after] - self.phases[before]) % 1
        return before, after, min((phase - self.phases[before]) % 1 / span, 1.0) if span else 0.0

    def key_at(self, phase: float) -> Key:
        before, after, weight = self.span_at(phase)
        a, b = self.keys[before], self.keys[after]
        if not weight:
            return a
        lamps = tuple([_blended(early, late, weight) for early, late in zip(a.lamps, b.lamps, strict=True)])
        return Key(lerp3(a.ambient, b.ambient, weight), lamps, lerp3(a.factors, b.factors, weight))


def _blended(a: Lamp, b: Lamp, weight: float) -> Lamp:
    toward = lerp3(a[0], b[0], weight)
    toward = unit(toward) if math.hypot(*toward) >= _SHORTEST_BLEND else a[0]
    return toward, lerp3(a[1], b[1], weight), a[2] + (b[2] - a[2]) * weight


def _key(fields: Fields) -> Key:
    lamps = []
    for name in LAMP_NAMES:
        # The files give the way that the light travels.
        x, y, z = fields[f"{name} Direction"]
        lamps.append((unit((0 - x, 0 - y, 0 - z), UP), fields[f"{name} Color"], fields[f"{name} ColorMultiplier"]))
    exposure = fields["HDRExposure"] / _NEUTRAL_EXPOSURE if fields["OperatorHDR"] in _OPERATORS_WITH_EXPOSURE else 1.0
    factors = (max(exposure, 0.0), fields["HDRDiffuseMultiplier"], fields["TerrainHDRDiffuse"])
    return Key(fields["AmbientColor"], tuple(lamps), factors)
