"""The viewer without its panel, in a real window, with real key and mouse events."""

import math
import os
import shlex
import signal
import subprocess

import numpy as np
import pytest
from PIL import Image

from envlight.cli import main
from tests.viewer.desktop import WITHOUT_PANEL, envlight_command
from tests.viewer.world import EYE, day, yard

NOON, NIGHT = (0x33, 0x66, 0x99), (0x20, 0x20, 0x20)


@pytest.fixture
def app(start):
    arguments = "view", "day.toml", "--scene", "yard.glb", "--time", "12:00", "--size", "320x200", *EYE
    return start(envlight_command(*arguments, setup=WITHOUT_PANEL))


def ground_turns(app, rgb):
    app.turns((40, -30), rgb)


def view_of(app):
    """The options of the copied command, with points as arrays."""
    pairs = (
        word[2:].partition("=")[::2] for word in shlex.split(app.printed_by(lambda: app.key("c"))) if word[:2] == "--"
    )
    return {name: np.array(value.split(","), float) if "," in value else value for name, value in pairs}


def hold(app, key):
    app.do("keydown", key, "sleep", 0.3, "keyup", key)
    view_of(app)  # Once this is answered, the frame that saw the key go up is under way.


def test_flying_orbiting_walking_and_parking(app):
    start = np.array((0, -8, 3))
    hold(app, "w")
    flown = view_of(app)
    step = flown["eye"] - start
    assert step / np.linalg.norm(step) == pytest.approx(-start / np.linalg.norm(start), abs=1e-3)

    app.drag((100, 100), (160, 100))
    turned = view_of(app)
    assert (turned["eye"] == flown["eye"]).all()
    assert turned["target"][0] > 1

    app.key("f", "2")
    before = view_of(app)
    app.drag((100, 100), (160, 120))
    app.do("click", 4)
    after = view_of(app)
    assert after["target"] == pytest.approx(before["target"], abs=1e-3)
    assert math.dist(after["eye"], after["target"]) == pytest.approx(0.87 * math.dist(before["eye"], before["target"]))
    assert after["eye"][0] < before["eye"][0]

    app.key("3")
    hold(app, "d")
    walked = view_of(app)
    assert walked["eye"][2] == pytest.approx(1.65, abs=0.02)
    assert walked["player"] == pytest.approx(walked["eye"] - (0, 0, 1.65))

    app.key("p", "1")
    hold(app, "s")
    away = view_of(app)
    assert away["player"] == pytest.approx(walked["player"], abs=1e-4)
    assert math.dist(away["eye"], walked["eye"]) > 0.1
    app.key("ctrl+q")
    assert (app.process.wait(), app.err) == (0, "")


def test_time_views_and_the_probe(app):
    ground_turns(app, NOON)
    probed = app.printed_by(lambda: app.click(160, 100), "ambient")
    assert "Probe: terrain" in probed
    assert "0.200  0.400  0.600" in probed
    app.key(*["shift+period"] * 6)
    app.shows("00:00", "paused")
    ground_turns(app, NIGHT)
    assert view_of(app)["day"] == "1"

    app.key(*["equal"] * 5, "space")
    app.shows("x1024")
    app.until(lambda: "00:00" not in app.title)
    app.key("x")
    app.shows("suspended")
    assert view_of(app)["elapsed"] == view_of(app)["elapsed"]

    app.do("mousemove", 160, 100, "keydown", "shift", "click", 1, "keyup", "shift")
    assert view_of(app)["player"] == pytest.approx((0, 0, 0), abs=0.1)
    app.until(lambda: (app.pixels()[:100] == (51, 204, 255)).all(axis=2).any())

    app.key("v")
    app.shows("| light |")
    app.key("shift+v", "l")
    app.shows("modern | envlight")
    assert "Terrain light" in app.printed_by(lambda: app.key("i"), "adapter")
    assert (app.close_window(), app.err) == (0, "")


def test_saves_show_and_a_broken_one_keeps_the_last_good_state(app):
    hold(app, "a")
    before = view_of(app)
    (app.folder / "day.toml").write_text(day("#cc8844"))
    ground_turns(app, (0xCC, 0x88, 0x44))

    (app.folder / "day.toml").write_text("version = [")
    app.shows("ERROR day.toml")
    app.turns((160, 1), (255, 51, 51))
    ground_turns(app, (0xCC, 0x88, 0x44))
    assert "day.toml" in app.err

    # As editors do: write another file, and rename it.
    (app.folder / "new").write_text(day())
    (app.folder / "new").replace(app.folder / "day.toml")
    ground_turns(app, NOON)
    yard(ground=(0, 1, 0)).save(app.folder / "yard.glb")
    ground_turns(app, (0, 0x66, 0))
    after = view_of(app)
    assert (after["time"], *after["eye"], "ERROR" in app.title) == ("12:00", *before["eye"], False)


def test_drops_resizing_screenshots_and_the_copied_command(app, monkeypatch, tmp_path):
    (source := app.folder / "it's $(a) día.toml").write_text(day("#ffffff"))
    app.drop(source)
    app.drop(yard(ground=(1, 0, 0)).save(app.folder / "-red.glb"))
    app.shows("it's $(a) día.toml on -red.glb")
    ground_turns(app, (255, 0, 0))
    app.drop(app.folder / "gone.mdx")
    app.shows("ERROR", "gone.mdx")
    app.key("Escape")
    app.until(lambda: "ERROR" not in app.title)

    app.set_minimised(True)
    source.write_text(day())
    app.shows("Reloaded")
    app.set_minimised(False)
    app.resize(401, 233)
    ground_turns(app, (0x33, 0, 0))

    app.key("x")
    saved = np.asarray(Image.open(app.printed_by(lambda: app.key("F12")).strip()))
    assert saved.shape == (233, 401, 3)
    app.until(lambda: (app.pixels() == saved).all())
    printed = app.printed_by(lambda: app.key("c"))
    assert app.clipboard() == printed.strip()
    monkeypatch.chdir(tmp_path)
    assert main(shlex.split(printed)[1:]) == 0
    assert np.abs(np.asarray(Image.open("view.png")).astype(int) - saved).mean() < 0.05

    app.process.send_signal(signal.SIGINT)
    assert app.process.wait() == 130
    assert "Traceback" not in app.err


@pytest.mark.parametrize(
    ("variables", "setup", "source", "advice"),
    [
        ({"DISPLAY": ""}, "pass", "village", "needs a display"),
        ({"DISPLAY": ""}, WITHOUT_PANEL, "village", "needs a display"),
        ({"VK_ICD_FILENAMES": "none.json", "VK_DRIVER_FILES": "none.json"}, "pass", "yard.glb", "mesa-vulkan-drivers"),
        ({}, "sys.modules['glfw'] = None", "village", "the 'viewer' extra"),
        ({}, "pass", "gone.mdx", "no such file"),
    ],
)
def test_what_is_missing_is_one_message(screen, folder, variables, setup, source, advice):
    environment = os.environ | {"DISPLAY": screen, "WAYLAND_DISPLAY": "none", "XDG_SESSION_TYPE": "x11"} | variables
    command = envlight_command("view", source, setup=setup)
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=False, timeout=60)
    assert (done.returncode, done.stdout) == (2, "")
    (line,) = done.stderr.splitlines()
    assert advice in line
