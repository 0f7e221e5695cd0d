"""The few times of a day between which straight blends stay close to it."""

from collections.abc import Callable, Sequence

import numpy as np

from envlight.support.errors import UsageError

DAY_MS = 86_400_000
_SCAN_MS = 30_000
# Real days take under 10,000. This bounds the work on one that is all noise.
_MOST_SAMPLES = 40_000

type Errors = Callable[[np.ndarray, np.ndarray], np.ndarray]
"""How far each row of one array is from that of another; 1 is as far as may be."""


def fitted(row_at: Callable[[int], Sequence[float]], errors: Errors) -> list[int]:
    """Milliseconds in order, from 0. Where the day jumps, two of them are neighbours."""
    times, rows = _scanned(row_at, errors)
    kept, spans = [], [(0, len(times) - 1)]
    while spans:
        first, last = spans.pop()
        weights = (times[first:last, None] - times[first]) / (times[last] - times[first])
        missed = errors(rows[first] + (rows[last] - rows[first]) * weights, rows[first:last])
        if missed.max() > 1:
            worst = first + int(missed.argmax())
            spans += (worst, last), (first, worst)
        else:
            kept.append(int(times[first]))
    return kept


def _scanned(row_at: Callable[[int], Sequence[float]], errors: Errors) -> tuple[np.ndarray, np.ndarray]:
    """Times from midnight to midnight with their rows, close enough that nothing can hide between two of them."""
    times = np.arange(0, DAY_MS + 1, _SCAN_MS)
    rows = np.array([row_at(ms % DAY_MS) for ms in times.tolist()])
    while len(gaps := np.flatnonzero((errors(rows[:-1], rows[1:]) > 1) & (np.diff(times) > 1))):
        if len(times) + len(gaps) > _MOST_SAMPLES:
            raise UsageError("this day changes too erratically to be written as profiles")
        middles = (times[gaps] + times[gaps + 1]) // 2
        times = np.insert(times, gaps + 1, middles)
        rows = np.insert(rows, gaps + 1, [row_at(ms) for ms in middles.tolist()], axis=0)
    return times, rows
