import os

import pytest
from pytest import approx

from envlight import Camera, InputError, Sample, Scene, Shelter, Stage, UsageError
from envlight.hooks import registry
from tests.hooks.fakes import FakeHook, stage_of
from tests.tools.test_check_rooms import rooms


@pytest.fixture
def hook(monkeypatch):
    """The only hook. It takes files that start with FAKE, and has one sample."""
    fake = FakeHook()
    fake.recognises = lambda path, head: head.startswith(b"FAKE")
    samples = {"vaults": Sample("Two rooms", "fake:day", rooms, start_phase=0.9)}
    monkeypatch.setattr(registry, "installed_hooks", lambda: {"fake": fake})
    monkeypatch.setattr(registry, "find_sample", samples.get)
    monkeypatch.setattr(registry, "sample_names", lambda: list(samples))
    return fake


def test_a_file_is_known_by_its_content_whatever_its_name(hook, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("vaults", "día 1.mdx", "~draft"):
        (tmp_path / name).write_bytes(b"FAKE")
        stage = Stage(f"./{name}")
        assert (stage.hook, stage.given_scene, [file.name for file in stage.files]) == (hook, None, [name])


def test_presets_and_samples_take_any_letter_case(hook):
    assert Stage("Fake:DAY").start_phase == 0.5
    stage = Stage("Vaults")
    assert (stage.start_phase, len(stage.scene.layout.cells), stage.has_own_scene) == (0.9, 2, False)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("fake:dya", "unknown fake preset 'dya'; did you mean 'day'"),
        ("fak:day", "did you mean 'fake:day'"),
        ("valuts", "did you mean 'vaults'"),
        ("fake", "half of a preset's name; write fake:day"),
        ("Day", "half of a preset's name; write fake:day"),
        ("", "no file, sample or preset"),
    ],
)
def test_a_misspelt_name_gets_a_suggestion(hook, source, words):
    with pytest.raises(UsageError, match=words):
        Stage(source)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda path: None, "no such file or folder"),
        (lambda path: path.touch(), "the file is empty"),
        (lambda path: path.write_text("other"), "not in a format that a hook reads (A fake)"),
        (lambda path: path.mkdir(), "as a folder it is not in a format that a hook reads"),
        (lambda path: os.mkfifo(path), "not a regular file"),
    ],
)
def test_a_path_that_cannot_be_opened_is_named_with_the_cause(hook, tmp_path, make, words):
    make(path := tmp_path / "day.bin")
    with pytest.raises(InputError) as caught:
        Stage(path)
    assert caught.value.file == path
    assert words in caught.value.cause


def test_evaluating_loads_no_scene():
    stage = stage_of()
    stage.source.scene = lambda: pytest.fail("the scene was loaded")
    assert stage.evaluate("12:00").terrain_light.intensity == approx(0.65)
    assert [stage.conditions(time).phase for time in ("6:00", "24:00", -0.25, None)] == [0.25, 0, 0.75, 0.5]


def test_a_chosen_scene_wins_over_the_sources_own(hook):
    own = Scene()
    hook.members["scene"] = lambda: own
    assert (Stage("fake:day").scene, Stage("fake:day").has_own_scene) == (own, True)
    assert len(Stage("fake:day", scene="vaults").scene.layout.cells) == 2
    with pytest.raises(UsageError, match="did you mean 'vaults'"):
        _ = Stage("fake:day", scene="vault").scene


def test_a_map_can_be_the_scene_of_another_source(hook, tmp_path):
    (path := tmp_path / "map.bin").write_bytes(b"FAKE")
    with pytest.raises(InputError, match="holds no geometry"):
        _ = Stage("fake:day", scene=path).scene
    closed = []
    hook.members["close"] = lambda: closed.append(True)
    with Stage("fake:day", scene=path) as stage:
        hook.members["scene"] = rooms
        assert (len(stage.scene.layout.cells), stage.scene.files, stage.files) == (2, [path], [path])
    assert len(closed) == 2


def test_the_camera_gives_the_position_in_game_units_and_the_player_the_shelter():
    stage = stage_of(scene=rooms(), units_per_metre=10.0)
    inside, outside = (5.0, 2.0, 1.0), (5.0, -9.0, 1.0)
    assert stage.conditions(0, Camera(inside, outside)).shelter is Shelter.SEALED
    conditions = stage.conditions(0, Camera(inside, outside), player=outside)
    assert (conditions.position, conditions.shelter) == ((50, 20, 10), Shelter.OUTDOOR)


def test_leaving_the_block_closes_the_source():
    closed = []
    with stage_of(close=lambda: closed.append(True)):
        assert not closed
    assert closed == [True]
