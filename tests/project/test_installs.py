"""The package as users install it, outside the checkout. These tests fetch from the package index."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import PIL.Image
import pytest
from uv import find_uv_bin

ROOT = Path(__file__).parents[2]
SMALL = ["--size", "64x36"]
COMMANDS = [
    (["render", "village", "-o", "a.png", *SMALL], None),
    (["eval", "wc3:lordaeron"], None),
    (["info", "hub"], None),
    (["probe", "hub", "--cell", "fountain"], None),
    (["bench", "village", "--frames", "2", *SMALL], None),
    (["check", "sc2:default"], None),
    (["init"], None),
    (["diff", "day.toml", "day.toml"], None),
    (["export", "wow:synthetic", "-o", "day.mdl"], None),
    (["games"], None),
    (["doctor"], None),
    (["timelapse", "hub", "-o", "a.gif", "--frames", "2", *SMALL], None),
    (["timelapse", "hub", "-o", "a.mp4", "--frames", "2", *SMALL], "video"),
    (["plot", "ac:sunny", "-o", "day.png", "--no-thumbnails"], "plot"),
]


def run(*command, cwd):
    environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name and name != "PYTHONPATH"}
    return subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True, check=False)


def must(*command, cwd):
    done = run(*command, cwd=cwd)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """A repository of its own with what a build needs, so that no build litters ours."""
    folder = tmp_path_factory.mktemp("checkout")
    for name in ("envlight", "games", "samples", "wgsl"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message", "Test"]):
        must("git", "-c", "user.name=test", "-c", "user.email=test@example.com", *step, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def wheel(checkout):
    must(find_uv_bin(), "build", "--python", sys.executable, cwd=checkout)
    return next(checkout.glob("dist/*.whl"))


def installed(requirement, folder):
    must(find_uv_bin(), "venv", "--python", sys.executable, "env", cwd=folder)
    must(find_uv_bin(), "pip", "install", "--compile-bytecode", "--python", "env", requirement, cwd=folder)
    return shutil.which("envlight", path=os.pathsep.join(str(folder / "env" / name) for name in ("bin", "Scripts")))


@pytest.mark.parametrize("extras", ["", "[all]"], ids=["bare", "all"])
def test_a_wheel_runs_every_command_or_names_the_extra_that_it_needs(wheel, extras, tmp_path):
    envlight = installed(f"{wheel}{extras}", tmp_path)
    for arguments, extra in COMMANDS:
        done = run(envlight, *arguments, cwd=tmp_path)
        assert "Traceback" not in done.stderr
        if extra and not extras:
            assert done.returncode == 2 and f"'{extra}' extra" in done.stderr
        else:
            assert done.returncode == 0, f"{arguments}\n{done.stderr}"
    if not extras or sys.platform == "linux":
        done = run(envlight, "view", cwd=tmp_path)
        assert done.returncode == 2 and ("display" if extras else "'viewer' extra") in done.stderr


def test_an_install_from_git_renders_the_village(checkout, tmp_path):
    envlight = installed(f"envlight @ git+{checkout.as_uri()}", tmp_path)
    must(envlight, "render", "village", "-o", "village.png", "--size", "160x90", cwd=tmp_path)
    assert len(PIL.Image.open(tmp_path / "village.png").getcolors(160 * 90)) > 2000
    assert json.loads(must(envlight, "info", "village", "--format", "json", cwd=tmp_path))["scene"]["cells"] > 1
