"""Where each panel goes. Lengths are inches, from the page's top left."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from . import panels
from .panels import INK, MUTED
from .series import DaySeries

_DPI = 120
_WIDTH, _MARGIN, _LEFT, _RIGHT = 16.0, 0.5, 1.85, 15.3
_HEADER, _SKY, _STRIP, _GAP, _CHARTS_HEADING, _CHART, _FOOT = 1.35, 1.6, 0.3, 0.05, 1.15, 2.75, 0.95


def styled() -> AbstractContextManager[None]:
    """Our look, whatever the user's own matplotlib settings are."""
    return matplotlib.style.context(["default", panels.STYLE])


def page(title: str, subtitle: str, day: DaySeries, thumbnails: Mapping[int, np.ndarray]) -> Figure:
    span = _RIGHT - _LEFT
    thumbnail_width = (span + _GAP) / max(len(thumbnails), 1) - _GAP
    thumbnail_height = max((thumbnail_width * each.shape[0] / each.shape[1] for each in thumbnails.values()), default=0)
    sky_top = _HEADER + thumbnail_height + _GAP
    strips_top = sky_top + _SKY + _GAP
    charts_top = strips_top + len(day.strips) * (_STRIP + _GAP) + _CHARTS_HEADING
    height = charts_top + _CHART + _FOOT
    figure = Figure((_WIDTH, height), _DPI)

    def axes(left: float, top: float, width: float, tall: float) -> Axes:
        return figure.add_axes((left / _WIDTH, 1 - (top + tall) / height, width / _WIDTH, tall / height))

    def text(left: float, top: float, words: str, color: str = MUTED, **style: Any) -> None:
        figure.text(left / _WIDTH, 1 - top / height, words, va="center", color=color, **style)

    def heading(left: float, name: str, note: str) -> None:
        text(left, charts_top - 0.44, name, color=INK, size=12, weight="bold")
        text(left, charts_top - 0.2, note, size=9)

    text(_MARGIN, 0.55, title, color=INK, size=23, weight="bold")
    text(_MARGIN, 0.97, subtitle, size=11.5)
    for index, (hour, picture) in enumerate(thumbnails.items()):
        frame = axes(_LEFT + index * (thumbnail_width + _GAP), _HEADER, thumbnail_width, thumbnail_height)
        frame.imshow(np.asarray(picture), aspect="auto")
        frame.set_axis_off()
        badge = {"facecolor": "#000000a0", "linewidth": 0, "boxstyle": "round,pad=0.3"}
        frame.text(0.5, 0.045, f"{hour:02}:00", ha="center", va="bottom", size=9, bbox=badge, transform=frame.transAxes)
    if thumbnails:
        text(_MARGIN, _HEADER + thumbnail_height / 2, "Scene", color=INK)
    panels.draw_sky(strip := axes(_LEFT, sky_top, span, _SKY), day)
    name, note = ("Sky", "and sun height") if day.has_gradient else ("Sun height", "no sky gradient")
    text(_MARGIN, sky_top + _SKY / 2 - 0.1, name, color=INK)
    text(_MARGIN, sky_top + _SKY / 2 + 0.12, note, size=9)
    for index, (name, colours) in enumerate(day.strips.items()):
        top = strips_top + index * (_STRIP + _GAP)
        panels.draw_strip(strip := axes(_LEFT, top, span, _STRIP), colours)
        text(_MARGIN, top + _STRIP / 2, name, color=INK)
    panels.hours_across(strip, 2)

    heading(_MARGIN, "Intensity", "Brightness on white; past the dashed line it burns out")
    panels.draw_intensities(axes(_MARGIN + 0.4, charts_top, 5.3, _CHART), day)
    in_metres = day.raw[0].units_per_metre == 1
    heading(6.85, "Fog", f"Distance from the eye, in {'metres' if in_metres else "the game's units"}")
    panels.draw_fog(axes(7.4, charts_top, 4.2, _CHART), day)
    heading(12.25, "Sun path", "From above; the rim is the horizon")
    panels.draw_sun_path(axes(12.1, charts_top - 0.05, 3.4, 3.4), day)
    return figure
