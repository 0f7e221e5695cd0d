"""The village: cottages and an inn around a square, among wooded hills."""

import math
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from envlight import OUTDOORS, Camera, Mesh, Scene, placements

from ..kit import broadleaf, conifer, props
from . import fittings, land
from .houses import House
from .inn import Inn
from .materials import Materials
from .walker import Walker

# The kind of cottage, the bearing and distance from the well, and a turn away from facing it.
_COTTAGES = (
    (0, 144.0, 21.0, 14.0),
    (1, 88.0, 16.5, -6.0),
    (2, 12.0, 18.0, 0.0),
    (0, 258.0, 19.0, -12.0),
    (2, 212.0, 25.0, 30.0),
    (0, 64.0, 27.0, -35.0),
    (2, 101.0, 31.0, -55.0),
    (1, 140.0, 35.0, 60.0),
)
# x, y and scale.
_SHADE_TREES = np.array([
    (-25, 9, 1.45), (-27, -6, 1.2), (-5, 25, 1.1), (13, 17, 0.85), (-13, -21, 1.1), (-2, -31, 1.0), (27, 10, 1.2),
    (8, 33, 1.3), (-35, 14, 1.1), (-33, -20, 1.3), (22, 28, 1.1), (-19, 37, 1.0), (30, -2, 0.9),
])  # fmt: skip
_MILL_YAW_DEG = 35.0
_SAILS_DEG_PER_S = 14.0


def build() -> Scene:
    materials = Materials()
    inn = Inn(materials)
    kinds, bearings_deg, distances, turns_deg = np.array(_COTTAGES).T
    homes = _polar(bearings_deg, distances)
    shade = np.concatenate(
        [np.column_stack([homes, np.full(len(homes), 4.4)]), _SHADE_TREES * (1, 1, 2.6), [(0, 0, 1.6)]]
    )
    scene = Scene(
        terrain=land.ground(materials, shade, inn.footprint),
        cells=inn.cells(),
        portals=inn.portals(),
        camera=Camera((20.0, -19.5, 5.6), (-6.0, 3.0, 3.2), 46.0),
    )
    inn.furnish(scene)
    for kind, house in enumerate(_houses(materials)):
        chosen = kinds == kind
        _plant(scene, house.mesh(materials), homes[chosen], (bearings_deg + turns_deg - 90)[chosen])
    _furnish_square(scene, materials)
    _grow(scene, materials)
    walker, turn_sails = Walker(scene), _raise_mill(scene, materials)

    def animate(elapsed_s: float) -> None:
        walker.move(elapsed_s)
        turn_sails(elapsed_s)

    scene.animate = animate
    return scene


def _houses(materials: Materials) -> list[House]:
    return [
        House("WDW", "/\\", materials.thatch),
        House("WDW", "W\\", materials.tiles, (1.0, 0.88, 0.66), (0.22, 0.34, 0.52), storeys=2, bay_m=2.4),
        House("/WDW", "/W", materials.thatch, (1.0, 0.9, 0.84), (0.22, 0.34, 0.52)),
    ]


def _furnish_square(scene: Scene, materials: Materials) -> None:
    _plant(scene, fittings.well(materials), [(0.0, 0.0)], 25.0)
    _plant(scene, fittings.stall(materials), [(-3.0, 7.2)], 25.0)
    _plant(scene, props.crate(materials.boards, 0.7), [(-0.9, 8.0), (-5.2, 6.3)], (10.0, 50.0))
    lamps = _polar(np.array([-16.0, 54.0, -82.0, 134.0, 218.0]), land.SQUARE_RADIUS_M - 0.5)
    by_lanes = [land.lane_point(lane, 24.0, 2.2)[:2] for lane in (1, 2, 3)]
    _plant(scene, fittings.lamp_post(materials), [*lamps, *by_lanes])
    fence = fittings.fence(materials)
    for lane, aside_m, start_m, lengths in (
        (0, 2.6, 13.0, 9),
        (0, -2.6, 13.0, 3),
        (1, -2.8, 36.0, 9),
        (2, 2.6, 26.0, 7),
    ):
        posts = np.array([land.lane_point(lane, start_m + fittings.FENCE_M * i, aside_m) for i in range(lengths + 1)])
        runs = np.diff(posts, axis=0)
        where = placements(posts[:-1], np.degrees(np.arctan2(runs[:, 1], runs[:, 0])))
        where[:, :, 0] = runs / fittings.FENCE_M
        scene.add_objects(fence, where, cells=OUTDOORS)


