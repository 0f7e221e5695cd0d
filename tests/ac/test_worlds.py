"""Finding the dats, and what a scene takes from them."""

import numpy as np
import pytest

import envlight
from envlight import OUTDOORS, InputError, Shelter, UsageError, Wrap
from envlight.lighting import BurnIn, LightPlan
from envlight.support.progress import reporting
from tests.ac.writing import records as r
from tests.ac.writing.container import CELL, PORTAL, write_dat
from tests.ac.writing.game import (
    EAST,
    NORTH,
    OUTSIDE,
    ROOM_PLANES,
    SOUTH,
    WEST,
    add_cottage,
    add_dungeon,
    box_faces,
    facing_west,
    reversed_face,
    room_faces,
)
from tests.ac.writing.large import add_maze


@pytest.fixture(params=["written", "published"])
def dungeon(request, game, opened):
    source = add_dungeon(game) if request.param == "written" else request.getfixturevalue("data_dir") / "ac"
    return opened(source, landblock="0x0101")


def burned_on_floor(stage, name, point):
    cell = stage.scene.layout.index_of(name)
    geometry = stage.scene.layout.cells[cell].world_geometry
    there = np.isclose(geometry.positions, point, atol=1e-4).all(axis=1) & (geometry.normals[:, 2] > 0.9)
    colors = BurnIn(LightPlan(stage.scene, stage.evaluate().rules)).colors(cell)
    [color] = set(map(tuple, colors[there, :, :3].sum(axis=1).tolist()))
    return color


def test_example_24_the_room_below_tints_nothing(dungeon):
    assert burned_on_floor(dungeon, "0x01010101", (25, -10, 0)) == (0, 0, 0)


def test_example_24_would_fail_if_the_room_below_were_listed(game, opened):
    add_dungeon(game).room(0x01010101, (20, -10, 0), {EAST: (0x102, 0), WEST: (0x100, 0)}, visible=[0x103])
    assert burned_on_floor(opened(game), "0x01010101", (25, -10, 0)) == (53, 0, 53)


def test_example_25_torches_burn_into_their_room_and_through_the_doorway(dungeon):
    lights = dungeon.scene.lights
    assert np.allclose(lights.position[lights.ids[:2]], [(9.9675, -5.2475, 2.4975), (30.0325, -14.7525, 2.4975)])
    assert np.allclose(lights.anchor[lights.ids[:2]], [(10, -5.3, 2), (30, -14.7, 2)])
    assert burned_on_floor(dungeon, "0x01010100", (10, -10, 0)) == (97, 77, 0)
    assert burned_on_floor(dungeon, "0x01010101", (15, -5, 0)) == (67, 53, 0)


def test_a_dungeon_has_its_rooms_each_doorway_once_and_no_land(dungeon):
    scene, layout = dungeon.scene, dungeon.scene.layout
    assert [scene.cell_at(point) for point in [(10, -10, 1), (24, -6, 3), (34, -14, 0), (20, -10, -2)]] == [0, 1, 2, 3]
    assert (scene.terrain, scene.cell_at((20, -20, 1)), layout.sealed.all()) == ((), OUTDOORS, True)
    assert layout.portal_cells.tolist() == [[0, 1], [1, 2]]
    assert np.allclose(layout.portal_normals, (-1, 0, 0))
    assert scene.cell_at(scene.default_camera.eye) == 0
    assert scene.default_camera.eye[2] == pytest.approx(1.7)
    assert dungeon.conditions(camera=scene.default_camera).shelter is Shelter.SEALED


def test_a_portal_polygon_may_face_away_from_its_room(game, opened):
    doorway, *faces = room_faces([EAST])
    shape = game.add(0x0D, r.environment({0: ([reversed_face(doorway), *faces], ROOM_PLANES, True)}))
    game.cell[0x00010100] = r.env_cell([game.white] * 3, (shape, 0), r.frame(), [(1, 0, 0x101, 0)])
    game.room(0x00010101, (10, 0, 0), {WEST: (0x100, 0)})
    layout = opened(game).scene.layout
    assert (layout.portal_cells.tolist(), layout.portal_normals.tolist()) == ([[1, 0]], [[1, 0, 0]])


