"""ADT tiles as scenes."""

import struct

import numpy as np
import pytest
from pytest import approx

import envlight
from tests.wow.made import CELL, TILE, adt, block, in_bytes, mh2o, sample, saved, small_world

NORTH = -16 * TILE
TEXTURES = block(b"MTEX", b"Tileset\\Dun\\Snow01.blp\0Tileset\\Snowy\\BlackAsh.blp\0")
FLAT = adt()


def scene_of(folder, data, name="Azeroth_32_48.adt"):
    return envlight.Stage(saved(folder, {name: data}) / name).scene


def test_heights_normals_and_winding_are_in_the_projects_axes(tmp_path):
    data = adt(height=lambda north, west: 0.1 * (north - NORTH) + 0.2 * west, normal=(-12, -25, 124))
    scene = scene_of(tmp_path, data)
    [ground] = (part.geometry for part in scene.terrain)
    x, y, z = ground.positions.T
    assert z == approx(0.1 * (y - NORTH) - 0.2 * x, abs=1e-3)
    assert scene.terrain_bounds[:, :2].ravel() == approx([0, NORTH - TILE, TILE, NORTH])
    a, b, c = ground.positions[ground.triangles.T]
    faces = np.cross(b - a, c - a)
    assert faces[:, 2] == approx(np.full(65536, CELL**2 / 2), rel=1e-2)
    assert ground.normals[0] == approx(faces[0] / np.linalg.norm(faces[0]), abs=0.01)
    assert scene.units_per_metre == approx(1 / 0.9144)


def test_neighbouring_chunks_share_their_edges_exactly(tmp_path):
    positions = scene_of(tmp_path, adt((3, 61))).terrain[0].geometry.positions
    assert len(np.unique(positions, axis=0)) == 129**2 + 128**2


def test_a_hole_bit_leaves_out_two_cells_by_two(tmp_path):
    ground = scene_of(tmp_path, adt(chunks={(0, 0): {"holes": 1 << 1}})).terrain[0].geometry
    used = np.zeros(len(ground.positions), bool)
    used[ground.triangles] = True
    assert len(ground.triangles) == 65536 - 16
    centres = ground.positions[~used & (ground.positions[:, 1] < NORTH - 0.1)]
    assert centres[:, :2].mean(axis=0) == approx([3 * CELL, NORTH - CELL], abs=0.01)


def _old_liquid(level):
    return struct.pack("<ff", level, level) + struct.pack("<4xf", level) * 81 + b"\x04" * 8 + b"\x0f" * 56 + bytes(84)


@pytest.mark.parametrize(
    ("parts", "cells", "name"),
    [
        ({"before": mh2o(1, 5, 12)}, (8, 0, 16, 8), "water"),
        ({"before": mh2o(16, 3, 12, (2, 1, 3, 2), b"\x06")}, (3, 9, 5, 10), "magma"),
        ({"chunks": {(0, 1): {"flags": 4, "liquid": _old_liquid(12)}}}, (8, 0, 16, 1), "water"),
    ],
)
def test_liquids(tmp_path, parts, cells, name):
    _, liquid = scene_of(tmp_path, adt(**parts)).terrain
    west, top, east, bottom = (CELL * cell for cell in cells)
    points = liquid.geometry.positions
    assert [*points.min(axis=0), *points.max(axis=0)] == approx([west, NORTH - bottom, 12, east, NORTH - top, 12])
    assert (liquid.material.name, liquid.material.water) == (name, name == "water")


def test_a_tile_by_the_sea_takes_the_oceans_bands(tmp_path):
    saved(tmp_path, small_world().dbc_files() | {"Azeroth_32_48.adt": adt(before=mh2o(0, 2, 0))})
    water = sample(tmp_path / "Azeroth_32_48.adt").water
    assert (*in_bytes(water.color), water.opacity) == approx((30, 80, 231.5, 0.8))


@pytest.mark.parametrize("split", [False, True])
@pytest.mark.parametrize(
    ("flags", "maps"),
    [
        (0x100, (b"\xff" * 16 + bytes(16)) * 64),
        (0x100, (b"\xff" * 32 + bytes(32)) * 64),
        (0x300, b"\x9e\xff\x02\xff\xff\xa0\x00" * 64),
    ],
    ids=["4 bits", "8 bits", "runs"],
)
def test_the_ground_is_painted_by_its_layers(tmp_path, flags, maps, split):
    layers = [(0, 0, 0), (1, flags, 0)]
    if split:
        chunk = block(b"MCLY", b"".join(struct.pack("<4I", *layer, 0) for layer in layers)) + block(b"MCAL", maps)
        chunks = b"".join(block(b"MCNK", chunk if number == 1 else b"") for number in range(256))
        saved(tmp_path, {"azeroth_32_48_tex0.adt": FLAT[:12] + TEXTURES + chunks})
    data = FLAT if split else adt(chunks={(0, 1): {"layers": layers, "maps": maps}}, before=TEXTURES)
    picture = scene_of(tmp_path, data).terrain[0].material.texture.rgba[..., :3]
    assert picture[:64, 64:96].max() < 100
    assert picture[:64, 96:128].min() > 170


def test_a_tile_opens_with_stand_ins_and_a_camera_above_it(tmp_path):
    scene = scene_of(tmp_path, FLAT)
    eye = scene.default_camera.eye
    assert len(scene.objects.ids) > 20
    assert 0 < eye[0] < TILE and NORTH - TILE < eye[1] < NORTH and eye[2] > 15


