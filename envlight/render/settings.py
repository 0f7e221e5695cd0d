"""How a renderer draws."""

from dataclasses import dataclass
from enum import StrEnum

from envlight.contract import Look
from envlight.support.errors import UsageError, did_you_mean


class Quality(StrEnum):
    """How much the modern look spends on shadows, filtering and edges."""

    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"


class Show(StrEnum):
    """The picture, or a debug view. They are numbered in this order in wgsl/surface.wgsl."""

    LIT = "lit"
    LIGHT = "light"
    """Light alone, on white surfaces."""
    SUN = "sun"
    BURN = "burn"
    """Burn-in alone; always in the classic look, which is the one that has it."""
    HEAT = "heat"
    """Local lights a draw: blue at 1, green at 4, red at 8 and white from 16."""
    CELLS = "cells"
    """A colour for each cell, and the portals' outlines."""
    RANGES = "ranges"
    ZONES = "zones"


@dataclass(frozen=True, slots=True)
class Settings:
    look: Look = Look.CLASSIC
    quality: Quality | None = None
    """None suits the adapter: low in software, medium on an integrated GPU and high on a discrete one."""
    show: Show = Show.LIT
    culling: bool = True
    """Turning it off only costs time: the picture is the same."""
    full_detail: bool = False
    """Draw every triangle, however far away."""

    def __post_init__(self) -> None:
        for name, kind in (("look", Look), ("quality", Quality), ("show", Show)):
            if (value := getattr(self, name)) is None and kind is Quality:
                continue
            if value not in kind:
                raise UsageError(f"{value!r} is no {name}; {did_you_mean(str(value), map(str, kind))}")
            object.__setattr__(self, name, kind(value))
