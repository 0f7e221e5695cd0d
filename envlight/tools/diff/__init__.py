"""Comparing two days: two sources, or a source and what another engine dumped."""

from .comparing import DEFAULT_TOLERANCE, Comparison, Difference, diff, is_dump
from .mistakes import Mistake
