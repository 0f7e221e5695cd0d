from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from envlight import Lamp, PoolRules, PoolScope, Scene, ViewerLight, probe_cell
from envlight.lighting import BurnIn, FrameLights, LightPlan
from tests.staging import AC_RULES, TORCH, corridor, cube, lit_by, room

WITH_VIEWER = replace(AC_RULES, viewer_light=ViewerLight(2.25, 10))


def reached(scene, light):
    plan = LightPlan(scene, AC_RULES)
    return "".join(cell.name for index, cell in enumerate(scene.layout.cells) if light in plan.static[index])


@pytest.mark.parametrize(
    ("x", "range_m", "cells"), [(3, 5, "a"), (4, 5, "ab"), (9, 9, "abc"), (15, 4, "abc"), (15, 3, "b")]
)
def test_portals_let_a_light_in_within_its_range(x, range_m, cells):
    scene = corridor(4)
    (light,) = scene.add_lights((x, 5, 2), Lamp(range=range_m))
    assert reached(scene, light) == cells


def test_a_stored_list_decides_whatever_the_portals_say():
    cells = [room("a", (0, 0, 0), visible=(2,)), room("b", (10, 0, 0), visible=()), room("c", (20, 0, 0), visible=(1,))]
    scene = Scene(cells=cells, portals=corridor(3).layout.portals)
    lights = scene.add_lights([(9, 5, 2), (19, 5, 2), (29, 5, 2)], TORCH)
    assert [reached(scene, light) for light in lights] == ["a", "bc", "ac"]


def test_a_pool_keeps_the_40_and_the_7_nearest_and_counts_the_rest():
    scene, rng = corridor(1), np.random.default_rng(0)
    places = rng.uniform(0.5, (9.5, 9.5, 3.5), (70, 3))
    scene.add_lights(places, TORCH, static=np.arange(70) < 60)
    nearest = np.argsort(np.linalg.norm(places - (5, 5, 0), axis=1))
    plan = LightPlan(scene, AC_RULES)
    assert plan.static_pool[0].tolist() == nearest[nearest < 60][:40].tolist()
    assert plan.dynamic_pool[0].tolist() == nearest[nearest >= 60][:7].tolist()
    assert len(plan.burned_into(0)) == 60
    report = probe_cell(scene, lit_by(rules=WITH_VIEWER), "A")
    assert (report.registered, report.pooled, report.dropped) == (70, 40 + 6, 24)


@pytest.mark.parametrize(("rules", "slots"), [(AC_RULES, 8), (WITH_VIEWER, 7)])
@pytest.mark.parametrize("player", [(5, 5, 0), (25, 5, 0)])
def test_an_object_takes_dynamic_lights_first_and_the_viewer_light_pushes_none_out(rules, slots, player):
    scene = corridor(3)
    statics = scene.add_lights([(5 + 0.1 * step, 5, 2) for step in range(12)], TORCH)
    moving = scene.add_lights([(8, 5, 2), (7, 5, 2)], TORCH, static=False)
    ids = scene.add_objects(cube(), (5, 5, 0))
    lists, _ = FrameLights(LightPlan(scene, rules), lit_by(rules=rules), None, player=player).for_indoor_objects(ids)
    assert lists[0].tolist() == [*moving[::-1], *statics][:slots]


def test_one_pool_for_every_cell_starves_a_far_room():
    scene = corridor(2)
    scene.add_lights([(5, 5, 1 + 0.01 * step) for step in range(40)], replace(TORCH, range=1.0))
    far = scene.add_lights((12, 5, 2), TORCH)
    retail = LightPlan(scene, replace(AC_RULES, pool=PoolRules(PoolScope.PLAYER)))
    retail.update((5, 5, 0))
    assert retail.burned_into(1).tolist() == []
    scene.switch_lights(far, True)
    retail.update()
    retail.update((5, 5, 0))
    assert retail.burned_into(1).tolist() == []
    assert LightPlan(scene, AC_RULES).burned_into(1).tolist() == far.tolist()


def test_only_the_cells_that_a_changed_light_reaches_are_burned_again():
    scene = corridor(5)
    lights = scene.add_lights([(10 * x + 8, 5, 2) for x in range(5)], TORCH)
    burn_in = BurnIn(plan := LightPlan(scene, AC_RULES))

    def burns_after(change):
        before = burn_in.burn_count
        change()
        plan.update()
        for cell in range(5):
            burn_in.colors(cell)
        return burn_in.burn_count - before

    assert burns_after(lambda: None) == 5
    assert burns_after(lambda: scene.switch_lights(lights[1], False)) == 2
    assert burns_after(lambda: scene.add_lights((5, 5, 2), TORCH, static=False)) == 0
    assert burns_after(lambda: scene.move_lights(lights[3], (38, 5, 2))) == 0
    assert burns_after(lambda: scene.move_lights(lights[3], (37, 5, 2))) == 2
    assert burns_after(lambda: scene.move_lights(lights[3], (36, 5, 2))) == 0


PLACES = st.tuples(st.floats(0.5, 29.5), st.floats(0.5, 9.5), st.floats(0.5, 2.5))
CHANGES = st.tuples(
    st.sampled_from(["spawn", "lamp", "move", "settle", "off", "on", "dim", "remove"]), st.integers(0, 99), PLACES
)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.lists(CHANGES, max_size=25))
def test_a_plan_that_has_followed_any_changes_equals_a_new_one(changes):
    scene, lantern = corridor(3), cube(0.2, lamps=(TORCH,))
    burn_in = BurnIn(plan := LightPlan(scene, AC_RULES))
    for action, pick, place in changes:
        things = scene.objects.ids
        if action == "lamp":
            scene.add_lights(place, TORCH)
        elif action == "spawn" or not len(things):
            scene.add_objects(lantern, place)
        elif action == "move":
            scene.move_objects(things[pick % len(things)], place)
        elif action == "remove":
            scene.remove_objects(things[pick % len(things)])
        elif action == "dim":
            scene.set_lights(scene.lights_of(things[pick % len(things)]), range=place[0], intensity=pick)
        elif action == "settle":
            scene.settle_lights(scene.lights_of(things[pick % len(things)]))
        else:
            scene.switch_lights(scene.lights_of(things[pick % len(things)]), action == "on")
        plan.update()
        burn_in.colors(pick % 3)
    fresh = LightPlan(scene, AC_RULES)
    for cell in range(3):
        assert plan.static[cell].tolist() == fresh.static[cell].tolist()
        assert plan.dynamic[cell].tolist() == fresh.dynamic[cell].tolist()
        assert (burn_in.colors(cell) == BurnIn(fresh).colors(cell)).all()


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.lists(PLACES, min_size=1, max_size=8))
def test_another_light_never_darkens_a_vertex_and_their_order_hardly_matters(places):
    def burned(some):
        scene = corridor(3)
        scene.add_lights(np.reshape(some, (-1, 3)), replace(TORCH, intensity=5.0))
        return BurnIn(LightPlan(scene, AC_RULES)).colors(1).astype(int)

    assert (burned(places) >= burned(places[1:])).all()
    assert np.abs(burned(places) - burned(places[::-1])).max() <= 1
