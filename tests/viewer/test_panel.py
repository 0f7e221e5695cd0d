"""The panel in a real window. Places are in points, in a window of 900 by 640."""

import numpy as np
import pytest

from tests.viewer.desktop import envlight_command, set_dpi
from tests.viewer.world import EYE

ARGUMENTS = "view", "day.toml", "--scene", "yard.glb", "--time", "12:00", *EYE
ACCENT, NOON = (255, 189, 82), (0x33, 0x66, 0x99)
OPEN, CLASSIC, MODERN, SHOW, WALK = (190, 110), (120, 138), (210, 138), (190, 166), (260, 194)
FLY = 140, 194
GAME_PAGE, FIRST_OPTION, OPTION_STEP = (150, 257), (190, 285), 28
SCREENSHOT, COPY, PLAY, SUSPEND = (80, 609), (220, 609), (412, 555), (480, 555)
STRIP_LEFT, STRIP_RIGHT, STRIP_Y = 322, 878, 582
GROUND = 500, 480


@pytest.fixture
def app(start):
    return start(envlight_command(*ARGUMENTS, "--size", "900x640"))


def option(row):
    return FIRST_OPTION[0], FIRST_OPTION[1] + OPTION_STEP * row


def command(app):
    return app.printed_by(lambda: app.click(*COPY))


def test_the_time_bar_and_the_buttons(app):
    app.turns(GROUND, NOON)
    app.drag((400, STRIP_Y), (STRIP_LEFT + (STRIP_RIGHT - STRIP_LEFT) * 3 // 4, STRIP_Y))
    app.shows("18:00", "paused")
    app.turns(((STRIP_LEFT + STRIP_RIGHT) // 2, STRIP_Y + 16), NOON)
    assert "--eye=0,-8,3 --target=0,0,0" in command(app), "a drag on the panel leaves the camera alone"
    app.click(*PLAY)
    app.shows("x32")
    app.click(*SUSPEND)
    app.shows("suspended")

    app.click(*MODERN)
    app.shows("modern")
    app.turns(MODERN, ACCENT)
    app.click(*CLASSIC)
    app.click(*SHOW)
    app.until(lambda: tuple(app.pixels()[FLY[1] + 9, FLY[0]]) != ACCENT)
    app.click(SHOW[0], SHOW[1] + 48)
    app.shows("classic | light")
    app.click(*WALK)
    app.shows("walk")
    assert (app.folder / app.printed_by(lambda: app.click(*SCREENSHOT)).strip()).is_file()

    app.click(*GROUND)
    app.until(lambda: app.pixels()[14:20, 600:880].max() < 60)
    app.key("Tab")
    app.until(lambda: (app.pixels()[-200:] != ACCENT).any(axis=2).all() and app.pixels()[620, 100].max() > 60)
    assert (app.close_window(), app.err) == (0, "")


def test_typing_and_a_games_options(app):
    # All within one frame: the wheel is the picture's, and the clicks are the panel's alone.
    app.do("mousemove", *GROUND, "click", "--repeat", 3, "--delay", 1, 4, "mousemove", *GAME_PAGE, "click", 1)
    app.click(*option(0))
    app.until(lambda: "-O rain=0.4" in command(app))

    assert "Probe" not in app.printed_by(lambda: app.key("i"), "adapter")

    app.click(*OPEN)
    app.do("type", "ac:sunny")
    app.key("Return")
    app.shows("ac:sunny on yard.glb | 12:00 | paused")
    assert "--eye=0,-8,3" in command(app), "typed letters steer nothing"

    app.click(*option(0))
    app.do("type", "no such group")
    app.key("Return")
    app.shows("ERROR", "no such group")
    app.click(120, option(9)[1])
    app.until(lambda: "ac:sunny -O fog=off --scene" in command(app))
    assert "ERROR" not in app.title


def test_on_a_high_dpi_screen_the_panel_and_the_mouse_scale(screen, start):
    set_dpi(screen, 192)
    try:
        app = start(envlight_command(*ARGUMENTS, "--size", "600x400"))
    finally:
        set_dpi(screen, 96)
    assert app.pixels().shape == (800, 1200, 3)
    app.turns(tuple(2 * np.array(CLASSIC)), ACCENT)
    app.click(*2 * np.array(WALK))
    app.shows("walk")
    app.key("1", "f", "Tab")
    app.resize(150, 90)
    app.key("Tab")
    app.resize(1000, 700)
    app.turns(tuple(2 * np.array(CLASSIC)), ACCENT)
    assert (app.close_window(), app.err) == (0, "")


def test_a_resize_can_come_at_any_point_in_a_frame(app):
    for width, height in np.random.default_rng(1).integers(16, 700, (120, 2)):
        app.resize(width, height)
    app.resize(900, 640)
    app.turns(CLASSIC, ACCENT)
    assert (app.close_window(), app.err) == (0, "")
