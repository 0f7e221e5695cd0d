"""A profiles file, read and checked. Every mistake is reported with its key."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from envlight.contract import FogMode, format_time
from envlight.hooks.options import choose
from envlight.support import limits
from envlight.support.errors import InputError, UsageError, did_you_mean

from . import values
from .keys import KEYS, Profile
from .sun import SunPath
from .syntax import read_tables

VERSION = 1
NO_FOG = "none"
_LONGEST_NAME = 64

type _Readers = Mapping[str, Callable[[Any], Any]]


@dataclass(frozen=True, slots=True)
class Document:
    path: Path
    profiles: Mapping[str, Profile]
    """What each states, itself or through `like`."""
    schedule: tuple[tuple[float, str], ...]
    """Phases in order, each with the profile that holds then."""
    unused: tuple[str, ...]
    """Profiles with no time, which no other is like."""
    sun: SunPath
    start_phase: float
    rain: float
    budget: int | None
    fog_mode: FogMode | None


def _fog_mode(value: Any) -> FogMode | None:
    mode = choose(value[:_LONGEST_NAME] if isinstance(value, str) else values.shown(value), [*FogMode, NO_FOG], "mode")
    return None if mode == NO_FOG else FogMode(mode)


def _times(value: Any) -> list[float]:
    return [values.time(each) for each in (value if isinstance(value, list) else [value])]


def _name(value: Any) -> str:
    if not isinstance(value, str):
        raise UsageError(f"{values.shown(value)} is not a profile's name; write one in quotes")
    return value


_SETTINGS: _Readers = {
    "version": int,
    "start": values.time,
    "rain": values.number(0, 1),
    "lights": values.budget,
    "fog_mode": _fog_mode,
    "sun.rise": values.time,
    "sun.set": values.time,
    "sun.bearing": values.number(-360, 360),
    "sun.height": values.number(1, 90),
    "moon.bearing": values.number(-360, 360),
    "moon.height": values.number(0, 90),
}
_PROFILE: _Readers = {"at": _times, "like": _name} | {name: key.read for name, key in KEYS.items()}
_SUN_FIELDS = {
    "sun.rise": "rise_phase",
    "sun.set": "set_phase",
    "sun.bearing": "bearing",
    "sun.height": "height",
    "moon.bearing": "moon_bearing",
    "moon.height": "moon_height",
}


def read_document(path: Path) -> Document:
    tables = read_tables(path)
    try:
        return _document(path, tables)
    except UsageError as mistake:
        raise InputError(path, str(mistake)) from None


def _document(path: Path, tables: dict[str, Any]) -> Document:
    _check_version(tables.get("version"))
    authored = tables.pop("profiles", None)
    settings = _read(tables, _SETTINGS, "")
    if not (isinstance(authored, dict) and authored):
        raise UsageError('profiles: a day needs at least one named table; add [profiles.day] with at = "12:00"')
    limits.require_within(path, "profiles", len(authored), limits.PROFILES)
    own = {name: _read(table, _PROFILE, f"profiles.{_plain(name)}.") for name, table in authored.items()}
    sun = SunPath(**{field: settings[key] for key, field in _SUN_FIELDS.items() if key in settings})
    if sun.rise_phase == sun.set_phase:
        raise UsageError("sun.set: the sun sets as it rises; give it another time")
    liked = {profile.get("like") for profile in own.values()}
    return Document(
        path,
        _inherited(own),
        _schedule(own),
        tuple(name for name, profile in own.items() if not profile.get("at") and name not in liked),
        sun,
        settings.get("start", 0.5),
        settings.get("rain", 0.0),
        settings.get("lights", 16),
        settings.get("fog_mode", FogMode.LINEAR),
    )


def _check_version(version: Any) -> None:
    if type(version) is int and version > VERSION:
        raise UsageError(f"version: {values.shown(version)} is newer than this envlight reads; upgrade envlight")
    if version != VERSION or isinstance(version, bool):
        cause = "it is missing" if version is None else f"{values.shown(version)} is not a format version"
        raise UsageError(f"version: {cause}; put version = {VERSION} on the first line")


def _read(table: Any, readers: _Readers, prefix: str, group: str = "") -> dict[str, Any]:
    """The values in `table` and the tables within it, by dotted key."""
    if not isinstance(table, dict):
        raise UsageError(f"{prefix[:-1]}: a profile is a named table; put its keys under [profiles.NAME]")
    found = {}
    for word, value in table.items():
        key = group + word
        if members := [name for name in readers if key not in readers and name.startswith(f"{key}.")]:
            if not isinstance(value, dict) and f"{key}.color" not in readers:
                raise UsageError(f"{prefix}{key}: this is a group; set {', '.join(members)}")
            found |= _read(value if isinstance(value, dict) else {"color": value}, readers, prefix, f"{key}.")
        elif key not in readers:
            raise UsageError(f"{prefix}{group}{_plain(word)}: unknown key; {_likely_key(word, group, readers)}")
        else:
            try:
                found[key] = readers[key](value)
            except ValueError as mistake:
                raise UsageError(f"{prefix}{key}: {mistake}") from None
    return found


def _likely_key(word: str, group: str, readers: _Readers) -> str:
    if word in _words(_SETTINGS, "") and (group or readers is _PROFILE):
        return "it is for the whole day, so move it to the top of the file, above the first [table]"
    if word in _words(_PROFILE, "") and not group:
        return "it is part of a profile, so move it under a [profiles.NAME] line"
    known = _words(readers, group) + ["profiles"] * (readers is _SETTINGS and not group)
    return did_you_mean(word[:_LONGEST_NAME], known)


def _words(keys: Iterable[str], group: str) -> list[str]:
    return list(dict.fromkeys(key.removeprefix(group).partition(".")[0] for key in keys if key.startswith(group)))


def _plain(name: str) -> str:
    return name if name.isprintable() and len(name) <= _LONGEST_NAME else values.shown(name)


def _inherited(own: Mapping[str, Profile]) -> dict[str, Profile]:
    """A profile may be like one above it, which rules out circles."""
    profiles: dict[str, Profile] = {}
    for name, profile in own.items():
        like = profile.get("like")
        if like is not None and like not in profiles:
            known = map(_plain, profiles)
            fix = "move that one above this one" if like in own and like != name else did_you_mean(_plain(like), known)
            raise UsageError(f"profiles.{_plain(name)}.like: no profile above is called {values.shown(like)}; {fix}")
        stated = {key: value for key, value in profile.items() if key in KEYS}
        profiles[name] = stated if like is None else profiles[like] | stated
    return profiles


def _schedule(own: Mapping[str, Profile]) -> tuple[tuple[float, str], ...]:
    schedule: dict[float, str] = {}
    for name, profile in own.items():
        for phase in profile.get("at", ()):
            if (other := schedule.setdefault(phase, name)) != name:
                clash = f"{format_time(phase)} is also the time of {values.shown(other)}"
                raise UsageError(f"profiles.{_plain(name)}.at: {clash}; move one of the two")
    if not schedule:
        raise UsageError(f'profiles.{_plain(next(iter(own)))}.at: no profile has a time; add at = "12:00"')
    return tuple(sorted(schedule.items()))
