import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from envlight import WHITE, Camera, EnvironLight, Environment, Fog, FogMode, Renderer, Scene, Sky, SkyStop, unit
from envlight.games.common import sky
from envlight.games.common.sky import SkyMesh
from envlight.games.common.sky.motion import STRIKE_INTERVAL_S

SIZE = (320, 180)
GREY = (SkyStop(0.0, (0.2, 0.2, 0.2)),)
EAST = (1.0, 0.0, 0.3)


@pytest.fixture(scope="module")
def added():
    """What one layer adds to a grey sky."""
    with Renderer(Scene(), sky.sky_meshes()) as renderer:

        def render(layer, toward=EAST):
            pixels = renderer.render(Camera((0, 0, 0), toward), Environment(sky=Sky(GREY, (layer,))), SIZE)
            return np.asarray(pixels).astype(int) - 51

        yield render


def covered(picture):
    return (np.abs(picture).max(axis=2) > 2).mean()


@settings(derandomize=True, deadline=None)
@given(st.tuples(*[st.floats(-1, 1)] * 3).map(unit))
def test_aim_is_a_rotation_that_takes_up_to_the_direction(direction):
    rotation = np.array(sky.aim(direction))
    assert rotation[:, 2] == pytest.approx(direction, abs=2e-3)
    assert rotation @ rotation.T == pytest.approx(np.eye(3), abs=1e-6)
    assert np.linalg.det(rotation) > 0


@pytest.mark.parametrize("mesh", [SkyMesh.SUN, SkyMesh.MOON, SkyMesh.AMBER_MOON, SkyMesh.GREEN_MOON])
def test_a_body_is_drawn_where_it_is_aimed_and_is_gone_once_it_has_set(added, mesh):
    # Twenty degrees to the north of the camera's axis, which is to the left.
    toward = unit((math.cos(math.radians(20)), math.sin(math.radians(20)), 0.0))
    picture = added(sky.body_layer(mesh, toward), (1, 0, 0)).max(axis=2)
    rows, columns = np.nonzero(picture > 0.7 * picture.max())
    focal_px = 90 / math.tan(math.radians(30))
    assert (rows.mean(), columns.mean()) == pytest.approx(
        (89.5, 159.5 - focal_px * math.tan(math.radians(20))), abs=1.5
    )
    assert sky.body_layer(mesh, unit((1, 0, -0.1))).opacity == 0


def test_the_glow_is_on_the_suns_side_alone(added):
    layer = sky.glow_layer((0.0, 1.0, 0.0), (0.6, 0.3, 0.0))
    assert added(layer, (0, 1, 0.026))[90, 160] == pytest.approx((153, 76, 0), abs=6)
    assert covered(added(layer, (0, -1, 0))) == 0


def test_clouds_stars_and_rain_leave_most_of_the_sky_alone(added):
    assert 0.04 < covered(added(sky.cloud_layer(WHITE, WHITE))) < 0.3
    assert 0.001 < covered(added(sky.star_layer(1.0))) < 0.02
    assert 0.005 < covered(added(sky.rain_layer(1.0))) < 0.1
    assert covered(added(sky.storm_layer(WHITE), (1, 0, 2))) == 1


def test_clouds_take_the_sun_on_its_own_side():
    east = EnvironLight.directional((1, 0, 0), WHITE)
    lit = Environment(east, sky=Sky(layers=(sky.cloud_layer((0, 0, 0), WHITE),)))
    with Renderer(Scene(), sky.sky_meshes(SkyMesh.CLOUDS)) as renderer:
        toward, away = (renderer.render(Camera((0, 0, 0), (x, 0, 0.3)), lit, SIZE).max() for x in (1, -1))
    assert toward > 100 and away == 0


def test_rain_falls(added):
    now, later = (added(sky.rain_layer(1.0, elapsed_s=at), (1, 0, 0))[..., 2] for at in (0.0, 0.02))
    overlaps = {down: (np.roll(now, down, axis=0) * later).sum() for down in range(-12, 13)}
    assert max(overlaps, key=overlaps.get) > 0


def test_lightning_strikes_once_in_each_span_and_never_in_a_still(added):
    assert sky.lightning_layer(0.0).opacity == 0
    times_s = np.arange(0, 20 * STRIKE_INTERVAL_S, 0.01)
    levels = np.array([sky.lightning_level(at) for at in times_s])
    assert np.count_nonzero(np.diff(levels > 0)) == 40
    assert levels.min() == 0 and 0.9 < levels.max() <= 1
    layer = sky.lightning_layer(times_s[levels.argmax()])
    assert added(layer, np.array(layer.rotation) @ EAST).max() > 150


def test_a_derived_gradient_is_blue_by_day_dark_by_night_and_meets_the_fog():
    noon = EnvironLight.directional((0, 0, 1), WHITE, 0.8, WHITE, 0.4)
    night = EnvironLight.directional((0, 0, 1), (0.3, 0.4, 0.7), 0.5, (0.2, 0.2, 0.4), 0.5)
    red, green, blue = sky.gradient_from(noon)[-1].color
    assert red < green < blue > 0.7
    assert max(sky.gradient_from(night)[-1].color) < 0.1
    assert sky.gradient_from(night, Fog(FogMode.LINEAR, (0.1, 0.2, 0.3)))[0] == SkyStop(0.0, (0.1, 0.2, 0.3))
