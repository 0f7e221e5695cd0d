"""The sun's circle, the moon's place, and the key light's unbroken path between the two."""

import math
from dataclasses import dataclass

from envlight.contract import Vec3

from ..common.easing import eased

# Long enough for shadows to swing round at about two degrees a minute.
_TWILIGHT_PHASE = 1.5 / 24


@dataclass(frozen=True, slots=True)
class SunPath:
    """Bearings are in degrees clockwise from north, and heights in degrees above the horizon."""

    rise_phase: float = 6 / 24
    set_phase: float = 18 / 24
    bearing: float = 180.0
    """Where the sun stands when it is highest."""
    height: float = 55.0
    moon_bearing: float = 180.0
    moon_height: float = 35.0

    @property
    def daylight_phase(self) -> float:
        return (self.set_phase - self.rise_phase) % 1

    @property
    def moon(self) -> Vec3:
        return _toward(self.moon_bearing, self.moon_height)

    def sun_at(self, phase: float) -> Vec3:
        """A great circle: the half above the horizon between rising and setting, and the other half by night."""
        since_rise, daylight = (phase - self.rise_phase) % 1, self.daylight_phase
        halves = since_rise / daylight if since_rise < daylight else 1 + (since_rise - daylight) / (1 - daylight)
        cos, sin = math.cos(halves * math.pi), math.sin(halves * math.pi)
        rise, top = _toward(self._rise_bearing, 0), _toward(self.bearing, self.height)
        return (rise[0] * cos + top[0] * sin, rise[1] * cos + top[1] * sin, top[2] * sin)

    def key_at(self, phase: float) -> Vec3:
        """The sun while it is up. In twilight the light swings along the sky to the moon, and later back."""
        since_set, night = (phase - self.set_phase) % 1, 1 - self.daylight_phase
        if since_set >= night:
            return self.sun_at(phase)
        horizon_bearing = self._rise_bearing + 180 * (since_set < night / 2)
        swung = eased(min(since_set, night - since_set) / min(_TWILIGHT_PHASE, night / 2))
        swing = (self.moon_bearing - horizon_bearing + 180) % 360 - 180
        return _toward(horizon_bearing + swing * swung, self.moon_height * swung)

    @property
    def _rise_bearing(self) -> float:
        """On the eastern side, whichever hemisphere this is."""
        return (self.bearing + 90) % 180


def _toward(bearing_deg: float, height_deg: float) -> Vec3:
    bearing, height = math.radians(bearing_deg), math.radians(height_deg)
    return (math.sin(bearing) * math.cos(height), math.cos(bearing) * math.cos(height), math.sin(height))
