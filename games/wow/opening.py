"""From a path and options to the tables, the map and the tiles that they mean."""

import logging
import os
import re
from collections.abc import Mapping
from pathlib import Path

from envlight.hooks import Options
from envlight.hooks.opening import head_of
from envlight.hooks.options import choose, parse_path
from envlight.support.errors import InputError, UsageError

from ..common.archive import open_archive, starts_like_mpq
from .dbc import read_dbc
from .frames import TileNumbers, from_gps, tile_at
from .install import is_tile, table_folder, tables_near, tile_name, tiles_in, tiles_near
from .land import Land
from .shelf import Folder, Packed
from .source import WowSource
from .tables import Tables
from .wdbc import CSV_ROUTE

_MAP_TITLES = {"Eastern Kingdoms": 0, "Outland": 530}

_log = logging.getLogger("envlight")


def open_source(path: Path | None, options: Options) -> WowSource:
    """`path` is a table, a tile, or a folder or archive of them. None is the synthesized sun."""
    numbers, named_tile = _parse_tile(options["tile"])
    head = head_of(path, str(path)) if path else b""
    tile_folder = None
    if path and is_tile(path, head):
        named_tile, tile_folder = named_tile or (None if numbers else path), path.parent
    elif path and tiles_in(path) and not table_folder(path):
        tile_folder = path
    tables_at = options["data"] or (tables_near(tile_folder) if tile_folder else path)
    tables = _read_tables(tables_at) if tables_at else Tables()
    if tables_at and not (tables.lights and tables.params_ids):
        raise InputError(tables_at, "no params id has any bands" if tables.lights else "its Light table has no rows")

    map_id = None if options["map"] is None else _parse_map(options["map"], tables)
    tile = named_tile or _find_tile(numbers, tile_folder, tables, map_id or 0, options)
    if map_id is None:
        map_id = _map_of(tile, tables) if tile else 0
    return WowSource(tables, map_id, Land(tile, options["radius"]) if tile else None, options)


def _read_tables(path: Path) -> Tables:
    if not os.path.exists(path):
        raise InputError(path, "no such file or folder")
    if starts_like_mpq(head_of(path, str(path))):
        with open_archive(path) as archive:
            return read_dbc(Packed(archive))
    folder = Folder(table_folder(path) or path) if path.is_dir() else Folder(path.parent, path)
    if folder.format == "db2":
        raise InputError(path, f"DB2 tables are a later client's format, which is not read; {CSV_ROUTE}")
    if folder.format == "dbc":
        return read_dbc(folder)
    from .csv_tables import read_csv

    return read_csv(folder)


def _parse_tile(text: str | None) -> tuple[TileNumbers | None, Path | None]:
    if not text:
        return None, None
    if match := re.fullmatch(r"\(?\s*(\d{1,2})\s*[,_ x]\s*(\d{1,2})\s*\)?", text):
        return (int(match[1]), int(match[2])), None
    return None, parse_path(text)


def _parse_map(text: str, tables: Tables) -> int:
    if re.fullmatch(r"\d{1,9}", text):
        return int(text)
    ids = {row.name: id_ for id_, row in tables.maps.items()} | _MAP_TITLES
    return ids[choose(text, ids, "map")]


def _map_of(tile: Path, tables: Tables) -> int | None:
    """A tile does not say which map it is from, but its name does."""
    name = (tile_name(tile) or ("",))[0].lower()
    map_id = next((id_ for id_, row in tables.maps.items() if name and row.name.lower() == name), None)
    if map_id is None and tables.lights:
        _log.warning("%s: its name is no known map's, so light 1 lights it; say which with -O map=ID", tile)
    return map_id


def _find_tile(
    numbers: TileNumbers | None, folder: Path | None, tables: Tables, map_id: int, options: Options
) -> Path | None:
    """The tile with these `numbers`, or else the one under `gps`, or else the middle one of a `folder` of tiles."""
    map_name = tables.maps[map_id].name.lower() if map_id in tables.maps else ""
    if folder:
        found = tiles_in(folder)
        names = sorted({name for name, _ in found})
        chosen = map_name if map_name in names or not names else names[0]
        tiles = {at: path for (name, at), path in found.items() if name == chosen}
    elif tables.files and (numbers or options["gps"]):
        tiles = tiles_near(tables.files[0], map_name)
    else:
        tiles = {}
    wanted = numbers or (options["gps"] and tile_at(from_gps(options["gps"])))
    if wanted and wanted not in tiles and (numbers or folder):
        where = folder or f"World/Maps beside the tables of map {map_id}"
        raise UsageError(f"no tile {wanted[0]},{wanted[1]} is in {where}; name its file, with -O tile=FILE.adt")
    return tiles.get(wanted) if wanted else _middle_of(tiles)


def _middle_of(tiles: Mapping[TileNumbers, Path]) -> Path | None:
    middle = sum(complex(*at) for at in tiles) / max(len(tiles), 1)
    return tiles[min(tiles, key=lambda at: abs(complex(*at) - middle))] if tiles else None
