"""`export` and `init`."""

import shutil
from pathlib import Path

import pytest

import envlight
from envlight import Stage, UsageError
from tests.cli.toy_hook import hook, sample_at


def names():
    return sorted(path.name for path in Path().iterdir())


@pytest.mark.parametrize("output", ["day.toml", "Día 1.MDL"])
def test_an_exported_day_reads_back_within_2_255(toy, output):
    done = envlight.export(Stage(toy), output)
    worst = 0
    with Stage(done.paths[0], done.options) as stage:
        for step in range(100):
            ours, theirs = sample_at(step / 100), stage.evaluate(step / 100)
            wanted = ours.terrain_light.light_rgb + ours.terrain_light.ambient_rgb
            for light in (theirs.terrain_light, theirs.entity_light):
                worst = max(
                    worst, *(abs(a - b) for a, b in zip(light.light_rgb + light.ambient_rgb, wanted, strict=True))
                )
            if output.endswith("toml"):
                assert theirs.fog.color == pytest.approx(ours.fog.color, abs=2 / 255)
    assert worst <= 2 / 255
    assert done.light_error == pytest.approx(worst, abs=0.5 / 255)


@pytest.mark.parametrize("output", ["day.toml", "day.mdl"])
def test_every_preset_exports_within_2_255(toy, output):
    for preset in (preset for game in envlight.list_games() for preset in game["presets"]):
        done = envlight.export(Stage(preset), output, force=True)
        assert max(done.light_error, done.fog_error or 0) <= 2 / 255, preset


def test_a_plug_in_supplies_a_format_and_its_losses_are_told(toy, monkeypatch, caplog):
    monkeypatch.setattr(hook, "export_suffix", ".toy")
    monkeypatch.setattr(hook, "write_day", lambda day, output: {output: b"TOY"})
    monkeypatch.setattr(hook, "starter", lambda: "TOY starter")
    assert envlight.export(Stage(toy, {"shift": 0.5}), "a.toy").light_error > 0.5
    assert "cannot hold this day exactly" in caplog.text
    assert envlight.init("b.toy").read_text() == "TOY starter"


def test_neither_of_a_pair_is_written_if_one_exists(toy):
    first, second = envlight.export(Stage(toy), "day.mdl").paths
    first.unlink()
    second.write_text("mine")
    with pytest.raises(UsageError, match="--force"):
        envlight.export(Stage(toy), "day.mdl")
    assert (names(), second.read_text()) == ([second.name], "mine")
    envlight.export(Stage(toy), "day.mdl", force=True)
    assert names() == sorted([first.name, second.name])
    assert second.read_text() != "mine"


def test_neither_of_a_pair_is_replaced_if_one_cannot_be(toy):
    first, second = envlight.export(Stage(toy), "day.mdl").paths
    first.write_text("mine")
    second.unlink()
    second.mkdir()
    with pytest.raises(UsageError, match="not a regular file"):
        envlight.export(Stage(toy), "day.mdl", force=True)
    assert (len(names()), first.read_text()) == (2, "mine")


def test_an_input_is_not_replaced_even_by_force(toy):
    before = envlight.init("mine.toml").read_bytes()
    Path("link.toml").symlink_to("mine.toml")
    for output in ("mine.toml", "link.toml"):
        with pytest.raises(UsageError, match="is an input"):
            envlight.export(Stage("mine.toml"), output, force=True)
    assert Path("mine.toml").read_bytes() == before

    first, second = envlight.export(Stage(toy), "day.mdl").paths
    shutil.copy(first, "other.mdl")
    with pytest.raises(UsageError, match="is an input"):
        envlight.export(Stage("other.mdl", {"unit": second}), first, force=True)


def test_init_writes_a_sound_file_and_replaces_only_when_told(toy):
    path = envlight.init()
    assert (path.name, envlight.check(Stage(path))) == ("day.toml", [])
    path.write_text("mine")
    with pytest.raises(UsageError, match="exists"):
        envlight.init()
    assert path.read_text() == "mine"
    assert envlight.init(force=True).read_text().startswith("#")


def test_an_unknown_suffix_lists_the_known_ones(toy):
    with pytest.raises(UsageError, match=r"\.toml, \.mdl"):
        envlight.export(Stage(toy), "day.xml")
    assert names() == []
