"""The calendar and the keyframes. The numbered examples were worked out by hand from the client's formulas."""

import json
import subprocess
import sys
from datetime import UTC, datetime

import pytest

from envlight import INVERSE_LINEAR, WRAPPED, Conditions, PoolScope, Severity, Shelter, UsageError, ViewerLight
from envlight.games.ac import hook
from envlight.games.ac.gametime import Calendar, day_hash, group_of_day
from envlight.testing import check_hook
from tests.ac.writing import records as r
from tests.ac.writing.game import SUNNY_ROWS, sunny


def near(*values, within=1e-4):
    return pytest.approx(values, abs=within)


def sun_vector(sample):
    return tuple(axis * sample.terrain_light.intensity for axis in sample.terrain_light.direction)


def as_bytes(rgb):
    return tuple(round(channel * 255) for channel in rgb)


def fog_of(sample):
    return (sample.fog.start, sample.fog.end, *as_bytes(sample.fog.color))


@pytest.fixture
def sunnies(opened, two_groups):
    return [opened("ac:sunny"), opened(two_groups, day_group=0)]


@pytest.mark.parametrize(
    ("seconds", "year", "day", "phase", "hashed", "group"),
    [
        (0, 10, 0, 0.472441, 0xD8CDAD72, 16),
        (210, 10, 0, 0.5, 0xD8CDAD72, 16),
        (4020, 10, 1, 0, 0x4310AB24, 5),
        (300_000_000, 119, 130, 0.551181, 0xBB493DE6, 14),
    ],
)
def test_examples_1_and_2_a_server_clock(game, opened, seconds, year, day, phase, hashed, group):
    game.groups = [sunny()] * 20
    stage = opened(game, server_time=seconds)
    why = stage.source.explain(stage.conditions())
    assert (why["date"]["year"], why["date"]["day"], why["day_group"]["index"]) == (year, day, group)
    assert stage.start_phase == pytest.approx(phase, abs=1e-6)
    assert day_hash(Calendar().at(seconds)[0]) == hashed


def test_example_3_the_date_picks_the_group_whatever_the_chances(opened, two_groups):
    groups = [group_of_day(3600 + day, 20) for day in range(40)]
    assert (groups[:10], groups.index(0)) == ([16, 5, 13, 1, 10, 18, 6, 15, 3, 11], 39)
    stage = opened(two_groups, year=10, day=0)
    is_edge = [stage.evaluate(0.0, day=day).fog.end == 100 for day in range(10)]
    assert is_edge == [1, 0, 1, 0, 1, 1, 0, 1, 0, 1]


def test_example_4_midnight(sunnies):
    for sample in (stage.evaluate(0.0) for stage in sunnies):
        assert sun_vector(sample) == near(0.24997, 0, 0.00393)
        assert sample.terrain_light.light_rgb == sample.entity_light.light_rgb == near(0.21569, 0.21569, 0.21569)
        assert sample.terrain_light.ambient_rgb == near(0.31373, 0.15686, 0.4)
        assert sample.entity_light.ambient_rgb == near(0.35294, 0.17647, 0.45)


def test_example_5_night(sunnies):
    for stage in sunnies:
        sample, keys = stage.evaluate(0.08), stage.source.explain(Conditions(0.08))["keyframes"]
        assert (keys["earlier"]["index"], keys["later"]["index"], keys["weight"]) == near(1, 2, 0.42857)
        assert (sample.terrain_light.intensity, *as_bytes(sample.terrain_light.ambient)) == near(0.31429, 200, 134, 255)
        assert sample.entity_light.ambient_rgb == near(0.40224, 0.26950, 0.51286)
        assert fog_of(sample) == (0, 400, 23, 23, 37)


def test_example_6_noon(sunnies):
    for sample in (stage.evaluate(0.5) for stage in sunnies):
        assert sun_vector(sample) == near(0.29559, 0, 0.70846)
        assert sample.terrain_light.light_rgb == near(0.75260, 0.64723, 0.45457)
        assert sample.terrain_light.ambient_rgb == near(0.31569, 0.31569, 0.35)
        assert sample.entity_light.ambient_rgb == near(0.45416, 0.45416, 0.50353)
        assert (sample.fog.mode, sample.fog.by_distance) == ("linear", True)


