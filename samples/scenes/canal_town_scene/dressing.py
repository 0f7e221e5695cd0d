"""Bridges, boats, trees and furniture, in their places."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from envlight import Mesh, Scene, placements

from ..kit import Builder, beam
from . import boats, furniture
from .bridges import MAIN_BRIDGES, Arch, bridge
from .church import church
from .fixtures import LAMPS_X, strands
from .materials import GREEN, IRON, NAVY, OCHRE, PAINT, RED, RED_BRICK, TRIM
from .plan import BANK_Y, BRIDGES_X, CROSS_X, FRONT_Y, SQUARE_X, TOWN_X, TOWN_Y, WATER_Z, heading_deg, place
from .plants import tree

type _Spot = tuple[float, float, float]
"""X and Y on the map, and a turn from the way that the canal runs."""

_CROSS_MIDDLE = sum(CROSS_X) / 2
_COPSES = ((-95, -45), (-85, -80), (-100, 90), (-20, 130), (80, -75), (120, -80), (165, -45), (165, 40), (175, 122))


def dress(scene: Scene) -> None:
    _bridges(scene)
    _boats(scene)
    _quays(scene)
    _square(scene)
    _country(scene)
    _put(scene, church(), [(88.0, 34.0, 10.0)])
    wire = Builder()
    for strand in strands():
        ends = [2 * strand[0] - strand[1], *strand[::2], 2 * strand[-1] - strand[-2]]
        for start, end in pairwise(ends):
            wire.add(beam(start, end, 0.025), PAINT, tint=IRON)
    scene.add_objects(wire.mesh("wire"), (0, 0, 0.1))


def _bridges(scene: Scene) -> None:
    for facing, arches, bridges_x in MAIN_BRIDGES:
        _put(scene, bridge(BANK_Y, facing, arches), [(x, 0, 90) for x in bridges_x])
    beside = [(_CROSS_MIDDLE, side * (BANK_Y + FRONT_Y) / 2, 0) for side in (1, -1)]
    _put(scene, bridge((CROSS_X[1] - CROSS_X[0]) / 2, RED_BRICK, [Arch(0, 4.8, 2.4)]), beside)


def _boats(scene: Scene) -> None:
    across = 90 - heading_deg(_CROSS_MIDDLE)
    for mesh, spots in (
        (boats.rowing_boat(RED), [(-0.5, -0.6, 28), (56.0, 5.6, 0), (-40.0, 5.8, 4), (37.4, -26.0, across)]),
        (boats.rowing_boat((0.2, 0.5, 0.62)), [(3.6, 5.8, 176), (20.0, -5.7, 3), (84.0, 5.2, 0), (46.6, 24.0, across)]),
        (boats.sailing_boat(NAVY, (0.9, 0.85, 0.74)), [(-4.5, 5.3, 180), (78.0, -4.6, 0), (45.8, -36.0, across)]),
        (boats.barge(GREEN, (0.86, 0.8, 0.66)), [(-1.0, -5.1, 0), (96.0, 4.2, 180)]),
        (boats.barge((0.14, 0.14, 0.16), RED), [(24.0, 5.0, 0), (-32.0, -5.1, 180), (38.0, 38.0, across)]),
        (boats.swan(), [(-6.6, 1.2, 110), (-5.2, 2.1, 125), (-36.0, 1.0, 20)]),
    ):
        _put(scene, mesh, spots, WATER_Z)


def _quays(scene: Scene) -> None:
    def is_clear(x: float) -> bool:
        return min(abs(x - at) for at in BRIDGES_X) > 3.5 and not CROSS_X[0] - 5 < x < CROSS_X[1] + 5

    edge = BANK_Y + 0.3
    posts = [
        (x, side * edge, 0) for x in np.arange(TOWN_X[0] + 2.2, 100, 3.5).tolist() if is_clear(x) for side in (1, -1)
    ]
    _put(scene, furniture.bollard(), posts)
    seats = [(x + 2.5, side * (edge + 1), 90 - 90 * side) for x in LAMPS_X[1::2] if is_clear(x) for side in (1, -1)]
    _put(scene, furniture.bench(), seats)
    for color, tables_x, side in ((TRIM, (-4.0, -0.8, 2.4), 1), (RED, (17.0, 23.5), 1), (OCHRE, (-1.0, 2.4), -1)):
        _put(scene, furniture.cafe_table(color), [(x, side * (edge + 1.7), 20 * x) for x in tables_x])
    for seed, color, spots in (
        (1, (0.36, 0.54, 0.2), [(28.0, 1), (-30.0, 1), (74.0, 1), (56.0, -1), (-60.0, -1), (104.0, 1)]),
        (2, (0.46, 0.58, 0.2), [(-19.0, 1), (57.0, 1), (31.0, -1), (90.0, -1), (-60.0, 1), (124.0, 1)]),
    ):
        _put(scene, tree(color, seed), [(x, side * (edge + 1.4), 37 * x) for x, side in spots])


def _square(scene: Scene) -> None:
    x, y = sum(SQUARE_X) / 2, -23.0
    _put(scene, furniture.fountain(), [(x, y, 0)])
    for color, angles in ((RED, (0.3, 2.4, 3.9)), (TRIM, (0.9, 3.1, 5.2, 5.9))):
        _put(scene, furniture.cafe_table(color), [(x + 9 * np.cos(at), y + 7 * np.sin(at), 90 * at) for at in angles])


def _country(scene: Scene) -> None:
    """Avenues along the canals, and copses in the meadows."""
    rng = np.random.default_rng(6)
    out = np.arange(6.0, 130.0, 13.0)
    spots = [(x, y) for x in (*(TOWN_X[0] - out), *(TOWN_X[1] + out)) for y in (-12.0, 12.0)]
    spots += [(x, side * (TOWN_Y + y)) for x in (CROSS_X[0] - 5, CROSS_X[1] + 5) for side in (1, -1) for y in out[:6]]
    for x, y in _COPSES:
        spots += [(x + east, y + north) for east, north in rng.uniform(-14, 14, (6, 2))]
    where = placements(
        [place(x, y) for x, y in spots], rng.uniform(0, 360, len(spots)), rng.uniform(1.2, 1.9, len(spots))
    )
    where[:, 2, 3] = -1.5
    scene.add_objects(tree((0.33, 0.5, 0.2), 3, leaves=130, leaf_m=0.85), where)


def _put(scene: Scene, mesh: Mesh, spots: Iterable[_Spot], z: float = 0.0) -> None:
    points, yaws_deg = zip(*((place(x, y, z), heading_deg(x) + turn) for x, y, turn in spots), strict=True)
    scene.add_objects(mesh, placements(points, yaws_deg))
