"""Two days read at the same times, with what cannot matter blanked out."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from envlight.contract import Conditions, Environment, FogMode
from envlight.hooks import Stage
from envlight.support.errors import UsageError, did_you_mean

from ..evaluating import day_phases, evaluate_day
from .columns import plain
from .dumps import Dump
from .mistakes import Reference
from .quantities import CHANNELS, WORDS, Readings, field_of, read_samples

_SCALED_BY = {"color": "intensity", "ambient": "ambient_intensity"}
# Between two sources these are folded into the colours, or are only how the same picture is written down.
_UNSEEN_FIELDS = ("valid", "intensity", "ambient_intensity")
_FILL_LIGHTS = 7
_UNUSED_FOG_FIELDS = {
    FogMode.LINEAR: ("density", "falloff", "height", "ramp"),
    FogMode.EXPONENTIAL: ("start", "end", "falloff", "height", "ramp"),
    FogMode.SQUARED: ("start", "end", "falloff", "height", "ramp"),
}
# Under this a light shows nothing, and may turn freely.
_DARK = 0.5 / 255

_log = logging.getLogger("envlight")


@dataclass(frozen=True, slots=True)
class Pair:
    phases: np.ndarray
    subject: Readings
    reference: Reference
    reference_at: Callable[[np.ndarray], Reference]


def pair_with_dump(reference: Stage | Dump, dump: Dump, under: Conditions, only: Sequence[str]) -> Pair:
    names = list(dump.readings)
    if isinstance(reference, Dump):
        if not (names := [name for name in names if name in reference.readings]):
            raise UsageError("the two files have no column in common")
        if lone := reference.lacks(dump.phases) + dump.lacks(reference.phases):
            _log.warning("%d rows were not compared, since the other file has no row at their time", lone)
    names = _chosen(names, only)

    def reference_at(phases: np.ndarray) -> Reference:
        if isinstance(reference, Dump):
            return Reference(reference.at(phases), {})
        return Reference(read_samples(_samples(reference, phases, under), names), {})

    subject = {name: dump.readings[name].copy() for name in names}
    expected = reference_at(dump.phases)
    _blank_what_is_off(subject, expected)
    return Pair(dump.phases, subject, expected, reference_at)


def pair_of_sources(reference: Stage, subject: Stage, under: Conditions, steps: int, only: Sequence[str]) -> Pair:
    phases = np.array(day_phases(steps))
    probes = np.array(day_phases(24))
    fills = max(len(sample.fill_lights) for stage in (reference, subject) for sample in _shown(stage, probes, under))
    names = _chosen(list(_seen_quantities(min(fills, _FILL_LIGHTS))), only)
    scaled_by = {name: scale for name in names if (scale := _scale_of(name))}

    def read(stage: Stage, phases: np.ndarray) -> Reference:
        readings = read_samples(_shown(stage, phases, under), [*names, *scaled_by.values()])
        return Reference(readings, {name: readings[scale] for name, scale in scaled_by.items()})

    expected, actual = read(reference, phases), read(subject, phases)
    values = {name: actual.value(name) for name in names}
    _blank_what_is_off(values, expected)
    for name in names:
        if field_of(name) in ("direction", "type") and (colour := f"{name.rpartition('.')[0]}.color") in values:
            brightest = np.abs(np.hstack([values[colour], expected.value(colour)])).max(axis=1)
            values[name][brightest < _DARK] = np.nan
    return Pair(phases, values, expected, lambda phases: read(reference, phases))


def _samples(stage: Stage, phases: np.ndarray, under: Conditions) -> Iterator[Environment]:
    return (sample.environment for sample in evaluate_day(stage, phases.tolist(), under))


def _shown(stage: Stage, phases: np.ndarray, under: Conditions) -> Iterator[Environment]:
    """As the renderer takes them, in metres above the ground."""
    for sample in _samples(stage, phases, under):
        yield replace(sample.with_fallbacks(), fog=sample.fog_in_units(1.0, 0.0))


def _seen_quantities(fill_lights: int) -> Iterator[str]:
    for name in CHANNELS:
        if field_of(name) not in _UNSEEN_FIELDS and not name.startswith("sky.gradient"):
            yield from (name.replace(".0.", f".{index}.") for index in range(fill_lights if ".0." in name else 1))


def _scale_of(name: str) -> str | None:
    group, _, field = name.rpartition(".")
    return f"{group}.{_SCALED_BY[field]}" if "light" in group and field in _SCALED_BY else None


def _chosen(names: list[str], only: Iterable[str]) -> list[str]:
    words = [word for listed in only for word in listed.split(",")]
    for word in words:
        if not any(plain(word) in plain(name) for name in names):
            parts = dict.fromkeys(part for name in names for part in name.split(".") if not part.isdecimal())
            raise UsageError(f"no quantity has {word!r} in its name; {did_you_mean(word, parts)}")
    return [name for name in names if not words or any(plain(word) in plain(name) for word in words)]


def _blank_what_is_off(subject: Readings, reference: Reference) -> None:
    """The fields of an invalid light or an absent fog may hold anything. Its switch shows any difference."""
    for switch in [name for name in subject if field_of(name) in ("valid", "mode")]:
        group = switch.rpartition(".")[0]
        states = subject[switch][:, 0], reference.value(switch)[:, 0]
        for name, values in subject.items():
            if name != switch and name.startswith(f"{group}."):
                modes = [mode for mode, unused in _UNUSED_FOG_FIELDS.items() if field_of(name) in unused]
                off = [0, *map(WORDS["mode"].index, modes)]
                values[np.isin(states, off).any(axis=0)] = np.nan
