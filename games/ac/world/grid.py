"""Landblocks, numbered 0xXXYY from the south-west, and the ids of what is in them."""

from ..dat.reader import Frame

SQUARES_A_SIDE = 8
SQUARE_M = 24.0
LANDBLOCK_M = SQUARES_A_SIDE * SQUARE_M
_LAST = 254


def sibling(record: int, low_half: int) -> int:
    """Another id in the same landblock."""
    return record & 0xFFFF0000 | low_half


def offset_m(landblock: int, origin: int) -> tuple[float, float]:
    return ((landblock >> 8) - (origin >> 8)) * LANDBLOCK_M, ((landblock & 0xFF) - (origin & 0xFF)) * LANDBLOCK_M


def in_scene(frame: Frame, landblock: int, origin: int) -> Frame:
    east_m, north_m = offset_m(landblock, origin)
    return (frame[0] + east_m, frame[1] + north_m, *frame[2:])


def around(origin: int, radius: int) -> dict[int, int]:
    """The landblocks within `radius` on each side, and the ring that each is in."""
    x, y = divmod(origin, 256)
    return {
        east << 8 | north: max(abs(east - x), abs(north - y))
        for east in range(max(x - radius, 0), min(x + radius, _LAST) + 1)
        for north in range(max(y - radius, 0), min(y + radius, _LAST) + 1)
    }
