"""The hook: its options, and how it knows the game's files."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from envlight.hooks import Day, Hook, Option, Options, OptionType, Source

from ..common.archive import holds_any

_MODEL_SUFFIXES = (".mdx", ".mdl")
_MAP_SUFFIXES = (".w3m", ".w3x")
_MDL_HEAD = rb"(?im)^\W{0,8}Version\s*\{\s*FormatVersion"


class Wc3Hook(Hook):
    name = "wc3"
    title = "Warcraft III"
    presets = {  # noqa: RUF012 (never changed)
        "lordaeron": "White days and blue nights: the light of most tilesets",
        "ashenvale": "Brighter days, and teal nights",
        "felwood": "Ashenvale's ambient under a green moon",
        "dalaran": "Warm days and violet dusks",
        "dungeon": "No day or night; units are lit red",
        "underground": "No day or night; units are lit turquoise",
    }
    options = (
        Option("unit", OptionType.PATH, "The model that lights units: a file, a path in the map or data, or a preset"),
        Option("terrain", OptionType.PATH, "The same for the ground, in place of a map's or a preset's own"),
        Option("data", OptionType.PATH, "The game's folder, an archive, or extracted files; later wins", repeats=True),
        Option("omni", OptionType.TEXT, "Place a model's omni lights: MODEL, or MODEL@X,Y,Z", repeats=True),
        Option("fog", OptionType.SWITCH, "A map's fog", True),
    )
    export_suffix = ".mdl"

    def recognises(self, path: Path, head: bytes) -> bool:
        if not head:
            return path.is_dir() and _is_map(path, head)
        return _is_model(head) or path.suffix.lower() in _MODEL_SUFFIXES + _MAP_SUFFIXES or _is_map(path, head)

    def open(self, target: Path | str, options: Options) -> Source:
        from .opening import open_map, open_model, open_preset

        if isinstance(target, str):
            return open_preset(target, options)
        from envlight.hooks.opening import head_of

        head = head_of(target, str(target))
        # The content decides. The suffix only chooses the message about a file that is neither.
        if _is_model(head) or (head and target.suffix.lower() in _MODEL_SUFFIXES and not _is_map(target, head)):
            return open_model(target, options)
        return open_map(target, options)

    def write_day(self, day: Day, output: Path) -> Mapping[Path, bytes]:
        from .export import day_as_models

        terrain, unit = day_as_models(day)
        return {output: terrain.encode(), output.with_stem(f"{output.stem}-unit"): unit.encode()}

    def options_to_read(self, paths: Sequence[Path]) -> Mapping[str, Any]:
        return {"unit": paths[1]}


def _is_model(head: bytes) -> bool:
    return head.startswith(b"MDLX") or re.search(_MDL_HEAD, head.replace(b"\r", b"\n")) is not None


def _is_map(path: Path, head: bytes) -> bool:
    return head.startswith(b"HM3W") or holds_any(path, head, "war3map.w3e", "war3map.w3i")
