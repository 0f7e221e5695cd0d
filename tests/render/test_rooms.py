"""The gates, and local lights in rooms, by their pixels."""

from dataclasses import replace

import numpy as np
import pytest

from envlight import Camera, Dimmers, FixtureGroup, Lamp, Look, Material, Part, Portal, Renderer, Scene, Stage, Viewport
from tests.staging import (
    AC_RULES,
    NOON,
    TORCH,
    WORLD_AMBIENT,
    corridor,
    cottage,
    cube,
    differences,
    draw,
    lit_by,
    pixel_of,
    room,
    seen,
    sheet,
)

DARK = lit_by(rules=AC_RULES)
SIZE = (160, 90)
SUNLIT_LAND = (1, 0.91301, 0.76952)


@pytest.mark.parametrize("eye", [(2, 5, 1.7), (18, 5, 1.7)], ids=["from inside", "from outside"])
def test_gate_a_the_land_is_sunlit_and_the_room_is_not_in_one_frame(eye):
    camera = Camera(eye, (10, 5, 0.5))
    picture = draw(cottage(), NOON, camera, SIZE) / 255
    assert picture[pixel_of(camera, (13, 5, 0), SIZE)] == pytest.approx(SUNLIT_LAND, abs=0.6 / 255)
    assert picture[pixel_of(camera, (7, 5, 0), SIZE)] == pytest.approx(WORLD_AMBIENT, abs=0.6 / 255)


@pytest.mark.parametrize("look", Look)
def test_gate_a_the_sun_changes_no_pixel_of_a_room_or_of_what_stands_in_it(look):
    scene = cottage()
    scene.add_objects(cube(), (3, 5, 0))
    camera = Camera((9, 4, 2), (0, 5, 0))
    assert (draw(scene, lit_by(0.3, sun=0.7), camera, look=look) == draw(scene, lit_by(0.3), camera, look=look)).all()


def test_gate_b_the_players_cell_decides_the_ambient_wherever_the_camera_is():
    scene = Scene(cells=[room("open", (0, 0, 0)), room("cellar", (0, 0, -5), sealed=True)])
    viewport = Viewport(Stage("ac:sunny", {"viewer_light": 0}, scene=scene))
    upstairs = Camera((5, 2, 2), (5, 5, 0))
    assert viewport.render("12:00", upstairs, SIZE)[45, 80] / 255 == pytest.approx(WORLD_AMBIENT, abs=1 / 255)
    assert viewport.render("12:00", upstairs, SIZE, player=(5, 5, -5))[45, 80].tolist() == [51, 51, 51]


def test_a_sealed_room_is_the_same_at_noon_and_at_midnight():
    scene = corridor(2)
    scene.add_lights((8, 3, 2), replace(TORCH, intensity=3.0))
    scene.add_objects(cube(), (7, 5, 0))
    viewport, camera = Viewport(Stage("ac:sunny", scene=scene)), Camera((1, 5, 2), (10, 5, 1))
    noon = viewport.render("12:00", camera, SIZE)
    assert (noon == viewport.render("00:00", camera, SIZE)).all()
    assert len(np.unique(noon)) > 50


def test_all_of_60_lamps_in_one_room_count():
    scene, turns = corridor(1), np.linspace(0, 2 * np.pi, 60, endpoint=False)
    places = np.column_stack([5 + 4 * np.cos(turns), 5 + 4 * np.sin(turns), np.full(60, 3)])
    lamps = scene.add_lights(places, Lamp(intensity=2.0, range=5.0))
    # Each is 5 m from the middle of the floor, at a cosine of 0.6.
    each = 2 * (1 - 5 / 6.5) * (0.6 + 0.5) / 1.5 / 25
    for count in (60, 59, 41, 1):
        scene.switch_lights(lamps, np.arange(60) < count)
        assert seen(scene, DARK, (5, 4.9, 1), (5, 5, 0)) == pytest.approx(count * each, abs=1 / 255)


@pytest.mark.parametrize("look", Look)
@pytest.mark.parametrize("static", [True, False])
def test_no_light_comes_through_a_floor_unless_a_portal_is_in_it(look, static):
    def upstairs(portals):
        scene = Scene(
            cells=[room("up", (0, 0, 0), sealed=True), room("down", (0, 0, -4), sealed=True)], portals=portals
        )
        scene.add_lights((5, 5, -0.5), TORCH, static=static)
        scene.add_objects(cube(), (5, 8, 0))
        return draw(scene, DARK, Camera((5, 1, 2), (5, 9, 1)), look=look)

    assert upstairs([]).max() == 0
    assert upstairs([Portal(np.array([(4, 4, 0), (6, 4, 0), (6, 6, 0), (4, 6, 0)]))]).max() > 100


