import json
import math
import subprocess
import sys
from dataclasses import asdict, replace
from itertools import pairwise

import pytest
from pytest import approx

from envlight import Dimmers, Fog, FogMode, Look, PoolScope, Severity, Stage, UsageError, Water
from envlight.games.profiles import hook
from envlight.testing import check_hook
from tests.profiles.files import NOON, VERSION_1, opened


def layers_of(sample):
    return {layer.mesh: layer for layer in sample.sky.layers}


def test_a_version_1_file_still_means_what_it_did():
    stage = Stage(VERSION_1)
    noon = stage.evaluate("12:00")
    assert stage.start_phase == approx(6.5 / 24)
    assert noon.terrain_light.direction == approx((0, -0.5, math.sqrt(0.75)))
    assert noon.terrain_light.light_rgb == approx((0.8, 0.64, 0))
    assert noon.terrain_light.ambient_rgb == approx((0.1, 0.2, 0.3))
    assert noon.entity_light.light_rgb == approx((0.9, 0.9, 0.9))
    assert noon.entity_light.ambient_rgb == approx((0.25, 0.25, 0))
    assert (*noon.interior_light.light_rgb, *noon.interior_light.ambient_rgb) == approx((0, 0, 0, 0.4, 0, 0))
    fill, rim = noon.fill_lights
    assert (*fill.direction, *fill.light_rgb) == approx((0.6, 0, 0.8, 0.05, 0.1, 0.15))
    assert (*rim.direction, *rim.light_rgb) == approx((0, -1, 0, 0.075, 0.05, 0.025))
    assert noon.fog == Fog(FogMode.HEIGHT, (0.6, 0.6, 0.6), 10, 200, 0.01, 0.1, 2, by_distance=True, ramp=1)
    assert [stop.color for stop in noon.sky.gradient] == [(0.8, 0.8, 0.8), (0.6, 0.6, 0.6), (0, 0.2, 1)]
    opacities = {name: layer.opacity for name, layer in layers_of(noon).items()}
    assert opacities == {"stars": 0.125, "glow": 0.4, "sun": 0.5, "moon": 0.25, "clouds": 0.75}
    assert (noon.water, noon.exposure) == (Water((0.2, 0.4, 0.6), 0.8), 1.5)
    assert noon.dimmers == Dimmers(0.1, 0.2, 0.3, 0.4, 0.5)
    assert noon.rules.pool.view_budget == 12
    night = stage.evaluate("22:00")
    assert (*night.terrain_light.direction, *night.entity_light.direction) == approx((0, 0.6, 0.8, 0, 0, 1))
    assert night.dimmers == Dimmers(1, 0, 0, 1, 1)


@pytest.mark.parametrize(("time", "night"), [("14:00", 0), ("16:00", 0.25), ("00:00", 5 / 6), ("04:00", 0.5)])
def test_everything_blends_together_and_through_midnight(time, night):
    stage = Stage(VERSION_1)
    sample = stage.evaluate(time)
    assert sample.terrain_light.color == approx((1 - night, 0.8 * (1 - night), night))
    assert sample.dimmers.lamps == approx(0.1 + 0.9 * night)
    assert sample.exposure == approx(1.5 - 0.5 * night)
    weights = {each["name"]: each["weight"] for each in stage.source.explain(stage.conditions(time))["profiles"]}
    assert weights == approx({"late night": night, "noon": 1 - night})


@pytest.mark.parametrize(("bearing", "north"), [(180, -1), (0, 1)])
def test_the_sun_goes_from_east_to_west_and_hands_over_to_the_moon(tmp_path, bearing, north):
    sun = f'[sun]\nrise = "05:00"\nset = "21:00"\nheight = 30\nbearing = {bearing}\n[moon]\nheight = 45\nbearing = 90'
    stage = opened(tmp_path, NOON + sun)
    half = math.sqrt(0.5)
    for time, toward, origin in [
        ("05:00", (1, 0, 0), "sun"),
        ("09:00", (half, north * half * math.sqrt(0.75), half / 2), "sun"),
        ("13:00", (0, north * math.sqrt(0.75), 0.5), "sun"),
        ("20:59:59.999", (-1, 0, 0), "sun"),
        ("01:00", (half, 0, half), "moon"),
    ]:
        assert stage.evaluate(time).terrain_light.direction == approx(toward, abs=1e-6)
        assert stage.source.explain(stage.conditions(time))["key_light_from"] == origin


def numbers_in(value, path=""):
    if isinstance(value, dict | tuple):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from numbers_in(item, f"{path}.{key}")
    elif isinstance(value, float):
        yield path, value


def every_value(sample):
    """A layer that is left out counts as one of opacity 0, so its other values are weighted by its opacity."""
    values = dict(numbers_in(asdict(replace(sample, sky=replace(sample.sky, layers=()), rules=None))))
    for name, layer in layers_of(sample).items():
        values |= {path: value * layer.opacity for path, value in numbers_in(asdict(layer), name)}
        values[f"{name}.opacity"] = layer.opacity
    return values


def worst_step(stage):
    day = [every_value(stage.evaluate(minute / 1440)) for minute in range(1441)]
    return max(
        (abs(a.get(path, 0) - b.get(path, 0)) / max(1, abs(a.get(path, 0))), path)
        for a, b in pairwise(day)
        for path in a | b
    )


