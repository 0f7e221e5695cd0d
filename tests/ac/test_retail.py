"""Published values from the game's final dats. They run when ENVLIGHT_AC_DATS names the folder that holds those."""

import os

import numpy as np
import pytest
from pytest import approx

import envlight
from envlight.games.ac.dat.models import GFX_OBJ, SETUP
from envlight.games.ac.dat.pixels import read_pixels
from envlight.games.ac.dat.places import ENV_CELL, ENVIRONMENT, LAND_BLOCK, LAND_BLOCK_INFO
from envlight.games.ac.dat.surfaces import PALETTE, SURFACE, SURFACE_TEXTURE, TEXTURE
from tests.ac.writing.game import SUNNY_ROWS

FOLDER = os.environ.get("ENVLIGHT_AC_DATS")
pytestmark = pytest.mark.skipif(not FOLDER, reason="ENVLIGHT_AC_DATS names no folder with the game's own dats")


@pytest.fixture(scope="module")
def retail():
    with envlight.Stage(FOLDER) as stage:
        yield stage.source


def test_the_region(retail):
    assert (retail.region.name, retail.day_length_s, retail.region.heights_m[-1]) == ("Dereth", 7620, 700)
    assert [index for index, group in enumerate(retail.groups) if group.name == "Rainy"] == [3, 7, 9, *range(15, 20)]
    assert sum(len(group.keyframes) for group in retail.groups) == 232
    for key, row in zip(retail.groups[0].keyframes, SUNNY_ROWS, strict=True):
        assert all(value == approx(expected, abs=1e-4) for value, expected in zip(key, row, strict=False))
    assert retail.sky_meshes()["0x010015EE"].bounds == approx(np.array([(-1050, -1050, -500), (1050,) * 3]), abs=5)


def test_cells(retail):
    cell = ENV_CELL.read(retail.cell, 0x00020102)
    assert (cell.environment, cell.shape_key, cell.frame[:3], len(cell.surfaces)) == (0x0D0002E6, 2, (0, -40, -12), 6)
    assert cell.portals == ((2, 3, 0x104, 3), (3, 4, 0x101, 1), (1, 5, 0x103, 2))
    cell = ENV_CELL.read(retail.cell, 0x7D64010D)
    assert (cell.seen_outside, cell.environment, cell.shape_key) == (True, 0x0D0003B2, 13)
    assert (cell.frame[:3], len(cell.surfaces), len(cell.visible), len(cell.objects)) == ((85.5, 109.5, 12), 16, 13, 4)
    assert (cell.objects[0].model, cell.objects[0].frame[:3]) == (0x0200033F, approx((77, 118, 12)))
    [room] = ENVIRONMENT.read(retail.portal, 0x0D00062E).values()
    vertices, polygons = room.shape
    assert (len(vertices), len(polygons), vertices[0].position) == (8, 6, approx((4, -0.6, 1.8)))


def test_models(retail):
    [part], [light] = SETUP.read(retail.portal, 0x02000229)
    assert (part.model, light.color, light.intensity, light.falloff_m) == (0x010009BF, (250, 200, 0), 100, 5)
    assert light.frame[:3] == approx((-0.0325, 0.0525, 0.4975), abs=1e-4)
    surfaces, (vertices, polygons) = GFX_OBJ.read(retail.portal, 0x010005E8)
    assert (surfaces, len(vertices), len(polygons)) == ((0x080001B8,), 4, 1)


def test_surfaces(retail):
    assert SURFACE.read(retail.portal, 0x08000DCB).texture == 0x05001A9A
    assert SURFACE.read(retail.portal, 0x08000219).color == (111, 57, 22)
    texture = TEXTURE.read(retail.portal, 0x06007364)
    assert (texture.format, texture.palette) == (101, 0x0400007E)
    assert read_pixels(retail.portal, 0x06007364).shape == (512, 512, 4)


def test_land(retail):
    terrain, heights = LAND_BLOCK.read(retail.cell, 0x9AB1FFFF)
    assert [heights[index] for index in (0, 1, 40, 80)] == [120, 139, 93, 110]
    assert (terrain[0] >> 2 & 31, terrain[0] >> 11) == (13, 9)
    [(shell, [door])] = LAND_BLOCK_INFO.read(retail.cell, 0x1455FFFE).buildings
    assert (shell.model, shell.frame[:3]) == (0x010011A9, approx((174.003, 17.634, 70), abs=1e-3))
    assert (door.cell, sorted(door.visible)) == (0x104, list(range(0x100, 0x105)))
    assert len(list(retail.cell.ids(0x14550100, 0x1455FFFD))) == 5
    objects, buildings = LAND_BLOCK_INFO.read(retail.cell, 0xA9B4FFFE)
    assert (len(objects), len(buildings)) == (114, 12)


@pytest.mark.parametrize(
    ("first", "kind", "count"),
    [
        (0x01000000, GFX_OBJ, 15_318),
        (0x02000000, SETUP, 5_935),
        (0x04000000, PALETTE, 4_521),
        (0x05000000, SURFACE_TEXTURE, 7_221),
        (0x06000000, TEXTURE, 20_684),
        (0x08000000, SURFACE, 6_152),
        (0x0D000000, ENVIRONMENT, 772),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_every_record_of_a_kind_is_read_to_its_last_byte(retail, first, kind, count):
    records = list(retail.portal.ids(first, first | 0xFFFFFF))
    assert len(records) == count
    for record in records:
        kind.parse(reader := retail.portal.reader(record, kind.name))
        assert reader.offset == len(reader.data), f"0x{record:08X}"


@pytest.mark.parametrize(
    ("landblock", "cells", "start", "position"),
    [
        (0xA9B4, 138, "0xA9B40163", (100, 36, 94)),
        (0x0007, 498, "0x00070143", (70, -60, 0)),
        (0x0163, 178, "0x016301AC", (140, -40, 0)),
        (0x8603, 2163, "0x860301AD", (12.32, -28.48, 0)),
        (0x00D1, 4213, None, None),
    ],
)
def test_places(landblock, cells, start, position):
    with envlight.Stage(FOLDER, {"landblock": landblock, "radius": 0}) as stage:
        scene = stage.scene
        assert len(list(stage.source.cell.ids(landblock << 16 | 0x100, landblock << 16 | 0xFFFD))) == cells
    assert scene.terrain or len(scene.layout.cells) == cells
    if start:
        assert scene.layout.name_of(scene.cell_at(np.add(position, (0, 0, 1)))) == start
    if landblock == 0x0007:
        assert len(scene.lights) == 171