def _grow(scene: Scene, materials: Materials) -> None:
    rng = np.random.default_rng(7)
    tries = 2200
    spots = _polar(rng.uniform(0, 360, tries), rng.uniform(36, 250, tries))
    spots = spots[rng.random(tries) < land.woodedness(*spots.T)]
    leafy = np.hypot(*spots.T) < rng.uniform(40, 130, len(spots))
    oak = broadleaf(materials.timber, materials.leaves)
    _plant(scene, oak, _SHADE_TREES[:, :2], rng.uniform(0, 360, len(_SHADE_TREES)), _SHADE_TREES[:, 2] * 1.15)
    for mesh, where in (
        (broadleaf(materials.timber, materials.leaves, 8.0, 4, seed=1), spots[leafy]),
        (conifer(materials.timber, materials.needles, 11.0, 3), spots[~leafy]),
    ):
        _plant(scene, mesh, where, rng.uniform(0, 360, len(where)), rng.uniform(0.7, 1.25, len(where)))
    bushes = [
        (-10.8, -7.2),
        (-12.4, -7.6),
        (-11, 7.4),
        (5.6, 13.6),
        (-4.2, 14.4),
        (13.4, -2.4),
        (0.4, -14.6),
        (1.0, -19),
    ]
    _plant(scene, fittings.bush(materials), bushes, rng.uniform(0, 360, 8), rng.uniform(0.7, 1.2, 8))
    shore = land.POND + _polar(rng.uniform(0, 360, 12), land.POND_RADIUS_M * rng.uniform(1.0, 1.15, 12))
    _plant(scene, fittings.rock(), shore[:7], rng.uniform(0, 360, 7), rng.uniform(0.35, 0.8, 7))
    _plant(scene, fittings.tuft(0.9, (0.4, 0.26, 0.14)), shore[7:], rng.uniform(0, 360, 5))
    for blossom in ((1.0, 0.98, 0.9), (1.0, 0.82, 0.2)):
        beds = (
            _polar(rng.uniform(-22, -2, 7), rng.uniform(11.5, 14, 7)),
            _polar(rng.uniform(-48, -41, 7), rng.uniform(12, 19, 7)),
        )
        _plant(scene, fittings.tuft(0.25, blossom), np.concatenate(beds), rng.uniform(0, 360, 14))
    _plant(scene, fittings.haystack(materials), [(-50, 6), (-55, 20), (-66, 14), (-8, 58), (1, 63), (52, 4)])


def _raise_mill(scene: Scene, materials: Materials) -> Callable[[float], None]:
    """Returns what turns its sails."""
    (mill,) = _plant(scene, fittings.mill(materials), [land.MILL], _MILL_YAW_DEG)
    upright = np.vstack([np.column_stack([(1, 0, 0), (0, 0, 1), (0, -1, 0), fittings.MILL_HUB]), (0, 0, 0, 1)])
    world_from_hub = scene.objects.transform[mill] @ upright

    def placement(elapsed_s: float) -> np.ndarray:
        spin = placements((0, 0, 0), 25 + _SAILS_DEG_PER_S * elapsed_s)[0]
        return world_from_hub @ np.vstack([spin, (0, 0, 0, 1)])

    sails = scene.add_objects(fittings.sails(materials), placement(0.0), cells=OUTDOORS)
    return lambda elapsed_s: scene.move_objects(sails, placement(elapsed_s), cells=OUTDOORS)


def _plant(scene: Scene, mesh: Mesh, spots: ArrayLike, yaw_deg: ArrayLike = 0.0, scale: ArrayLike = 1.0) -> np.ndarray:
    """Stand a mesh on the ground at each x and y."""
    x, y = np.transpose(spots)
    return scene.add_objects(
        mesh, placements(np.column_stack([x, y, land.height_at(x, y)]), yaw_deg, scale), cells=OUTDOORS
    )


def _polar(bearings_deg: np.ndarray, distances: ArrayLike) -> np.ndarray:
    angles = bearings_deg * math.pi / 180
    return np.column_stack([np.cos(angles) * distances, np.sin(angles) * distances])
