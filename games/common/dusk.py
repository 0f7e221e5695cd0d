"""Street lamps and windows, for games whose data says nothing of them."""

from envlight.contract import Dimmers

_DAWN_PHASE = 6.25 / 24
_DUSK_PHASE = 19.0 / 24
_TWILIGHT_PHASE = 1.5 / 24


def darkness(phase: float, dawn_phase: float = _DAWN_PHASE, dusk_phase: float = _DUSK_PHASE) -> float:
    """1 at night and 0 by day, easing through a half at dawn and at dusk. `phase` is in [0, 1)."""
    t = min(max(max(dawn_phase - phase, phase - dusk_phase) / _TWILIGHT_PHASE + 0.5, 0.0), 1.0)
    return t * t * (3 - 2 * t)


def dimmers_for(night: float) -> Dimmers:
    """Fixtures that come on with the `darkness`."""
    return Dimmers(lamps=night, windows=night, neon=0.35 + 0.65 * night, glow=night, reflection=night)
