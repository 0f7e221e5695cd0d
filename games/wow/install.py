"""Where the game's files are, and how they are told from others."""

import os
import re
from pathlib import Path

from envlight.support.errors import InputError
from envlight.support.files import find_ignoring_case

from ..common.archive import holds_any, starts_like_mpq
from .frames import TileNumbers

TABLE_FOLDER = "DBFilesClient"
TABLE_MAGIC = re.compile(rb"WDBC|WD[BC]\d")
_TABLES = "lightintband|lightfloatband|lightparams|lightskybox|lightdata|light|zonelightpoint|zonelight"
# Exporters put the build between the name and the suffix, as in LightData.11.0.2.56313.csv.
_TABLE_NAME = re.compile(rf"({_TABLES}|map)((?:[^a-z].*)?)\.(dbc|db2|csv)")
_TILE_NAME = re.compile(r"(.+)_(\d{1,2})_(\d{1,2})\.adt", re.IGNORECASE)


def table_name(path: Path) -> tuple[str, str, str] | None:
    """The table that a file's name stands for, what follows that, and the format: all in lower case."""
    match = _TABLE_NAME.fullmatch(path.name.lower())
    return (match[1], match[2], match[3]) if match else None


def tile_name(path: Path) -> tuple[str, TileNumbers] | None:
    """The map's name and the tile's numbers."""
    match = _TILE_NAME.fullmatch(path.name)
    return (match[1], (int(match[2]), int(match[3]))) if match else None


def is_table(path: Path, head: bytes) -> bool:
    """A damaged table is known by its name, so that the message can say what is wrong with it."""
    return bool(head and (TABLE_MAGIC.match(head) or _is_light_table(path)))


def is_tile(path: Path, head: bytes) -> bool:
    return head.startswith(b"REVM") or bool(head and path.suffix.lower() == ".adt")


def holds_tables(path: Path, head: bytes) -> bool:
    if starts_like_mpq(head):
        return holds_any(path, head, *(f"{TABLE_FOLDER}/{name}.dbc" for name in ("Light", "LightIntBand")))
    return table_folder(path) is not None


def table_folder(folder: Path) -> Path | None:
    """`folder`, or the one in it where the game keeps its tables, if it has a Light table."""
    entries = entries_of(folder)
    inner = (entry for entry in entries if entry.name.lower() in (TABLE_FOLDER.lower(), "dbc"))
    if any(map(_is_light_table, entries)):
        return folder
    return next((entry for entry in inner if any(map(_is_light_table, entries_of(entry)))), None)


def tables_near(tile_folder: Path) -> Path | None:
    """The tables beside some tiles, or those of the extracted client in whose World/Maps they are."""
    above = tile_folder.resolve().parents
    in_client = len(above) > 2 and (above[1].name.lower(), above[0].name.lower()) == ("world", "maps")
    return table_folder(tile_folder) or (table_folder(above[2]) if in_client else None)


def tiles_in(folder: Path) -> dict[tuple[str, TileNumbers], Path]:
    """By the map's name in lower case, and the tile's numbers."""
    return {(name[0].lower(), name[1]): entry for entry in entries_of(folder) if (name := tile_name(entry))}


def tiles_near(tables: Path, map_name: str) -> dict[TileNumbers, Path]:
    """A map's tiles beside the tables, or in the extracted client that holds them."""
    found = tiles_in(tables)
    for root in (tables, tables.resolve().parent):
        if folder := find_ignoring_case(root, f"World/Maps/{map_name}"):
            found |= tiles_in(folder)
    return {numbers: path for (name, numbers), path in found.items() if name == map_name.lower()}


def entries_of(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir()) if os.path.isdir(folder) else []
    except OSError as error:
        raise InputError.from_os(folder, error) from error


def _is_light_table(path: Path) -> bool:
    name = table_name(path)
    return name is not None and name[0] != "map"
