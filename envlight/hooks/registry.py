"""Hooks and samples, found by entry point."""

import logging
from collections.abc import Mapping
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from .options import Option
from .protocol import Hook, Sample

HOOK_GROUP = "envlight.games"
SAMPLE_GROUP = "envlight.samples"

_log = logging.getLogger("envlight")
_broken: dict[str, str] = {}


@cache
def installed_hooks() -> Mapping[str, Hook]:
    """Every hook that loads, by name."""
    loaded = {name: _load(entry, Hook) for name, entry in _entries(HOOK_GROUP).items()}
    return {name: hook for name, hook in loaded.items() if hook is not None}


def sample_names() -> list[str]:
    return list(_entries(SAMPLE_GROUP))


@cache
def find_sample(name: str) -> Sample | None:
    entry = _entries(SAMPLE_GROUP).get(name)
    return None if entry is None else _load(entry, Sample)


def broken_plugins() -> Mapping[str, str]:
    """What went wrong with each plug-in that has failed so far."""
    installed_hooks()
    return dict(_broken)


def report_broken(name: str, error: BaseException) -> None:
    """Warn of a plug-in's failure, once."""
    if name not in _broken:
        _broken[name] = f"{type(error).__name__}: {error}"
        _log.warning("the plug-in '%s' is broken and was left out (%s)", name, _broken[name])


@cache
def _entries(group: str) -> dict[str, EntryPoint]:
    """By name. Where two packages claim one name, ours keeps it."""
    found: dict[str, EntryPoint] = {}
    ours_first = sorted(_all_entries().select(group=group), key=lambda e: (e.name, not e.value.startswith("envlight.")))
    for entry in ours_first:
        if found.setdefault(entry.name, entry).value != entry.value:
            report_broken(entry.value, ValueError(f"the name '{entry.name}' is taken by {found[entry.name].value}"))
    return found


# Scanning the installed packages is the slow part, so both groups share one scan.
_all_entries = cache(entry_points)


def _load[T](entry: EntryPoint, kind: type[T]) -> T | None:
    try:
        loaded = entry.load()
        if not isinstance(loaded, kind):
            raise TypeError(f"{entry.value} is not an instance of envlight.{kind.__name__}")
        if isinstance(loaded, Hook):
            _check_declarations(loaded, entry.name)
    except (Exception, SystemExit) as error:  # noqa: BLE001 (anybody's code, which must stop nothing else)
        report_broken(entry.name, error)
        return None
    return loaded


def _check_declarations(hook: Hook, name: str) -> None:
    """Commands read these of every hook, so a wrong one would stop them for all games."""
    if hook.name != name or not (isinstance(hook.title, str) and hook.title):
        raise ValueError(f"its hook needs a title, and the name of its entry point, not {hook.name!r}")
    if not isinstance(hook.presets, Mapping) or not all(isinstance(preset, str) for preset in hook.presets):
        raise TypeError("its presets must map each name to a line about it")
    if not all(isinstance(option, Option) for option in hook.options):
        raise TypeError("its options must be a sequence of envlight.Option")
