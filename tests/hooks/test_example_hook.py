"""The example plug-in, built and installed as its author's users would, and then given every command."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from pytest import approx

from envlight import installed_hooks
from envlight.cli.app import app, main
from envlight.testing import check_hook
from tests.viewer.conftest import folder, screen, start  # noqa: F401 (fixtures)

PACKAGE = Path(__file__).parents[2] / "samples" / "example_hook"
SMALL = ("--size", "96x54")
AT_THE_NOON_SKY = ("--time", "12:00", "--eye", "0,0,300", "--target", "0,1,305")
NOON_ZENITH = np.array([0.62, 0.43, 0.29]) * 255


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("example")
    # A copy, since building leaves files beside the source.
    source = shutil.copytree(PACKAGE, scratch / "source")
    install = [
        "pip",
        "install",
        "--quiet",
        "--no-deps",
        "--python",
        sys.executable,
        "--target",
        scratch / "site",
        source,
    ]
    subprocess.run([sys.executable, "-m", "uv", *install], check=True)
    return scratch / "site"


@pytest.fixture
def run(site, add_site, tmp_path, monkeypatch, capsys):
    """Runs a command in a folder that has a site on the equator, and returns what it printed."""
    add_site(site)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "equator.txt").write_text("mars latitude 0\n")

    def run(*arguments, status=0):
        result, (out, err) = main(arguments), capsys.readouterr()
        assert result == status, err
        return json.loads(out) if "json" in arguments else out + err

    return run


def top_colour(path):
    return np.asarray(Image.open(path).convert("RGB"))[0].mean(axis=0)


def test_it_has_under_a_hundred_lines():
    assert sum(len(file.read_text().splitlines()) for file in PACKAGE.iterdir() if file.is_file()) < 100


def test_every_command_has_a_test_here():
    tested = {word for name in globals() if name.startswith("test_") for word in name.split("_")}
    # `init` reads no source.
    assert {name for name in app if not name.startswith("-")} - tested == {"init"}


def test_it_passes_the_checker(run):
    assert check_hook(installed_hooks()["mars"], ["gale", "jezero", "equator.txt"]) is None


def test_games_and_doctor_list_it(run):
    listing = run("games")
    assert all(word in listing for word in ("mars:gale", "mars:jezero", "dust"))
    assert "mars" in {row["name"] for row in run("doctor", "--format", "json")}


def test_eval_and_info_read_its_file_and_option(run, tmp_path):
    [sample] = run("eval", "equator.txt", "--time", "12:00", "-O", "dust=1", "--format", "json")
    assert (sample["terrain_light"]["direction"], sample["terrain_light"]["intensity"]) == (
        approx([0, 0, 1]),
        approx(0.3),
    )
    assert run("info", "mars:jezero", "--format", "json")["source"] == {"latitude_deg": 18.4, "dust": 0.2}
    (tmp_path / "bad.txt").write_text("mars latitude north")
    assert "bad.txt: 'mars latitude' must be followed by degrees" in run("info", "bad.txt", status=2)


def test_check_finds_nothing(run):
    assert "fault" not in json.dumps(run("check", "mars:gale", "--format", "json"))


def test_export_and_diff(run):
    run("export", "mars:gale", "-o", "gale.toml")
    run("diff", "mars:gale", "mars:gale")
    assert "direction" in run("diff", "mars:gale", "mars:jezero", status=1)
    [mine], [exported] = (
        run("eval", name, "--time", "9:00", "--format", "json") for name in ("mars:gale", "gale.toml")
    )
    assert exported["fog"]["color"] == approx(mine["fog"]["color"], abs=2 / 255)


def test_probe_adds_the_sun_and_the_ambient(run):
    probed = run("probe", "equator.txt", "--time", "12:00", "-O", "dust=1", "--at", "0,0,500", "--format", "json")
    assert probed["light"] == approx([0.42 + 0.3 * 0.8, 0.32 + 0.3 * 0.66, 0.26 + 0.3 * 0.5], abs=1e-3)


def test_render_shows_its_noon_sky(run, tmp_path):
    run("render", "mars:gale", *AT_THE_NOON_SKY, *SMALL, "-o", "sky.png")
    assert top_colour(tmp_path / "sky.png") == approx(NOON_ZENITH, abs=1.5)


def test_timelapse_goes_from_night_to_day(run, tmp_path):
    run("timelapse", "mars:gale", "--frames", "2", *SMALL, "-o", "day.gif")
    with Image.open(tmp_path / "day.gif") as film:
        night = np.asarray(film.convert("RGB")).mean()
        film.seek(1)
        assert np.asarray(film.convert("RGB")).mean() > 2 * night


def test_plot_and_bench(run, tmp_path):
    run("plot", "mars:gale", "-o", "day.png")
    assert np.asarray(Image.open(tmp_path / "day.png")).std() > 10
    assert run("bench", "mars:gale", "--frames", "2", *SMALL, "--format", "json")["frame_ms"] > 0


def test_view_shows_its_sky_in_a_window(site, start, monkeypatch):  # noqa: F811
    from tests.viewer.desktop import envlight_command

    monkeypatch.setenv("PYTHONPATH", str(site))
    window = start(envlight_command("view", "mars:gale", *AT_THE_NOON_SKY, "--size", "640x360"))
    window.until(lambda: window.pixels()[100, -20] == approx(NOON_ZENITH, abs=1.5))
    assert window.close_window() == 0