def test_a_wedge_with_no_drawing_tree_is_a_room_that_draws_nothing(game, opened):
    shape = game.add(0x0D, r.environment({0: (room_faces([]), [*ROOM_PLANES, (-0.6, -0.8, 0, 0)], False)}))
    game.cell[0x00010100] = r.env_cell([game.white] * 3, (shape, 0), r.frame((100, -200, 6), 90))
    scene = opened(game).scene
    assert (scene.cell_at((102, -202, 7)), scene.cell_at((98, -198, 7)), scene.triangle_count) == (0, OUTDOORS, 0)


@pytest.mark.parametrize(
    ("place", "cell"),
    [("7", "0x00070143"), ("0x0007", "0x00070143"), ("0007FFFF", "0x00070143"), ("0x00070100", "0x00070100")],
)
def test_the_town_network_starts_where_players_arrive_unless_a_cell_is_named(game, opened, place, cell):
    game.room(0x00070100, (0, 0, 0), objects=[r.placed(game.lamp((9, 9, 9)), (0, 0, 2))])
    game.room(0x00070143, (70, -60, 0))
    scene = opened(game, landblock=place).scene
    assert scene.layout.name_of(scene.cell_at(scene.default_camera.eye)) == cell


def test_the_land_around_a_landblock_with_the_rooms_of_its_buildings(game, opened):
    add_cottage(game)
    for landblock in (0x807F, 0x7F7E, 0x817F):
        add_cottage(game, landblock)
    game.room(0x807F0100, (96, 96, 20), {EAST: (OUTSIDE, 0), NORTH: (0x101, 0)}, seen_outside=True)
    game.room(0x807F0101, (96, 106, 20), {SOUTH: (0x100, 1)})
    game.room(0x807F0102, (0, 0, -50))
    scene = opened(game, landblock="7F7F", radius=1).scene
    assert scene.terrain_bounds.tolist() == [[0, -192, 20], [384, 192, 20]]
    rooms = {
        (96, 96, 21): "0x7F7F0100",
        (96, -96, 21): "0x7F7E0100",
        (288, 96, 21): "0x807F0100",
        (288, 106, 21): "0x807F0101",
    }
    assert {point: scene.layout.name_of(scene.cell_at(point)) for point in rooms} == rooms
    assert (len(scene.layout.cells), scene.shelter_at((96, 96, 21))) == (4, Shelter.OPEN)
    assert (scene.objects.cell[scene.objects.ids] == OUTDOORS).all()
    camera = scene.default_camera
    assert camera.target[:2] == (101, 96)
    assert camera.eye[0] > 110
    assert camera.eye[2] > 21


def test_a_dungeon_under_the_land_is_a_place_apart(game, opened):
    add_cottage(game).room(0x7F7F0200, (96, 96, 22))
    for place, names, has_land in (
        (0x7F7F, ["0x7F7F0100"], True),
        (0x7F7F0100, ["0x7F7F0100"], True),
        (0x7F7F0200, ["0x7F7F0200"], False),
    ):
        scene = opened(game, landblock=place).scene
        assert ([cell.name for cell in scene.layout.cells], bool(scene.terrain)) == (names, has_land)
        assert (scene.cell_at(scene.default_camera.eye) == OUTDOORS) == (place == 0x7F7F)


def test_long_loads_report_their_steps(game, opened):
    add_maze(game, 0x0001, 6, 5)
    jobs = {}
    with reporting(lambda steps, name: jobs.setdefault(name, steps)):
        assert len(opened(game).scene.layout.cells) == 30
    assert (len(jobs["Reading cells"]), len(jobs["Building rooms"])) == (30, 30)
    assert "Loading models" in jobs


def test_cells_whose_lists_multiply_past_the_limit_are_refused(game, opened):
    game.room(0x00010100, (0, 0, 0), visible=range(60_000))
    game.cell |= dict.fromkeys(range(0x00010100, 0x00011000), game.cell[0x00010100])
    with pytest.raises(InputError, match=r"EnvCell 0x000101..: .* outside the limit"):
        envlight.describe(opened(game))


