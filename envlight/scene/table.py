"""Rows in parallel arrays, with ids that stay put."""

import itertools
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from envlight.support.errors import UsageError

_versions = itertools.count(1)


class Table:
    """An id is a row. Removed rows are used again, so memory stays flat however often things come and go.

    Read the columns freely, but change them only through the scene, which keeps the rest in step.
    """

    COLUMNS: ClassVar[dict[str, tuple[Any, tuple[int, ...]]]]
    LIMIT: ClassVar[int]

    def __init__(self) -> None:
        self.alive = np.zeros(0, bool)
        for name, (dtype, shape) in self.COLUMNS.items():
            setattr(self, name, np.zeros((0, *shape), dtype))
        self._allocations = 0
        self.touch()

    @property
    def population(self) -> tuple[int, int]:
        """Changes when rows come or go, but not when they move."""
        return self._allocations, len(self)

    def __len__(self) -> int:
        return int(np.count_nonzero(self.alive))

    @property
    def ids(self) -> np.ndarray:
        return np.flatnonzero(self.alive)

    def touch(self) -> None:
        self.version = next(_versions)
        """Changes whenever a row does."""

    def allocate(self, count: int) -> np.ndarray:
        free = np.flatnonzero(~self.alive)
        if len(free) < count:
            needed = len(self.alive) + count - len(free)
            if needed > self.LIMIT:
                raise UsageError(f"a scene holds at most {self.LIMIT:,} {type(self).__name__.lower()}, not {needed:,}")
            extra = min(max(needed, len(self.alive) * 5 // 4), self.LIMIT) - len(self.alive)
            for name in ("alive", *self.COLUMNS):
                column = getattr(self, name)
                setattr(self, name, np.concatenate([column, np.zeros((extra, *column.shape[1:]), column.dtype)]))
            free = np.flatnonzero(~self.alive)
        self.alive[free[:count]] = True
        self._allocations += 1
        self.touch()
        return free[:count]

    def checked(self, ids: ArrayLike) -> np.ndarray:
        rows = np.asarray(ids, np.int64).ravel()
        if len(rows) and not (rows.min() >= 0 and rows.max() < len(self.alive) and self.alive.take(rows).all()):
            raise UsageError(f"some of these ids are not those of {type(self).__name__.lower()} in the scene")
        return rows


def as_index(rows: np.ndarray) -> np.ndarray | slice:
    """A slice if `rows` are consecutive, as one batch's are: numpy copies those ten times as fast."""
    if len(rows) > 64 and rows[-1] - rows[0] == len(rows) - 1 and (rows[1:] > rows[:-1]).all():
        return slice(rows[0], rows[-1] + 1)
    return rows


def one_each(values: ArrayLike, shape: tuple[int, ...], what: str) -> np.ndarray:
    """`values` for so many rows: one for all, or one a row."""
    try:
        return np.broadcast_to(values, shape)
    except ValueError:
        raise UsageError(f"{shape[0]} rows cannot take {what} of shape {np.shape(values)}") from None
