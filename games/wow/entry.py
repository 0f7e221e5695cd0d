"""The hook: its options, and how it knows the game's files."""

from pathlib import Path
from typing import Any

from envlight.hooks import Hook, Option, Options, OptionType, Source

from .install import holds_tables, is_table, is_tile, tiles_in

# Seven tiles a side are 3 million triangles, and reach past the game's farthest view.
_MAX_RADIUS = 3


class _Amount(Option):
    """A number that may also be switched fully on or off."""

    def parse(self, value: Any) -> Any:
        words = {"on": 1, "true": 1, "yes": 1, "off": 0, "false": 0, "no": 0}
        return super().parse(words.get(self.spell(value).strip().lower(), value))


class WowHook(Hook):
    name = "wow"
    title = "World of Warcraft"
    presets = {"synthetic": "The synthesized sun, for where there are no Light tables"}  # noqa: RUF012 (never changed)
    options = (
        Option("map", OptionType.TEXT, "A map's id, or its name, such as Kalimdor; by default the tile's, or else 0"),
        Option("gps", OptionType.POINT, "A position as .gps gives it: X north, Y west, Z up, in yards"),
        Option("tile", OptionType.TEXT, "Terrain: an .adt file, or a tile's numbers, such as 32,48"),
        Option("radius", OptionType.INTEGER, "Neighbouring tiles to load on each side", 0, (), 0, _MAX_RADIUS),
        Option("data", OptionType.PATH, "The folder or archive of Light tables, for a tile"),
        _Amount("storm", OptionType.NUMBER, "The blend from clear (0) to storm (1)", 0.0, minimum=0, maximum=1),
        Option("underwater", OptionType.SWITCH, "The camera is under water", False),
        Option("dead", OptionType.SWITCH, "The world as a ghost sees it", False),
    )

    def recognises(self, path: Path, head: bytes) -> bool:
        return is_table(path, head) or is_tile(path, head) or holds_tables(path, head) or bool(tiles_in(path))

    def open(self, target: Path | str, options: Options) -> Source:
        from .opening import open_source

        return open_source(target if isinstance(target, Path) else None, options)
