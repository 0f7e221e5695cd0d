"""The water, the quays and the meadows around the town."""

import math
from itertools import pairwise

import numpy as np

from envlight import Geometry, Material, Part

from ..kit import Builder, box
from .materials import COBBLES, GRASS, PLASTER, STONE, WATER
from .plan import BANK_Y, BRIDGES_X, CROSS_X, FRONT_Y, HORIZON, KNOTS_X, TOWN_X, TOWN_Y, WATER_Z, bent, offset_y

_KERB = 0.55
_MOSS = (0.42, 0.5, 0.36)
_TULIPS = np.array([(0.8, 0.2, 0.18), (0.92, 0.76, 0.24), (0.88, 0.5, 0.58), (0.52, 0.36, 0.66), (0.9, 0.88, 0.8)])
_FIELDS = (((-70.0, 18.0), 66.0), ((66.0, 150.0), 72.0), ((-60.0, 18.0), -108.0), ((-170.0, -90.0), 24.0))


def ground() -> tuple[Part, ...]:
    land = Builder()
    _water(land, (-HORIZON, TOWN_X[0]), (-BANK_Y, BANK_Y))
    _water(land, TOWN_X, (-BANK_Y, BANK_Y), step=2.0)
    _water(land, (TOWN_X[1], HORIZON), (-BANK_Y, BANK_Y))
    for side in (1, -1):
        _water(land, CROSS_X, (side * BANK_Y, side * HORIZON))
        for bank_x, town_x, far_x in ((CROSS_X[0], TOWN_X[0], -HORIZON), (CROSS_X[1], TOWN_X[1], HORIZON)):
            _lay(land, COBBLES, (bank_x, town_x), (side * BANK_Y, side * FRONT_Y), step=1.5, tile_m=1.7)
            _lay(land, COBBLES, (bank_x, town_x), (side * FRONT_Y, side * TOWN_Y), step=6.0, tile_m=1.7)
            _lay(land, GRASS, (town_x, far_x), (side * BANK_Y, side * TOWN_Y), tile_m=14.0)
            _lay(land, GRASS, (bank_x, far_x), (side * TOWN_Y, side * HORIZON), tile_m=14.0)
            _quays(land, side, bank_x, town_x, far_x)
    _bulb_fields(land)
    return land.parts()


def _bulb_fields(land: Builder) -> None:
    rng = np.random.default_rng(9)
    for span_x, y in _FIELDS:
        for color in rng.choice(_TULIPS, 4, replace=False).repeat(3, axis=0):
            land.add(_block(span_x, (y, y + 2.4), (0, 0.35), math.inf, "WESNT"), PLASTER, tint=color, tile_m=5.0)
            y += 3.2


def _lay(
    land: Builder,
    material: Material,
    span_x: tuple[float, float],
    span_y: tuple[float, float],
    step: float = math.inf,
    tile_m: float = 2.0,
) -> None:
    land.add(_block(span_x, span_y, (0, 0), step, "T"), material, tile_m=tile_m)


def _water(land: Builder, span_x: tuple[float, float], span_y: tuple[float, float], step: float = math.inf) -> None:
    """Darker where it would mirror a quay or a bridge than where it would mirror the sky."""
    sheet = _block(span_x, span_y, (WATER_Z, WATER_Z), step, "T")
    x, y, _ = sheet.positions.T
    from_middle = np.abs(y - offset_y(x))
    from_bridge = np.abs(x[:, None] - BRIDGES_X).min(axis=1)
    shade = np.interp(from_middle, (1, BANK_Y), (1, 0.6)) * np.interp(from_bridge, (2, 10), (0.5, 1))
    land.add(sheet, WATER, tint=shade[:, None], tile_m=7.0)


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
