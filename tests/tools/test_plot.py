"""The page, by its pixels and its lines."""

import math
from dataclasses import replace
from pathlib import Path

import numpy as np
import PIL.Image
import pytest

import envlight
from envlight import Environment, Fog, FogMode, Stage
from tests.cli.toy_hook import ground_at, sample_at
from tests.hooks.fakes import FakeSource


def lines(figure):
    return {line.get_label(): line for axes in figure.axes for line in axes.lines}


def staged(toy, day):
    stage = Stage(toy)
    stage.source = FakeSource(day)
    return stage


def test_the_page_shows_the_days_colours_at_their_hours(toy):
    figure = envlight.plot(Stage(toy), "day.png")
    page = np.array(PIL.Image.open("day.png").convert("RGB"))
    *thumbnails, _, sun, ambient, ground, fog = figure.axes[:-3]

    def shown(axes, across):
        x, y = axes.transAxes.transform((across, 0.5))
        return pytest.approx(page[len(page) - round(y), round(x)], abs=2)

    assert len(thumbnails) == 6
    for thumbnail, hour in zip(thumbnails, range(2, 24, 4), strict=True):
        sample = sample_at(phase := hour / 24)
        assert 255 * ground_at(phase) == shown(thumbnail, 0.5)
        assert 255 * ground_at(phase) == shown(ground, phase)
        assert np.multiply(255, sample.terrain_light.light_rgb) == shown(sun, phase)
        assert np.multiply(255, sample.terrain_light.ambient_rgb) == shown(ambient, phase)
        assert np.multiply(255, sample.fog.color) == shown(fog, phase)


def test_the_charts_hold_the_fog_and_the_suns_place(toy):
    figure = envlight.plot(Stage(toy), thumbnails=False)
    assert np.interp([0, 6, 12], *lines(figure)["End"].get_data()) == pytest.approx([400, 500, 600])
    marks = {text.get_text(): text.xy for text in figure.axes[-1].texts if hasattr(text, "xy")}
    # At noon the toy's sun is due south, atan(0.5 / 1.2) from the zenith; at 06:00 it is to the east.
    assert marks["12"] == pytest.approx((0, -math.degrees(math.atan(0.5 / 1.2)) / 90))
    assert marks["06"][0] > 0.5


@pytest.mark.parametrize(
    ("fog", "half"),
    [
        (Fog(FogMode.EXPONENTIAL, (1, 1, 1), density=0.01), 100 * math.log(2)),
        (Fog(FogMode.SQUARED, (1, 1, 1), density=0.01), 100 * math.sqrt(math.log(2))),
        (Fog(FogMode.HEIGHT, (1, 1, 1), density=0.01, falloff=1, height=3), 100 * math.log(2) / math.e),
    ],
)
def test_other_fogs_are_charted_by_where_they_hide_half(toy, fog, half):
    figure = envlight.plot(staged(toy, lambda phase: replace(sample_at(phase), fog=fog)), thumbnails=False)
    assert lines(figure)["Half hidden"].get_ydata() == pytest.approx(half, rel=0.03)


@pytest.mark.filterwarnings("error")
def test_an_empty_day_with_an_odd_name_still_makes_a_page_that_says_so(toy):
    stage = staged(toy, lambda _: Environment())
    stage.name = "$\\frac$ 地图 \x1b[2J <b>"
    figure = envlight.plot(stage, "day.svg", thumbnails=False)
    title, subtitle = (text.get_text() for text in figure.texts[:2])
    assert title == "$\\frac$ 地图 \\x1b[2J <b>"
    assert "no valid light" in subtitle
    assert "<b>" not in Path("day.svg").read_text()
