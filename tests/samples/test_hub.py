from itertools import pairwise

import numpy as np
import pytest

from envlight import OUTDOORS, UsageError
from envlight.samples.scenes import hub_scene


@pytest.fixture(scope="module")
def hub():
    return hub_scene.build()


def rooms_joined_to_the_fountain(scene):
    reached, pairs = {scene.layout.index_of("fountain")}, scene.layout.portal_cells.tolist()
    while beyond := {cell for pair in pairs if reached.intersection(pair) for cell in pair} - reached:
        reached |= beyond
    return reached


def test_it_has_200_sealed_rooms_on_two_floors_and_463_fixtures(hub):
    assert hub.layout.sealed.tolist() == [True] * 200
    assert len({cell.name for cell in hub.layout.cells}) == 200
    assert len(np.unique(hub.layout.bounds[:, 0, 2].round(2))) == 2
    assert len(hub.lights) == hub.lights.static.sum() == 463
    assert hub.layout.name_of(hub.cell_at(hub.default_camera.eye)) == "fountain"


def test_every_room_is_lit_and_can_be_walked_to(hub):
    assert {*hub.lights.cell[hub.lights.ids]} == rooms_joined_to_the_fountain(hub) == {*range(200)}


def test_lights_and_objects_stand_in_the_rooms_that_they_claim(hub):
    for table, points in ((hub.lights, hub.lights.position), (hub.objects, hub.objects.centre)):
        assert (hub.layout.locate(points[table.ids]) == table.cell[table.ids]).all()


def test_the_walk_crosses_ten_rooms_through_their_doors(hub):
    cells = [hub.cell_at(camera.eye) for camera in hub_scene.walk(200)]
    crossings = {frozenset(pair) for pair in pairwise(cells) if pair[0] != pair[1]}
    assert OUTDOORS not in cells
    assert len({*cells}) == 10
    assert crossings <= {*map(frozenset, hub.layout.portal_cells.tolist())}


@pytest.mark.parametrize(("rooms", "fixtures"), [(40, 52), (200, 10_000), (2000, 4630)])
def test_other_sizes_keep_the_fountain_room(hub, rooms, fixtures):
    other = hub_scene.build(rooms, fixtures)
    assert (len(other.layout.cells), len(other.lights)) == (rooms, fixtures)
    assert len(rooms_joined_to_the_fountain(other)) == rooms
    assert (other.layout.locate(other.lights.position[other.lights.ids]) == other.lights.cell[other.lights.ids]).all()
    ours, theirs = (scene.lights.position[scene.lights.alive & (scene.lights.cell == 0)] for scene in (hub, other))
    assert np.array_equal(ours, theirs)


@pytest.mark.parametrize(("rooms", "fixtures", "cause"), [(3, 463, "at least 40 rooms"), (200, 100, "212 fixtures")])
def test_too_small_a_hub_is_refused(rooms, fixtures, cause):
    with pytest.raises(UsageError, match=cause):
        hub_scene.build(rooms, fixtures)
