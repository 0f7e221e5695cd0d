"""Asheron's Call's lighting, on figures worked by hand from the client's formulas. Each is probed and drawn."""

from dataclasses import replace

import numpy as np
import pytest

from envlight import Cell, Fog, FogMode, Lamp, Material, Mesh, Part, Scene, ViewerLight, probe_point
from envlight.lighting import BurnIn, FrameLights, LightPlan
from tests.staging import AC_RULES, NOON, TORCH, UP, WHITE, WORLD_AMBIENT, ground, lit_by, room, seen, sheet

SEALED = lit_by(0.2, rules=AC_RULES)
DARK = lit_by(rules=AC_RULES)
SLOPE = sheet((-0.8, -1, -0.6), (1.6, 0, 1.2), (0, 2, 0))
LEVEL = ground(1).geometry
PORTAL_GLOW = Lamp(color=(200 / 255, 0, 200 / 255), range=6.0)


def hall(*lights):
    """A floor with a vertex at the origin, in a room large enough for every example."""
    scene = Scene(cells=[Cell("hall", (ground(16),), sealed=True, extent=np.array([(-16, -16, -5), (16, 16, 9.0)]))])
    for position, lamp in lights:
        scene.add_lights(position, lamp, cells=0)
    return scene


@pytest.mark.parametrize(
    ("geometry", "on_terrain", "on_object"),
    [
        (SLOPE, (0.69747, 0.64402, 0.58059), (0.83594, 0.78249, 0.73412)),
        (LEVEL, (1, 0.91301, 0.76952), (1, 1, 0.92305)),
    ],
    ids=["11", "12"],
)
def test_terrain_and_objects_take_their_own_ambient(geometry, on_terrain, on_object):
    land, things = Scene(terrain=[Part(geometry, WHITE)]), Scene()
    things.add_objects(Mesh((Part(geometry, WHITE),)), (0, 0, 0))
    assert probe_point(land, NOON, (0, 0, 0), geometry.normals[0]).light == pytest.approx(on_terrain, abs=1e-4)
    assert seen(land, NOON, (0, -1, 5), (0, 0, 0)) == pytest.approx(on_terrain, abs=0.6 / 255)
    assert seen(things, NOON, (0, -1, 5), (0, 0, 0)) == pytest.approx(on_object, abs=0.6 / 255)


def test_12_an_unlit_room_has_the_ambient_alone():
    scene = Scene(cells=[room("a", (-5, -5, 0))])
    assert seen(scene, NOON, (0, -1, 2), (0, 0, 0)) == pytest.approx(WORLD_AMBIENT, abs=0.6 / 255)


def test_13_fog_is_linear_in_the_distance():
    fog = Fog(FogMode.LINEAR, (195 / 255, 200 / 255, 220 / 255), 150, 2400, by_distance=True)
    scene = Scene(terrain=[ground(100, 10, Material(color=(0.5, 0.5, 0.5, 1), unlit=True))])
    color = seen(scene, replace(NOON, fog=fog), (0, -600, 800), (0, 0, 0), full_detail=True)
    assert color == pytest.approx((0.60000, 0.60741, 0.63704), abs=0.6 / 255)


@pytest.mark.parametrize(
    ("lights", "normal", "rgb"),
    [
        ([((0, 0, 2), TORCH)], UP, (0.98039, 0.78431, 0)),
        ([((0, 0, 5), TORCH)], UP, (0.90498, 0.72398, 0)),
        ([((0, 0, 6), TORCH)], UP, (0.20949, 0.16759, 0)),
        ([((0, 0, 6.5), TORCH)], UP, (0, 0, 0)),
        ([((5, 0, 0), TORCH)], UP, (0.30166, 0.24133, 0)),
        ([((0, 0, 5), TORCH)], (0, 0, 0), (0.30166, 0.24133, 0)),
        ([((4, 0, -1), TORCH)], UP, (0.36197, 0.28958, 0)),
        ([((1, 0, -1), TORCH)], UP, (0, 0, 0)),
        ([((0, 0, 0.5), replace(TORCH, intensity=0.5))], UP, (0.45249, 0.36199, 0)),
        ([((0, 0, 5), TORCH), ((3, 0, 4), PORTAL_GLOW)], UP, (1, 0.72398, 0.78431)),
    ],
    ids=["14", "15a", "15b", "15c", "16a", "16b", "17a", "17b", "18", "19"],
)
def test_burn_in(lights, normal, rgb):
    scene = hall(*lights)
    terms = [term.rgb for term in probe_point(scene, DARK, (0, 0, 0), normal).terms]
    assert np.minimum(np.sum(terms, axis=0), 1) == pytest.approx(rgb, abs=1e-4)
    if normal == UP:
        assert seen(scene, DARK, (0, -0.1, 1), (0, 0, 0)) * 255 == pytest.approx(np.floor(np.multiply(rgb, 255) + 0.01))


@pytest.mark.parametrize(
    ("position", "stored"), [((0, 0, 2), (250, 200, 0)), ((0, 0, 5), (230, 184, 0)), ((5, 0, 0), (76, 61, 0))]
)
def test_14_to_16_burned_bytes_are_truncated(position, stored):
    scene = hall((position, TORCH))
    (origin,) = np.flatnonzero(~scene.layout.cells[0].world_geometry.positions.any(axis=1))
    assert tuple(BurnIn(LightPlan(scene, AC_RULES)).colors(0)[origin, 0, :3]) == stored


def test_20_the_hardware_curve():
    scene = hall()
    scene.add_lights((0, 0, 7), TORCH, static=False)
    (term,) = [term for term in probe_point(scene, DARK, (0, 0, 0)).terms if term.kind == "dynamic"]
    assert term.rgb == pytest.approx((14.0056, 11.2045, 0), abs=1e-4)


@pytest.mark.parametrize(("radius", "count"), [(2.1, 1), (1.9, 0)])
def test_20_the_sphere_test_takes_the_unscaled_range(radius, count):
    scene = hall(((0, 0, 7), TORCH))
    ids = scene.add_objects(Mesh((ground(radius / 2**0.5),)), (0, 0, 0.01))
    lists, _ = FrameLights(LightPlan(scene, AC_RULES), DARK, None).for_indoor_objects(ids)
    assert lists.counts[0] == count
    assert seen(scene, DARK, (0, -0.1, 1), (0, 0, 0))[0] == count


@pytest.mark.parametrize(("x", "level"), [(0, 1.125), (3, 0.34615), (10, 0.04327), (14, 0.0225), (15, 0)])
def test_21_the_viewer_light(x, level):
    sealed = replace(SEALED, rules=replace(AC_RULES, viewer_light=ViewerLight(2.25, 10)))
    probe = probe_point(hall(), sealed, (x, 0, 0), player=(0, 0, 0))
    assert sum(term.rgb[0] for term in probe.terms if term.kind == "viewer") == pytest.approx(level, abs=1e-4)
    assert seen(hall(), sealed, (x, -0.1, 1), (x, 0, 0), player=np.zeros(3)) == pytest.approx(
        min(0.2 + level, 1), abs=0.6 / 255
    )
