"""Turning a `SOURCE`, as the user typed it, into a hook and what to ask it for."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from envlight.support.errors import InputError, UsageError, did_you_mean

from . import registry
from .options import choose, parse_path
from .protocol import Hook, Sample

_HEAD_BYTES = 4096


@dataclass(frozen=True, slots=True)
class Located:
    hook: Hook
    target: Path | str
    """A path, or the name of one of the hook's presets."""
    sample: Sample | None = None


def locate(source: str | PathLike[str]) -> Located:
    """A sample's name, `game:preset`, or a path. A name wins over a file that is called the same: write ./name."""
    if isinstance(source, str):
        if sample := registry.find_sample(source.strip().lower()):
            preset = locate(sample.preset)
            return Located(preset.hook, preset.target, sample)
        game, colon, preset_name = source.partition(":")
        if colon and (hook := registry.installed_hooks().get(game.strip().lower())):
            return Located(hook, choose(preset_name, hook.presets, f"{hook.name} preset"))
    path = parse_path(source)
    return Located(_hook_for(path, head_of(path, str(source))), path)


def head_of(path: Path, typed: str) -> bytes:
    """What hooks are shown of a path, which the user gave as `typed`."""
    try:
        if path.is_file():
            with path.open("rb") as file:
                return file.read(_HEAD_BYTES)
        if typed.strip() and path.is_dir():
            return b""
        if typed.strip() and path.exists():
            raise InputError(path, "not a regular file")
    except OSError as error:
        raise InputError(path, error.strerror or str(error)) from error
    if path.suffix or len(path.parts) > 1:
        raise InputError(path, "no such file or folder")
    presets = [f"{hook.name}:{preset}" for hook in registry.installed_hooks().values() for preset in hook.presets]
    if halves := [preset for preset in presets if typed.strip().lower() in preset.split(":")]:
        raise UsageError(f"{typed!r} is only half of a preset's name; write {' or '.join(halves)}")
    known = [*registry.sample_names(), *presets]
    raise UsageError(f"{typed!r} is no file, sample or preset; {did_you_mean(typed, known)}")


def _hook_for(path: Path, head: bytes) -> Hook:
    for hook in registry.installed_hooks().values():
        try:
            if hook.recognises(path, head):
                return hook
        except InputError:
            raise
        except Exception as error:  # noqa: BLE001 (anybody's code, which must stop nothing else)
            registry.report_broken(hook.name, error)
    if path.is_file() and not head:
        raise InputError(path, "the file is empty")
    titles = ", ".join(hook.title for hook in registry.installed_hooks().values())
    cause = "name a file in it; as a folder it is" if path.is_dir() else "it is damaged, or"
    raise InputError(path, f"{cause} not in a format that a hook reads ({titles})")
