"""Terrain: its triangles, normals and blended textures."""

import numpy as np
import pytest

from envlight.games.ac.dat.region import AlphaMap, Region
from envlight.games.ac.world.blending import layers_of
from tests.ac.writing import records as r

RED, GREEN, BLUE, WHITE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (255, 255, 255, 255)
ROAD = 32
MAPS = Region(
    "", (), None, (), (AlphaMap(8, 1),), (AlphaMap(9, 2),), (AlphaMap(9, 3), AlphaMap(10, 4), AlphaMap(8, 5)), ()
)


def ground_of(opened, game, block, landblock=0xA9B4):
    game.cell[landblock << 16 | 0xFFFF] = block
    [part] = opened(game).scene.terrain
    return part


def test_holtburgs_squares_are_split_as_in_the_game(game, opened):
    ground = ground_of(opened, game, r.land_block()).geometry
    splits = np.zeros((8, 8), int)
    for corners in (ground.positions[ground.triangles][..., :2] / 24).astype(int):
        south_west = corners.min(axis=0)
        splits[*south_west] = {(0, 0), (1, 1)} <= set(map(tuple, corners - south_west))
    expected = "11111111 00111111 00000111 11000011 11100011 00110011 10010011 11011011"
    assert " ".join("".join(map(str, column)) for column in splits) == expected


def test_a_normal_is_the_sum_of_the_unit_normals_around_it(game, opened):
    heights = np.zeros((9, 9))
    heights[1, 0] = 24
    ground = ground_of(opened, game, r.land_block(heights)).geometry
    assert ground.positions[ground.positions[:, 2] > 0].tolist() == [[24, 0, 48]]
    # The south-west corner touches one level triangle, and one that rises 48 m to the south-east.
    total = np.array([-2, 2, 1]) / 3 + (0, 0, 1)
    [normal] = ground.normals[(ground.positions == 0).all(axis=1)]
    assert np.allclose(normal, total / np.linalg.norm(total), atol=1e-6)


@pytest.mark.parametrize(
    ("types", "base", "layers"),
    [
        ((1, 1, 1, 1), 1, []),
        ((1, 1, 1, 2), 1, [(2, 1, 0)]),
        ((2, 1, 1, 1), 1, [(2, 1, 1)]),
        ((1, 1, 2, 2), 1, [(2, 2, 3)]),
        ((1, 2, 2, 1), 1, [(2, 2, 2)]),
        ((1, 2, 1, 2), 1, [(2, 1, 2), (2, 1, 0)]),
        ((3, 1, 2, 2), 2, [(3, 1, 1), (1, 1, 2)]),
        ((4, 3, 2, 1), 4, [(3, 1, 2), (2, 1, 3), (1, 1, 0)]),
    ],
)
def test_overlays(types, base, layers):
    assert layers_of(tuple(kind << 2 for kind in types), MAPS) == (base, tuple(layers))


@pytest.mark.parametrize(
    ("mask", "maps"),
    [(1, [(5, 1)]), (9, [(3, 0)]), (10, [(4, 0)]), (5, [(4, 1)]), (14, [(3, 2), (3, 3)]), (11, [(3, 0), (3, 1)])],
)
def test_roads(mask, maps):
    square = tuple(1 << 2 | mask >> corner & 1 for corner in range(4))
    assert layers_of(square, MAPS) == (1, tuple((ROAD, *layer) for layer in maps))


def test_four_road_corners_are_all_road():
    assert layers_of((1, 2, 3, 1), MAPS) == (ROAD, ())


def test_a_hash_of_the_corners_picks_among_the_maps():
    region = MAPS._replace(corner_maps=tuple(AlphaMap(8, number) for number in range(4)))
    for other in range(2, 12):
        code = 2**28 + 2**15 + 2**10 + 2**5 + other
        [layer] = layers_of((4, 4, 4, other << 2), region)[1]
        assert layer.alpha_map == (1379576222 * code - 1372186442) % 2**32 * 4 // 2**32


def test_the_painted_ground_has_each_type_and_road_where_its_corners_are(game, opened):
    def alpha_map(rows, columns):
        alpha = np.full((8, 8), 255, np.uint8)
        alpha[rows, columns] = 0
        return game.add(0x05, r.surface_texture(game.add(0x06, r.texture(8, 8, 244, alpha.tobytes()))))

    north_west, west = alpha_map(slice(4), slice(4)), alpha_map(slice(8), slice(4))
    game.ground = {
        "terrain": [(0, game.image(GREEN), 2), (1, game.image(RED), 2), (ROAD, game.image([[BLUE, WHITE]]), 4)],
        "corners": [(8, north_west)],
        "sides": [(9, west)],
        "roads": [(9, west), (8, north_west)],
    }
    types, roads = np.zeros((2, 9, 9), int)
    types[2, 1] = types[1:4, 6] = 1
    types[7, 7] = 17
    roads[5:7, :] = 1
    part = ground_of(opened, game, r.land_block(0, types, roads))
    rgba, ground = part.material.texture.rgba, part.geometry
    to_uv = np.linalg.lstsq(np.c_[ground.positions[:, :2], np.ones(81)], ground.uvs)[0]

    def color_at(x, y):
        u, v = (x, y, 1) @ to_uv
        return tuple(rgba[int(v * len(rgba)), int(u * len(rgba))])

    assert [color_at(48 + x, 24 + y) for x in (-8, 8) for y in (-8, 8)] == [RED] * 4
    assert [color_at(48 + x, 24 + y) for x, y in ((-16, 8), (16, -8), (8, 16), (-8, -16))] == [GREEN] * 4
    assert [color_at(60, y) for y in (128, 138, 150, 160)] == [GREEN, RED, RED, GREEN]
    assert color_at(170, 170) == GREEN, "a type with no texture takes the first"
    assert [color_at(x, 50) for x in (104, 160)] == [GREEN] * 2
    assert [color_at(x + 0.3, 50) for x in (114, 120, 126, 132, 150)] == [BLUE] * 5
    assert color_at(125.7, 50) == WHITE
