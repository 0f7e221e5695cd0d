import json
import logging
import os
import subprocess
import sys

import pytest

from envlight import Stage, installed_hooks
from envlight.hooks import broken_plugins

SOUND = """
import envlight

class Mine(envlight.Hook):
    name, title = "aaa", "Mine"

    def open(self, target, options): ...

hook = Mine()
"""
FAULTS = {
    "No module named 'gone'": "import gone",
    "SyntaxError": "def (",
    "SystemExit": "raise SystemExit(3)",
    "has no attribute 'hook'": "",
    "not an instance of envlight.Hook": SOUND + "hook = Mine",
    "the name of its entry point": SOUND + "hook.name = 'other'",
    "its presets must": SOUND + "hook.presets = ['day']",
    "its options must": SOUND + "hook.options = ['dust']",
    "ZeroDivisionError": SOUND + "hook.recognises = lambda path, head: 1 / 0",
}


def install(folder, code, name="aaa"):
    """`aaa` is asked about a path before any of our hooks."""
    (folder / "faulty_plugin.py").write_text(code)
    (info := folder / "faulty_plugin-1.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: faulty-plugin\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[envlight.games]\n{name} = faulty_plugin:hook\n")
    (folder / "lights.xml").write_text('<Catalog><CLight id="A"/></Catalog>')


@pytest.fixture
def site(tmp_path, add_site):
    add_site(tmp_path)
    return tmp_path


@pytest.mark.parametrize("cause", FAULTS)
def test_a_broken_plugin_gets_one_warning_and_stops_nothing(site, caplog, cause):
    install(site, FAULTS[cause])
    for source in ("ac:sunny", site / "lights.xml", site / "lights.xml", "village"):
        assert Stage(source).evaluate().terrain_light.valid
    [record] = caplog.records
    assert (record.levelno, "'aaa'" in record.message, cause in record.message) == (logging.WARNING, True, True)
    assert list(broken_plugins()) == ["aaa"]


def test_a_plugin_cannot_take_the_name_of_one_of_ours(site, caplog):
    install(site, "import gone", name="sc2")
    assert installed_hooks()["sc2"].title == "StarCraft II"
    [warning] = caplog.messages
    assert "the name 'sc2' is taken" in warning


@pytest.mark.parametrize("command", [["eval", "lights.xml"], ["games"]])
def test_a_command_prints_the_warning_once_and_keeps_its_output_clean(tmp_path, command):
    install(tmp_path, "import gone")
    done = subprocess.run(
        [sys.executable, "-m", "envlight", *command, "--format", "json"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
        check=False,
    )
    assert (done.returncode, bool(json.loads(done.stdout))) == (0, True)
    [warning] = done.stderr.splitlines()
    assert "warning: the plug-in 'aaa' is broken" in warning
