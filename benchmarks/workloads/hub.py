"""The benchmark hub: 200 rooms of 10x10x5 m, 270 doorways, 463 static lights, 7 moving ones and 2,000 objects."""

from dataclasses import replace
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np

from envlight import BLACK, SMOOTH, WHITE, Camera, EnvironLight, Environment, Lamp, LightRules, PoolRules, load_gltf
from envlight.samples.scenes.kit import Box, box, opening, polygon

from .glb import Glb
from .workload import OUT, Motion, Workload, circling, turn

type Place = tuple[int, int]
"""Column and row. The camera is in (0, 0)."""

_ROOM_M, _HEIGHT_M = 10.0, 5.0
_DOORS_A_ROOM, _LIGHTS_A_ROOM, _OBJECTS_A_ROOM = 1.35, 2.315, 10
_MOVING_LIGHTS = 7
# With this seed, the frustum keeps 62 rooms on average over a lap, and the portals 4.5.
_SEED = 3
_DOORWAYS: dict[Place, Box] = {
    (1, 0): ((5, -1, 0), (5, 1, 3)),
    (-1, 0): ((-5, -1, 0), (-5, 1, 3)),
    (0, 1): ((-1, 5, 0), (1, 5, 3)),
    (0, -1): ((-1, -5, 0), (1, -5, 3)),
}
_FALLOFF = replace(SMOOTH, reach=1.0)


def write(*, ten_times: bool = False) -> Path:
    """Ten times the hub has the same rooms in its middle, so the camera sees the same."""
    rng, glb = np.random.default_rng(_SEED), Glb()
    props = glb.props()
    core = _grid(20, 10)
    doors: set[tuple[Place, Place]] = set()
    built: list[Place] = []
    for places in (core, sorted({*_grid(50, 40)} - {*core}))[: 1 + ten_times]:
        doors |= _doors(places, built, rng)
        built += places
        _fill(glb, props, places, rng)

    @cache
    def room(*ways: Place) -> int:
        holes = [_DOORWAYS[way] for way in ways]
        return glb.mesh(box((-5, -5, 0), (5, 5, _HEIGHT_M), 1.0, holes=holes, inward=True))

    portals = {way: glb.mesh(polygon(opening(_DOORWAYS[way]))) for way in ((1, 0), (0, 1))}
    for x, y in built:
        ways = [(i, j) for i, j in _DOORWAYS if tuple(sorted([(x, y), (x + i, y + j)])) in doors]
        glb.node(room(*ways), (x * _ROOM_M, y * _ROOM_M, 0), "sealed-cell")
        for way in sorted(portals.keys() & ways):
            glb.node(portals[way], (x * _ROOM_M, y * _ROOM_M, 0), "portal")
    return glb.save(OUT / f"hub-{len(built)}.glb")


def load(path: Path) -> Workload:
    scene, rng = load_gltf(path), np.random.default_rng(1)
    centres = rng.uniform((-3, -3, 1.5), (3, 3, 3.0), (_MOVING_LIGHTS, 3))
    paths = circling(centres, rng.uniform(1, 1.8, _MOVING_LIGHTS), rng)
    colors = rng.uniform(0.2, 1, (_MOVING_LIGHTS, 3))
    moving = scene.add_lights(paths[0], Lamp(intensity=35.0, range=6.0), static=False, color=colors)
    environment = Environment(
        interior_light=EnvironLight.directional((0.0, 0.0, 1.0), BLACK, 0.0, WHITE, 0.2),
        rules=LightRules(_FALLOFF, _FALLOFF, PoolRules()),
    )
    return Workload(scene, environment, turn(Camera((0.0, 0.0, 1.7), (1.0, 0.0, 1.7))), Motion(moving, paths))


def _grid(columns: int, rows: int) -> list[Place]:
    return list(product(range(-columns // 2, columns // 2), range(-rows // 2, rows // 2)))


def _doors(places: list[Place], built: list[Place], rng: np.random.Generator) -> set[tuple[Place, Place]]:
    """Doors that join each place to the rest, and more at random."""
    everywhere, fresh = {*places, *built}, {*places}
    pairs = [((x, y), other) for x, y in sorted(everywhere) for other in ((x + 1, y), (x, y + 1))]
    pairs = [(a, b) for a, b in pairs if b in everywhere and (a in fresh or b in fresh)]
    joined = {*built}
    group = {place: joined if place in joined else {place} for place in everywhere}
    needed, spare = [], []
    for a, b in (pairs[index] for index in rng.permutation(len(pairs))):
        (spare if group[a] is group[b] else needed).append((a, b))
        small, large = sorted((group[a], group[b]), key=len)
        if small is not large:
            large |= small
            group.update(dict.fromkeys(small, large))
    return {*(needed + spare)[: round(_DOORS_A_ROOM * len(places))]}


def _fill(glb: Glb, props: list[int], places: list[Place], rng: np.random.Generator) -> None:
    middles = np.column_stack([np.multiply(places, _ROOM_M), np.zeros(len(places))])
    for middle in np.resize(rng.permutation(middles), (round(_LIGHTS_A_ROOM * len(places)), 3)):
        at = middle + rng.uniform((-4.3, -4.3, 2.0), (4.3, 4.3, 4.0))
        glb.light(at, (1.0, rng.uniform(0.3, 0.7), rng.uniform(0.05, 0.4)), rng.uniform(5, 7), 0.8)
    homes = middles.repeat(_OBJECTS_A_ROOM, axis=0)
    glb.scatter(
        props, homes + rng.uniform((-4.3, -4.3, 0), (4.3, 4.3, 0), homes.shape), rng.uniform(0.3, 0.6, len(homes))
    )
