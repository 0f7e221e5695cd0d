"""What the cell dat holds, from its directory."""

from collections import Counter
from typing import Any

from envlight.support.progress import track

from ..dat.container import Dat
from ..dat.places import FIRST_CELL, INFO, LAND, LAND_BLOCK_INFO, LAST_CELL

_HOLTBURG = 0xA9B4
# Ids from 0xFF000000 up are no landblock's.
_LAST_PLACE = 0xFEFFFFFF


def list_landblocks(dat: Dat) -> dict[str, Any]:
    """Those with cells or buildings one by one, and the rest as a count."""
    land, places = [], []
    for column in track(range(0, _LAST_PLACE, 1 << 24), "Listing landblocks"):
        ids = [record for run in dat.id_runs(column, column | 0xFFFFFF) for record in run]
        cells = Counter(record >> 16 for record in ids if FIRST_CELL <= record & 0xFFFF <= LAST_CELL)
        land += [record >> 16 for record in ids if record & 0xFFFF == LAND]
        for landblock in sorted(cells.keys() | {record >> 16 for record in ids if record & 0xFFFF == INFO}):
            if (buildings := _building_count(dat, landblock)) or cells[landblock]:
                places.append({"landblock": f"0x{landblock:04X}", "cells": cells[landblock], "buildings": buildings})
    span = {"first": f"0x{land[0]:04X}", "last": f"0x{land[-1]:04X}"} if land else {}
    return {"land": {"landblocks": len(land), **span}, "landblocks": places}


def default_landblock(dat: Dat) -> int | None:
    """Holtburg; or else the first with buildings, the first with cells, or the first of all."""
    if _HOLTBURG << 16 | LAND in dat:
        return _HOLTBURG
    first = with_cells = None
    for record in dat.ids(0, _LAST_PLACE):
        if record & 0xFFFF == INFO and _building_count(dat, record >> 16):
            return record >> 16
        if with_cells is None and FIRST_CELL <= record & 0xFFFF <= LAST_CELL:
            with_cells = record >> 16
        if first is None and record & 0xFFFF == LAND:
            first = record >> 16
    return first if with_cells is None else with_cells


def _building_count(dat: Dat, landblock: int) -> int:
    info = LAND_BLOCK_INFO.read(dat, landblock << 16 | INFO)
    return len(info.buildings) if info else 0
