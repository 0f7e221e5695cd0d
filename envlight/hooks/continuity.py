"""Finding the moments at which a source's light changes at once, and not merely fast."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest

from envlight.contract import Conditions, Environment, FogMode, scaled

from .checker import lights_of
from .protocol import Jump, Source

# Games that cut blended colours to bytes move in steps of 1/255, times an intensity.
VISIBLE_STEP = 5 / 255
_SCAN_STEPS = 288
# A tenth of a millisecond of the day. No format sets keys this close, so a ramp has flattened by then.
_INSTANT_PHASE = 1e-9
_DECLARED_SLACK_PHASE = 2 / 86400
_SKY_ELEVATIONS_DEG = (0.0, 20.0, 90.0)
_HAZE_DISTANCE_M = 100.0

type _Appearance = dict[str, tuple[float, ...]]


@dataclass(frozen=True, slots=True)
class Discontinuity:
    phase: float
    steps: dict[str, float]
    """What jumps, largest first, and by how much: a fraction of the value, or of 1 if that is more."""

    def __str__(self) -> str:
        return ", ".join(f"{name} by {step:.0%}" for name, step in list(self.steps.items())[:3])


def undeclared_jumps(source: Source, conditions: Conditions) -> list[Discontinuity]:
    """The jumps that `source.jumps()` does not cover, through the day of `conditions` and into the next."""
    declared = source.jumps()

    def appearance_at(days: float) -> _Appearance:
        return _appearance(source.evaluate(replace(conditions, phase=days % 1, day=conditions.day + int(days))))

    def bisect(start: float, before: _Appearance, end: float, after: _Appearance) -> Iterator[Discontinuity]:
        if not (steps := _visible_steps(before, after)) or any(_covers(jump, start, end) for jump in declared):
            return
        if end - start < _INSTANT_PHASE:
            yield Discontinuity(round(end, 8) % 1, steps)
            return
        middle = (start + end) / 2
        between = appearance_at(middle)
        yield from bisect(start, before, middle, between)
        yield from bisect(middle, between, end, after)

    scan = [(step / _SCAN_STEPS, appearance_at(step / _SCAN_STEPS)) for step in range(_SCAN_STEPS + 1)]
    # One jump a step is enough, and bounds the work on a source that is all noise.
    found = (next(bisect(*earlier, *later), None) for earlier, later in pairwise(scan))
    return list({jump.phase: jump for jump in found if jump is not None}.values())


def _covers(jump: Jump, start: float, end: float) -> bool:
    span = jump.end_phase - jump.start_phase
    into = (start - jump.start_phase + _DECLARED_SLACK_PHASE) % 1
    return into + end - start <= (span % 1 if span < 0 else span) + 2 * _DECLARED_SLACK_PHASE


def _visible_steps(before: _Appearance, after: _Appearance) -> dict[str, float]:
    steps = {}
    for name in before | after:
        a, b = before.get(name, ()), after.get(name, ())
        if a != b:
            step = max(abs(x - y) for x, y in zip_longest(a, b, fillvalue=0.0)) / max(1.0, *map(abs, a + b))
            if step > VISIBLE_STEP:
                steps[name] = step
    return dict(sorted(steps.items(), key=lambda item: -item[1]))


def _appearance(sample: Environment) -> _Appearance:
    """What can be seen of a sample. Whatever is absent counts as zero, so a thing may fade in from nothing."""
    seen: _Appearance = {"exposure": (sample.exposure,), "rain": (sample.weather.rain,)}
    seen["dimmers"] = (*sample.dimmers.by_group, sample.dimmers.glow, sample.dimmers.reflection)
    for name, light in lights_of(sample).items():
        if light.valid:
            seen[f"{name} colour"], seen[f"{name} ambient"] = light.light_rgb, light.ambient_rgb
            # A light that is out may turn freely, as when the moon takes over from the sun.
            seen[f"{name} direction"] = scaled(light.direction, min(1.0, max(map(abs, light.light_rgb))))
    if fog := sample.fog:
        if fog.mode == FogMode.LINEAR:
            seen["fog colour"], seen["fog distance"] = tuple(fog.color), (fog.start, fog.end)
        else:
            haze = math.tanh(fog.density * _HAZE_DISTANCE_M * sample.units_per_metre)
            seen["fog colour"], seen["fog density"] = scaled(fog.color, haze), (haze,)
    if sky := sample.sky:
        seen["sky colour"] = tuple(c for up_deg in _SKY_ELEVATIONS_DEG for c in sky.color_at(up_deg))
    if water := sample.water:
        seen["water colour"] = (*water.color, water.opacity)
    return seen
