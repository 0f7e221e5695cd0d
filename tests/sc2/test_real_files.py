import json

import numpy as np
import pytest
from pytest import approx

from envlight import Severity, Stage, check
from envlight.testing import check_hook


@pytest.fixture(scope="module")
def folder(data_dir):
    return data_dir / "sc2"


@pytest.fixture(scope="module")
def expected(folder):
    return json.loads((folder / "expected.json").read_text())


def assert_cases(stage, entry):
    for case in entry["cases"]:
        sun = stage.evaluate(case["phase"]).terrain_light
        got = [*sun.direction, *sun.light_rgb, *sun.ambient_rgb]
        assert got == approx(case["direction"] + case["light_rgb"] + case["ambient_rgb"], abs=1e-4), entry["file"]


def test_catalogs_give_the_expected_lights(folder, expected):
    for entry in expected["files"]:
        options = entry["options"] | {"base": [folder / path for path in entry["options"]["base"]]}
        assert_cases(Stage(folder / entry["file"], options), entry)


def test_maps_give_the_expected_light_fog_and_heights(folder, expected):
    for entry in expected["maps"]:
        stage = Stage(folder / entry["file"], {"data": folder / "stock"})
        assert_cases(stage, entry)
        assert stage.source.describe()["light"] == entry["light"]
        fog, want = stage.evaluate().fog, entry["fog"]
        assert (fog is not None) == want["enabled"]
        if fog:
            assert [round(channel * 255) for channel in fog.color] == want["color_argb"][1:]
            assert (fog.density, fog.falloff, fog.height) == (want["density"], want["falloff"], want["start_height"])
        positions = stage.scene.terrain[0].geometry.positions
        assert stage.scene.terrain_bounds[1, :2].tolist() == entry["size"]
        for point in entry["heights"]:
            [z] = set(positions[np.all(positions[:, :2] == (point["x"], point["y"]), axis=1), 2])
            assert z == approx(point["z"], abs=1e-3)
        assert len(stage.scene.objects) > 3
        assert {finding.severity for finding in check(stage)} <= {Severity.NOTE}
        check_hook(stage.hook, [stage.name], {"data": folder / "stock"})


@pytest.mark.parametrize("name", ["KorhalTOD", "MarSaraSatView", "MarSaraCampaign", "MeinhoffCampaign"])
def test_the_stock_days_keep_the_contract(folder, name):
    stage = Stage(folder / "stock", {"light": name})
    check_hook(stage.hook, [stage.name], {"light": name})
    assert {finding.severity for finding in check(stage)} <= {Severity.NOTE}
