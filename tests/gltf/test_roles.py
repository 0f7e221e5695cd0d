import math

import pytest
from numpy.testing import assert_allclose

from envlight import OUTDOORS, FixtureGroup, InputError, Shelter
from tests.gltf.building import box, doorway_at_x

POINTING_DOWN = [-math.sqrt(0.5), 0, 0, math.sqrt(0.5)]


@pytest.fixture
def house(gltf):
    """A hall from x = 0 to 6 with a front door at 0, and a sealed vault from 6 to 12. They share a mesh."""
    room = gltf.mesh(box((0, 0, -3), (6, 3, 3), inward=True))
    gltf.node(mesh=room, name="hall", extras={"envlight": "cell"})
    gltf.node(mesh=room, name="vault", extras={"envlight": "sealed-cell"}, translation=[6, 0, 0])
    for x in (0, 6):
        gltf.node(mesh=gltf.mesh(doorway_at_x(x)), extras={"envlight": "portal"})
    return gltf


def test_portals_join_the_cells_on_their_sides_and_are_not_drawn(house, load):
    scene = load()
    assert [cell.name for cell in scene.layout.cells] == ["hall", "vault"]
    assert [sorted(pair) for pair in scene.layout.portal_cells.tolist()] == [[OUTDOORS, 0], [0, 1]]
    assert [scene.shelter_at((x, 0, 1)) for x in (-2, 3, 9)] == [Shelter.OUTDOOR, Shelter.OPEN, Shelter.SEALED]
    assert scene.triangle_count == 24


def test_things_belong_to_the_cell_around_them_its_floor_and_walls_included(house, load):
    for place in ([3, 0, 0], [9, 1, 3.02], [3, 4, 0]):
        house.light({"translation": place})
        house.node(mesh=house.mesh(box((-0.01,) * 3, (0.01,) * 3)), translation=place)
    scene = load()
    assert scene.lights.cell.tolist() == scene.objects.cell[scene.objects.ids].tolist() == [0, 1, OUTDOORS]
    assert scene.lights.static.all()


def test_a_directional_light_counts_only_inside_a_cell(house, load):
    house.light({"translation": [3, 1, 0], "rotation": POINTING_DOWN}, type="directional", intensity=3)
    house.light({"translation": [3, 9, 0]}, type="directional")
    scene = load()
    assert (scene.lights.cell.tolist(), scene.lights.intensity.tolist()) == ([0], [0.75])
    assert_allclose(scene.lights.direction, [(0, 0, -1)], atol=1e-6)
    assert scene.notes == {"outdoor_directional_lights_left_out": 1}


def test_a_wide_scene_starts_near_enough_to_show_through_fog(gltf, load):
    gltf.node(mesh=gltf.mesh(box((-2000, -10, -2000), (2000, 0, 2000))))
    camera = load().default_camera
    assert_allclose((camera.eye[2], *camera.target), (100, 0, 0, -5))


def test_a_scene_of_rooms_starts_in_the_best_lit(house, load):
    house.light({"translation": [9, 2, 0]})
    scene = load()
    assert scene.cell_at(scene.default_camera.eye) == 1


@pytest.mark.parametrize(
    ("fields", "intensity", "range_m"),
    [({"intensity": 400}, 100, 6), ({"intensity": 6400}, 400, 12), ({"intensity": 4, "range": 2}, 10, 2)],
)
def test_the_rule_for_candelas(gltf, load, fields, intensity, range_m):
    gltf.light(**fields)
    lights = load().lights
    assert_allclose((lights.intensity[0], lights.range[0]), (intensity, range_m))


def test_a_spot_shines_down_its_nodes_negative_z(gltf, load):
    gltf.light({"scale": [3, 3, 3]}, type="spot", spot={"innerConeAngle": math.pi / 18, "outerConeAngle": math.pi / 6})
    lights = load().lights
    assert_allclose((*lights.direction[0], *lights.cone_deg[0]), (0, 1, 0, 10, 30))


def test_a_room_modelled_from_outside_is_turned_inside_out(gltf, load):
    gltf.node(mesh=gltf.mesh(box((-1, -1, -1), (1, 1, 1))), extras={"envlight": "cell"})
    geometry = load().layout.cells[0].world_geometry
    assert_allclose((geometry.normals * geometry.positions).sum(axis=1), -1)


def test_terrain_is_placed_in_the_world_and_gives_the_ground_height(gltf, load):
    mesh = gltf.mesh([(0, 0, 0), (0, 0, 1), (1, 0, 0)])
    gltf.json["meshes"][mesh]["extras"] = {"Envlight": " Terrain "}
    gltf.node(mesh=mesh, translation=[0, 7, 0], scale=[10, 1, 10])
    scene = load()
    assert scene.terrain_bounds.tolist() == [[0, -10, 7], [10, 0, 7]]
    assert (scene.ground_height, len(scene.objects)) == (7, 0)


def test_a_fixture_is_lit_by_its_glow_or_by_its_own_light(gltf, load):
    mesh = gltf.mesh(box((-1, -1, -1), (1, 1, 1)), material=gltf.add("materials", emissiveFactor=[0, 0, 1]))
    gltf.node(mesh=mesh, translation=[5, 0, 0], extras={"envlight": "fixture"})
    bulb = gltf.light({"root": False}, color=[1, 0, 0])
    gltf.node(mesh=mesh, children=[bulb], extras={"envlight_group": "neon"})
    lights = load().lights
    assert_allclose(lights.position[lights.ids], [(5, 0, 0), (0, 0, 0)], atol=1e-6)
    assert_allclose(lights.color[lights.ids], [(0, 0, 1), (1, 0, 0)], atol=1e-6)
    assert lights.group[lights.ids].tolist() == [FixtureGroup.LAMPS, FixtureGroup.NEON]


def test_a_misspelt_role_is_refused_with_a_suggestion(gltf, load):
    gltf.node(mesh=gltf.mesh(), name="crypt", extras={"envlight": "seald-cell"})
    with pytest.raises(InputError, match=r"node 'crypt'.*did you mean 'sealed-cell'"):
        load()


def test_a_portal_must_be_flat(gltf, load):
    gltf.node(mesh=gltf.mesh(box((0, 0, 0), (1, 1, 1))), extras={"envlight": "portal"})
    with pytest.raises(InputError, match="one flat polygon"):
        load()
