"""The town's pool, measured at every frame. Each rule is also taken out, to show that its test would notice."""

from itertools import pairwise

import numpy as np
import pytest

from envlight import Camera, LightPool, Stage
from envlight.samples.scenes.canal_town_scene import build

FRAME_S = 1 / 60
NIGHT = Stage("profiles:canal").evaluate("22:00")


class Forgetful(LightPool):
    """Every rebuilt lamp is a new one."""

    def _rebuilt_as(self, scene, lost, candidates):
        return np.full(len(lost), -1)


class Trusting(LightPool):
    """A lamp with the same key is the same lamp."""

    def _rebuilt_as(self, scene, lost, candidates):
        keys = scene.lights.key[candidates]
        return np.array([candidates[keys == key][0] for key in lost[:, 0]])


class Patient(LightPool):
    """Outgoing lights keep their slots until they have faded."""

    def _taken_back(self, outgoing, shortfall):
        return outgoing[:0]


class Careless(LightPool):
    """It takes back the brightest outgoing lights."""

    def _taken_back(self, outgoing, shortfall):
        return outgoing[np.argsort(-self.levels[outgoing])[: max(shortfall, 0)]]


class Boundless(LightPool):
    """Newcomers do not wait for a slot."""

    def _admit(self, scene, wanted_ids, budget):
        super()._admit(scene, wanted_ids, None)


class Shortsighted(LightPool):
    """It cannot tell where the camera is going."""

    def advance(self, scene, environment, camera, dt_s):
        self._camera = self._camera and camera
        super().advance(scene, environment, camera, dt_s)


@pytest.fixture(scope="module")
def town():
    return build()


def energy(town, pool):
    return float((pool.levels * town.lights.intensity[pool.lights] * town.lights.color[pool.lights].sum(axis=1)).sum())


def places(town, pool):
    return {tuple(position) for position in town.lights.position[pool.lights].tolist()}


def drag(town, pool):
    """Two seconds of rebuilding ten times a second: at each frame, the share of the energy and of the lamps kept."""
    pool.advance(town, NIGHT, town.camera, 0)
    settled, lamps = energy(town, pool), places(town, pool)
    frames = []
    for frame in range(120):
        if frame % 6 == 0:
            town.rebuild_fixtures()
        pool.advance(town, NIGHT, town.camera, FRAME_S)
        frames.append((energy(town, pool) / settled, len(places(town, pool) & lamps) / 16))
    return np.array(frames).T


def orbit(town, pool, degrees_per_frame=2.0):
    """Six seconds, by default of two turns: at each frame, the level and the wish of each light in the pool."""
    start = Camera((-14, -8, 16), (20, 0, 2))
    frames = []
    for frame in range(360):
        pool.advance(town, NIGHT, start.turned(degrees_per_frame * frame, start.target), FRAME_S)
        frames.append(dict(zip(pool.lights.tolist(), zip(pool.levels, pool.wanted, strict=True), strict=True)))
    return frames


def test_a_rebuild_really_replaces_every_fixture(town):
    before, newest = town.lights.position[town.lights.ids], town.lights.serial.max()
    town.rebuild_fixtures()
    after = town.lights.position[town.lights.ids]
    assert town.lights.serial[town.lights.ids].min() > newest
    assert sorted(after.tolist()) == sorted(before.tolist())
    assert (after != before).any(axis=1).mean() > 0.9


def test_rebuilding_keeps_the_light_at_every_frame(town):
    kept_energy, kept_lamps = drag(town, LightPool())
    assert 0.99 <= kept_energy.min() <= kept_energy.max() <= 1.01
    assert kept_lamps.min() == 1


def test_without_survival_the_town_goes_dark(town):
    assert drag(town, Forgetful())[0].mean() < 0.53


def test_identity_alone_lights_the_wrong_fixtures(town):
    assert drag(town, Trusting())[1].min() < 0.5


def test_a_fast_orbit_refuses_no_wanted_light_and_keeps_to_sixteen(town):
    frames = orbit(town, pool := LightPool())
    assert pool.refused == 0
    for lights in frames:
        assert len(lights) <= 16
        assert sum(wanted for _, wanted in lights.values()) == 16
    assert len(set().union(*frames)) > 32, "the orbit must be hard on the pool"


def test_without_taking_back_fading_lights_block_wanted_ones(town):
    frames = orbit(town, pool := Patient())
    assert pool.refused > 20
    assert any(sum(wanted for _, wanted in lights.values()) < 16 == len(lights) for lights in frames)


def test_without_the_ceiling_the_pool_passes_sixteen(town):
    assert max(map(len, orbit(town, Boundless()))) > 16


def test_lights_fade_in_and_change_four_times_a_second(town):
    frames = orbit(town, LightPool())
    arrivals = [frame for frame in range(1, len(frames)) if frames[frame].keys() - frames[frame - 1].keys()]
    assert len(arrivals) > 12 and set(np.diff(arrivals) % 15) <= {0, 1, 14}
    for before, after in pairwise(frames):
        assert all(level - before.get(light, (0,))[0] < 0.05 for light, (level, _) in after.items())


def last_levels(frames):
    """How bright each light was in its last frame before it left the pool."""
    return np.array([before[light][0] for before, after in pairwise(frames) for light in before.keys() - after.keys()])


@pytest.mark.parametrize("degrees_per_frame", [0.5, 2.0])
def test_lights_fade_before_they_lose_their_slots(town, degrees_per_frame):
    # A quarter of a second of a 0.35 s fade leaves 0.29. The guess at the camera's course is wrong now and then.
    faded, cut = (last_levels(orbit(town, kind(), degrees_per_frame)) for kind in (LightPool, Shortsighted))
    assert len(faded) > 10 and (faded < 0.3).mean() > 0.75
    assert (cut < 0.3).mean() < 0.1


@pytest.mark.parametrize(("kind", "dimmest_goes"), [(LightPool, True), (Careless, False)])
def test_the_dimmest_outgoing_light_gives_up_its_slot(kind, dimmest_goes):
    pool = kind()
    pool.levels = np.array([1.0, 0.7, 0.2, 0.9, 0.4])
    assert (pool._taken_back(np.array([1, 2, 3, 4]), 2).tolist() == [2, 4]) is dimmest_goes
