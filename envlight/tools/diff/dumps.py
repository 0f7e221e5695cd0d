"""A day that another engine wrote, as CSV or JSON in `eval`'s format, with any subset of the columns."""

import logging
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from envlight.support.errors import InputError

from .cells import Cells, csv_cells, json_cells
from .columns import Column, find_column, is_meant_as_ours, plain, suggestion
from .quantities import Readings, channels_of

READERS = dict.fromkeys((".csv", ".tsv", ".txt"), csv_cells) | dict.fromkeys((".json", ".jsonl"), json_cells)
SAME_PHASE = 0.6 / 86400
"""Times are written to the second."""
# A spreadsheet saves the digits that it shows, which may be two.
_ROUNDED_PHASE = 0.0051

_log = logging.getLogger("envlight")


@dataclass(frozen=True, slots=True)
class Dump:
    phases: np.ndarray
    """A midnight that follows the evening is 1, the day's end."""
    readings: Readings

    def at(self, phases: np.ndarray) -> Readings:
        """The rows at these times; NaN where it has none."""
        if np.array_equal(phases, self.phases):
            return self.readings
        rows, found = self._rows_at(phases)
        return {name: np.where(found[:, None], values[rows], np.nan) for name, values in self.readings.items()}

    def lacks(self, phases: np.ndarray) -> int:
        """At how many of these times it has no row."""
        return int((~self._rows_at(phases)[1]).sum())

    def _rows_at(self, phases: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        order = np.argsort(own := self.phases % 1, kind="stable")
        after = np.searchsorted(own[order], phases % 1)
        rows = order[[(after - 1) % len(own), after % len(own)]]
        apart = _apart(own[rows], phases)
        return np.where(apart[0] < apart[1], *rows), apart.min(axis=0) <= SAME_PHASE


def read_dump(path: Path) -> Dump:
    clocks: Cells = {}
    readings: Readings = {}
    headings: dict[Column, str] = {}
    ignored = []
    for heading, read in READERS[path.suffix.lower()](path).items():
        if plain(heading) in ("phase", "time"):
            clocks[plain(heading)] = read
        elif column := find_column(heading):
            if headings.setdefault(column, heading) != heading:
                raise InputError(path, f"{headings[column][:80]!r} and {heading[:80]!r} are one column; remove one")
            (name, channel), values = column, read()
            width = len(channels_of(name)) or 1
            readings.setdefault(name, np.full((len(values), width), np.nan))[:, channel] = values
        elif is_meant_as_ours(heading):
            raise InputError(path, f"unknown column {heading[:80]!r}; {suggestion(heading[:80])}")
        else:
            ignored.append(heading[:40])
    if not readings:
        advice = suggestion(ignored[0] if ignored else "")
        raise InputError(path, f"it has no column to compare (others: {', '.join(ignored[:6]) or 'none'}); {advice}")
    phases = _phases_of(path, clocks)
    phases[1:][(phases[1:] == 0) & (phases[:-1] > 0.5)] = 1
    if ignored:
        _log.warning("%s: not compared, since samples have no such column: %s", path, ", ".join(ignored[:12]))
    return Dump(phases, readings)


def _phases_of(path: Path, clocks: Cells) -> np.ndarray:
    if not clocks:
        raise InputError(path, "its samples have neither a 'phase' nor a 'time'")
    phases = (clocks.get("phase") or clocks["time"])()
    if len(clocks) == 2:
        phases = _reconciled(path, phases, clocks)
    if not len(phases):
        raise InputError(path, "it has no rows")
    if np.isnan(phases).any():
        raise InputError(path, f"sample {np.isnan(phases).argmax() + 1} has neither a phase nor a time")
    if len(wild := phases[(phases < -1) | (phases > 2)]):
        raise InputError(path, f"a phase is a fraction of the day, not {wild[0]:g}; or give 'time' as HH:MM")
    return phases % 1


def _reconciled(path: Path, phases: np.ndarray, clocks: Cells) -> np.ndarray:
    """The phases, unless they have been rounded and the times have not."""
    try:
        times = clocks["time"]()
    except InputError:
        # Beside a phase, 'time' may be the engine's own clock.
        return phases
    apart = _apart(phases, times)
    if (apart > _ROUNDED_PHASE).any():
        _log.warning("%s: its phases and its times disagree; the phases are used", path)
        return phases
    rounded = (apart > SAME_PHASE) & (np.round(phases, 4) == phases)
    return np.where(rounded | np.isnan(phases), times, phases)


def _apart(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return np.abs((a - b + 0.5) % 1 - 0.5)
