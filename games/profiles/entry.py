"""The hook: its options, and how it knows its files."""

import re
from collections.abc import Mapping
from pathlib import Path

from envlight.hooks import Day, Hook, Option, Options, OptionType, Source
from envlight.support.files import read_text

_CANAL = Path(__file__).with_name("canal.toml")


class ProfilesHook(Hook):
    name = "profiles"
    title = "TOML profiles and glTF scenes"
    presets = {"canal": "A clear day, with golden hour at 18:30 and a moonlit night"}  # noqa: RUF012 (never changed)
    options = (
        Option("rain", OptionType.NUMBER, "From dry to a downpour; by default the file's", minimum=0, maximum=1),
        Option("lights", OptionType.TEXT, "How many lamps light the geometry, or unlimited; by default the file's"),
    )
    export_suffix = ".toml"

    def recognises(self, path: Path, head: bytes) -> bool:
        # The suffix counts too, so that a file with mistakes in it is told what they are.
        return bool(head) and (
            path.suffix.lower() == ".toml" or bool(re.search(rb"[\r\n]\[profiles\.", head)) or _is_gltf(path, head)
        )

    def open(self, target: Path | str, options: Options) -> Source:
        from envlight.hooks.opening import head_of

        from .document import read_document
        from .source import ProfilesSource

        if isinstance(target, str):
            return ProfilesSource(read_document(_CANAL), options)
        if _is_gltf(target, head_of(target, str(target))):
            return ProfilesSource(read_document(_CANAL), options, gltf=target)
        return ProfilesSource(read_document(target), options)

    def write_day(self, day: Day, output: Path) -> Mapping[Path, bytes]:
        from .export import day_as_toml

        return {output: day_as_toml(day).encode()}

    def starter(self) -> str:
        return read_text(_CANAL)


def _is_gltf(path: Path, head: bytes) -> bool:
    is_json = head.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"{")
    tables = rb'"(asset|accessors|bufferViews|extensionsUsed)"\s*:'
    named = path.suffix.lower() in (".gltf", ".glb")
    return named or head.startswith(b"glTF") or (is_json and bool(re.search(tables, head)))
