"""The classic mistakes. Each is made on purpose in the reference; it is named if the two days then agree."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import product

import numpy as np

from .quantities import COLOUR, DIRECTION, Readings, channels_of, difference, excess

# A mistake must remove nine tenths of the error, so that a few stray rows do not hide it.
_LEFT_UNEXPLAINED = 0.1
_NEAR_MIDNIGHT = 0.126
_HALF_DAY, _NO_WRAP = "half-day-offset", "no-wrap-at-midnight"

_ADVICE = {
    "swapped-red-blue": ("red and blue are swapped", "check the channel order: games often store colours as BGR"),
    "negated-direction": (
        "the direction is negated",
        "a sample's direction points toward the light; the way that the light travels is its opposite",
    ),
    _HALF_DAY: ("there is a half-day offset: the clock is 12 hours out", "phase 0 is midnight, and 0.5 is noon"),
    _NO_WRAP: (
        "there is no wrap at midnight",
        "blend from the day's last key to the next day's first, and move the clock the short way round",
    ),
    "gamma-applied": (
        "gamma is applied to the colours",
        "samples hold display values, as the games store them; blend and compare them with no sRGB conversion",
    ),
    "byte-colours": ("the colours run to 255", "samples hold colours from 0 to 1; divide by 255"),
    "y-up": ("the direction has Y up", "samples have X east, Y north and Z up; (x, y, z) with Y up is (x, -z, y)"),
}

type _Change = tuple[str, Callable[[np.ndarray], np.ndarray]]


@dataclass(frozen=True, slots=True)
class Mistake:
    kind: str
    message: str
    quantities: list[str]
    fix: str


def _srgb_decoded(rgb: np.ndarray) -> np.ndarray:
    return np.where(rgb <= 0.04045, rgb / 12.92, ((np.abs(rgb) + 0.055) / 1.055) ** 2.4)


def _srgb_encoded(rgb: np.ndarray) -> np.ndarray:
    return np.where(rgb <= 0.0031308, rgb * 12.92, 1.055 * np.abs(rgb) ** (1 / 2.4) - 0.055)


_GAMMAS = (_srgb_decoded, _srgb_encoded, *(lambda rgb, p=p: np.abs(rgb) ** p for p in (2.2, 1 / 2.2, 2.0, 0.5)))
# At most one change is made from each list.
_CHANGES: dict[str, list[list[_Change]]] = {
    COLOUR: [
        [("swapped-red-blue", lambda rgb: rgb[:, ::-1])],
        [
            *(("gamma-applied", gamma) for gamma in _GAMMAS),
            *(("byte-colours", lambda rgb, factor=factor: rgb * factor) for factor in (255, 1 / 255)),
        ],
    ],
    DIRECTION: [
        [("negated-direction", np.negative)],
        [("y-up", lambda xyz, sign=sign: xyz[:, [0, 2, 1]] * (1, sign, -sign)) for sign in (1, -1)],
    ],
}


@dataclass(frozen=True, slots=True)
class Reference:
    """What the day should be. Where `scales` names a quantity, it is compared after multiplying by that."""

    readings: Readings
    scales: Readings

    def value(self, name: str) -> np.ndarray:
        return self.readings[name] * self.scales.get(name, 1)


def find_mistakes(
    phases: np.ndarray, differing: Readings, reference: Reference, half_day_on: Reference, tolerance: float
) -> list[Mistake]:
    """What explains each of the `differing` quantities, with as few mistakes as will do."""
    explanations = {
        name: list(_explanations(name, phases, values, {(): reference, (_HALF_DAY,): half_day_on}, tolerance))
        for name, values in differing.items()
    }
    # A circling sun half a day late is also negated: what explains the other quantities too is the likelier.
    votes = Counter(kind for found in explanations.values() for kind in set().union(*_simplest(found)))
    by_kind: dict[str, list[str]] = {}
    for name, found in explanations.items():
        for kind in max(_simplest(found), key=lambda kinds: sum(map(votes.__getitem__, kinds)), default=()):
            by_kind.setdefault(kind, []).append(name)
    return [Mistake(kind, text, by_kind[kind], fix) for kind, (text, fix) in _ADVICE.items() if kind in by_kind]


def _simplest(found: list[tuple[str, ...]]) -> list[tuple[str, ...]]:
    fewest = min(map(len, found), default=0)
    return [kinds for kinds in found if len(kinds) == fewest]


def _explanations(
    name: str, phases: np.ndarray, values: np.ndarray, clocks: Mapping[tuple[str, ...], Reference], tolerance: float
) -> Iterator[tuple[str, ...]]:
    error = excess(values, clocks[()].value(name), tolerance).sum()
    given = np.count_nonzero(~np.isnan(values))
    for clock, reference in clocks.items():
        for kinds, guess in _guesses(name, reference):
            # A reference that is itself a dump may lack the times or the channels that a guess needs.
            if np.count_nonzero(~np.isnan(values + guess)) < given / 2:
                continue
            left = excess(values, guess, tolerance)
            if left.any() and _fails_to_wrap(phases, values, guess, left.any(axis=1)):
                yield (*clock, *kinds, _NO_WRAP)
            elif left.sum() <= _LEFT_UNEXPLAINED * error:
                yield (*clock, *kinds)


def _guesses(name: str, reference: Reference) -> Iterator[tuple[tuple[str, ...], np.ndarray]]:
    """The reference under each set of changes, made before its intensity is applied and after."""
    starts = [(reference.value(name), 1)]
    if name in reference.scales:
        starts.append((reference.readings[name], reference.scales[name]))
    choices = product(*([None, *changes] for changes in _CHANGES.get(channels_of(name), [])))
    for choice, (guess, scale) in product(choices, starts):
        changes = list(filter(None, choice))
        for _, change in changes:
            guess = change(guess)
        yield tuple(kind for kind, _ in changes), guess * scale


def _fails_to_wrap(phases: np.ndarray, values: np.ndarray, expected: np.ndarray, wrong: np.ndarray) -> bool:
    """Whether the day is right but for the night, where it jumps at midnight or flashes through noon."""
    order = np.argsort(phases, kind="stable")
    phases, values, expected, wrong = phases[order], values[order], expected[order], wrong[order]
    from_midnight = np.minimum(phases, 1 - phases)
    noon = from_midnight.argmax()
    if len(phases) < 4 or wrong[from_midnight > 0.38].any() or max(from_midnight[[0, -1]]) > 2 * _NEAR_MIDNIGHT:
        return False
    sizes = np.nan_to_num(difference(values, expected)).max(axis=1)
    like_noon = np.nan_to_num(difference(values, expected[noon])).max(axis=1) < 0.25 * sizes
    if from_midnight[wrong].max() <= _NEAR_MIDNIGHT and like_noon[sizes == sizes.max()].any():
        return True
    errors = np.nan_to_num(values - expected)
    jumps = np.abs(errors[-1] - errors[0]).max() >= 0.75 * np.abs(errors).max()
    if wrong.sum() > 1:
        # Between the last key and the first, the error only grows toward midnight.
        morning, evening = wrong[: noon + 1], wrong[noon:][::-1]
        return jumps and not any((side[1:] & ~side[:-1]).any() for side in (morning, evening))
    # One wrong row may be any slip, unless it holds the value of the row beside it.
    edge, beside = (0, 1) if wrong[0] else (-1, -2)
    return jumps and bool(np.allclose(values[edge], values[beside], equal_nan=True)) and wrong[edge]
