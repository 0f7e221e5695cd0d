import runpy
import sys

import numpy as np
import pytest
from PIL import Image

SCRIPTS = "envlight.samples.scripts"


@pytest.fixture(autouse=True)
def in_an_empty_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


def is_the_village(pixels):
    """Blue above and green below."""
    sky, grass = np.median(pixels[:20], axis=(0, 1)), np.median(pixels[-20:], axis=(0, 1))
    return (sky.argmax(), grass.argmax()) == (2, 1)


def test_render_a_frame():
    runpy.run_module(f"{SCRIPTS}.render_frame")
    pixels = np.asarray(Image.open("frame.png"))
    assert pixels.shape == (540, 960, 3)
    assert is_the_village(pixels)


def test_move_many():
    scene = runpy.run_module(f"{SCRIPTS}.move_many")["scene"]
    assert (len(scene.objects), len(scene.lights), scene.lights.static.any()) == (2000, 12, False)
    frames = [np.asarray(Image.open(f"moving-{frame}.png")).astype(int) for frame in range(8)]
    assert all((np.abs(step).max(axis=2) > 20).mean() > 0.05 for step in np.diff(frames, axis=0))
    for channel in range(3):
        others = np.delete(frames[0], channel, axis=2).max(axis=2)
        assert (frames[0][..., channel] - others).max() > 40, "each primary colour has its lamp"


def test_draw_into_your_own_canvas(start):
    app = start([sys.executable, "-m", f"{SCRIPTS}.own_canvas"], title="A day in the village")
    app.until(lambda: is_the_village(app.pixels()))
    first = app.pixels()
    app.until(lambda: (app.pixels() != first).any())
    assert (app.close_window(), app.err) == (0, "")
