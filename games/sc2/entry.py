"""The hook: its options, and how it knows the game's files."""

import re
from pathlib import Path

from envlight.hooks import Hook, Option, Options, OptionType, Source

COMPONENT_LIST = "ComponentList.SC2Components"
_MARKS = ("t3Terrain.xml", "DocumentInfo", "DocumentHeader", COMPONENT_LIST, "Base.SC2Data/GameData/LightData.xml")


class Sc2Hook(Hook):
    name = "sc2"
    title = "StarCraft II"
    presets = {"default": "The game's DefaultLight; with data, any stock light or terrain"}  # noqa: RUF012 (never changed)
    options = (
        Option("light", OptionType.TEXT, "A CLight id; by default the terrain's light"),
        Option("terrain", OptionType.TEXT, "A CTerrain id, for its light and fog; by default the map's tile set"),
        Option("data", OptionType.PATH, "The extracted game data: the folder that holds Mods and Campaigns"),
        Option("base", OptionType.PATH, "A catalog or mod to load before the source; repeats, in order", repeats=True),
        Option("hdr_diffuse", OptionType.SWITCH, "Scale light by HDRDiffuseMultiplier and TerrainHDRDiffuse", False),
    )

    def recognises(self, path: Path, head: bytes) -> bool:
        if head and not head.startswith(b"MPQ"):
            # Without its NULs, UTF-16 is known too, and so gets the message that says how to save it.
            root = re.search(rb"<(?![?!])(\w+)", re.sub(rb"(?s)<!--.*?(-->|$)|\0", b"", head))
            return (
                root[1] in (b"Catalog", b"Components", b"terrain")
                if root
                else head.lstrip(b"\xef\xbb\xbf")[:5] == b"<?xml"
            )
        from ..common.archive import holds_any
        from .stock import is_game_data

        return holds_any(path, head, *_MARKS) or is_game_data(path)

    def open(self, target: Path | str, options: Options) -> Source:
        from .source import Sc2Source

        return Sc2Source(target if isinstance(target, Path) else None, options)
