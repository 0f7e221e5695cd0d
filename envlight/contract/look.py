"""The two ways of drawing one sample."""

from enum import StrEnum


class Look(StrEnum):
    CLASSIC = "classic"
    """The games' own model: per vertex, on display values, clamped."""
    MODERN = "modern"
    """Per-pixel lamps, sun shadows, HDR with bloom, and anti-aliasing."""
