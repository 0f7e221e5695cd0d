"""Findings that show in the evaluated samples, whatever the format behind them."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from envlight.contract import RGB, Conditions, Environment, LightType, Look, format_time
from envlight.hooks import Finding, Severity, Source
from envlight.hooks.checker import sample_faults
from envlight.hooks.continuity import undeclared_jumps

_STEPS = 288
_DAYTIME = (9 / 24, 15 / 24)
_LIGHTS = ("terrain_light", "entity_light", "interior_light")
_FAINT = 0.05
# Limits on the dimmest and the brightest channel of the light on level ground. Games go a little past white at noon.
_CLIPPING = (1.25, 1.5)
# Here any surface paler than a third is white; bytes typed for fractions land far beyond.
_BLINDING = (3.0, 16.0)
# The modern look rolls off some two stops later.
_HEADROOM = {Look.CLASSIC: 1.0, Look.MODERN: 4.0}
_FLAT_AMBIENT = 2.0

type _Day = Sequence[tuple[float, Environment]]


def day_findings(source: Source, under: Conditions) -> Iterator[Finding]:
    day = [(step / _STEPS, source.evaluate(replace(under, phase=step / _STEPS))) for step in range(_STEPS)]
    if broken := list(_broken_values(day)):
        # Nothing else can be measured on what is not a number.
        yield from broken
        return
    yield from _jumps(source, under)
    yield from _burn_outs(day, source.look)
    yield from _buried_suns(day)


def _broken_values(day: _Day) -> Iterator[Finding]:
    faults: dict[str, tuple[str, list[float]]] = {}
    for phase, sample in day:
        # Loading the sky's meshes is slow, and a wrong name is the hook's bug and not the data's.
        for field, fault in sample_faults(sample, [layer.mesh for layer in sample.sky.layers] if sample.sky else ()):
            faults.setdefault(field, (fault, []))[1].append(phase)
    for field, (fault, phases) in faults.items():
        fix = "mend the key around that time; if the data is sound, the hook has a bug"
        yield Finding(Severity.FAULT, "broken-value", f"{field}, {_spans(phases)}", f"it {fault}", fix)


def _jumps(source: Source, under: Conditions) -> Iterator[Finding]:
    for jump in undeclared_jumps(source, under):
        when = format_time(jump.phase)
        if when == "00:00":
            fix = "end the day on the values that it starts with, or blend from the last key round to the first"
            yield Finding(Severity.FAULT, "midnight-jump", when, f"the day does not wrap: it jumps in {jump}", fix)
        else:
            fix = "unless the step is meant, put the keys on either side of it further apart and blend between them"
            yield Finding(Severity.NOTE, "jump", when, f"the light jumps in {jump}", fix)
    for declared in source.jumps():
        when = " to ".join(dict.fromkeys(map(format_time, (declared.start_phase, declared.end_phase))))
        fix = "nothing, if the data is as it should be: the game shows the same"
        yield Finding(Severity.NOTE, "authentic-jump", when, declared.reason, fix)


def _burn_outs(day: _Day, look: Look) -> Iterator[Finding]:
    reported = []
    for name in _LIGHTS:
        levels = {phase: level for phase, sample in day if (level := _too_bright(sample, name, look))}
        if levels and levels not in reported:
            reported.append(levels)
            peak = max(levels, key=lambda phase: max(levels[phase][0]))
            blinding = any(blinding for _, blinding in levels.values())
            effect = (
                "all but the darkest surfaces burn out" if blinding else "pale surfaces clip and lose their shading"
            )
            yield Finding(
                Severity.FAULT if blinding else Severity.NOTE,
                "burn-out",
                f"{name}, {_spans(list(levels))}",
                f"a level surface gets {_spelt(levels[peak][0])} at {format_time(peak)}, where 1 is white, so {effect}",
                "lower the intensity or the ambient; colours run from 0 to 1, not to 255",
            )
    fogs = {phase: sample.fog.color for phase, sample in day if sample.fog and max(sample.fog.color) > _FLAT_AMBIENT}
    if fogs:
        message = f"its colour reaches {_spelt(max(fogs.values(), key=max))}, where 1 is white"
        fix = "write the colour from 0 to 1, not to 255"
        yield Finding(Severity.FAULT, "burn-out", f"fog, {_spans(list(fogs))}", message, fix)


def _too_bright(sample: Environment, name: str, look: Look) -> tuple[RGB, bool] | None:
    """The light on level ground, if it clips, and whether it leaves nothing to see."""
    light = getattr(sample, name)
    if not light.valid:
        return None
    gain = sample.exposure if look is Look.MODERN else 1.0
    facing = max(light.direction[2], 0.0) if light.type == LightType.DIRECTIONAL else 1.0
    r, g, b = (gain * (facing * lit + ambient) for lit, ambient in zip(light.light_rgb, light.ambient_rgb, strict=True))
    dimmest, brightest = min(r, g, b) / _HEADROOM[look], max(r, g, b) / _HEADROOM[look]
    blinding = dimmest > _BLINDING[0] or brightest > _BLINDING[1] or gain * min(light.ambient_rgb) > _FLAT_AMBIENT
    return ((r, g, b), blinding) if blinding or dimmest > _CLIPPING[0] or brightest > _CLIPPING[1] else None


def _buried_suns(day: _Day) -> Iterator[Finding]:
    reported = []
    for name in _LIGHTS[:2]:
        lights = {phase: getattr(sample, name) for phase, sample in day if _DAYTIME[0] <= phase <= _DAYTIME[1]}
        heights = {
            phase: light.direction[2]
            for phase, light in lights.items()
            if light.valid and light.type == LightType.DIRECTIONAL and max(light.light_rgb) > _FAINT
            if light.direction[2] < -0.01
        }
        if heights and heights not in reported:
            reported.append(heights)
            depth_deg = math.degrees(math.asin(min(-min(heights.values()), 1.0)))
            yield Finding(
                Severity.FAULT,
                "sun-underground",
                f"{name}, {_spans(list(heights))}",
                f"by day the sun shines from up to {depth_deg:.0f} degrees below the horizon, and misses the ground",
                "negate its direction, or, if it is up at night, move the keys by twelve hours: 00:00 is midnight",
            )


def _spans(phases: Sequence[float]) -> str:
    """Ascending phases of the scan, as runs of time."""
    if len(phases) == _STEPS:
        return "all day"
    steps = {round(phase * _STEPS) for phase in phases}
    spans = []
    for first in sorted(step for step in steps if (step - 1) % _STEPS not in steps):
        last = first
        while (last + 1) % _STEPS in steps:
            last += 1
        spans.append(" to ".join(dict.fromkeys(format_time(step / _STEPS) for step in (first, last))))
    return ", ".join(spans[:4]) + (" and later" if len(spans) > 4 else "")


def _spelt(rgb: RGB) -> str:
    return "({:.3g}, {:.3g}, {:.3g})".format(*rgb)
