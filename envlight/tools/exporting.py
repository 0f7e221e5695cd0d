"""Writing a day, or a starter file, in the format of whichever hook owns the output's suffix."""

import logging
import os
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path

from envlight.contract import Conditions, Environment
from envlight.hooks import Day, Hook, Stage, installed_hooks
from envlight.hooks.opening import head_of
from envlight.hooks.options import resolve_options
from envlight.support.errors import UsageError
from envlight.support.files import refuse_overwriting, replacing

from .evaluating import day_phases
from .outputs import output_path

STARTER_STEM = "day"
FAITHFUL_ERROR = 2 / 255
# Not a divisor of the day's minutes, so that most of these times fall between a file's keys.
_VERIFIED_STEPS = 499

_log = logging.getLogger("envlight")


@dataclass(frozen=True, slots=True)
class Exported:
    paths: list[Path]
    options: dict[str, str]
    """What the first path is opened with, as it would be typed."""
    light_error: float
    """The worst difference in light or ambient when the files are read back; 1 is black against white."""
    fog_error: float | None
    """The same for the fog's colour. None if the day or the format has no fog."""


def export(
    stage: Stage, output: str | PathLike[str], under: Conditions = Conditions(), *, force: bool = False
) -> Exported:
    """Write the source's day, as it is at the place and on the date of `under`. Only `force` replaces a file."""
    hooks = {hook.export_suffix: hook for hook in installed_hooks().values() if hook.export_suffix}
    path = output_path(output, hooks)
    hook = hooks[path.suffix.lower()]

    def day(phase: float) -> Environment:
        return stage.source.evaluate(replace(under, phase=phase))

    if not (day(0.5).terrain_light.valid or day(0.5).entity_light.valid):
        _log.warning("%s gives no valid light, so its day is the fixed sun's; `envlight info` says why", stage.name)
    files = hook.write_day(day, path)
    for file in files:
        _refuse_input(file, stage)
    _write_all(files, force)
    paths = list(files)
    options = hook.options_to_read(paths)
    with hook.open(paths[0], resolve_options(hook.options, options)) as written:
        light_error, fog_error = _errors(day, lambda phase: written.evaluate(Conditions(phase)))
    if (worst := max(light_error, fog_error or 0)) > FAITHFUL_ERROR:
        _log.warning("%s cannot hold this day exactly: a colour is off by up to %.0f/255", path, worst * 255)
    if fog_error is None and day(0.5).fog:
        _log.warning("%s has no place for the fog, which is left out", path)
    spelt = {option.name: option.spell(options[option.name]) for option in hook.options if option.name in options}
    return Exported(paths, spelt, light_error, fog_error)


def init(output: str | PathLike[str] | None = None, *, force: bool = False) -> Path:
    """Write a commented file to start from, and return its path. Only `force` replaces a file."""
    starters = {hook.export_suffix: text for hook, text in _starters() if hook.export_suffix}
    if not starters:
        raise UsageError("no installed hook has a starter file")
    path = output_path(STARTER_STEM + next(iter(starters)) if output is None else output, starters)
    _write_all({path: starters[path.suffix.lower()].encode()}, force)
    return path


def _starters() -> list[tuple[Hook, str]]:
    return [(hook, text) for hook in installed_hooks().values() if (text := hook.starter()) is not None]


def _refuse_input(path: Path, stage: Stage) -> None:
    """A source may list a folder and not each file that it read there, so its hook's files in it count too."""
    inputs = stage.files
    in_folder = path.is_file() and any(path.resolve().is_relative_to(folder.resolve()) for folder in inputs)
    refuse_overwriting(path, [path] if in_folder and stage.hook.recognises(path, head_of(path, str(path))) else inputs)


def _write_all(files: Mapping[Path, bytes], force: bool) -> None:
    """All of them or none, so that a pair never holds two different days."""
    if not force and (taken := [path for path in files if os.path.lexists(path)]):
        raise UsageError(f"{taken[0]} exists; choose another name, or replace it with --force")
    with ExitStack() as stack:
        for path, content in files.items():
            stack.enter_context(replacing(path)).write_bytes(content)


def _errors(original: Day, written: Day) -> tuple[float, float | None]:
    light_errors, fog_errors = [], []
    for phase in day_phases(_VERIFIED_STEPS):
        a, b = original(phase).with_fallbacks(), written(phase).with_fallbacks()
        for ours, theirs in ((a.terrain_light, b.terrain_light), (a.entity_light, b.entity_light)):
            light_errors.append(_distance(ours.light_rgb + ours.ambient_rgb, theirs.light_rgb + theirs.ambient_rgb))
        if a.fog and b.fog:
            fog_errors.append(_distance(a.fog.color, b.fog.color))
    return max(light_errors), max(fog_errors, default=None)


def _distance(a: tuple[float, ...], b: tuple[float, ...]) -> float:
    return max(abs(x - y) for x, y in zip(a, b, strict=True))
