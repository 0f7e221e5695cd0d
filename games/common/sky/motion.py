"""Where things in the sky are, and when lightning strikes."""

import math

from envlight.contract import Rotation, Vec3

STRIKE_INTERVAL_S = 9.0
"""There is one strike in each span of this length, at a moment that differs from span to span."""
_STRIKE_S = 0.7
_GOLDEN_FRACTION = 0.6180339887498949


def aim(direction: Vec3) -> Rotation:
    """The shortest turn that takes straight up to the unit vector `direction`."""
    x, y, z = direction
    if z < -0.999999:
        return ((1.0, 0.0, 0.0), (0.0, -1.0, 0.0), (0.0, 0.0, -1.0))
    k = 1 / (1 + z)
    return ((1 - k * x * x, -k * x * y, x), (-k * x * y, 1 - k * y * y, y), (-x, -y, z))


def turn(angle_deg: float) -> Rotation:
    """Counter-clockwise about the vertical."""
    angle_rad = math.radians(angle_deg)
    cos, sin = math.cos(angle_rad), math.sin(angle_rad)
    return ((cos, -sin, 0.0), (sin, cos, 0.0), (0.0, 0.0, 1.0))


def lightning_level(elapsed_s: float) -> float:
    """From 0 to 1: three quick strokes that die away. It is 0 for the first second, so stills show none."""
    strike, into_span_s = divmod(elapsed_s, STRIKE_INTERVAL_S)
    t = (into_span_s - 1.0 - strike * _GOLDEN_FRACTION % 1.0 * (STRIKE_INTERVAL_S - 2.0)) / _STRIKE_S
    if not 0 < t < 1:
        return 0.0
    return min(t * 20, 1.0) * min(1.2 * (1 - t), 1.0) * (0.65 + 0.35 * math.cos((t - 0.05) * 6 * math.pi))


def strike_angle_deg(elapsed_s: float) -> float:
    """Where the current strike is, counter-clockwise from east."""
    return (80 + elapsed_s // STRIKE_INTERVAL_S * 137.5) % 360
