"""Which house stands where."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from envlight import WHITE, Vec3

from .gables import Top
from .houses import DEPTH, House, Style, build_house
from .materials import BROWN_BRICK, GREEN, NAVY, OCHRE, PLASTER, RED, RED_BRICK, SLATE, TILES, YELLOW_BRICK
from .plan import CROSS_X, FRONT_Y, SQUARE_X, TOWN_X, TOWN_Y, heading_deg, place

_BLACK = (0.14, 0.14, 0.15)
_STYLES = (
    Style(3, 2, Top.STEP, RED_BRICK, WHITE, TILES, GREEN, shutters=True),
    Style(2, 3, Top.BELL, PLASTER, (0.95, 0.72, 0.3), TILES, NAVY, shop=True, awning=NAVY),
    Style(3, 3, Top.NECK, BROWN_BRICK, WHITE, SLATE, _BLACK),
    Style(3, 2, Top.CORNICE, PLASTER, (0.45, 0.63, 0.76), TILES, NAVY, shop=True, awning=RED),
    Style(2, 2, Top.SPOUT, PLASTER, (0.96, 0.94, 0.88), TILES, GREEN, shutters=True),
    Style(3, 3, Top.BELL, RED_BRICK, (0.92, 0.86, 0.86), SLATE, GREEN, shop=True),
    Style(3, 2, Top.NECK, PLASTER, (0.52, 0.66, 0.56), TILES, _BLACK, shop=True, awning=OCHRE),
    Style(2, 3, Top.STEP, YELLOW_BRICK, WHITE, TILES, RED),
    Style(4, 2, Top.CORNICE, PLASTER, (0.8, 0.33, 0.25), SLATE, _BLACK, shop=True, awning=GREEN),
    Style(2, 3, Top.SPOUT, BROWN_BRICK, (0.78, 0.8, 0.84), TILES, RED, shutters=True),
    Style(3, 2, Top.BELL, PLASTER, (0.94, 0.89, 0.76), TILES, RED, shop=True),
    Style(2, 2, Top.NECK, PLASTER, (0.26, 0.36, 0.5), TILES, OCHRE),
    Style(3, 3, Top.CORNICE, RED_BRICK, WHITE, SLATE, NAVY),
    Style(2, 2, Top.STEP, PLASTER, (0.92, 0.62, 0.5), TILES, GREEN, shop=True, awning=RED),
)
_WEST, _EAST = CROSS_X[0] - 5, CROSS_X[1] + 5
_BACK_Y = FRONT_Y + 2 * DEPTH + 3
# Along the main canal: from and to what X, at what Y, the first style, and the step from one style to the next.
_ROWS = (
    (TOWN_X[0] + 4, _WEST, FRONT_Y, 3, 1),
    (_EAST, TOWN_X[1] - 4, FRONT_Y, 0, 1),
    (SQUARE_X[0] - 8, TOWN_X[0] + 2, -FRONT_Y, 3, 1),
    (_WEST, SQUARE_X[1], -FRONT_Y, 7, 1),
    (TOWN_X[1] - 4, _EAST, -FRONT_Y, 13, 1),
    (TOWN_X[0] + 10, _WEST - DEPTH - 4, _BACK_Y, 3, 3),
    (_WEST - DEPTH - 4, TOWN_X[0] + 10, -_BACK_Y, 8, 3),
    (120.0, _EAST + DEPTH + 4, -_BACK_Y, 9, 3),
)


class Plot(NamedTuple):
    house: House
    at: Vec3
    yaw_deg: float
    stretch: float
    """Of its width, so that its row comes out even."""
    prominent: bool
    """Whether its front is seen from the water."""
    ends: tuple[bool, bool]
    """Whether its left and its right wall are in the open."""


def plots() -> list[Plot]:
    houses = [build_house(style, seed) for seed, style in enumerate(_STYLES)]
    found = []
    for start_x, end_x, y, first, step in _ROWS:
        line = [place(x, y) for x in np.linspace(start_x, end_x, 40).tolist()]
        found += _row(houses, line, first, step, prominent=y < _BACK_Y)
    for side, first in ((1, 3), (-1, 8)):
        for bank, x in ((1, _WEST), (-1, _EAST)):
            near = FRONT_Y + DEPTH / math.cos(math.radians(heading_deg(x))) + 3.5
            line = [place(x, y) for y in sorted((side * near, side * (TOWN_Y - 2)))]
            found += _row(houses, line[::bank], first + bank, step=5, prominent=True)
    return found


def _row(houses: list[House], line: list[Vec3], first: int, step: int, *, prominent: bool) -> Iterator[Plot]:
    """Houses shoulder to shoulder, on the left of `line`."""
    points = np.array(line)
    along = np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(points, axis=0), axis=1))])
    row: list[House] = []
    while sum(house.width for house in row) < along[-1] - 3:
        row.append(houses[(first + step * len(row)) % len(houses)])
    edges = np.cumsum([0, *(house.width for house in row)])
    corners = np.column_stack([np.interp(edges * along[-1] / edges[-1], along, axis) for axis in points.T])
    for index, house in enumerate(row):
        (x, y, _), (dx, dy, _) = corners[index : index + 2].mean(axis=0), corners[index + 1] - corners[index]
        ends = (index == 0, index == len(row) - 1)
        # A hair's gap keeps the side walls of neighbours apart.
        stretch = (math.hypot(dx, dy) - 0.08) / house.width
        yield Plot(house, (x, y, 0.0), math.degrees(math.atan2(dy, dx)), stretch, prominent, ends)
