"""Values that are keyed over the day, and the set of them that one params id owns."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import pairwise

from envlight.contract import RGB
from envlight.support import limits

DAY = 2880
"""Key times are in half-minutes."""

COLOR_BANDS = (
    *("DirectColor", "AmbientColor", "SkyTopColor", "SkyMiddleColor", "SkyBand1Color", "SkyBand2Color"),
    *("SkySmogColor", "SkyFogColor", "ShadowOpacity", "SunColor", "CloudSunColor", "CloudLayer1AmbientColor"),
    *("CloudEmissiveColor", "CloudLayer2AmbientColor", "OceanCloseColor", "OceanFarColor", "RiverCloseColor"),
    "RiverFarColor",
)
"""The int bands in order, under the names of their `LightData` columns."""
FLOAT_BANDS = {"FogEnd": 0, "FogScaler": 1, "CloudDensity": 3}
"""The float bands whose meaning is known, with their numbers."""
BANDS = (*COLOR_BANDS, *FLOAT_BANDS)

# Where each value is in an evaluated list: the colours, the floats, and then the four water alphas.
DIRECT, AMBIENT, SKY_TOP, SKY_MIDDLE, FOG_COLOR, SUN_COLOR = (3 * band for band in (0, 1, 2, 3, 7, 9))
CLOUD_SUN, CLOUD_SHADE, CLOUD_BASE, OCEAN, RIVER = (3 * band for band in (10, 11, 12, 14, 16))
FOG_END, FOG_FRACTION, CLOUD_DENSITY, RIVER_ALPHA, _, OCEAN_ALPHA, _ = range(54, 61)

NEAREST_FOG_END_IN = 360.0

type Values = list[float]
type Key = tuple[float, Sequence[float]]


def color_at(values: Values, index: int) -> RGB:
    return (values[index], values[index + 1], values[index + 2])


def unpacked(color: int) -> RGB:
    """From 0x??RRGGBB, signed or not."""
    return ((color >> 16 & 255) / 255, (color >> 8 & 255) / 255, (color & 255) / 255)


class Track:
    """Linear between keys, and from the last to the first across midnight. With no keys, zero."""

    __slots__ = ("_times", "_values", "stored")

    def __init__(self, keys: Iterable[Key], width: int = 1) -> None:
        self.stored = list(keys)
        """As authored."""
        in_day = [(time if 0 <= time <= DAY else time % DAY, value) for time, value in self.stored]
        times, values = zip(*sorted(in_day or [(0, (0.0,) * width)], key=lambda key: key[0]), strict=True)
        self._times = (times[-1] - DAY, *times, times[0] + DAY)
        self._values = (values[-1], *values, values[0])

    @property
    def times(self) -> Sequence[float]:
        return self._times[1:-1]

    def line_from(self, time: float) -> tuple[Values, Values]:
        """The value at `time`, which is in [0, DAY), and its slope from there to the next key."""
        after = bisect_right(self._times, time)
        start, first = self._times[after - 1], self._values[after - 1]
        span = self._times[after] - start
        slopes = [(b - a) / span for a, b in zip(first, self._values[after], strict=True)]
        return [a + slope * (time - start) for a, slope in zip(first, slopes, strict=True)], slopes

    def at(self, time: float) -> float:
        """The first component."""
        after = bisect_right(self._times, time)
        start, first = self._times[after - 1], self._values[after - 1][0]
        return first + (self._values[after][0] - first) * (time - start) / (self._times[after] - start)

    def steps(self) -> set[float]:
        """The times at which two keys with different values meet."""
        keys = pairwise(zip(self._times, self._values, strict=True))
        return {time % DAY for (time, value), (later, other) in keys if time == later and value != other}


class Params:
    """One track for each of `BANDS`. Between any two of their keys all are straight, so they advance together."""

    __slots__ = ("_lines", "_starts", "_water_alphas", "tracks")

    def __init__(self, tracks: Sequence[Track], water_alphas: Sequence[float]) -> None:
        self.tracks = tracks
        self._water_alphas = water_alphas
        self._starts = sorted({0, *(time for track in tracks for time in track.times)})
        self._lines: dict[float, list[tuple[float, float]]] = {}

    def at(self, time: float) -> Values:
        """Every value at `time`, which is in [0, DAY), with the client's limits on fog."""
        start = self._starts[bisect_right(self._starts, time) - 1]
        elapsed = time - start
        values = [value + slope * elapsed for value, slope in self._lines.get(start) or self._lines_from(start)]
        values[FOG_END] = min(max(values[FOG_END], NEAREST_FOG_END_IN), limits.COORDINATE)
        values[FOG_FRACTION] = min(max(values[FOG_FRACTION], -1.0), 1.0)
        values += self._water_alphas
        return values

    def _lines_from(self, start: float) -> list[tuple[float, float]]:
        self._lines[start] = [line for track in self.tracks for line in zip(*track.line_from(start), strict=True)]
        return self._lines[start]
