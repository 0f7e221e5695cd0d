"""The few times of a day between which straight blends stay close to it."""

from collections.abc import Callable, Sequence

import numpy as np

from envlight.support.errors import UsageError

DAY_MS = 86_400_000
_SCAN_MS = 30_000
# Real days take under 10,000. This bounds the work on one that is all noise.
_MOST_SAMPLES = 40_000
# A share of the tolerance. A steep ramp that is this straight needs no closer look.
_STRAIGHT = 0.3

type Errors = Callable[[np.ndarray, np.ndarray], np.ndarray]
"""How far each row of one array is from that of another; 1 is as far as may be."""


def fitted(row_at: Callable[[int], Sequence[float]], errors: Errors) -> list[int]:
    """Milliseconds in order, from 0. Where the day jumps, two of them are neighbours."""
    times, rows = _scanned(row_at, errors)
    kept, spans = [], [(0, len(times) - 1)]
    while spans:
        first, last = spans.pop()
        weights = (times[first:last] - times[first]) / (times[last] - times[first])
        missed = errors(_between(rows[first], rows[last], weights), rows[first:last])
        if missed.max() > 1:
            worst = first + int(missed.argmax())
            spans += (worst, last), (first, worst)
        else:
            kept.append(int(times[first]))
    return kept


def _scanned(row_at: Callable[[int], Sequence[float]], errors: Errors) -> tuple[np.ndarray, np.ndarray]:
    """Times from midnight to midnight with their rows, closer together wherever the day bends or jumps."""
    times = np.arange(0, DAY_MS + 1, _SCAN_MS)
    rows = np.array([row_at(ms % DAY_MS) for ms in times.tolist()])
    doubtful = errors(rows[:-1], rows[1:]) > 1
    while len(gaps := np.flatnonzero(doubtful & (np.diff(times) > 1))):
        if len(times) + len(gaps) > _MOST_SAMPLES:
            raise UsageError("this day changes too erratically to be written as profiles")
        # Off centre, since an ease in and out meets the straight line at its middle.
        spans = times[gaps + 1] - times[gaps]
        steps = np.maximum(spans * 2 // 5, 1)
        probed = np.array([row_at(ms) for ms in (times[gaps] + steps).tolist()])
        doubtful[:] = False
        doubtful[gaps] = errors(_between(rows[gaps], rows[gaps + 1], steps / spans), probed) > _STRAIGHT
        doubtful = np.insert(doubtful, gaps + 1, doubtful[gaps])
        times, rows = np.insert(times, gaps + 1, times[gaps] + steps), np.insert(rows, gaps + 1, probed, axis=0)
    return times, rows


def _between(start: np.ndarray, end: np.ndarray, weights: np.ndarray) -> np.ndarray:
    return start + (end - start) * weights[:, None]
