"""The worst difference in each quantity, and the mistakes that explain them."""

import math
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from os import PathLike

import numpy as np

from envlight.contract import Conditions, format_time, wrap_phase
from envlight.hooks import Stage
from envlight.hooks.opening import locate
from envlight.hooks.options import parse_path
from envlight.support.errors import InputError, UsageError

from .columns import column_names
from .dumps import READERS, Dump, read_dump
from .mistakes import Mistake, find_mistakes
from .pairing import Pair, pair_of_sources, pair_with_dump
from .quantities import WORDS, channels_of, difference, field_of

DEFAULT_TOLERANCE = 0.005
"""A little over 1/255, since some games cut blended colours to bytes."""
_EVERY_MINUTE = 1440

type Side = Stage | str | PathLike[str]


@dataclass(frozen=True, slots=True)
class Difference:
    """One quantity, at the time when it differs most."""

    quantity: str
    column: str
    worst: float
    time: str
    phase: float
    a: list[float | str | None]
    b: list[float | str | None]
    times_over: int
    """At how many times it is past the tolerance."""


@dataclass(frozen=True, slots=True)
class Comparison:
    equal: bool
    tolerance: float
    worst: float
    times: int
    quantities: list[str]
    """All that were compared."""
    differences: list[Difference]
    """Those past the tolerance, worst first."""
    mistakes: list[Mistake]


def is_dump(name: str | PathLike[str]) -> bool:
    """Whether this is a CSV or JSON file that is not one of a game's own."""
    path = parse_path(name)
    if path.suffix.lower() not in READERS:
        return False
    try:
        locate(path)
    except InputError:
        return True
    return False


def diff(
    a: Side,
    b: Side,
    under: Conditions = Conditions(),
    *,
    tolerance: float = DEFAULT_TOLERANCE,
    steps: int | None = None,
    only: Iterable[str] = (),
) -> Comparison:
    """Compare two days. Each is an open `Stage`, a source's name, or a CSV or JSON file in `eval`'s format.

    A file is compared column by column, at its own times. Two sources are compared by what they show, at `steps`
    times: fallbacks resolved, colours times their intensities, and distances in metres. `only` keeps the
    quantities whose names hold one of its words.
    """
    if not 0 <= tolerance < math.inf:
        raise UsageError(f"the tolerance must be 0 or more, not {tolerance:g}")
    # A dump may hold any finite number, and a guess at its mistake may overflow.
    with ExitStack() as stack, np.errstate(over="ignore", invalid="ignore"):
        first, second = _opened(a, stack), _opened(b, stack)
        # If only one is a source, it is the reference.
        flipped = isinstance(first, Dump) and isinstance(second, Stage)
        reference, subject = (second, first) if flipped else (first, second)
        if isinstance(reference, Stage) and isinstance(subject, Stage):
            pair = pair_of_sources(reference, subject, under, _EVERY_MINUTE if steps is None else steps, list(only))
        elif isinstance(subject, Dump) and steps is None:
            pair = pair_with_dump(reference, subject, under, list(only))
        else:
            raise UsageError("a file is compared at its own times; leave out --steps")
        return _compared(pair, tolerance, flipped)


def _opened(side: Side, stack: ExitStack) -> Stage | Dump:
    if isinstance(side, Stage):
        return side
    return read_dump(parse_path(side)) if is_dump(side) else stack.enter_context(Stage(side))


def _compared(pair: Pair, tolerance: float, flipped: bool) -> Comparison:
    sizes = {name: difference(values, pair.reference.value(name)) for name, values in pair.subject.items()}
    sizes = {name: size for name, size in sizes.items() if not np.isnan(size).all()}
    if not sizes:
        raise UsageError("nothing was compared: the two have no value at the same time")
    # A word is right or wrong, whatever the tolerance.
    sizes |= {name: np.sign(size) for name, size in sizes.items() if field_of(name) in WORDS}
    over = {name: size > (0 if field_of(name) in WORDS else tolerance) for name, size in sizes.items()}
    differing = {name: pair.subject[name] for name in sizes if over[name].any()}
    differences = [_worst_of(pair, name, sizes[name], int(over[name].any(axis=1).sum()), flipped) for name in differing]
    mistakes = []
    if differing:
        half_day_on = pair.reference_at(pair.phases + 0.5)
        mistakes = find_mistakes(pair.phases, differing, pair.reference, half_day_on, tolerance)
    return Comparison(
        equal=not differing,
        tolerance=tolerance,
        worst=max(float(np.nanmax(size)) for size in sizes.values()),
        times=int(np.logical_or.reduce([~np.isnan(size).all(axis=1) for size in sizes.values()]).sum()),
        quantities=list(sizes),
        differences=sorted(differences, key=lambda each: -each.worst),
        mistakes=mistakes,
    )


def _worst_of(pair: Pair, name: str, sizes: np.ndarray, times_over: int, flipped: bool) -> Difference:
    row, channel = np.unravel_index(np.nanargmax(sizes), sizes.shape)
    reference, subject = (_spelt(name, values[row]) for values in (pair.reference.value(name), pair.subject[name]))
    phase = wrap_phase(float(pair.phases[row]))
    column = column_names(name, channels_of(name))[channel]
    a, b = (subject, reference) if flipped else (reference, subject)
    return Difference(name, column, float(sizes[row, channel]), format_time(phase), phase, a, b, times_over)


def _spelt(name: str, values: np.ndarray) -> list[float | str | None]:
    words = dict(enumerate(WORDS.get(field_of(name), ())))
    return [None if math.isnan(value) else words.get(value, value) for value in values.tolist()]
