"""Which house stands where."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from envlight import WHITE, Vec3

from .gables import Top
from .houses import DEPTH, House, Style, build_house
from .materials import BROWN_BRICK, GREEN, NAVY, OCHRE, PLASTER, RED, RED_BRICK, SLATE, TILES, YELLOW_BRICK
from .plan import CROSS_X, FRONT_Y, TOWN_X, TOWN_Y, heading_deg, place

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
_SIDE_STREET = 5.0


class Plot(NamedTuple):
    house: House
    at: Vec3
    yaw_deg: float
    stretch: float
    """Of its width, so that its row comes out even."""
    on_canal: bool
    ends: tuple[bool, bool]
    """Whether its left and its right wall are in the open."""


def plots() -> list[Plot]:
    houses = [build_house(style, seed) for seed, style in enumerate(_STYLES)]
    found = []
    west, east = CROSS_X[0] - _SIDE_STREET, CROSS_X[1] + _SIDE_STREET
    for side, first in ((1, 3), (-1, 8)):
        for number, (start, end) in enumerate(((TOWN_X[0] + 4, west), (east, TOWN_X[1] - 4))):
            line = [place(x, side * FRONT_Y) for x in np.linspace(start, end, 40).tolist()]
            found += _row(houses, line[::side], first + 5 * number, step=1, on_canal=True)
        for number, (start, end) in enumerate(((TOWN_X[0] + 10, west - DEPTH - 4), (east + DEPTH + 4, 120.0))):
            line = [place(x, side * (FRONT_Y + 2 * DEPTH + 3)) for x in np.linspace(start, end, 40).tolist()]
            found += _row(houses, line[::side], first + number, step=3, on_canal=False)
        for bank, x in ((1, west), (-1, east)):
            near = FRONT_Y + DEPTH / math.cos(math.radians(heading_deg(x))) + 3.5
            line = [place(x, y) for y in sorted((side * near, side * (TOWN_Y - 2)))]
            found += _row(houses, line[::bank], first + bank, step=5, on_canal=True)
    return found


def _row(houses: list[House], line: list[Vec3], first: int, step: int, *, on_canal: bool) -> Iterator[Plot]:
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
        yield Plot(house, (x, y, 0.0), math.degrees(math.atan2(dy, dx)), stretch, on_canal, ends)
