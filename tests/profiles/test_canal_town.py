import numpy as np
import pytest

from envlight import FixtureGroup, Look, Settings, Stage, Viewport

SIZE = (320, 180)
# Parts of the default view, as rows and columns.
SUNNY_BANK, WATER = np.s_[50:130, :130], np.s_[150:, 100:215]


@pytest.fixture(scope="module")
def stage():
    return Stage("canal-town")


@pytest.fixture(scope="module", params=list(Look))
def viewport(stage, request):
    viewport = Viewport(stage, Settings(look=request.param))
    yield viewport
    viewport.close()


def picture(viewport, time):
    return np.asarray(viewport.render(time, size=SIZE)).astype(float)


def test_there_are_hundreds_of_fixtures_of_every_kind(stage):
    lights = stage.scene.lights
    counts = np.bincount(lights.group[lights.ids])
    assert counts[FixtureGroup.ALWAYS] == 0
    assert counts[FixtureGroup.WINDOWS] >= 300 and counts[FixtureGroup.LAMPS] >= 30 and counts[FixtureGroup.NEON] >= 5
    assert (lights.halo_radius[lights.ids] > 0).all()
    assert stage.start_phase == pytest.approx(18.5 / 24)


def test_every_light_follows_the_glowing_part_of_its_mesh(stage):
    lights, objects = stage.scene.lights, stage.scene.objects
    for light in lights.ids:
        owner = lights.owner[light]
        (part,) = (part for part in objects.meshes[objects.mesh[owner]].parts if max(part.material.emissive) > 0)
        glowing = part.geometry.transformed(objects.transform[owner])
        assert (glowing.positions.min(axis=0) - 1e-3 <= lights.position[light]).all()
        assert (glowing.positions.max(axis=0) + 1e-3 >= lights.position[light]).all()
        assert lights.color[light] * max(part.material.emissive) == pytest.approx(part.material.emissive, rel=1e-5)
        if lights.group[light] == FixtureGroup.WINDOWS:
            assert lights.direction[light] @ glowing.normals[0] > 0.99


def test_daylight_shows_many_hues_and_tints_none(viewport):
    bank = picture(viewport, "12:00")[SUNNY_BANK].reshape(-1, 3)
    r, g, b = bank.T
    for name, found in {
        "brick": (r > 1.5 * g) & (g > b),
        "ochre": (r > g) & (g > 1.8 * b),
        "green paint": g > 1.5 * r,
        "blue paint": (b > 1.4 * r) & (b < 200),
        "white trim": (bank.min(axis=1) > 170) & (np.ptp(bank, axis=1) < 28),
    }.items():
        assert found.mean() > 0.01, name
    assert (bank.min(axis=1) > 253).mean() < 0.01


def test_golden_hour_is_warmer_than_noon_and_night_is_dark_with_lights_in_it(viewport):
    noon, golden, night = (picture(viewport, time)[SUNNY_BANK] for time in ("12:00", "18:30", "23:00"))
    assert golden[..., 0].mean() / golden[..., 2].mean() > 1.15 * noon[..., 0].mean() / noon[..., 2].mean()
    assert np.median(night) < 0.5 * np.median(noon)
    assert 0.02 < (night[..., 0] > 200).mean() < 0.2


def test_dark_fixtures_give_no_light_and_no_streak(stage, viewport):
    town = stage.scene
    lit = picture(viewport, "23:00")
    town.switch_lights(town.lights.ids, False)
    try:
        dark = picture(viewport, "23:00")
    finally:
        town.switch_lights(town.lights.ids, True)
    assert dark[SUNNY_BANK][..., 0].max() < 110 and lit[SUNNY_BANK][..., 0].max() > 220
    assert (lit[WATER][..., 0] > dark[WATER][..., 0] + 30).mean() > 0.05
    assert np.percentile(dark[WATER][..., 0], 95) < 50


def test_a_rebuild_leaves_the_picture_as_it_was(stage, viewport):
    before = picture(viewport, "23:00")
    stage.scene.rebuild_fixtures()
    # Light is added in another order, and rounded at each step.
    assert np.abs(picture(viewport, "23:00") - before).mean() < 0.05