def test_the_edge_of_the_world_and_an_outdoor_cell(game, opened):
    game.cell |= {landblock << 16 | 0xFFFF: r.land_block(5) for landblock in (0x00FE, 0x01FE, 0x0100, 0x00FD)}
    scene = opened(game, landblock=0x00FE0000 + 2 * 8 + 5 + 1).scene
    assert (scene.notes["landblocks"], scene.default_camera.target[:2]) == (3, (60, 132))


def test_with_no_landblock_holtburg_comes_first_then_buildings_then_dungeons(game, opened):
    game.cell[0x0000FFFF] = r.land_block()
    for add, landblock in ((lambda game: game, "0x0000"), (add_dungeon, "0x0101"), (add_cottage, "0x7F7F")):
        assert opened(add(game)).scene.notes["landblock"] == landblock
    game.cell[0xA9B4FFFF] = r.land_block()
    assert opened(game).scene.notes["landblock"] == "0xA9B4"


def test_info_lists_the_day_groups_and_the_landblocks(game, opened):
    facts = envlight.describe(opened(add_cottage(add_dungeon(game))))["source"]
    assert facts["day_groups"] == [{"index": 0, "name": "Sunny", "keyframes": 11, "sky_objects": 0}]
    assert facts["landblocks"] == [
        {"landblock": "0x0101", "cells": 4, "buildings": 0},
        {"landblock": "0x7F7F", "cells": 1, "buildings": 1},
    ]


def test_a_setup_poses_and_scales_its_parts_but_not_its_lights(game, opened):
    box = game.model(box_faces(0.5))
    poses = {101: [r.frame(), r.frame((2, 0, 0), 90)]}
    setup = r.setup([box, box], [r.light((9, 9, 9), origin=(1, 0, 0))], poses=poses, scales=[(1, 1, 1), (3, 1, 2)])
    game.room(0x00010100, (50, 0, 0), objects=[r.placed(game.add(0x02, setup), (50, 1, 0), 90)])
    scene = opened(game).scene
    boxes = scene.objects.bounds_of(np.flatnonzero(scene.objects.radius > 0))
    assert np.allclose(boxes, [[(49.5, 0.5, 0), (50.5, 1.5, 1)], [(48.5, 2.5, 0), (51.5, 3.5, 2)]])
    assert np.allclose(scene.lights.position[scene.lights.ids], (50, 2, 0))


def test_a_lights_type_is_its_first_field(game, opened):
    lights = [r.light((9, 9, 9), kind=kind, cone_deg=60) for kind in range(3)]
    game.room(0x00010100, (0, 0, 0), objects=[r.placed(game.add(0x02, r.setup([], lights)), (0, 0, 1), 90)])
    lights = opened(game).scene.lights
    assert (lights.directional.tolist(), lights.cone_deg[:, 1].tolist()) == ([False, True, False], [180, 180, 30])
    assert np.allclose(lights.direction, [(0, 0, 0), (-1, 0, 0), (-1, 0, 0)], atol=1e-6)


def test_back_faces_and_wrapping(game, opened):
    faces = [facing_west(1, 1, sides=1), facing_west(2, 1, surface=1, sides=2, back_surface=2, stippling=1)]
    model = game.model(faces, game.white, game.painted((1, 1, 1, 255)), game.painted((2, 2, 2, 255)))
    game.room(0x00010100, (0, 0, 0), objects=[r.placed(model, (0, 0, 1))])
    [mesh] = opened(game).scene.objects.meshes
    both, front, back = (part.geometry for part in mesh.parts)
    assert (both.normals[:, 0].tolist(), set(back.normals[:, 0])) == ([-1] * 4 + [1] * 4, {1})
    assert all(np.array_equal(one.faceted().normals, one.normals[one.triangles.ravel()]) for one in (both, front, back))
    assert np.array_equal(both.uvs[:4], both.uvs[4:])
    assert np.array_equal(back.uvs, 1 - front.uvs)
    assert [part.material.texture.wrap[0] for part in mesh.parts] == [Wrap.CLAMP, Wrap.REPEAT, Wrap.CLAMP]
    assert {part.material.diffuse for part in mesh.parts} == {1}


