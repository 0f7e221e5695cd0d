"""The header of war3map.w3e. Its points stay packed until a scene is wanted."""

from dataclasses import dataclass

from envlight.support import limits
from envlight.support.errors import InputError

from ..cursor import Cursor

TILE = 128.0
"""A tile's side, and a cliff level's height, in the game's units."""
_POINT_BYTES = {11: 7, 12: 8}
# A point names its ground in at most six bits.
_GROUND_KINDS = 64


@dataclass(frozen=True, slots=True)
class Ground:
    version: int
    tileset: str
    ground_ids: tuple[str, ...]
    columns: int
    """Corner points, one more than the tiles."""
    rows: int
    origin_xy: tuple[float, float]
    points: bytes


def read_w3e(data: bytes, where: str) -> Ground:
    if not data.startswith(b"W3E!"):
        raise InputError(where, "it lacks the magic bytes W3E! that start a terrain")
    file = Cursor(data, where, "the terrain")
    version, tileset = file.unpack("4xic4x")
    if version not in _POINT_BYTES:
        raise InputError(where, f"terrain version {version} is not supported; 11 and 12 are")
    ids = file.take(4 * file.i32())[: 4 * _GROUND_KINDS].decode("latin-1")
    file.skip(4 * file.i32())
    columns, rows, x, y = file.unpack("2i2f")
    if min(columns, rows) < 2:
        raise InputError(where, f"a terrain of {columns} by {rows} points has no tiles")
    limits.require_within(where, "tiles a side", max(columns, rows) - 1, limits.MAP_SIDE_TILES)
    if not abs(x) + abs(y) < limits.COORDINATE / 2:
        raise InputError(where, f"the terrain's origin ({x:g}, {y:g}) is no place; the file is damaged")
    ground_ids = tuple(ids[at : at + 4] for at in range(0, len(ids), 4))
    points = file.take(columns * rows * _POINT_BYTES[version])
    return Ground(version, tileset.decode("latin-1"), ground_ids, columns, rows, (x, y), points)
