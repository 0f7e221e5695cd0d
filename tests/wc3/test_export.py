import json
import math
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

import envlight
from envlight import EnvironLight, Environment
from envlight.games.wc3 import hook
from tests.wc3.builders import at

PHASES = [step / 499 for step in range(499)]
# The package parses each model, and its own interpolation gives the light at each frame.
READER = """
const { parseMDL, generateMDX, ModelRenderer } = require("war3-model");
const [path, frames] = process.argv.slice(1);
const parsed = parseMDL(require("node:fs").readFileSync(path, "utf8"));
generateMDX(parsed); // It throws if a field that the binary format needs is missing.
const { interp, rendererData } = new ModelRenderer(parsed);
const [light] = parsed.Lights;
const samples = JSON.parse(frames).map((frame) => {
  rendererData.frame = frame;
  const vector = (value) => [...(value.Keys ? interp.vec3([], value) : value)];
  const number = (value) => (value.Keys ? interp.num(value) : value);
  return [...interp.quat([], light.Rotation), ...vector(light.Color), number(light.Intensity),
    ...vector(light.AmbColor), number(light.AmbIntensity)];
});
console.log(JSON.stringify({ type: light.LightType, interval: [...parsed.Sequences[0].Interval], samples }));
"""


def wild_day(phase):
    """A sun that goes right round, under the ground too, and an ambient that jumps twice."""
    angle = 2 * math.pi * phase
    direction = (math.sin(angle), 0.0, -math.cos(angle))
    color = (1.0, 0.5 - 0.4 * math.cos(angle), phase)
    ground = EnvironLight.directional(direction, color, 2 + math.sin(3 * angle), (0.1, 0.2, 0.3), 1 + (phase >= 0.3))
    return Environment(ground, EnvironLight.directional((0.6, 0.0, 0.8), (1e-7, 0.25, 0.75), 40.0, color, -0.5))


def day_of(name):
    source = envlight.Stage(name).source
    return lambda phase: at(source, phase)


def written(day, folder):
    files = hook.write_day(day, folder / "day.mdl")
    for path, data in files.items():
        path.write_bytes(data)
    return list(files)


def numbers(light):
    return [*light.direction, *light.color, light.intensity, *light.ambient, light.ambient_intensity]


def close_to(light, name):
    # Asheron's Call cuts its colours to bytes, in steps that fall between two milliseconds of a model.
    return approx(numbers(light), rel=1e-3, abs=1 / 255 + 1e-3 if name == "ac:sunny" else 1e-3)


def assert_same_day(day, paths, source_name=None):
    source = envlight.Stage(paths[0], hook.options_to_read(paths)).source
    for phase in PHASES:
        wanted, got = day(phase).with_fallbacks(), at(source, phase)
        for name in ("terrain_light", "entity_light"):
            assert numbers(getattr(got, name)) == close_to(getattr(wanted, name), source_name), phase


@pytest.mark.parametrize("name", ["wc3:lordaeron", "wc3:dungeon", "ac:sunny", "wow:synthetic", "profiles:canal"])
def test_any_games_day_reads_back_the_same(tmp_path, name):
    day = day_of(name)
    assert_same_day(day, written(day, tmp_path), name)


def test_jumps_and_a_sun_under_the_ground_read_back(tmp_path):
    paths = written(wild_day, tmp_path)
    assert [path.name for path in paths] == ["day.mdl", "day-unit.mdl"]
    assert_same_day(wild_day, paths)


def test_a_day_with_no_light_is_the_fixed_sun(tmp_path):
    assert_same_day(lambda _: Environment(), written(lambda _: Environment(), tmp_path))


def test_straight_stretches_take_no_keys(tmp_path):
    text = written(day_of("wc3:lordaeron"), tmp_path)[0].read_text()
    assert "static Intensity 1.3," in text
    assert "0: { 0.799191, 0.532794, 0.313408 }," in text
    assert text.count(": {") < 24


@pytest.mark.parametrize("name", [None, "wc3:dalaran", "ac:sunny"])
def test_the_npm_package_war3_model_reads_the_same(tmp_path, name):
    if not (modules := os.environ.get("ENVLIGHT_TEST_NODE_MODULES")):
        pytest.skip("ENVLIGHT_TEST_NODE_MODULES names no folder with the npm package war3-model")
    day = day_of(name) if name else wild_day
    paths = written(day, tmp_path)
    frames = json.dumps([phase * 60000 for phase in PHASES])
    for path, field in zip(paths, ("terrain_light", "entity_light"), strict=True):
        search = os.pathsep.join([modules, str(Path(modules, "node_modules"))])
        output = subprocess.check_output(["node", "-e", READER, path, frames], env=os.environ | {"NODE_PATH": search})
        model = json.loads(output)
        assert (model["type"], model["interval"]) == (1, [0, 60000])
        for phase, (x, y, z, w, *rest) in zip(PHASES, model["samples"], strict=True):
            direction = np.array([2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)])
            assert [*direction, *rest] == close_to(getattr(day(phase).with_fallbacks(), field), name), phase
