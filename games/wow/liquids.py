"""A tile's rivers, seas, lava and slime: in the MH2O block from 3.0, and before that in each chunk."""

import struct
from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import Enum
from typing import NamedTuple

from envlight.support import limits

from .adt import CHUNKS, Chunk, Tile


class Liquid(Enum):
    """By the chunk flag that marks each."""

    RIVER = 0x4
    OCEAN = 0x8
    MAGMA = 0x10
    SLIME = 0x20


# The rows of LiquidType.dbc that are not fresh water.
_BY_TYPE = (
    dict.fromkeys((2, 6, 10, 14, 100), Liquid.OCEAN)
    | dict.fromkeys((3, 7, 11, 15, 19, 121, 141), Liquid.MAGMA)
    | dict.fromkeys((4, 8, 12, 20, 21), Liquid.SLIME)
)
_ENTRY = struct.Struct("<II4x")
_INSTANCE = struct.Struct("<HHff4BII")
_DEPTH_ONLY_FORMAT = 2
_MOST_LAYERS = 4
_OLD_LAYER = struct.Struct("<ff" + "4xf" * 81 + "64s84x")
_OLD_HIDDEN_BIT = 0x8
# Water that reaches no higher than this may really have corners at 0.
_SEA_SWELL_YD = 5.0


class Sheet(NamedTuple):
    """A rectangle of one chunk's cells. Grids run row by row from the north-west."""

    liquid: Liquid
    first_cell: tuple[int, int]
    """Its row and column in the tile."""
    shape: tuple[int, int]
    heights: Sequence[float]
    """At the corners of the cells."""
    shown: Sequence[bool]


def sheets_of(tile: Tile) -> list[Sheet]:
    """Editors leave stale entries behind, so one that makes no sense is dry land and not an error."""
    block = tile.block(b"MH2O")
    sheets: list[Sheet] = []
    for number, chunk in enumerate(tile.chunks):
        row, column = (8 * index for index in divmod(number, CHUNKS))
        with suppress(struct.error):
            sheets += _listed(block, number, row, column) if block else _in_chunk(chunk, row, column)
    return [sheet for sheet in sheets if any(sheet.shown) and all(abs(z) < limits.COORDINATE for z in sheet.heights)]


def _listed(block: memoryview, number: int, row: int, column: int) -> Iterator[Sheet]:
    first_at, count = _ENTRY.unpack_from(block, number * _ENTRY.size)
    for layer in range(min(count, _MOST_LAYERS)):
        instance = _INSTANCE.unpack_from(block, first_at + layer * _INSTANCE.size)
        type_id, form, low, high, left, top, columns, rows, mask_at, heights_at = instance
        if left + columns > 8 or top + rows > 8:
            continue
        liquid, corners = _BY_TYPE.get(type_id, Liquid.RIVER), (rows + 1) * (columns + 1)
        heights = [high] * corners
        if heights_at and form != _DEPTH_ONLY_FORMAT and liquid is not Liquid.OCEAN:
            heights = _within(struct.unpack_from(f"<{corners}f", block, heights_at), low, high)
        mask = int.from_bytes(block[mask_at : mask_at + 8], "little") if mask_at else -1
        shown = [bool(mask >> cell & 1) for cell in range(rows * columns)]
        yield Sheet(liquid, (row + top, column + left), (rows, columns), heights, shown)


def _in_chunk(chunk: Chunk, row: int, column: int) -> Iterator[Sheet]:
    for layer, liquid in enumerate(liquid for liquid in Liquid if chunk.flags & liquid.value):
        low, high, *heights, cells = _OLD_LAYER.unpack_from(chunk.liquid, layer * _OLD_LAYER.size)
        shown = [not flags & _OLD_HIDDEN_BIT for flags in cells]
        yield Sheet(liquid, (row, column), (8, 8), _within(heights, low, high), shown)


def _within(heights: Sequence[float], low: float, high: float) -> list[float]:
    """Corners of hidden cells hold anything, and editors leave those under the bank at 0."""
    known = {height for height in heights if low <= height <= high and (height or high < _SEA_SWELL_YD)}
    lowest = min(known, default=high)
    return [height if height in known else lowest for height in heights]
