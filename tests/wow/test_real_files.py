"""The game's own tables and tiles, against values from independent readers."""

import json
import subprocess
import sys

import pytest
from pytest import approx

import envlight
from envlight.testing import check_hook
from tests.wow.made import in_bytes, sample, under

SETS = ["1.12", "3.3.5", "4.0.6", "7.1.0"]


@pytest.fixture
def wow(data_dir):
    return data_dir / "wow"


def test_expected_samples(wow):
    entries = json.loads((wow / "expected.json").read_text())["files"]
    assert {entry["file"] for entry in entries} == set(SETS)
    for entry in entries:
        source = envlight.Stage(wow / entry["file"], entry["options"]).source
        for case in entry["cases"]:
            got = source.evaluate(under(case["phase"], case["position"]))
            light, fog = got.terrain_light, got.fog
            expected = [*case["direction"], *case["light_rgb"], *case["ambient_rgb"], *case["fog_rgb"]]
            assert [*light.direction, *light.light_rgb, *light.ambient_rgb, *fog.color] == approx(expected, abs=1e-4)
            assert [fog.start, fog.end] == approx([case["fog_start"], case["fog_end"]], abs=0.05)


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"underwater": True}, [66, 101, 134, 37, 92, 92, -83.3, 166.7]),
        ({"storm": 1}, [101, 101, 101, 82, 84, 82, -138.9, 277.8]),
        ({"dead": True}, [94, 153, 198, 0, 83, 111, 18.1, 180.6]),
    ],
)
def test_the_slots_of_light_1(wow, options, expected):
    got = sample(wow / "3.3.5", **options)
    values = [*in_bytes(got.terrain_light.color), *in_bytes(got.fog.color), got.fog.start, got.fog.end]
    assert values == approx(expected, abs=0.06)


def test_dragonblight_is_a_polygon(wow):
    light = sample(wow / "4.0.6", at=(3500, 300, 50), map=571).terrain_light
    assert in_bytes((*light.color, *light.ambient)) == approx([0, 170, 197, 97, 136, 117])


@pytest.mark.parametrize(
    ("name", "map_id", "gps", "weights"),
    [
        ("1.12", 0, (-8480, 620, 95), {1: 1, 77: 1, 52: 0.421, 51: 0.605}),
        ("3.3.5", 530, (-3365, 5180, -100), {374: 1, 451: 1, 755: 0.509}),
        ("7.1.0", 571, (3500, 300, 50), {752: 1, 825: 1}),
    ],
)
def test_lights_in_blending_order(wow, name, map_id, gps, weights):
    rows = envlight.Stage(wow / name, {"map": map_id}).source.explain(under(gps=gps))["lights"]
    assert [row["light"] for row in rows] == list(weights)
    assert [row["weight"] for row in rows] == approx(list(weights.values()), abs=1e-3)


@pytest.mark.parametrize("name", SETS)
def test_real_tables_keep_the_contract_with_no_fault(wow, name):
    check_hook(envlight.installed_hooks()["wow"], wow / name, position=under(gps=(-10050, 64, 30)).position)
    findings = envlight.Stage(wow / name).source.findings()
    assert [finding for finding in findings if finding.severity is envlight.Severity.FAULT] == []


@pytest.mark.parametrize(
    ("name", "first", "normal", "heights", "triangles"),
    [
        ("Azeroth_32_48.adt", (0, -8533.334, 236.704), (0.528, -0.764, 0.370), (61.29, 276.96), 65472),
        ("Azeroth_42_29.adt", (5333.334, 1600, 73.611), (0, 0, 1), (-515.17, 263.00), 65504),
    ],
)
def test_tiles(wow, name, first, normal, heights, triangles):
    scene = envlight.Stage(wow / "adt" / name).scene
    ground, water = scene.terrain
    assert [*ground.geometry.positions[0], *ground.geometry.normals[0]] == approx([*first, *normal], abs=2e-3)
    assert scene.terrain_bounds[:, 2] == approx(heights, abs=0.01)
    assert len(ground.geometry.triangles) == triangles
    assert water.material.water


def test_evaluating_loads_no_numpy_and_no_gpu_library(wow):
    script = "import envlight, sys; envlight.Stage(sys.argv[1], sys.argv[2:]).evaluate(); print(*sys.modules)"
    arguments = [wow / "adt/Azeroth_32_48.adt", f"data={wow / '7.1.0'}"]
    done = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, text=True, check=True)
    assert not {"numpy", "wgpu"} & set(done.stdout.split())
