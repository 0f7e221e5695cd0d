import numpy as np
import pytest

from envlight import OUTDOORS, Camera, Cell, Geometry, Lamp, Part, Scene, Shelter, UsageError, placements
from tests.staging import TORCH, corridor, cottage, cube, room, sheet

NAN = float("nan")


def test_a_room_holds_its_floor_and_walls_and_what_stands_on_a_floor_is_upstairs():
    scene = Scene(cells=[room("below", (0, 0, -4), sealed=True), room("above", (0, 0, 0))])
    points = [(5, 5, 0), (5, 5, -0.1), (10.03, 5, 1), (10.2, 5, 1), (5, 5, 4.3)]
    assert [scene.cell_at(point) for point in points] == [1, 0, 1, OUTDOORS, OUTDOORS]
    assert [scene.shelter_at((5, 5, z)) for z in (-1, 1, 9)] == [Shelter.SEALED, Shelter.OPEN, Shelter.OUTDOOR]


def test_the_crook_of_an_l_shaped_room_is_outdoors():
    floors = [sheet((0, 0, 0), (10, 0, 0), (0, 4, 0)), sheet((0, 4, 0), (4, 0, 0), (0, 6, 0))]
    ceilings = [floor.transformed(placements((0, 0, 3))[0]).flipped() for floor in floors]
    scene = Scene(cells=[Cell("l", (Part(Geometry.joined(floors + ceilings)),))])
    assert [scene.cell_at(point) for point in ((8, 2, 1), (2, 8, 1), (8, 8, 1))] == [0, 0, OUTDOORS]


def test_portals_find_the_cells_on_their_sides():
    assert np.sort(corridor(3).layout.portal_cells).tolist() == [[0, 1], [1, 2]]
    assert np.sort(cottage().layout.portal_cells).tolist() == [[OUTDOORS, 0]]


def test_a_carried_light_turns_and_moves_with_its_object_but_keeps_its_range():
    scene = corridor(2)
    ids = scene.add_objects(cube(lamps=(Lamp((1, 0, 1), range=3.0),)), (5, 5, 0))
    (light,) = scene.lights_of(ids)
    assert scene.lights.static[light]
    scene.move_objects(ids, placements((15, 5, 0), yaw_deg=90, scale=2))
    assert scene.lights.position[light] == pytest.approx((15, 7, 2))
    assert (scene.lights.cell[light], scene.lights.static[light], scene.lights.range[light]) == (1, False, 3)


def test_rows_and_meshes_are_used_again():
    scene = Scene()
    for _ in range(50):
        scene.remove_objects(scene.add_objects(cube(lamps=(TORCH,)), np.zeros((10, 3))))
    assert (len(scene.objects.alive), len(scene.lights.alive), len(scene.objects.meshes)) == (10, 10, 1)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda scene: scene.add_objects(cube(), (0, NAN, 0)), "finite"),
        (lambda scene: scene.add_lights((0, 0, 0), intensity=np.inf), "finite"),
        (lambda scene: scene.add_lights((0, 0, 0), colour=(1, 1, 1)), "no colour"),
        (lambda scene: scene.add_lights((0, 0, 0), cells=7), "cell index"),
        (lambda scene: scene.add_objects(cube(), (0, 0, 0), cells=7), "cell index"),
        (lambda scene: scene.add_lights((0, 0, 0), static=[True, False]), "static of shape"),
        (lambda scene: scene.set_lights([], position=(0, 0, 0)), "no position to set"),
        (lambda scene: scene.move_objects([3], (0, 0, 0)), "ids"),
        (lambda scene: Geometry.of([(0, 0, 0)], [(0, 0, 1)]), "there are 1"),
        (lambda scene: Camera((1, 2, 3), (1, 2, 3)), "same point"),
        (lambda scene: Camera((NAN, 0, 0), (1, 2, 3)), "finite"),
        (lambda scene: Camera((0, 0, 0), (1, 2, 3), 180), "field of view"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(mistake, message):
    scene = corridor(1)
    with pytest.raises(UsageError, match=message):
        mistake(scene)
    assert (len(scene.objects), len(scene.lights)) == (0, 0)
