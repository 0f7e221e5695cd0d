"""A dungeon and a countryside of the game's size, with as many different models and textures."""

import random
from itertools import pairwise, product

import numpy as np

from tests.ac.writing import records as r
from tests.ac.writing.game import EAST, NORTH, OUTSIDE, SOUTH, WEST, reversed_face, room_faces

_STEPS = {EAST: (1, 0), NORTH: (0, 1), WEST: (-1, 0), SOUTH: (0, -1)}
_SEEN_ROOMS = 3


def add_maze(game, landblock, columns, rows):
    """Sealed rooms joined at random, with a torch in every fourth and two objects in each."""
    rng = random.Random(landblock)
    surfaces, props = _surfaces(game, 120), _props(game, 150)
    torch = game.lamp((250, 200, 120), origin=(0, 0, 0.5), parts=props[:1])
    places = list(product(range(columns), range(rows)))
    numbers = {place: 0x100 + index for index, place in enumerate(places)}
    doors = {place: {} for place in places}
    for x, y in places:
        ways = [side for side in (EAST, NORTH) if (x + _STEPS[side][0], y + _STEPS[side][1]) in numbers]
        for side in ways if rng.random() < 0.35 else rng.sample(ways, min(len(ways), 1)):
            beyond = x + _STEPS[side][0], y + _STEPS[side][1]
            doors[x, y][side], doors[beyond][side + 2] = beyond, (x, y)
    for x, y in places:
        leads = {side: (numbers[to], sorted(doors[to]).index(side ^ 2)) for side, to in sorted(doors[x, y].items())}
        near = product(range(x - _SEEN_ROOMS, x + _SEEN_ROOMS + 1), range(y - _SEEN_ROOMS, y + _SEEN_ROOMS + 1))
        visible = [numbers[place] for place in near if place in numbers and place != (x, y)]
        objects = [r.placed(rng.choice(props), (10 * x + corner, -700 + 10 * y + 3.5, 0)) for corner in (-3.5, 3.5)]
        objects += [r.placed(torch, (10 * x + 3, -700 + 10 * y - 4.5, 2))] * (rng.random() < 0.25)
        game.room(
            landblock << 16 | numbers[x, y],
            (10 * x, -700 + 10 * y, 0),
            leads,
            surfaces=rng.sample(surfaces, 3),
            visible=visible,
            objects=objects,
        )


def add_countryside(game, landblock, radius):
    """Hills of eight terrain types in patches, with roads, a hundred objects a landblock and a town in the middle."""
    rng = np.random.default_rng(landblock)
    falling = np.linspace(-600, 855, 512)

    def alpha_map(values):
        alpha = np.clip(values + rng.normal(0, 20, (512, 512)), 0, 255).astype(np.uint8)
        return game.add(0x05, r.surface_texture(game.add(0x06, r.texture(512, 512, 244, alpha.tobytes()))))

    def terrain_texture(kind):
        rgb = (150, 135, 110) if kind == 32 else (70 + 9 * kind, 130 - 3 * kind, 60 + 4 * kind)
        pixels = np.clip(rgb + rng.normal(0, 14, (64, 64, 1)).repeat(8, 0).repeat(8, 1), 0, 255).astype(np.uint8)
        return kind, game.add(0x05, r.surface_texture(game.add(0x06, r.texture(512, 512, 243, pixels.tobytes())))), 2

    game.ground = {
        "terrain": list(map(terrain_texture, [*range(8), 32])),
        "corners": [(8, alpha_map(np.maximum(falling, falling[:, None])))],
        "sides": [(9, alpha_map(falling))],
        "roads": [(9, alpha_map(falling + 450)), (8, alpha_map(np.maximum(falling, falling[:, None]) + 450))],
    }
    side = 8 * (2 * radius + 1) + 1
    x, y = np.indices((side, side)) - 8 * radius
    heights = (10 + np.clip(np.hypot(x - 4, y - 4) - 6, 0, 9) * (1.2 + np.sin(x / 3) * np.cos(y / 4))).astype(int)
    types = rng.integers(0, 8, (side // 2 + 1,) * 2).repeat(2, 0).repeat(2, 1)
    props, surfaces = _props(game, 150), _surfaces(game, 3)
    shell = game.model(list(map(reversed_face, room_faces([EAST]))), *surfaces, game.black)
    for east, north in product(range(2 * radius + 1), repeat=2):
        block = np.s_[8 * east : 8 * east + 9, 8 * north : 8 * north + 9]
        number = landblock + (east - radius) * 256 + north - radius << 16
        game.cell[number | 0xFFFF] = r.land_block(heights[block], types[block], (x[block] % 16 == 4) * 1)
        spots = rng.integers(0, 9, (100, 2))
        objects = [r.placed(rng.choice(props), (*24 * spot, 2 * heights[block][*spot])) for spot in spots]
        houses = [(x, y, 20.02) for x in (50, 80, 125) for y in (50, 80, 110, 140)] * (number >> 16 == landblock)
        buildings = [r.building(r.placed(shell, at), {0x100 + n: [0x100 + n]}) for n, at in enumerate(houses)]
        game.cell[number | 0xFFFE] = r.land_block_info(objects, buildings)
        for n, at in enumerate(houses):
            game.room(number | 0x100 + n, at, {EAST: (OUTSIDE, 0)}, surfaces=surfaces, seen_outside=True)


def _surfaces(game, count):
    """Paletted brickwork of 256 x 256."""
    rng = np.random.default_rng(count)
    y, x = np.indices((256, 256))
    mortar = (y % 64 < 5) | ((x + y // 64 * 64) % 128 < 5)
    surfaces = []
    for _ in range(count):
        shades = np.linspace(0.4, 1, 2048)[:, None] * (rng.integers(150, 230) + rng.integers(-20, 20, 3))
        palette = game.add(0x04, r.pack("II", 0, 2048) + np.c_[shades, np.full(2048, 255)].astype("u1").tobytes())
        indices = (rng.integers(1400, 2048, (256, 256)) - 1200 * mortar).astype("<u2")
        texture = game.add(0x06, r.texture(256, 256, 101, indices.tobytes(), palette))
        surfaces.append(game.add(0x08, r.surface(r.IMAGE, game.add(0x05, r.surface_texture(texture)))))
    return surfaces


def _props(game, count):
    """Urns of 100 triangles."""
    rings = [(0.25, 0), (0.45, 0.3), (0.5, 0.6), (0.35, 0.9), (0.25, 1.0), (0.01, 1.1)]
    angles = np.linspace(0, 2 * np.pi, 11)
    faces = [
        r.Face([(radius * np.cos(angle), radius * np.sin(angle), z) for angle, (radius, z) in corners])
        for low, high in pairwise(rings)
        for a, b in pairwise(angles)
        for corners in [((a, low), (b, low), (b, high), (a, high))]
    ]
    urns = [r.gfx_obj(faces, [surface]) for surface in _surfaces(game, 10)]
    return [game.add(0x01, urns[index % len(urns)]) for index in range(count)]
