"""Street lamps and windows, for games whose data says nothing of them."""

from envlight.contract import Dimmers

from .easing import eased

_TWILIGHT_PHASE = 1.5 / 24


def darkness(phase: float, dawn_phase: float, dusk_phase: float) -> float:
    """1 at night and 0 by day, easing through a half at dawn and at dusk. `phase` is in [0, 1)."""
    return eased(max(dawn_phase - phase, phase - dusk_phase) / _TWILIGHT_PHASE + 0.5)


def dimmers_for(night: float) -> Dimmers:
    """Fixtures that come on with the `darkness`."""
    return Dimmers(lamps=night, windows=night, neon=0.35 + 0.65 * night, glow=night, reflection=night)
