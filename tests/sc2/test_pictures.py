"""White surfaces under a map's light, against the game's formulas."""

import math

import numpy as np
import pytest
from pytest import approx

from envlight import Camera, Material, Mesh, Part, Scene, Stage, Viewport, height_field
from tests.sc2.builders import FOG, LIGHTS, TERRAINS, catalog, key, lamp, light, map_members, terrain, write_folder

LAMPS = (
    lamp("Key", Color="0.5,0.25,0", ColorMultiplier=1, Direction="0.6,0,-0.8"),
    lamp("Fill", Color="0,0.1,0", ColorMultiplier=2, Direction="0,0,-1"),
    lamp("Back", Color="0,0,0.5", ColorMultiplier=1, Direction="0,0.8,-0.6"),
)
ON_GROUND = np.array([0.1 + 0.5 * 0.8, 0.1 + 0.25 * 0.8, 0.1])
SHEET = (Part(height_field(np.zeros((2, 2)), 200.0, (-100.0, -100.0)), Material()),)


def middle_pixel(folder, scene, camera, *fog):
    own = {
        LIGHTS: catalog(light("Moon", key(*LAMPS, AmbientColor="0.1,0.1,0.1"))),
        TERRAINS: catalog(terrain("Moon", *fog)),
    }
    viewport = Viewport(Stage(write_folder(folder, map_members(dependencies=()) | own), scene=scene))
    try:
        return np.asarray(viewport.render(camera=camera, size=(33, 33))[16, 16], float)
    finally:
        viewport.close()


def test_fill_and_back_light_objects_and_not_the_ground(tmp_path):
    camera, with_object = Camera((0, -5, 5), (0, 0, 0)), Scene()
    with_object.add_objects(Mesh(SHEET), (0, 0, 0))
    assert middle_pixel(tmp_path, Scene(terrain=SHEET), camera) == approx(255 * ON_GROUND, abs=1)
    assert middle_pixel(tmp_path, with_object, camera) == approx(255 * (ON_GROUND + np.array([0, 0.2, 0.3])), abs=1)


@pytest.mark.parametrize("units_per_cell", [1, 2])
def test_height_fog_follows_the_games_formula_on_a_scene_of_any_scale(tmp_path, units_per_cell):
    # In cells, the eye is 3 above the ground, which the map has at 8.
    density, falloff, height, eye_z, drop, distance = 0.06, 0.2, -1, 11, -3, math.hypot(60, 3)
    thinning = (1 - math.exp(-falloff * drop)) / (falloff * drop)
    amount = density * distance * math.exp(falloff * (height - eye_z)) * thinning
    scene = Scene(terrain=SHEET, units_per_metre=0.5 * units_per_cell)
    pixel = middle_pixel(tmp_path, scene, Camera((0, -60 * units_per_cell, 3 * units_per_cell), (0, 0, 0), 10), FOG)
    assert 0.3 < amount < 0.7
    assert pixel == approx(255 * (ON_GROUND * (1 - amount) + np.array([0.2, 0.4, 0.8]) * amount), abs=1.5)
