import math
import random
from dataclasses import replace

import pytest
from pytest import approx

from envlight import EnvironLight, Environment, Fog, FogMode, Stage, UsageError, installed_hooks
from envlight.games.profiles import hook
from envlight.testing import check_hook
from tests.profiles.files import VERSION_1

PRESETS = [f"{game.name}:{preset}" for game in installed_hooks().values() for preset in game.presets]
PHASES = [step / 288 for step in range(288)] + [random.Random(seed).random() for seed in range(300)]


def exported(day, folder):
    path = folder / "day.toml"
    path.write_bytes(hook.write_day(day, path)[path])
    return Stage(path)


def colours(sample, with_fog):
    sample = sample.with_fallbacks()
    lights = (sample.terrain_light, sample.entity_light)
    found = [rgb for light in lights for rgb in (light.color, light.light_rgb, light.ambient, light.ambient_rgb)]
    found += [sample.interior_light.ambient_rgb, *([sample.fog.color] if with_fog else [])]
    return [channel for rgb in found for channel in rgb]


def assert_same_day(day, copy, phases=PHASES):
    for phase in phases:
        original, read = day(phase).with_fallbacks(), copy.evaluate(phase)
        assert colours(read, original.fog) == approx(colours(original, original.fog), abs=2 / 255), phase
        assert math.dist(read.terrain_light.direction, original.terrain_light.direction) < 0.02


@pytest.mark.parametrize("source", [*PRESETS, VERSION_1], ids=lambda source: getattr(source, "name", source))
def test_any_games_day_comes_back_within_two_steps(tmp_path, source):
    day = Stage(source).evaluate
    copy = exported(day, tmp_path)
    assert_same_day(day, copy)
    assert len(copy.source.describe()["profiles"]) < 150


def lit(level, fog=None, intensity=1.0):
    return Environment(EnvironLight.directional((0, 0, 1), (level, 0.5, 0.5), intensity, (0.2, level, 0.2)), fog=fog)


def test_a_jump_becomes_a_cut_at_its_own_instant(tmp_path):
    def day(phase):
        return lit(1.0 if 0.25 <= phase < 0.7123456 else 0.1)

    copy = exported(day, tmp_path)
    assert_same_day(day, copy, [at + offset for at in (0.25, 0.7123456) for offset in (-1e-7, 1e-7)] + [0.25])
    assert len(copy.source.jumps()) == 2
    check_hook(hook, tmp_path / "day.toml")


def test_bright_curves_and_negative_light_survive(tmp_path):
    def day(phase):
        return lit(0.6 + 0.8 * math.sin(phase * math.tau), intensity=8 * math.cos(phase * math.tau))

    assert_same_day(day, exported(day, tmp_path))


def test_a_steep_ramp_to_a_blinding_light_survives(tmp_path):
    def day(phase):
        return lit(0.123456789, intensity=3000 * max(0.0, 1 - abs(phase - 0.5) * 50))

    assert_same_day(day, exported(day, tmp_path))


def test_a_value_that_no_file_could_hold_is_refused(tmp_path):
    with pytest.raises(UsageError, match=r"cannot hold this day's key\.color"):
        exported(lambda _: lit(500.0), tmp_path)


def test_fog_is_written_in_metres_and_clears_where_there_is_none(tmp_path):
    def day(phase):
        fog = Fog(FogMode.LINEAR, (0.1, 0.2, 0.3), 360, 7200) if phase > 0.5 else None
        return replace(lit(1.0, fog), units_per_metre=36.0)

    copy = exported(day, tmp_path)
    assert (copy.evaluate(0.75).fog.start, copy.evaluate(0.75).fog.end) == (10, 200)
    assert copy.evaluate(0.25).fog.start > 10_000
    assert exported(lambda _: lit(1.0), tmp_path).evaluate().fog is None


def test_a_day_of_noise_is_refused(tmp_path):
    with pytest.raises(UsageError, match="erratically"):
        exported(lambda phase: lit(hash(phase) % 97 / 97), tmp_path)
