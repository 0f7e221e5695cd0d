"""The two ways of drawing one sample."""

from enum import StrEnum


class Look(StrEnum):
    CLASSIC = "classic"
    """As the games do it: display values are summed and clamped at each vertex."""
    MODERN = "modern"
    """Per-pixel lamps, sun shadows, HDR with bloom, and anti-aliasing."""