def test_example_7_exactly_on_a_keyframe(sunnies):
    for sample in (stage.evaluate(0.9) for stage in sunnies):
        assert sun_vector(sample) == near(-0.49240, 0, 0.08682)
        assert sample.terrain_light.light_rgb == near(0.5, 0.5, 0.29412)
        assert sample.entity_light.ambient_rgb == near(0.39216, 0.35294, 0.5)
        assert fog_of(sample) == (90, 800, 90, 60, 60)


def test_example_8_the_sun_swings_through_south_before_midnight(sunnies):
    for sample in (stage.evaluate(0.9995) for stage in sunnies):
        assert sun_vector(sample) == near(0, -0.24997, 0.00393)
        assert as_bytes(sample.fog.color) == (23, 23, 37)


def test_example_9_the_ambient_floor(opened, two_groups):
    sample = opened(two_groups, day_group="edge cases").evaluate(0.0)
    assert sample.terrain_light.ambient_intensity == 0.2
    assert sun_vector(sample) == near(-0.08682, 0.49240, 0)
    assert sample.entity_light.ambient_rgb == near(0, 0.3, 0.15059)


def test_example_10_headings_go_the_long_way_and_bytes_truncate(opened, two_groups):
    stage = opened(two_groups, day_group=1)
    sample = stage.evaluate(0.25)
    light = sample.terrain_light
    assert (*sun_vector(sample), light.ambient_intensity) == near(0, -0.64952, 0.375, 0.3)
    assert (as_bytes(light.color), as_bytes(light.ambient)) == ((127, 128, 127), (127, 127, 128))
    assert fog_of(sample) == (30, 300, 40, 56, 72)
    objects = {one["index"]: one for one in stage.source.explain(Conditions(0.25))["sky_objects"]}
    assert (objects[3]["luminosity"], objects[3]["transparency"], objects[3]["max_bright"]) == (0.2, 0.5, 1)
    assert (objects[1]["model"], objects[1]["heading_deg"]) == ("0x01000014", 90)
    assert stage.evaluate(0.875).fog is None
    assert stage.evaluate(0.75).terrain_light.direction == (0, 0, 1)


def test_the_preset_has_the_games_own_keyframes(opened, data_dir):
    published = opened(data_dir / "ac", day_group=0).source.groups[0]
    preset = opened("ac:sunny").source.groups[0]
    assert len(preset.keyframes) == 11
    for ours, theirs in zip(preset.keyframes, published.keyframes, strict=True):
        assert all(a == pytest.approx(b) for a, b in zip(ours[:-1], theirs[:-1], strict=True))


def test_a_group_without_keyframes_has_the_clients_fixed_light(game, opened):
    game.groups = [r.day_group("Empty", [], [])]
    sample = opened(game).evaluate(0.3)
    assert (*sun_vector(sample), *sample.terrain_light.ambient_rgb) == near(0.5, 0, 0.8, 0.3, 0.3, 0.3)
    assert sample.fog is None


@pytest.mark.parametrize("phase", [0.0, 0.5])
def test_gate_b(opened, phase):
    evaluate = opened("ac:sunny").source.evaluate
    outdoors, indoors, sealed = (evaluate(Conditions(phase, shelter=shelter)) for shelter in Shelter)
    for sample in (outdoors, indoors, sealed):
        assert (sample.interior_light.valid, sample.interior_light.intensity) == (True, 0)
    assert (
        outdoors.interior_light.ambient_rgb == indoors.interior_light.ambient_rgb == outdoors.entity_light.ambient_rgb
    )
    assert (sealed.interior_light.ambient_rgb, sealed.fog, sealed.sky) == ((0.2, 0.2, 0.2), None, None)
    assert indoors.fog == outdoors.fog


def test_always_day_takes_the_light_at_noon_and_leaves_the_fog_and_sky(opened):
    plain, sample = opened("ac:sunny"), opened("ac:sunny", always_day=True).evaluate(0.08)
    assert sample.entity_light == plain.evaluate(0.5).entity_light
    assert sample.fog == plain.evaluate(0.08).fog
    assert [layer.mesh for layer in sample.sky.layers] == [layer.mesh for layer in plain.evaluate(0.08).sky.layers]


