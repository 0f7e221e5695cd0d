"""Any game's day as a pair of day/night models in MDL text."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise

from envlight.contract import UP, EnvironLight, Environment, unit
from envlight.hooks import Day

from .models.animation import rotated, rotation_toward
from .models.curves import lerp, slerp
from .models.mdl import LIGHT_TYPES
from .models.model import Channel, Value, swap_if_colour
from .stock import DAY_MS

# A minute of the day. Between two such frames, whatever is not straight is followed down to the millisecond.
_SCAN_MS = 40
# An eighth of a byte, so that colour times intensity is still well within one.
_TOLERANCE = 1 / 2048
# A day of pure noise must still make a file that can be read.
_KEYS_A_TRACK = 6000
_TYPE_NAMES = {kind: name for name, kind in LIGHT_TYPES.items()}
_VALUES: dict[Channel, Callable[[EnvironLight], Value]] = {
    Channel.ROTATION: lambda light: rotation_toward(unit(light.direction)),
    Channel.COLOR: lambda light: light.color,
    Channel.INTENSITY: lambda light: (light.intensity,),
    Channel.AMBIENT: lambda light: light.ambient,
    Channel.AMBIENT_INTENSITY: lambda light: (light.ambient_intensity,),
}
_MODEL = """\
// The {role} model of a day/night cycle, written by envlight. Colours are in the order B, G, R.
// Import both models into a map, and pass their paths to SetDayNightModels(terrain, unit).
Version {{
	FormatVersion 800,
}}
Model "DNC{role}" {{
	NumLights 1,
	BlendTime 150,
	MinimumExtent {{ 0, 0, 0 }},
	MaximumExtent {{ 0, 0, 0 }},
	BoundsRadius 0,
}}
Sequences 1 {{
	Anim "Stand" {{
		Interval {{ 0, {day_ms} }},
		MinimumExtent {{ 0, 0, 0 }},
		MaximumExtent {{ 0, 0, 0 }},
		BoundsRadius 0,
	}}
}}
Light "Sun" {{
	ObjectId 0,
	{type},
	static AttenuationStart 80,
	static AttenuationEnd 200,
{entries}
}}
PivotPoints 1 {{
	{{ 0, 0, 0 }},
}}
"""


def day_as_models(day: Day) -> tuple[str, str]:
    """The terrain model and the unit model."""

    @cache
    def sample_at(frame: int) -> Environment:
        # The last key ends this day, whether or not the next one starts with a jump.
        return day(min(frame / DAY_MS, 1 - 1e-9)).with_fallbacks()

    terrain = _model("Terrain", lambda frame: sample_at(frame).terrain_light)
    return terrain, _model("Unit", lambda frame: sample_at(frame).entity_light)


def _model(role: str, light_at: Callable[[int], EnvironLight]) -> str:
    entries = "\n".join(line for channel in _VALUES for line in _TrackFit(channel, light_at).lines())
    return _MODEL.format(role=role, day_ms=DAY_MS, type=_TYPE_NAMES[light_at(DAY_MS // 2).type], entries=entries)


class _TrackFit:
    """Few linear keys that stay within the tolerance of one channel."""

    def __init__(self, channel: Channel, light_at: Callable[[int], EnvironLight]) -> None:
        self._channel = channel
        self._at = cache(lambda frame: _VALUES[channel](light_at(frame)))

    def lines(self) -> Iterator[str]:
        frames = self._key_frames()
        if all(self._at(frame) == self._at(0) for frame in frames):
            if self._channel is not Channel.ROTATION:
                yield f"\tstatic {self._channel} {self._spell(0)},"
                return
            frames = [0]
        yield f"\t{self._channel} {len(frames)} {{\n\t\tLinear,"
        yield from (f"\t\t{frame}: {self._spell(frame)}," for frame in frames)
        yield "\t}"

    def _key_frames(self) -> list[int]:
        scan = range(0, DAY_MS + 1, _SCAN_MS)
        frames = [*(frame for start, end in pairwise(scan) for frame in self._refined(start, end)), DAY_MS]
        tolerance = _TOLERANCE
        while len(kept := self._thinned(frames, tolerance)) > _KEYS_A_TRACK:
            tolerance *= 4
        return kept

    def _refined(self, start: int, end: int) -> Iterator[int]:
        """Frames from `start`, short of `end`, close enough that all is straight between them."""
        middle = (start + end) // 2
        if middle > start and self._error(start, middle, end) > _TOLERANCE / 2:
            yield from self._refined(start, middle)
            yield from self._refined(middle, end)
        else:
            yield start

    def _thinned(self, frames: Sequence[int], tolerance: float) -> list[int]:
        """From each key, the next is as far on as doubling and then halving the stride can find."""
        kept, first = [frames[0]], 0
        while first < len(frames) - 1:
            last, stride, growing = first + 1, 1, True
            while stride:
                end = last + stride
                if end < len(frames) and all(
                    self._error(frames[first], frame, frames[end]) <= tolerance for frame in frames[first + 1 : end]
                ):
                    last, stride = end, stride * 2 if growing else stride // 2
                else:
                    growing, stride = False, stride // 2
            kept.append(frames[last])
            first = last
        return kept

    def _error(self, start: int, frame: int, end: int) -> float:
        """How far keys at `start` and `end` would be out at `frame`; relative, for values above 1."""
        before, wanted, after, way = self._at(start), self._at(frame), self._at(end), (frame - start) / (end - start)
        if before == wanted == after:
            return 0.0
        if self._channel is Channel.ROTATION:
            got, wanted = rotated(slerp(before, after, way), UP), rotated(wanted, UP)
        else:
            got = lerp(before, after, way)
        return max([abs(a - b) / max(1.0, abs(b)) for a, b in zip(got, wanted, strict=True)])

    def _spell(self, frame: int) -> str:
        """With no exponents, which not every tool reads."""
        numbers = [f"{x:z.6f}".rstrip("0").rstrip(".") for x in swap_if_colour(self._channel, self._at(frame))]
        return numbers[0] if len(numbers) == 1 else f"{{ {', '.join(numbers)} }}"
