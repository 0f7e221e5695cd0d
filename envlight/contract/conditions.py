"""What a hook is told when it is asked for a sample."""

from dataclasses import dataclass
from enum import StrEnum

from .light import Vec3


class Shelter(StrEnum):
    """The kind of cell that the player is in."""

    OUTDOOR = "outdoor"
    OPEN = "open"
    """A room that sees outside."""
    SEALED = "sealed"


@dataclass(frozen=True, slots=True)
class Conditions:
    phase: float = 0.5
    """The fraction of the day; 0 is midnight. Hooks wrap it into [0, 1)."""
    day: int = 0
    """Whole days since the source's first day."""
    position: Vec3 | None = None
    """The camera, in the game's units. None leaves the place to the source."""
    shelter: Shelter = Shelter.OUTDOOR
    elapsed_s: float = 0.0
    """Real seconds, for scrolling and flashes."""