def test_the_rules_and_their_switches(opened):
    rules = opened("ac:sunny").evaluate().rules
    assert (rules.burn_falloff, rules.live_falloff, rules.outdoor_lights) == (WRAPPED, INVERSE_LINEAR, False)
    assert (rules.pool.scope, rules.pool.static_budget, rules.pool.dynamic_budget) == (PoolScope.CELL, 40, 7)
    assert rules.viewer_light == ViewerLight(2.25, 10, 2)
    sample = opened("ac:sunny", pool="retail", viewer_light=0, fog="off").evaluate()
    assert (sample.rules.pool.scope, sample.rules.viewer_light, sample.fog) == (PoolScope.PLAYER, None, None)


def test_an_ace_server_counts_from_the_day_that_the_game_closed(opened):
    for text in ("2017-01-31T17:03:30Z", "2017-01-31T12:03:30-05:00", "2017-01-31 17:03:30"):
        assert opened("ac:sunny", server_time=text).start_phase == 0.5
    before = datetime.now(UTC)
    live = opened("ac:sunny", server_time="now").source
    then = opened("ac:sunny", server_time=before.isoformat()).source
    assert 0 <= live.first_day + live.start_phase - then.first_day - then.start_phase < 0.1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"day_group": 2}, "outside 0 to 1"),
        ({"day_group": "-1"}, "outside 0 to 1"),
        ({"day_group": "suny"}, "did you mean 'Sunny'"),
        ({"day": 360}, "outside 0 to 359"),
        ({"server_time": "soon"}, "not a number of seconds"),
        ({"server_time": "nan"}, "never reads"),
        ({"server_time": "2001-01-01"}, "never reads"),
        ({"server_time": 5, "day": 1}, "leave out year and day"),
        ({"environ": "red-frog"}, "did you mean 'red-fog'"),
        ({"environ": 50}, "neither a fog"),
        ({"landblock": "A9B4"}, "has no landblocks"),
    ],
)
def test_a_bad_option_is_explained(opened, options, message):
    with pytest.raises(UsageError, match=message):
        opened("ac:sunny", **options)


def test_the_hook_keeps_the_contract(opened, two_groups):
    check_hook(hook, [opened(two_groups).files[0]], {"day": 0})
    check_hook(hook, options={"environ": "blue-fog", "always_day": True})


def test_the_sun_swings_twice_a_day(opened):
    jumps = opened("ac:sunny").source.jumps()
    assert [(jump.start_phase, jump.end_phase) for jump in jumps] == [near(0.61, 0.611), near(0.999, 0)]


def test_findings(game, opened, two_groups):
    assert not opened("ac:sunny").source.findings()
    kinds = {finding.kind for finding in opened(two_groups).source.findings()}
    assert kinds == {"unused-chance", "never-shown", "fog-off", "ambient-floor", "long-turn"}


def test_planted_faults_are_found(game, opened):
    keys = [r.keyframe(*SUNNY_ROWS[index]) for index in (1, 4, 3, 5, 5)]
    keys.append(r.keyframe(*SUNNY_ROWS[7][:7], 500, 100, (0, 0, 0), replaces=[r.replace(4)]))
    game.groups = [r.day_group("Odd", [r.sky_object(0x01000999)], keys), r.day_group("Empty", [], [])]
    faults = {one.kind: one.where for one in opened(game).source.findings() if one.severity is Severity.FAULT}
    assert faults == {
        "late-first-key": "day group 0 (Odd), keyframe 0",
        "unsorted-keys": "day group 0 (Odd), keyframe 1",
        "duplicate-keys": "day group 0 (Odd), keyframe 3",
        "reversed-fog": "day group 0 (Odd), keyframe 5",
        "no-such-object": "day group 0 (Odd), keyframe 5",
        "no-keys": "day group 1 (Empty)",
        "missing-records": "the sky",
    }


def test_evaluating_a_dat_loads_neither_numpy_nor_a_gpu_library(game, tmp_path):
    code = "import envlight, json, sys; envlight.Stage(sys.argv[1]).evaluate(); print(json.dumps(list(sys.modules)))"
    output = subprocess.check_output([sys.executable, "-c", code, game.write(tmp_path)])
    assert not {"numpy", "PIL", "wgpu"} & set(json.loads(output))
