"""The bottom: the clock, and a slider over the colours of the day."""

from collections.abc import Sequence

from imgui_bundle import ImVec2, imgui

from envlight import RGB, WHITE

from ..actions import Actions
from ..readouts import clock_text
from ..timeline import FASTEST, SLOWEST, Timeline
from .theme import DIM, pt, push_bold
from .widgets import MARGIN_PT, SIDEBAR_PT, TIMEBAR_PT, button, card, packed, tip

_STRIP_PT, _SKY_SHARE = 30, 0.7
_MINUTES = 24 * 60


def show(actions: Actions) -> None:
    timeline, screen, margin = actions.bench.timeline, imgui.get_io().display_size, pt(MARGIN_PT)
    left = pt(SIDEBAR_PT) + 2 * margin
    size = ImVec2(max(screen.x - left - margin, pt(200)), pt(TIMEBAR_PT))
    with card("time", ImVec2(left, screen.y - margin), size, pivot=(0, 1)):
        _transport(timeline)
        with actions.bench.showing_errors():
            _strip(timeline, actions.inspector.day_colors)


def _transport(timeline: Timeline) -> None:
    corner, draw = imgui.get_cursor_screen_pos(), imgui.get_window_draw_list()
    push_bold(22)
    draw.add_text(corner, imgui.get_color_u32(imgui.Col_.text), clock_text(timeline.phase))
    imgui.pop_font()
    imgui.set_cursor_screen_pos(corner + ImVec2(pt(62), 0))
    if button("Pause###play" if timeline.playing else "Play###play", "The time of day (Space)", pt(58)):
        timeline.toggle_play()
    imgui.same_line()
    if button("Suspend", "Stop all that moves: the day, clouds and walkers (X)", lit=timeline.clock.suspended):
        timeline.toggle_suspend()
    imgui.same_line()
    imgui.set_next_item_width(pt(150))
    flags = imgui.SliderFlags_.logarithmic | imgui.SliderFlags_.always_clamp
    form = "speed x%.2f" if timeline.speed < 10 else "speed x%.0f"
    changed, speed = imgui.slider_float("##speed", timeline.speed, SLOWEST, FASTEST, form, flags)
    tip("In multiples of the game's own (- and +)")
    if changed:
        timeline.set_speed(speed)
    imgui.same_line(spacing=pt(10))
    imgui.text_colored(
        DIM,
        f"day {timeline.day}  \N{MIDDLE DOT}  a day takes {_duration(timeline.clock.day_length_s / timeline.speed)}",
    )


def _duration(seconds: float) -> str:
    return (
        f"{seconds / 3600:.1f} h"
        if seconds >= 7200
        else f"{seconds / 60:.0f} min"
        if seconds >= 120
        else f"{seconds:.0f} s"
    )


def _strip(timeline: Timeline, colors: Sequence[tuple[RGB, RGB, RGB]]) -> None:
    corner, draw = imgui.get_cursor_screen_pos(), imgui.get_window_draw_list()
    width, height = imgui.get_content_region_avail().x, pt(_STRIP_PT)
    imgui.invisible_button("day", ImVec2(width, height))
    pointed = min(max(round((imgui.get_mouse_pos().x - corner.x) / width * _MINUTES), 0), _MINUTES - 1) / _MINUTES
    if imgui.is_item_active() or imgui.is_item_deactivated():
        timeline.set(pointed)
    elif imgui.is_item_hovered():
        imgui.set_tooltip(clock_text(pointed))

    def at(phase: float, down: float) -> ImVec2:
        return ImVec2(corner.x + phase * width, corner.y + down * height)

    columns = [[packed(color) for color in column] for column in colors]
    for place, (top, horizon, ground) in enumerate(columns):
        next_top, next_horizon, next_ground = columns[(place + 1) % len(columns)]
        start, end = place / len(columns), (place + 1) / len(columns)
        draw.add_rect_filled_multi_color(at(start, 0), at(end, _SKY_SHARE), top, next_top, next_horizon, horizon)
        draw.add_rect_filled_multi_color(at(start, _SKY_SHARE), at(end, 1), ground, next_ground, next_ground, ground)
    imgui.push_font(None, 11)
    for hour in range(0, 25, 3):
        words = f"{hour:02}"
        offset = ImVec2(-imgui.calc_text_size(words).x * hour / 24, pt(5))
        draw.add_text(at(hour / 24, 1) + offset, imgui.get_color_u32(DIM), words)
    imgui.pop_font()
    for grow, color in ((pt(1), packed((0, 0, 0), 0.7)), (0, packed(WHITE))):
        reach = ImVec2(pt(2) + grow, pt(3) + grow)
        draw.add_rect_filled(at(timeline.phase, 0) - reach, at(timeline.phase, 1) + reach, color, pt(2))
