import gc
import weakref
from itertools import groupby

import numpy as np
import pytest

from envlight import OUTDOORS, Camera, Settings, Shelter, Show, Stage, Viewport
from envlight.samples.scenes import village_scene

SIZE = (192, 108)
IN_THE_SQUARE, IN_THE_INN, IN_THE_CELLAR = (-5.0, 0.0, 1.7), (-14.0, 0.0, 1.7), (-14.0, 1.0, -1.3)


@pytest.fixture(scope="module")
def viewport():
    with Viewport(Stage("village", ["viewer_light=0"])) as viewport:
        yield viewport


def torch_of(scene):
    (torch,) = np.flatnonzero(scene.lights.alive & ~scene.lights.static)
    return torch


def test_the_inn_sees_outside_and_its_cellar_does_not():
    scene = village_scene.build()
    shelters = [scene.shelter_at(point) for point in (IN_THE_SQUARE, IN_THE_INN, IN_THE_CELLAR)]
    assert shelters == [Shelter.OUTDOOR, Shelter.OPEN, Shelter.SEALED]
    for table, points in ((scene.lights, scene.lights.position), (scene.objects, scene.objects.centre)):
        indoors = table.alive & (table.cell != OUTDOORS)
        assert (scene.layout.locate(points[indoors]) == table.cell[indoors]).all()


def test_building_it_again_and_again_keeps_nothing_alive():
    texture = weakref.ref(village_scene.build().terrain[0].material.texture.rgba)
    for _ in range(3):
        village_scene.build()
    gc.collect()
    assert texture() is None


def test_no_ground_crosses_the_cellar():
    scene = village_scene.build()
    low, high = scene.layout.bounds[scene.layout.index_of("cellar"), :, :2]
    shares = np.random.default_rng(0).dirichlet((1, 1, 1), 12)
    for part in scene.terrain:
        points = shares @ part.geometry.positions[part.geometry.triangles][..., :2]
        assert not ((points > low) & (points < high)).all(axis=-1).any()


def test_the_walker_carries_the_torch_smoothly_into_the_inn_and_out():
    scene = village_scene.build()
    torch, places, cells = torch_of(scene), [], []
    for frame in range(600):
        scene.animate(frame / 10)
        places.append(scene.lights.position[torch].copy())
        cells.append(scene.layout.name_of(scene.lights.cell[torch]))
    assert [name for name, _ in groupby(cells)] == [None, "inn", None]
    steps_m = np.linalg.norm(np.diff(places, axis=0), axis=1)
    assert 0.03 < steps_m.min() < steps_m.max() < 0.25
    scene.animate(0.0)
    assert np.array_equal(scene.lights.position[torch], places[0])


def test_the_torch_lights_the_inn(viewport):
    camera = Camera((-12.0, 4.0, 1.7), (-15.0, -1.0, 0.5))
    away, inside = (viewport.render("12:00", camera, SIZE, elapsed_s=elapsed_s) for elapsed_s in (0.0, 24.0))
    assert inside[..., 0].mean() > away[..., 0].mean() + 3


def test_windows_glow_at_night_only(viewport):
    def glowing(time):
        picture = viewport.render(time, size=(480, 270)).astype(int)
        return ((picture[..., 0] > 240) & (picture[..., 0] - picture[..., 2] > 120)).sum()

    assert glowing("00:00") > 100 + 5 * glowing("12:00")


def test_the_cellar_is_the_same_at_noon_and_midnight_and_the_inn_is_not(viewport):
    def change(eye):
        noon, midnight = (viewport.render(time, Camera(eye, (-16, -4, eye[2])), SIZE) for time in ("12:00", "00:00"))
        assert noon.mean() > 15
        return np.abs(noon.astype(int) - midnight).mean()

    assert change(IN_THE_CELLAR) == 0
    assert change(IN_THE_INN) > 3


@pytest.mark.parametrize("eye", [IN_THE_SQUARE, IN_THE_INN, IN_THE_CELLAR])
def test_no_gap_shows_below_the_horizon(eye):
    """A sealed player gets no sky, so whatever is not drawn is black, while every surface has some light."""
    with Viewport(Stage("village"), Settings(show=Show.LIGHT)) as viewport:
        for angle in range(0, 360, 30):
            camera = Camera(eye, np.add(eye, (1, 0, -0.6))).turned(angle)
            assert viewport.render("12:00", camera, SIZE, player=IN_THE_CELLAR).any(axis=2).all()
