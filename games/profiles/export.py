"""Any game's day as a profiles file to edit."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby

import numpy as np

from envlight.contract import FogMode, format_time
from envlight.hooks import Day
from envlight.support import limits
from envlight.support.errors import UsageError

from . import values
from .capture import profile_of
from .document import NO_FOG, VERSION
from .fitting import DAY_MS, fitted
from .keys import KEYS, LIGHTS, Profile
from .sample import FOG_KEYS

# Games that blend bytes wander a whole step from a straight line, and the promise is two steps.
_LIGHT_TOLERANCE = 1.25 / 255
_DIRECTION_TOLERANCE = 0.006
# For the sky, the water and the dimmers; for fog's lengths, a share of the value.
_LOOSE_TOLERANCE = 0.03
_FOG_SHAPE = {f"fog.{name}" for names in FOG_KEYS.values() for name in names}
_HEADER = f"""\
# A day that envlight exported. Each profile holds at its time, and the day blends from one to the next.
# Remove those that you do not need. Two within a second of each other are a cut.
# "envlight init" writes a file that explains the keys.

version = {VERSION}
"""

_WIDTHS = {name: 3 if key.read in (values.color, values.direction) else 1 for name, key in KEYS.items()}
_NAMES = np.repeat(list(_WIDTHS), list(_WIDTHS.values()))
_COLORS = np.flatnonzero(np.isin(_NAMES, [f"{light}.color" for light in LIGHTS]))
_INTENSITIES = np.flatnonzero(np.isin(_NAMES, [f"{light}.intensity" for light in LIGHTS])).repeat(3)
_DIRECTIONS = np.flatnonzero(np.strings.endswith(_NAMES, ".direction")).reshape(-1, 3)
_RELATIVE = np.isin(_NAMES, list(_FOG_SHAPE))
_TOLERANCES = np.full(len(_NAMES), _LOOSE_TOLERANCE)
_TOLERANCES[_COLORS] = _TOLERANCES[_INTENSITIES] = _TOLERANCES[_NAMES == "fog.color"] = _LIGHT_TOLERANCE
_TOLERANCES[_DIRECTIONS] = _DIRECTION_TOLERANCE


def day_as_toml(day: Day) -> str:
    fog_mode = next((fog.mode for minute in range(1440) if (fog := day(minute / 1440).fog)), None)
    profile_at = cache(lambda ms: profile_of(day(ms / DAY_MS), fog_mode))
    times_ms = fitted(lambda ms: _row(profile_at(ms)), _errors)
    profiles = [profile_at(ms) for ms in times_ms]
    needed = [name for name in KEYS if _is_needed(name, profiles, fog_mode)]
    # A colour's rounding is multiplied by its intensity.
    brightest = max(abs(profile[f"{light}.intensity"]) for profile in profiles for light in LIGHTS)
    digits = 4 + int(math.log10(min(max(1.0, brightest), 1e9)))
    spellings = [{name: _spelt(name, profile[name], digits) for name in needed} for profile in profiles]
    shared = [name for name in needed if len({spelt[name] for spelt in spellings}) == 1]
    changing = [name for name in needed if name not in shared]
    lines = [f'{_HEADER}fog_mode = "{fog_mode or NO_FOG}"']
    like = ['like = "all-day"'] if shared else []
    if shared:
        lines += "", "[profiles.all-day]", *_lines(shared, spellings[0])
    for number, (ms, spelt) in enumerate(zip(times_ms, spellings, strict=True), 1):
        lines += "", f"[profiles.step-{number}]", f'at = "{_time(ms)}"', *like, *_lines(changing, spelt)
    text = "\n".join(lines) + "\n"
    if len(profiles) >= limits.PROFILES or len(text) > limits.PROFILES_CHARACTERS:
        raise UsageError(f"this day would take {len(profiles):,} profiles, which is more than a file may hold")
    return text


def _row(profile: Profile) -> list[float]:
    return [number for value in profile.values() for number in (value if isinstance(value, tuple) else (value,))]


def _errors(blends: np.ndarray, truths: np.ndarray) -> np.ndarray:
    """A light's colour and its intensity must each be close, and so must their product."""
    blends = blends.copy()
    blends[:, _DIRECTIONS] /= np.maximum(np.linalg.norm(blends[:, _DIRECTIONS], axis=2, keepdims=True), 1e-9)
    scales = np.where(_RELATIVE, np.maximum(np.abs(truths), 0.05 * np.abs(truths).max(axis=0)) + 1e-9, 1)
    apart = np.abs(blends - truths) / (scales * _TOLERANCES)
    lit = blends[:, _COLORS] * blends[:, _INTENSITIES] - truths[:, _COLORS] * truths[:, _INTENSITIES]
    return np.maximum(apart.max(axis=1), np.abs(lit).max(axis=1) / _LIGHT_TOLERANCE)


def _is_needed(name: str, profiles: Sequence[Profile], fog_mode: FogMode | None) -> bool:
    """Whether the file would read differently without this key."""
    key = KEYS[name]
    if name in _FOG_SHAPE:
        return fog_mode is not None and name.removeprefix("fog.") in FOG_KEYS[fog_mode]
    return any(profile[name] != (profile[key.follows] if key.follows else key.default) for profile in profiles)


def _lines(names: Sequence[str], spelt: Mapping[str, str]) -> Iterator[str]:
    for group, members in groupby(names, lambda name: name.partition(".")[0]):
        if group in KEYS:
            yield f"{group} = {spelt[group]}"
        else:
            pairs = (f"{name.partition('.')[2]} = {spelt[name]}" for name in members)
            yield f"{group} = {{ {', '.join(pairs)} }}"


def _spelt(name: str, value: float | tuple[float, ...], digits: int) -> str:
    """`digits` is how many decimals a colour needs."""
    try:
        KEYS[name].read(list(value) if isinstance(value, tuple) else value)
    except UsageError as mistake:
        raise UsageError(f"a profile cannot hold this day's {name}: {mistake}") from None
    if not isinstance(value, tuple):
        return repr(float(f"{value:.{digits + 1}g}"))
    if KEYS[name].read is values.color:
        as_bytes = [round(part * 255) for part in value]
        exact = all(abs(part - byte / 255) < 10**-digits for part, byte in zip(value, as_bytes, strict=True))
        must_be_exact = name.partition(".")[0] in (*LIGHTS, "fog") or name == "sky.horizon"
        if all(0 <= byte <= 255 for byte in as_bytes) and (exact or not must_be_exact):
            return f'"#{bytes(as_bytes).hex()}"'
    return str([round(part, digits) + 0.0 for part in value])


def _time(ms: int) -> str:
    if ms % 1000 == 0:
        return format_time(ms / DAY_MS)
    return f"{format_time(ms // 60_000 / 1440)}:{ms % 60_000 / 1000:06.3f}"
