"""Lists of unequal length, as flat arrays."""

import numpy as np


def starts_of(counts: np.ndarray) -> np.ndarray:
    """Where runs of these lengths begin, when they follow one another."""
    return counts.cumsum() - counts


def expand(starts: np.ndarray, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For every element of the runs [start, start + count): the number of its run, and its index."""
    run = np.arange(len(counts)).repeat(counts)
    return run, np.arange(len(run)) + (starts - starts_of(counts))[run]


def run_starts(sorted_keys: np.ndarray) -> np.ndarray:
    """Where each run of equal keys begins."""
    first = np.ones(len(sorted_keys), bool)
    first[1:] = sorted_keys[1:] != sorted_keys[:-1]
    return np.flatnonzero(first)


def rank_in_run(sorted_keys: np.ndarray) -> np.ndarray:
    """Each element's place within its run of equal keys."""
    return np.arange(len(sorted_keys)) - np.searchsorted(sorted_keys, sorted_keys)
