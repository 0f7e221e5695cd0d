from dataclasses import replace

import numpy as np
import pytest

from envlight import (
    Blend,
    Camera,
    Fog,
    FogMode,
    Material,
    Mesh,
    Part,
    Scene,
    Sky,
    SkyLayer,
    SkyStop,
    Texture,
    UsageError,
)
from tests.staging import WHITE, corridor, cottage, cube, draw, ground, lit_by, pixel_of, seen

GRADIENT = (SkyStop(0, (1, 0, 0)), SkyStop(20, (0, 1, 0)), SkyStop(60, (0, 0, 1)))
GREY = (SkyStop(0, (0.2, 0.2, 0.2)),)
ZENITH = (0, 0, 0), (0, 0.01, 1)


def ceiling(material=WHITE):
    return {"it": Mesh((Part(ground(500, 1000, z=100).geometry.flipped(), material),))}


@pytest.mark.parametrize(
    ("elevation_deg", "color"),
    [(-30, (1, 0, 0)), (5, (0.75, 0.25, 0)), (20, (0, 1, 0)), (33, (0, 0.675, 0.325)), (85, (0, 0, 1))],
)
def test_the_gradient_runs_evenly_between_its_stops(elevation_deg, color):
    target = (np.cos(0.4), np.sin(0.4), np.tan(np.radians(elevation_deg)))
    assert seen(Scene(), lit_by(sky=Sky(GRADIENT)), (0, 0, 0), target) == pytest.approx(color, abs=1.5 / 255)


def test_a_layer_is_tinted_lit_and_faded():
    layer = SkyLayer("it", tint=(0.4, 0, 0.2), sun_tint=(0, 0.5, 0), luminosity=0.2, opacity=0.5)
    color = seen(Scene(), lit_by(sun=1, toward=(0.6, 0, -0.8), sky=Sky(GREY, (layer,))), *ZENITH, sky=ceiling())
    assert color == pytest.approx((0.4, 0.4, 0.3), abs=1.5 / 255)


def test_a_layer_scrolls():
    halves = Texture(np.array([[(255, 0, 0, 255)] * 8 + [(0, 0, 255, 255)] * 8], np.uint8))
    skies = (lit_by(sky=Sky(layers=(SkyLayer("it", scroll_uv=(u, 0)),))) for u in (-0.25, 0.25))
    assert [seen(Scene(), sky, *ZENITH, sky=ceiling(Material(texture=halves))).tolist() for sky in skies] == [
        [1, 0, 0],
        [0, 0, 1],
    ]


@pytest.mark.parametrize(("fogged", "color"), [(False, (1, 1, 1)), (True, (0.5, 1, 0.5))])
def test_the_sky_takes_fog_only_when_it_says_so(fogged, color):
    sample = lit_by(sky=Sky(GREY, (SkyLayer("it"),), fogged), fog=Fog(FogMode.LINEAR, (0, 1, 0), 0, 200))
    meshes = {"it": Mesh((Part(ground(5, z=100).geometry.flipped()),))}
    assert seen(Scene(), sample, *ZENITH, sky=meshes) == pytest.approx(color, abs=1.5 / 255)


def test_the_land_hides_the_sky_however_near_its_meshes_are():
    scene = Scene()
    scene.add_objects(cube(100, step=100), (0, 0, 5000))
    assert seen(scene, lit_by(0.4, sky=Sky(GREY, (SkyLayer("it"),))), (0, 0, 0), (0, 0.001, 1), sky=ceiling())[0] == 0.4


def test_rain_falls_before_the_land_and_not_in_the_room():
    box = cube(4, Material(color=(0, 0, 0.4, 1), blend=Blend.ADDITIVE)).parts[0]
    meshes = {"rain": Mesh((Part(box.geometry.flipped(), box.material),))}
    rainy = lit_by(0.2, sky=Sky(GREY, (SkyLayer("rain", offset_m=(0, 0, -2), over_land=True),)))
    camera = Camera((4, 4, 1.7), (10, 5, 1))
    picture = draw(cottage(), rainy, camera, sky=meshes)
    places = [(20, 6.6, 0), (8, 5, 0), (10, 2, 1)]
    assert [picture[pixel_of(camera, place, (160, 90))][2] for place in places] == [153, 51, 51]


def test_no_sky_shows_from_a_sealed_room_even_through_a_hole():
    scene = corridor(2)
    holed = Scene(cells=scene.layout.cells[:1])
    assert seen(holed, lit_by(sky=Sky(GRADIENT)), (5, 5, 1), (10, 5, 1)).max() == 0


def test_a_missing_sky_mesh_is_named():
    with pytest.raises(UsageError, match=r"'moon'.*sky_meshes"):
        draw(Scene(), replace(lit_by(), sky=Sky(layers=(SkyLayer("moon"),))), Camera(*ZENITH))
