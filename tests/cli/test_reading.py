"""`eval`, `info`, `games`, `check` and `diff`, through the command line."""

import csv
import io
from pathlib import Path

import pytest

from tests.cli.toy_hook import HOSTILE_NAME, sample_at
from tests.tools.dumping import as_csv, changed, day


def test_eval_prints_the_samples_in_the_order_asked(run):
    samples = run("eval", "toy:meadow", "--time", "18:00", "--phase", "0.25", "--time=6:30", "--format", "json").json
    assert [sample["phase"] for sample in samples] == [0.75, 0.25, 6.5 / 24]
    light, fog = samples[1]["terrain_light"], samples[1]["fog"]
    assert light["direction"] == list(sample_at(0.25).terrain_light.direction)
    assert (light["intensity"], light["type"], light["valid"]) == (pytest.approx(0.5), 1, True)
    assert (fog["mode"], fog["start"], fog["end"]) == ("linear", 100, 500)
    assert samples[1]["interior_light"]["valid"] is False


def test_eval_covers_a_day_in_every_format(run):
    words = ("eval", "toy:meadow", "--steps", 1000)
    rows = list(csv.DictReader(io.StringIO(run(*words, "--format", "csv").out)))
    assert [float(row["phase"]) for row in rows] == [step / 1000 for step in range(1000)]
    assert (rows[500]["time"], rows[500]["fog.end"], rows[500]["fog.mode"]) == ("12:00", "600.0", "linear")
    assert len(run(*words, "--format", "json").json) == 1000
    assert run(*words).out.splitlines()[501].startswith("12:00     +0.000 -0.385 +0.923  0.720 0.560 0.160")


def test_place_day_shelter_and_options_reach_the_hook(run):
    [sample] = run("eval", "toy:meadow", "--at", "-1,-2.5,3", "--day", "-4", "-O", "shift=0.5", "--format=json").json
    assert sample["explain"] == {"position": [-1, -2.5, 3], "day": -4}
    assert sample["fog"]["end"] == 400
    assert run("eval", "toy:meadow", "--shelter", "Sealed", "--format=json").json[0]["fog"] is None


def test_info_describes_the_scene(run):
    result = run("info", "toy:meadow", "--format", "json")
    facts = result.json
    assert result.out.replace("\n", "").isprintable()
    assert (facts["game"], facts["source"]["name"]) == ("toy", HOSTILE_NAME)
    scene = facts["scene"]
    assert (scene["triangles"], scene["cells"], scene["lights"]) == (20, 1, 1)
    assert (scene["bounds"], scene["terrain_bounds"]) == ([[-40, -40, 0], [104, 40, 4]], [[-40, -40, 0], [40, 40, 0]])
    assert run("info", "wc3:lordaeron", "--format", "json").json["scene"] is None


def test_json_carries_what_it_has_no_spelling_for(run, monkeypatch):
    monkeypatch.setattr("tests.cli.toy_hook.ToySource.explain", lambda *_: {"file": "\udcff.mdx", "far": float("inf")})
    for command in ("info", "eval"):
        printed = run(command, "toy:meadow", "--format", "json").out
        assert '"file": "\\udcff.mdx"' in printed
        assert '"far": null' in printed


def test_games_lists_a_plug_ins_presets_and_options(run):
    listed = run("games").out
    for words in ("toy: A toy game", "toy:meadow", "Days to add to the clock", "crash, memory", "village"):
        assert words in listed
    [game] = run("games", "TOY", "--format", "json").json
    assert [option["name"] for option in game["options"]] == ["shift", "fail"]


def test_check_exits_1_for_a_fault_and_says_what_to_do(run, monkeypatch):
    assert run("check", "toy:meadow").status == 0
    monkeypatch.setattr("tests.cli.toy_hook.sample_at", lambda phase: sample_at(phase / 2))
    result = run("check", "toy:meadow")
    assert result.status == 1
    assert all(words in result.out for words in ("fault: ", "[midnight-jump]", "Fix: ", "1 fault, "))
    assert run("check", "toy:meadow", "--format", "json").json[0]["kind"] == "midnight-jump"


@pytest.mark.parametrize("form", ["csv", "json"])
def test_what_eval_writes_equals_its_source_exactly(run, form):
    for preset in (preset for game in run("games", "--format", "json").json for preset in game["presets"]):
        Path(f"day.{form}").write_text(run("eval", preset, "--steps", 50, "--format", form).out)
        result = run("diff", preset, f"day.{form}", "--tolerance", 0)
        assert (result.status, result.err) == (0, ""), result.out


def test_diff_exits_0_1_or_2(run):
    dump = as_csv(changed(day(), lambda rgb: rgb[::-1], "fog.color"))
    result = run("diff", "toy:meadow", dump)
    assert result.status == 1
    assert "fog.color.r  0.4  00:00  0.2 0.4 0.6  0.6 0.4 0.2" in result.out
    assert "red and blue are swapped" in result.out
    assert run("diff", "toy:meadow", dump, "--format", "json").json["mistakes"][0]["kind"] == "swapped-red-blue"
    assert run("diff", "toy:meadow", dump, "--tolerance", "103/255").status == 0
    run("diff", "toy:meadow", "gone.csv").refused("gone.csv")
    run("diff", "toy:meadow", dump, "--steps", 5).refused("its own times")
    run("diff", "toy:meadow", dump, "-B", "shift=1").refused("takes no options")


def test_diffs_options_go_to_the_side_that_has_them(run):
    both = ("diff", "toy:meadow", "toy:meadow", "--steps", 24)
    assert run(*both, "-O", "shift=0.2").status == 0
    assert run(*both, "-A", "shift=0.2").status == 1
    assert run(*both, "-O", "shift=0.2", "-B", "shift=0").status == 1
    assert run("diff", "toy:meadow", "ac:sunny", "--steps", 24, "-O", "shift=0.2", "-O", "always-day").status == 1
    run(*both, "-O", "shfit=1").refused("did you mean 'shift'")


def test_export_and_init_replace_only_by_force(run):
    for words in (("init", "a b.toml"), ("export", "toy:meadow", "-o", "a b.toml")):
        Path("a b.toml").write_text("mine")
        run(*words).refused("--force")
        assert Path("a b.toml").read_text() == "mine"
        assert "envlight view 'a b.toml'" in run(*words, "--force").err
        assert run("eval", "a b.toml").status == 0
