"""The day on one page."""

from .page import plot
