"""One call that holds a hook to the contract, for its author's tests."""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from envlight.contract import Conditions, Environment, Shelter, Vec3, format_time
from envlight.hooks import Hook, Source
from envlight.hooks.checker import sample_faults
from envlight.hooks.continuity import undeclared_jumps
from envlight.hooks.opening import head_of
from envlight.hooks.options import resolve_options

_STEPS = 48
_SHOWN_FAULTS = 12


def check_hook(
    hook: Hook,
    targets: Iterable[str | PathLike[str]] | None = None,
    options: Mapping[str, Any] | Iterable[str] = (),
    *,
    position: Vec3 | None = None,
) -> None:
    """Raise an `AssertionError` that lists how `hook` breaks the contract, if it does.

    `targets` are paths or the names of presets; by default, all its presets. Each is opened with `options`, and
    evaluated at `position` through a day, in every shelter.
    """
    __tracebackhide__ = True
    chosen = [targets] if isinstance(targets, str | PathLike) else list(hook.presets if targets is None else targets)
    if not chosen:
        raise AssertionError(f"the hook '{hook.name}' has nothing to check: give it a preset, or pass targets")
    resolved = resolve_options(hook.options, options)
    lines = []
    for target in chosen:
        opened = target if isinstance(target, str) and target in hook.presets else Path(target)
        if isinstance(opened, Path) and not hook.recognises(opened, head_of(opened, str(target))):
            lines.append(f"{target}: recognises() turns it down")
        with hook.open(opened, resolved) as source, hook.open(opened, resolved) as twin:
            lines += (f"{target}: {fault}" for fault in _faults(source, twin, Conditions(position=position)))
    if lines:
        rest = [f"and {len(lines) - _SHOWN_FAULTS} more"] if len(lines) > _SHOWN_FAULTS else []
        raise AssertionError(
            "\n  ".join([f"the hook '{hook.name}' breaks the contract:", *lines[:_SHOWN_FAULTS], *rest])
        )


def _faults(source: Source, twin: Source, base: Conditions) -> Iterator[str]:
    """`twin` is the same data, opened again."""
    day = [replace(base, phase=step / _STEPS, shelter=shelter) for shelter in Shelter for step in range(_STEPS)]
    day += [replace(base, phase=0.3, day=days, elapsed_s=17.3 * days) for days in (1, 2, 1000)]
    samples = {conditions: source.evaluate(conditions) for conditions in day}
    if faults := _value_faults(source, samples) or _purity_faults(source, twin, samples):
        # Bisection means nothing on samples that are not numbers, or not a function of time.
        yield from faults
        return
    reported = set()
    for shelter in Shelter:
        for jump in undeclared_jumps(source, replace(base, shelter=shelter)):
            if jump.phase not in reported:
                reported.add(jump.phase)
                when = _when(replace(base, phase=jump.phase, shelter=shelter))
                yield f"a jump {when}: {jump}; smooth it, or declare it in jumps() if the game has it"
    for name, answer in (("describe", source.describe()), ("explain", source.explain(base))):
        try:
            json.dumps(answer, allow_nan=False)
        except (TypeError, ValueError) as error:
            yield f"{name}() gives what JSON cannot carry: {error}"


def _value_faults(source: Source, samples: Mapping[Conditions, Environment]) -> list[str]:
    meshes = source.sky_meshes()
    first_by_field: dict[str, str] = {}
    for conditions, sample in samples.items():
        if not isinstance(sample, Environment):
            return [f"evaluate() gives {type(sample).__name__}, not an Environment, {_when(conditions)}"]
        faults = list(sample_faults(sample, meshes))
        if sample.units_per_metre != source.units_per_metre:
            faults.append(("units_per_metre", f"is {sample.units_per_metre:g}, unlike the source's own,"))
        for field, fault in faults:
            first_by_field.setdefault(field, f"{field} {fault} {_when(conditions)}")
    return list(first_by_field.values())


def _purity_faults(source: Source, twin: Source, samples: Mapping[Conditions, Environment]) -> list[str]:
    # Backwards, so that a sample which depends on the one before shows.
    for conditions, sample in reversed(list(samples.items())):
        if source.evaluate(conditions) != sample or twin.evaluate(conditions) != sample:
            return [f"evaluate() is not deterministic: it gives different samples {_when(conditions)}"]
    # Eighths stay exact when a day is added.
    for conditions in list(samples)[: _STEPS : _STEPS // 8]:
        for phase in (conditions.phase + 1, conditions.phase - 1):
            if source.evaluate(replace(conditions, phase=phase)) != samples[conditions]:
                return [f"phase {phase:g} differs from phase {conditions.phase:g}; pass it through wrap_phase()"]
    return []


def _when(conditions: Conditions) -> str:
    day = f" on day {conditions.day}" if conditions.day else ""
    shelter = "" if conditions.shelter is Shelter.OUTDOOR else f" (shelter: {conditions.shelter})"
    return f"at {format_time(conditions.phase)}{day}{shelter}"