@pytest.fixture
def client(tmp_path):
    tables = small_world().red(9, 33, map_id=1).red(10, 77, at=(NORTH - TILE / 2, -TILE / 2, 10), radii=(20, 30))
    files = {f"DBFilesClient/{name}": data for name, data in tables.dbc_files().items()}
    files |= {f"world/maps/azeroth/azeroth_{x}_48.adt": FLAT if x == 32 else adt((x, 48)) for x in (32, 33)}
    return saved(tmp_path / "client", files | {"world/maps/kalimdor/Kalimdor_32_48.adt": FLAT})


def test_a_tile_finds_its_tables_its_map_and_its_place(client, tmp_path, caplog):
    def red(path, **options):
        return 255 * sample(path, **options).terrain_light.color[0]

    lone = saved(tmp_path / "lone", {"Azeroth_32_48.adt": FLAT, "Elsewhere_32_48.adt": FLAT})
    assert red(client / "world/maps/azeroth/azeroth_32_48.adt") == approx(77)
    assert red(client / "world/maps/kalimdor") == red(client, map=1, tile="32_48") == approx(33)
    assert red(lone / "Azeroth_32_48.adt", data=client) == red(client, tile=lone / "Azeroth_32_48.adt") == approx(77)
    assert red(lone / "Azeroth_32_48.adt") == approx(127.5)
    assert not caplog.text
    assert red(lone / "Elsewhere_32_48.adt", data=client) == approx(240)
    assert "map=ID" in caplog.text
    with pytest.raises(envlight.UsageError, match="no tile 1,2"):
        red(client, tile="1,2")


def test_gps_picks_the_tile_and_places_the_camera(client):
    scene = envlight.Stage(client, ["gps=-8900,-600,40"]).scene
    assert scene.terrain_bounds[:, 0] == approx([TILE, 2 * TILE])
    assert scene.camera.eye == approx((600, -8900, 42))


def test_on_a_tile_only_the_zones_near_it_are_shown(client):
    assert [zone.name for zone in envlight.Stage(client, ["tile=32,48"]).source.zones()] == ["light 10"]


def test_stand_ins_gather_where_the_tiles_own_models_are(tmp_path):
    model = struct.pack("<8x3f16x", 32 * TILE + 130, 10, 48 * TILE + 400)
    target = scene_of(tmp_path, adt(before=block(b"MDDF", model * 3))).camera.target
    assert target[:2] == approx((130, NORTH - 400), abs=40)


@pytest.mark.parametrize(
    ("phase", "direct", "sine", "fog_end"), [(0.5, (240, 128, 0), 0.60182, 500), (0.25, (128, 80, 24), 0.34202, 375)]
)
def test_white_ground_is_drawn_with_the_tables_light_and_fog(tmp_path, phase, direct, sine, fog_end):
    ground = envlight.height_field(np.zeros((41, 41)), 10, (2800, 2800))
    scene = envlight.Scene(terrain=[envlight.Part(ground)], units_per_metre=1 / 0.9144)
    stage = envlight.Stage(saved(tmp_path, small_world().dbc_files()), scene=scene)
    viewport = envlight.Viewport(stage)
    lit, fog = np.minimum((96, 104, 120) + sine * np.array(direct), 255), np.array((77, 120, 143))
    for height, expected in ((0.2 * fog_end, lit), (0.625 * fog_end, (lit + fog) / 2), (1.1 * fog_end, fog)):
        picture = viewport.render(phase, envlight.Camera((3000, 3000, height), (3000, 3000, 0)), (32, 32))
        assert np.array(picture)[16, 16] == approx(expected, abs=1.5)
    viewport.close()


def test_radius_loads_the_neighbours(client):
    assert envlight.Stage(client, ["tile=32,48", "radius=1"]).scene.terrain_bounds[:, 0] == approx([0, 2 * TILE])


def _poked(at, layout, value):
    """In the first chunk's header."""
    at += FLAT.index(b"KNCM") + 8
    return FLAT[:at] + struct.pack(layout, value) + FLAT[at + 4 :]


DAMAGED = {
    "cut short": FLAT[: len(FLAT) // 2 + 100],
    "255 terrain chunks": FLAT[: FLAT.rindex(b"KNCM")],
    "no terrain chunks": FLAT[:84],
    "not an ADT tile": b"PK" + FLAT,
    "version is 17": FLAT[:8] + b"\x11" + FLAT[9:],
    "5.3 or later": _poked(0, "<I", 0x10000),
    "grid of 16": _poked(4, "<I", 99),
    "MCVT": _poked(0x14, "<I", 2**31),
    "no sane number": _poked(0x70, "<f", float("nan")),
    "outside the limit": FLAT[:12] + bytes(1 << 20),
}


@pytest.mark.parametrize("cause", DAMAGED)
def test_damage_is_named(tmp_path, cause):
    with pytest.raises(envlight.InputError, match=f"Azeroth_32_48.adt: .*{cause}"):
        scene_of(tmp_path, DAMAGED[cause])


def test_a_part_of_a_split_tile_points_to_the_tile(tmp_path):
    with pytest.raises(envlight.InputError, match=r"open Azeroth_32_48\.adt"):
        scene_of(tmp_path, FLAT[:12] + block(b"MCNK", b"") * 256, "Azeroth_32_48_tex0.adt")
