"""An ADT tile: 16 by 16 chunks, each with 145 heights and normals. Reading one needs no numpy."""

import math
import struct
from collections.abc import Iterator
from pathlib import Path
from statistics import median_low
from typing import NamedTuple

from envlight.contract import Vec3
from envlight.support import limits
from envlight.support.errors import InputError
from envlight.support.files import read_bytes

from .frames import TILE_YD, from_gps

CHUNKS = 16
CHUNK_YD = TILE_YD / CHUNKS
CELL_YD = CHUNK_YD / 8
VERTICES = 145

_BLOCK = struct.Struct("<4sI")
_VERSION = 18
_CHUNK_HEADER = struct.Struct("<4I4x3I4x2I16xH34x2I3f12x")
_HEIGHTS = struct.Struct(f"<{VERTICES}f")
_WIDE_HOLES_FLAG = 0x10000


class Chunk(NamedTuple):
    """Its parts run from their data to the end of the chunk, since the sizes that they state can be wrong."""

    flags: int
    holes: int
    corner: Vec3
    """The north-west one, at the height that `heights` count from."""
    heights: tuple[float, ...]
    normals: memoryview
    """In the game's axes."""
    layers: memoryview
    alpha_maps: memoryview
    liquid: memoryview
    """Before 3.0."""


class Tile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.blocks = read_blocks(path)
        """The payloads under each tag."""
        stored = self.blocks.get(b"MCNK", [])
        if not stored:
            raise InputError(path, "it has no terrain chunks; open a tile, such as Azeroth_32_48.adt")
        if b"MHDR" not in self.blocks and path.stem.lower()[:-1].endswith(("_tex", "_obj")):
            raise InputError(path, f"this part of a split tile has no heights; open {path.stem[:-5]}.adt")
        if len(stored) != CHUNKS * CHUNKS:
            raise InputError(path, f"it has {len(stored)} terrain chunks, not 256: it is cut short or damaged")
        by_place = dict(self._chunk(number, payload) for number, payload in enumerate(stored))
        if sorted(by_place) != [divmod(number, CHUNKS) for number in range(len(stored))]:
            raise InputError(path, "the rows and columns of its chunks do not fill a grid of 16 by 16")
        self.chunks = [by_place[place] for place in sorted(by_place)]
        """Row by row from the north-west."""
        # One corner for all chunks, since each rounds its own and their edges would not quite meet.
        west = median_low(chunk.corner[0] - column * CHUNK_YD for (_, column), chunk in by_place.items())
        north = median_low(chunk.corner[1] + row * CHUNK_YD for (row, _), chunk in by_place.items())
        self.corner_xy = (_on_grid(west), _on_grid(north))

    @property
    def middle(self) -> Vec3:
        chunk = self.chunks[CHUNKS * CHUNKS // 2 + CHUNKS // 2]
        return (self.corner_xy[0] + TILE_YD / 2, self.corner_xy[1] - TILE_YD / 2, chunk.corner[2] + chunk.heights[0])

    def block(self, tag: bytes) -> memoryview:
        """Empty if there is none."""
        return self.blocks.get(tag, [memoryview(b"")])[0]

    def _chunk(self, number: int, payload: memoryview) -> tuple[tuple[int, int], Chunk]:
        def damaged(cause: str) -> InputError:
            return InputError(self.path, f"chunk {number} is damaged: {cause}")

        def part(offset: int, tag: bytes) -> memoryview:
            """Offsets count from the chunk's own tag, 8 bytes before the payload, and point at a tag."""
            found = offset >= _BLOCK.size and payload[offset - _BLOCK.size : offset - 4] == tag[::-1]
            return payload[offset:] if found else payload[:0]

        if len(payload) < _CHUNK_HEADER.size:
            raise damaged("it is shorter than its header")
        flags, column, row, layer_count, heights_at, normals_at, layers_at, *rest = _CHUNK_HEADER.unpack_from(payload)
        alphas_at, alpha_bytes, holes, liquid_at, liquid_bytes, north, west, base = rest
        if flags & _WIDE_HOLES_FLAG:
            raise InputError(self.path, "it is a tile from 5.3 or later, which is not read; use one from 1.x to 4.x")
        heights, normals = part(heights_at, b"MCVT"), part(normals_at, b"MCNR")[: 3 * VERTICES]
        if len(heights) < _HEIGHTS.size or len(normals) < 3 * VERTICES:
            raise damaged("its heights (MCVT) and normals (MCNR) are not where its header says")
        values = _HEIGHTS.unpack_from(heights)
        if not math.hypot(north, west, base, *values) < limits.COORDINATE / 4:
            raise damaged("its position or one of its heights is no sane number")
        layers = part(layers_at, b"MCLY")[: 16 * layer_count]
        alphas = part(alphas_at, b"MCAL")[: max(alpha_bytes - _BLOCK.size, 0)]
        liquid = part(liquid_at, b"MCLQ")[: max(liquid_bytes - _BLOCK.size, 0)]
        return (row, column), Chunk(
            flags, holes, from_gps((north, west, base)), values, normals, layers, alphas, liquid
        )


def read_blocks(path: Path) -> dict[bytes, list[memoryview]]:
    data = memoryview(read_bytes(path, limits.UNPACKED_BYTES))
    if data[:4] != b"REVM":
        raise InputError(path, "not an ADT tile: it does not start with a version block")
    blocks: dict[bytes, list[memoryview]] = {}
    for number, (tag, size, payload) in enumerate(walk(data)):
        limits.require_within(path, "blocks", number, limits.TILE_BLOCKS)
        if len(payload) < size and (tag == b"MCNK" or len(blocks.get(b"MCNK", ())) < CHUNKS * CHUNKS):
            raise InputError(path, f"the file is cut short or damaged: block {number} runs past its end")
        blocks.setdefault(tag, []).append(payload)
    if b"MVER" not in blocks or (version := int.from_bytes(blocks[b"MVER"][0][:4], "little")) != _VERSION:
        cause = f"its version is {version}, not an ADT tile's {_VERSION}" if blocks else "the file is cut short"
        raise InputError(path, cause)
    return blocks


def walk(data: memoryview) -> Iterator[tuple[bytes, int, memoryview]]:
    """Each block's tag, which is stored backwards, its stated size and its payload."""
    at = 0
    while at + _BLOCK.size <= len(data):
        tag, size = _BLOCK.unpack_from(data, at)
        at += _BLOCK.size + size
        yield tag[::-1], size, data[at - size : at]


def _on_grid(yards: float) -> float:
    nearest = round(yards / TILE_YD) * TILE_YD
    return nearest if abs(yards - nearest) < 0.1 else yards