@pytest.mark.parametrize("rain", [0, 0.3, 1])
def test_a_day_in_one_minute_steps_has_no_jump_in_any_value(rain):
    # The quickest are the sun fading as it sets, and the key light swinging to the moon at three degrees a minute.
    step, path = worst_step(Stage("profiles:canal", {"rain": rain}))
    assert 0 < step < 0.055, path


def test_that_measure_sees_a_jump_at_midnight(tmp_path):
    cut = 'version = 1\n[profiles.a]\nat = "00:00"\nneon = 0.2\n[profiles.b]\nat = "23:59:59"\n'
    stage = opened(tmp_path, cut)
    assert worst_step(stage) == (approx(0.2, abs=1e-3), ".dimmers.neon")
    assert [(jump.start_phase, jump.end_phase) for jump in stage.source.jumps()] == [(approx(86399 / 86400), 0)]


@pytest.mark.parametrize("rain", [0, 0.6])
def test_the_hook_keeps_the_contract(rain):
    check_hook(hook, ["canal", VERSION_1], {"rain": rain})


def test_the_canal_day_is_neutral_at_noon_and_golden_at_half_past_six():
    stage = Stage("profiles:canal")
    noon, golden, night = (stage.evaluate(time) for time in ("12:00", "18:30", "00:00"))
    for light in (noon.terrain_light.color, noon.terrain_light.ambient):
        assert min(light) > 0.9 * max(light)
    red, green, blue = golden.terrain_light.color
    assert red > green > blue and blue < 0.65 * red
    assert 5 < math.degrees(math.asin(golden.terrain_light.direction[2])) < 20
    assert (noon.dimmers.windows, night.dimmers.windows) == (0, 1)
    assert stage.source.explain(stage.conditions())["profiles"][0] == {
        "name": "golden-hour",
        "at": "18:30",
        "weight": 1,
    }
    assert stage.source.look is Look.MODERN


def test_rain_is_apart_from_the_hour():
    dry, wet = Stage("profiles:canal"), Stage("profiles:canal", ["rain=0.8"])
    afternoon, rainy, night = dry.evaluate("15:00"), wet.evaluate("15:00"), dry.evaluate("23:00")
    assert (rainy.weather.rain, night.weather.rain) == (0.8, 0)
    assert {"rain", "storm-clouds"} == layers_of(rainy).keys()
    assert "stars" in layers_of(night) and "rain" not in layers_of(night)
    assert rainy.terrain_light.intensity < afternoon.terrain_light.intensity / 2
    assert rainy.fog.end < afternoon.fog.end / 2
    assert sum(rainy.terrain_light.ambient_rgb) > 1.5 * sum(night.terrain_light.ambient_rgb)


def test_options_override_the_file(tmp_path):
    text = NOON.replace("\n", "\nrain = 0.5\nlights = 4\n", 1)
    own, overridden = opened(tmp_path, text).evaluate(), opened(tmp_path, text, rain=0, lights="Unlimited").evaluate()
    assert (own.weather.rain, own.rules.pool.view_budget, own.rules.pool.scope) == (0.5, 4, PoolScope.VIEW)
    assert (overridden.weather.rain, overridden.rules.pool.view_budget) == (0, None)
    with pytest.raises(UsageError, match=r"option lights: '-3' is not a number of lights"):
        opened(tmp_path, text, lights=-3)


def test_the_starter_is_commented_and_is_the_canal_day(tmp_path):
    stage = opened(tmp_path, hook.starter())
    assert hook.starter().count("# ") > 10
    assert stage.evaluate() == Stage("profiles:canal").evaluate("18:30")
    assert stage.source.findings() == []


@pytest.mark.parametrize("name", ["scene.gltf", "SCENE.GLTF", "scene.json"])
def test_a_gltf_file_is_lit_by_the_canal_day(tmp_path, name):
    path = tmp_path / name
    light = {"KHR_lights_punctual": {"light": 0}}
    document = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"translation": [1, 2, 3], "extensions": light}],
        "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point"}]}},
    }
    path.write_text(json.dumps(document))
    stage = Stage(path)
    assert stage.evaluate("18:30") == Stage("profiles:canal").evaluate("18:30")
    assert stage.given_scene.lights.position[stage.given_scene.lights.ids].tolist() == [[1, -3, 2]]
    assert stage.files == [path]


@pytest.mark.parametrize(
    ("extra", "kind", "where", "severity"),
    [
        ("[profiles.storm]\nlamps = 1", "unused-profile", "profiles.storm", Severity.FAULT),
        ("fog = { start = 90, end = 20 }", "reversed-fog", "profiles.day.fog.end", Severity.FAULT),
        ("fog.density = 0.1", "unread-key", "profiles.day.fog.density", Severity.NOTE),
        ("ambient.intensity = -1", "negative-light", "profiles.day.ambient", Severity.NOTE),
        (
            'key.direction = [1, 0, 0.1]\n[profiles.b]\nat = ["13:00", "11:59:59.5"]\nkey.direction = [-1, 0, 0.1]',
            "opposed-directions",
            "profiles.b.key.direction",
            Severity.FAULT,
        ),
    ],
)
def test_a_planted_fault_is_found(tmp_path, extra, kind, where, severity):
    (finding,) = opened(tmp_path, NOON + extra).source.findings()
    assert (finding.kind, finding.where, finding.severity) == (kind, where, severity)


def test_evaluating_loads_no_numpy():
    script = (
        "import sys, envlight; envlight.Stage('canal-town', {'rain': 0.2}).evaluate(); print('numpy' in sys.modules)"
    )
    assert (
        subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout == "False\n"
    )