def test_a_light_is_spawned_carried_to_another_room_switched_and_removed():
    scene = corridor(3)
    renderer, lamp = Renderer(scene), Lamp((0, 0, 2), intensity=1.0, range=3.0)

    def floors():
        views = (Camera((x, 4.9, 1.5), (x, 5, 0), 10) for x in (5, 25))
        return [renderer.render(camera, DARK, (33, 33))[16, 16, 0] / 255 for camera in views]

    burned, live = (1 - 2 / 3.9) / 4, 1 / 2
    assert floors() == [0, 0]
    carrier = scene.add_objects(replace(cube(), parts=(), lamps=(lamp,)), (5, 5, 0))
    assert floors() == pytest.approx([burned, 0], abs=1 / 255)
    scene.move_objects(carrier, (25, 5, 0))
    assert floors() == pytest.approx([0, live], abs=1 / 255)
    scene.switch_lights(scene.lights_of(carrier), False)
    assert floors() == [0, 0]
    scene.switch_lights(scene.lights_of(carrier), True)
    scene.settle_lights(scene.lights_of(carrier))
    assert floors() == pytest.approx([0, burned], abs=1 / 255)
    scene.remove_objects(carrier)
    assert floors() == [0, 0]


def test_a_carried_torch_lights_the_next_room_smoothly_as_it_crosses_the_door():
    scene = corridor(2)
    renderer, camera, levels = Renderer(scene), Camera((12, 4.9, 1), (12, 5, 0), 10), []
    torch = scene.add_lights((8, 5, 2), Lamp(intensity=1.0), static=False)
    for x in np.linspace(8, 12, 41):
        scene.move_lights(torch, (x, 5, 2))
        levels.append(renderer.render(camera, DARK, (33, 33))[16, 16, 0] / 255)
    assert levels == pytest.approx(2 / (4 + np.linspace(4, 0, 41) ** 2), abs=0.6 / 255)


def test_a_dimmer_scales_the_burn_in_of_its_own_group():
    scene = corridor(1)
    scene.add_lights((5, 5, 2), color=(0.8, 0, 0), group=FixtureGroup.LAMPS)
    scene.add_lights((5, 5, 2), color=(0, 0.8, 0), group=FixtureGroup.NEON)
    dusk = replace(DARK, dimmers=Dimmers(lamps=0.5, neon=0.25))
    assert seen(scene, dusk, (5, 4.9, 1), (5, 5, 0)) == pytest.approx((0.4, 0.2, 0), abs=1 / 255)


def test_a_directional_light_is_burned_into_its_own_cell_alone():
    scene = corridor(2)
    scene.add_lights((9, 5, 2), Lamp(intensity=0.5, direction=(0.6, 0, -0.8), directional=True))
    assert [seen(scene, DARK, (x, 4.9, 1), (x, 5, 0))[0] for x in (2, 12)] == pytest.approx([0.4, 0], abs=1 / 255)


def test_luminosity_lights_an_object_but_not_a_cell():
    glowing = Material(luminosity=0.5)
    scene = corridor(1, material=glowing)
    scene.add_objects(cube(material=glowing), (5, 5, 0))
    dim = lit_by(0.2, rules=AC_RULES)
    assert [seen(scene, dim, (x, 4.9, 3), (x, 5, 0))[0] for x in (5, 2)] == pytest.approx([0.7, 0.2], abs=1 / 255)


def test_under_rules_without_outdoor_lights_a_torch_lights_nothing_outdoors():
    scene = Scene(terrain=[Part(sheet((-5, -5, 0), (10, 0, 0), (0, 10, 0)))])
    scene.add_objects(cube(), (1, 1, 0))
    camera = Camera((0, -6, 4), (0, 0, 0))
    before = draw(scene, NOON, camera)
    scene.add_lights((0, 0, 2), Lamp(color=(0, 0, 1)))
    assert differences(before, draw(scene, NOON, camera)).max() == 0
    assert (
        differences(before, draw(scene, replace(NOON, rules=replace(AC_RULES, outdoor_lights=True)), camera)).max() > 30
    )
