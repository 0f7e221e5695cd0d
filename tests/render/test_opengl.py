"""wgpu chooses its backend once for a process, so the pixel tests are run again in another."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="wgpu has an OpenGL backend only with EGL")
TESTS = Path(__file__).parent.parent
ON_OPENGL = os.environ | {"WGPU_BACKEND_TYPE": "OpenGL"}


def run(*arguments):
    return subprocess.run(
        [sys.executable, *arguments], env=ON_OPENGL, cwd=TESTS.parent, capture_output=True, text=True, check=False
    )


def test_the_other_process_really_is_on_opengl():
    assert "OpenGL" in run("-c", "import envlight; print(envlight.open_device().adapter.summary)").stdout


def test_the_pixel_tests_pass_on_opengl():
    done = run("-m", "pytest", "-q", "--ignore", __file__, TESTS / "render", TESTS / "lighting/test_worked_examples.py")
    assert done.returncode == 0, done.stdout[-6000:] + done.stderr[-2000:]