def test_the_last_texture_of_a_list_is_the_one_used(game, opened):
    sharp, usual = (game.add(0x06, r.texture(1, 1, 243, bytes([level] * 3))) for level in (10, 20))
    surface = game.add(0x08, r.surface(r.IMAGE, game.add(0x05, r.surface_texture(0x06FFFFFF, sharp, usual))))
    game.room(0x00010100, (0, 0, 0), surfaces=[surface] * 3)
    [part] = opened(game).scene.layout.cells[0].parts
    assert part.material.texture.rgba.tolist() == [[[20, 20, 20, 255]]]


def test_what_is_missing_is_skipped_counted_and_reported(game, opened, caplog):
    box = game.model(box_faces(0.5), 0x08000999)
    models = [0x01000777, 0x02000777, game.lamp((9, 9, 9), parts=[0x01000778, box])]
    bare = game.add(0x08, r.surface(r.IMAGE, 0x05000999))
    objects = [r.placed(model, (0, 0, 0)) for model in models]
    game.room(0x00010100, (0, 0, 0), {EAST: (0x101, 0)}, surfaces=[bare] * 3, visible=[0x101], objects=objects)
    game.cell[0x00010101] = r.env_cell([], (0x0D000999, 0), r.frame())
    stage = opened(game)
    scene = stage.scene
    counts = {name.removeprefix("missing_"): count for name, count in scene.notes.items() if "missing" in name}
    assert counts == {"models": 3, "surfaces": 1, "textures": 1, "environments": 1, "cells": 1}
    assert (len(scene.layout.cells), len(scene.lights), np.count_nonzero(scene.objects.radius)) == (1, 1, 1)
    assert "missing models: 3 (0x01000777, 0x01000778, 0x02000777)" in caplog.text
    assert [finding.kind for finding in stage.source.findings()] == ["missing-records"] * 5


def test_a_setup_that_multiplies_past_the_limit_is_refused(game, opened):
    crowd = game.add(0x02, r.setup([game.model(box_faces(1))] * 3000))
    game.room(0x00010100, (0, 0, 0), objects=[r.placed(crowd, (0, 0, 0))] * 3000)
    with pytest.raises(InputError, match="objects, with those of 0x02000001: 9,000,000 is outside the limit"):
        envlight.describe(opened(game))


@pytest.mark.parametrize("given", ["", "Client_Portal.DAT", "CLIENT_CELL_1.dat"])
def test_either_file_or_their_folder_in_any_letter_case(game, opened, tmp_path, given):
    (folder := tmp_path / "Asheron's Cáll").mkdir()
    add_dungeon(game).write(folder).rename(folder / "Client_Portal.DAT")
    (folder / "client_cell_1.dat").rename(folder / "CLIENT_CELL_1.dat")
    stage = opened(folder / given)
    assert len(stage.scene.layout.cells) == 4
    assert {path.name.lower() for path in stage.source.files} == {"client_portal.dat", "client_cell_1.dat"}


def test_a_renamed_dat_is_taken_in_place_of_its_namesake(game, opened, tmp_path):
    add_dungeon(game).write(tmp_path)
    write_dat(tmp_path / "my mod.bak", {0x01010100: game.cell[0x01010103]}, CELL)
    assert len(opened(tmp_path / "my mod.bak").scene.layout.cells) == 1


def test_the_portal_dat_alone_has_light_but_no_scene(game, opened):
    assert opened(game).given_scene is None
    with pytest.raises(InputError, match=r"client_cell_1\.dat, which is not beside it"):
        envlight.describe(opened(game, landblock=7))


@pytest.mark.parametrize(
    ("name", "data_set", "message"),
    [
        ("client_cell_1.dat", CELL, r"client_portal\.dat, which is not in"),
        ("client_highres.dat", PORTAL, "has no Region"),
        ("client_local_English.dat", 3, "neither a Region nor cells"),
    ],
)
def test_the_wrong_dat_is_explained(opened, tmp_path, name, data_set, message):
    write_dat(tmp_path / name, {1: b"x"}, data_set)
    with pytest.raises(InputError, match=message):
        opened(tmp_path / name)


def test_a_place_that_is_not_there_is_explained(game, opened):
    with pytest.raises(UsageError, match="no landblock 0x0102; envlight info lists"):
        envlight.describe(opened(add_dungeon(game), landblock="102"))
    with pytest.raises(UsageError, match="no cell 0x01010199"):
        envlight.describe(opened(game, landblock="01010199"))
