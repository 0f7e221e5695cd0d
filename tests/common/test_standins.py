import math

import numpy as np
import pytest

from envlight import Material, Part, Scene, height_field
from envlight.games.common.standins import furnish

SIDE_M = 400
GRID_M = np.linspace(0, SIDE_M, 101)


def shore_m(x_m):
    """A sea in the west, a plain, and a cliff up to a plateau in the east."""
    return np.interp(x_m, (0, 100, 120, 300, 320, 400), (-9, -9, 3, 3, 60, 60))


def coast(units_per_metre=1.0, *, loose_water=False, **settings):
    land = height_field(np.tile(shore_m(GRID_M), (101, 1)) * units_per_metre, 4 * units_per_metre)
    sea = height_field(np.zeros((2, 2)), SIDE_M * units_per_metre)
    parts = [Part(land)] if loose_water else [Part(land), Part(sea, Material(water=True))]
    scene = Scene(terrain=parts, units_per_metre=units_per_metre)
    furnish(scene, water=[sea] if loose_water else (), **settings)
    return scene


def feet(scene):
    return scene.objects.transform[scene.objects.ids][:, :, 3] / scene.units_per_metre


@pytest.mark.parametrize(("units_per_metre", "loose_water"), [(1, False), (50, True)])
def test_stand_ins_are_life_size_on_dry_level_ground(units_per_metre, loose_water):
    scene = coast(units_per_metre, loose_water=loose_water)
    x, _, z = feet(scene).T
    assert {mesh.name for mesh in scene.objects.meshes} == {"fir", "oak", "hut", "tower", "figure"}
    assert z == pytest.approx(shore_m(x), abs=0.01)
    assert z.min() > 0 and not ((x > 300.1) & (x < 319.9)).any()
    tops = scene.objects.bounds_of(scene.objects.ids)[:, 1, 2] / units_per_metre - z
    assert (tops.min(), tops.max()) == pytest.approx((1.94, 18), abs=0.05)


def test_the_camera_is_above_ground_inside_the_fog_and_near_the_focus():
    camera = coast(fog_end=100, focus_xy=(200, 60)).camera
    assert camera.eye[2] > shore_m(camera.eye[0]) + 5
    assert math.dist(camera.eye, camera.target) < 50
    assert math.dist(camera.target[:2], (200, 60)) < 40


def test_equal_scenes_get_equal_stand_ins():
    assert np.array_equal(feet(coast()), feet(coast()))


@pytest.mark.parametrize("heights", [np.zeros((2, 2)), [[0, 500], [0, 500]]])
def test_a_tiny_or_sheer_terrain_still_gets_a_camera(heights):
    furnish(scene := Scene(terrain=[Part(height_field(heights, 1.0))]))
    assert np.isfinite([*scene.camera.eye, *scene.bounds.ravel()]).all()


def test_a_scene_without_land_is_left_alone():
    furnish(scene := Scene())
    assert (scene.camera, len(scene.objects.ids)) == (None, 0)
