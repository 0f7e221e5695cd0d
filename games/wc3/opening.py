"""From a preset, a model or a map, and the options, to a source."""

import logging
from collections.abc import Callable
from pathlib import Path

from envlight.hooks import Options
from envlight.support.errors import InputError, UsageError

from .choice import Choice
from .library import Found, Library
from .maps.contents import MapContents, read_map
from .omni import parse_placement
from .source import Wc3Source
from .stock import Role
from .text import readable

_log = logging.getLogger("envlight")


def open_preset(family: str, options: Options) -> Wc3Source:
    with Library() as library:
        return _source(library, options, lambda role: _usable(library.stock(family, role), "the preset"))


def open_model(path: Path, options: Options) -> Wc3Source:
    if options["terrain"]:
        raise UsageError(f"{path} is already the terrain model; name a second model with the option unit")
    with Library() as library:
        choice = _usable(library.file(path), "the source")
        return _source(library, options, {Role.TERRAIN: choice}.get)


def open_map(path: Path, options: Options) -> Wc3Source:
    with Library() as library:
        contents = read_map(library.add(path))
        return _source(library, options, lambda role: _chosen_by(contents, library, role), contents)


def _source(
    library: Library, options: Options, default: Callable[[Role], Choice | None], contents: MapContents | None = None
) -> Wc3Source:
    library.add_data(options["data"])
    choices = {
        role: _usable(library.named(options[role], role), f"the option {role}") if options[role] else default(role)
        for role in Role
    }
    placements = [parse_placement(text, lambda path: library.named(path, Role.UNIT).model) for text in options["omni"]]
    chosen = {role: choice for role, choice in choices.items() if choice}
    return Wc3Source(chosen, contents, placements, library.files, fog=options["fog"])


def _usable(found: Found, reason: str) -> Choice:
    choice = Choice(found, reason)
    if choice.light is None:
        raise InputError(found.model.where, f"{choice.why_dark}, so it is no day/night model")
    return choice


def _chosen_by(contents: MapContents, library: Library, role: Role) -> Choice:
    path, reason = contents.model_path(role)
    if not path.strip():
        return Choice(None, reason)
    if found := library.find(path):
        return Choice(found, reason)
    missing = readable(path)
    _log.warning(
        "%s: its %s model %s is in neither the map nor the data, so %s stands in; pass -O %s=FILE or -O data=PATH",
        *(contents.where, role, missing, contents.family.title(), role),
    )
    return Choice(library.stock(contents.family, role), f"it stands in for {missing}, which is missing", missing)
