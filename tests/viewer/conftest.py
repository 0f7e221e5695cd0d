import subprocess
import sys

import pytest

from tests.viewer.world import day, yard


@pytest.fixture(scope="session")
def screen():
    """The name of a new X display."""
    if sys.platform != "linux":
        pytest.skip("windows are driven through Xvfb")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1400x24", "-noreset", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{int(server.stdout.readline())}"
        server.terminate()


@pytest.fixture
def folder(tmp_path):
    """Holds day.toml and yard.glb."""
    (work := tmp_path / "work").mkdir()
    (work / "day.toml").write_text(day())
    yard().save(work / "yard.glb")
    return work


@pytest.fixture
def start(screen, folder):
    """Runs a command that opens a window."""
    from tests.viewer.desktop import App

    apps = []

    def started(command, **details):
        apps.append(App(screen, folder, command, **details))
        return apps[-1]

    yield started
    for app in apps:
        app.end()
