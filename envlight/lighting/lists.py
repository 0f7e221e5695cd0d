"""A list of lights for each of many cells or draws."""

from dataclasses import dataclass

import numpy as np

from envlight.scene.ragged import expand, starts_of


@dataclass(frozen=True, slots=True)
class LightLists:
    """Row i holds `ids[starts[i] : starts[i] + counts[i]]`, best first."""

    starts: np.ndarray
    counts: np.ndarray
    ids: np.ndarray

    @classmethod
    def from_sorted(cls, rows: np.ndarray, ids: np.ndarray, row_count: int) -> LightLists:
        counts = np.bincount(rows, minlength=row_count)
        return cls(starts_of(counts), counts, ids)

    @classmethod
    def shared(cls, ids: np.ndarray, row_count: int) -> LightLists:
        """The same list in every row."""
        return cls(np.zeros(row_count, np.int64), np.full(row_count, len(ids)), ids)

    def __getitem__(self, row: int) -> np.ndarray:
        return self.ids[self.starts[row] : self.starts[row] + self.counts[row]]

    def capped(self, budget: int | None) -> LightLists:
        return self if budget is None else LightLists(self.starts, np.minimum(self.counts, max(budget, 0)), self.ids)

    def pairs(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For every light of these rows, in order: the place of its row in `rows`, and its id."""
        place, entry = expand(self.starts[rows], self.counts[rows])
        return place, self.ids[entry]


NO_IDS = np.zeros(0, np.int64)
