"""The water, the quays and the meadows around the town."""

import math
from itertools import pairwise

import numpy as np

from envlight import Geometry, Material, Part

from ..kit import Builder, box
from .materials import COBBLES, GRASS, STONE, WATER
from .plan import BANK_Y, CROSS_X, FRONT_Y, HORIZON, KNOTS_X, TOWN_X, TOWN_Y, WATER_Z, bent

_KERB = 0.55
_MOSS = (0.42, 0.5, 0.36)


def ground() -> tuple[Part, ...]:
    land = Builder()
    _lay(land, WATER, (-HORIZON, HORIZON), (-BANK_Y, BANK_Y), WATER_Z)
    for side in (1, -1):
        _lay(land, WATER, CROSS_X, (side * BANK_Y, side * HORIZON), WATER_Z)
        for bank_x, town_x, far_x in ((CROSS_X[0], TOWN_X[0], -HORIZON), (CROSS_X[1], TOWN_X[1], HORIZON)):
            _lay(land, COBBLES, (bank_x, town_x), (side * BANK_Y, side * FRONT_Y), step=1.5, tile_m=1.7)
            _lay(land, COBBLES, (bank_x, town_x), (side * FRONT_Y, side * TOWN_Y), step=6.0, tile_m=1.7)
            _lay(land, GRASS, (town_x, far_x), (side * BANK_Y, side * TOWN_Y), tile_m=14.0)
            _lay(land, GRASS, (bank_x, far_x), (side * TOWN_Y, side * HORIZON), tile_m=14.0)
            _quays(land, side, bank_x, town_x, far_x)
    return land.parts()


def _lay(
    land: Builder,
    material: Material,
    span_x: tuple[float, float],
    span_y: tuple[float, float],
    z: float = 0.0,
    step: float = math.inf,
    tile_m: float = 2.0,
) -> None:
    land.add(_block(span_x, span_y, (z, z), step, "T"), material, tile_m=tile_m)


def _quays(land: Builder, side: int, bank_x: float, town_x: float, far_x: float) -> None:
    """The walls of one quarter of the town, along both canals."""
    inland, y = math.copysign(_KERB, far_x), side * BANK_Y
    to_main, to_cross = "S" if side > 0 else "N", "W" if far_x > 0 else "E"
    for span_x, span_y, facing, step in (
        ((bank_x, town_x), (y, y + side * _KERB), to_main, 2.0),
        ((town_x, far_x), (y, y + side * _KERB), to_main, math.inf),
        ((bank_x, bank_x + inland), (y, side * TOWN_Y), to_cross, 2.0),
        ((bank_x, bank_x + inland), (side * TOWN_Y, side * HORIZON), to_cross, math.inf),
    ):
        wall = _block(span_x, span_y, (WATER_Z - 0.3, -0.1), step, facing)
        dry = np.interp(wall.positions[:, 2:], (WATER_Z, -0.1), (0, 1))
        land.add(wall, STONE, tint=_MOSS + dry * np.subtract(0.85, _MOSS), tile_m=2.4)
        # The two kerbs overlap at the corner, so one is a little higher.
        top = 0.1 if facing == to_main else 0.11
        land.add(_block(span_x, span_y, (-0.1, top), 3 * step, "WESNT"), STONE, tile_m=7.0)


def _block(
    span_x: tuple[float, float], span_y: tuple[float, float], span_z: tuple[float, float], step: float, sides: str
) -> Geometry:
    """A box on the map, cut wherever the canal turns."""
    (west, east), (south, north) = sorted(span_x), sorted(span_y)
    cuts = [west, *(x for x in KNOTS_X.tolist() if west < x < east), east]
    pieces = [box((a, south, span_z[0]), (b, north, span_z[1]), step, sides) for a, b in pairwise(cuts)]
    return bent(Geometry.joined(pieces))
