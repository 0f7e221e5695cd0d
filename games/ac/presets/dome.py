"""The colours of a generated sky's dome through the day."""

from bisect import bisect_right
from collections.abc import Mapping

from envlight.contract import RGB, SkyStop, lerp3

from ..day import Rgb8, as_rgb

_ELEVATIONS_DEG = (3.5, 11.0, 26.0, 65.0)


class Dome:
    """Colours from just above the horizon to the zenith, by phase, from 0 to 1. The horizon is the fog's."""

    def __init__(self, colors: Mapping[float, tuple[Rgb8, Rgb8, Rgb8, Rgb8]]) -> None:
        self._phases = list(colors)
        self._colors = [[as_rgb(color) for color in row] for row in colors.values()]

    def gradient(self, phase: float, horizon: RGB) -> tuple[SkyStop, ...]:
        later = bisect_right(self._phases, phase, hi=len(self._phases) - 1)
        start, end = self._phases[later - 1], self._phases[later]
        weight = (phase - start) / (end - start)
        rows = zip(_ELEVATIONS_DEG, self._colors[later - 1], self._colors[later], strict=True)
        return (SkyStop(0.0, horizon), *[SkyStop(elevation, lerp3(a, b, weight)) for elevation, a, b in rows])
