import json

import pytest
from pytest import approx

import envlight
from envlight.games.wc3 import hook
from envlight.testing import check_hook
from tests.wc3.builders import sun


@pytest.fixture(scope="module")
def expected(data_dir):
    entries = json.loads((data_dir / "wc3" / "expected.json").read_text())
    groups = ("files", "omni", "rejects", "maps")
    return {group: [(data_dir / "wc3" / entry["file"], entry) for entry in entries[group]] for group in groups}


def test_models_match_the_reference_implementations(expected):
    for path, entry in expected["files"] + expected["omni"]:
        source = envlight.Stage(path).source
        for case in entry["cases"]:
            sample = sun(source, case["phase"])
            for name in case.keys() & {"direction", "light_rgb", "ambient_rgb"}:
                assert getattr(sample, name) == approx(case[name], rel=1e-4, abs=1e-4), (path.name, name, case)


def test_omni_lights_show_and_hide_as_in_the_reference_implementations(expected):
    for path, entry in expected["omni"]:
        stage = envlight.Stage(path, {"omni": f"{path}@0,0,0"})
        sequence = stage.source.describe()["terrain_model"]["sequence"]
        scene = envlight.Scene()
        stage.source.place_lights(scene)
        for case in entry["cases"]:
            if scene.animate:
                scene.animate(case["phase"] * (sequence["end_ms"] - sequence["start_ms"]) / 1000)
            shown = scene.lights.color[0] * scene.lights.intensity[0] * stage.evaluate().rules.live_falloff.gain
            assert shown == approx([c * case["visible"] for c in case["light_rgb"]], rel=1e-4, abs=1e-4), path.name


def test_damaged_models_are_refused(expected):
    for path, _ in expected["rejects"]:
        with pytest.raises(envlight.InputError, match=f"{path.name}: .*lacks the magic bytes"):
            envlight.Stage(path)


def test_maps(expected):
    for path, entry in expected["maps"]:
        source = envlight.Stage(path).source
        described = source.describe()
        for name in ("w3i_version", "w3e_version", "tileset", "light_environment", "weather", "script"):
            assert described["map"][name] == entry[name], (path.name, name)
        family = (entry["dnc_terrain"] or "\\\\DNCLordaeron").split("\\")[2][3:].lower()
        assert described["unit_model"]["model"] == f"wc3:{family} (unit)"
        fog, wanted = source.evaluate(envlight.Conditions()).fog, entry["script_fog"] or entry["fog"]
        assert (fog and [fog.start, fog.end, *fog.color]) == (
            wanted and [wanted["start"], wanted["end"], *wanted["rgb"]]
        )
        far = [corner + 128 * tiles for corner, tiles in zip(entry["origin"], entry["size"], strict=True)]
        bounds = [[*entry["origin"], entry["min_height"]], [*far, entry["max_height"]]]
        assert source.scene().terrain_bounds.tolist() == bounds, path.name
        assert all(finding.severity == "note" for finding in source.findings())


def test_they_keep_the_contract(expected):
    check_hook(hook, [path for group in ("files", "omni", "maps") for path, _ in expected[group]])
