"""What comes and goes: the probe, errors and notices."""

from imgui_bundle import ImVec2, ImVec4, imgui, imgui_ctx

from ..actions import Actions
from ..readouts import probe_rows
from .theme import DIM, WARNING, pt, push_bold
from .widgets import MARGIN_PT, SIDEBAR_PT, TIMEBAR_PT, card, rows, text

_PROBE_PT, _ERROR_PT = 330, 560
_ERROR_BACKGROUND = ImVec4(0.2, 0.06, 0.06, 0.97)


def show_probe(actions: Actions) -> None:
    screen, margin = imgui.get_io().display_size, pt(MARGIN_PT)
    with actions.bench.showing_errors():
        if probe := actions.inspector.probe:
            tallest = max(screen.y - pt(TIMEBAR_PT) - 3 * margin, margin)
            imgui.set_next_window_size_constraints(ImVec2(0, 0), ImVec2(pt(_PROBE_PT), tallest))
            with card("probe", ImVec2(screen.x - margin, margin), ImVec2(pt(_PROBE_PT), 0), pivot=(1, 0)):
                rows(probe_rows(probe), 110)


def show_messages(actions: Actions) -> None:
    bench, screen, margin = actions.bench, imgui.get_io().display_size, pt(MARGIN_PT)
    left = pt(SIDEBAR_PT) + margin if actions.panel_shown else 0
    at = ImVec2((left + screen.x) / 2, screen.y - 2 * margin - pt(TIMEBAR_PT) * actions.panel_shown)
    if bench.error:
        size = ImVec2(max(min(pt(_ERROR_PT), screen.x - left - 2 * margin), pt(200)), 0)
        with imgui_ctx.push_style_color(imgui.Col_.window_bg, _ERROR_BACKGROUND), card("error", at, size, (0.5, 1)):
            push_bold()
            text("Showing the last good state", WARNING)
            imgui.pop_font()
            for line in bench.error.split("\n"):
                text(line)
            text("Esc dismisses this.", DIM)
            at.y -= imgui.get_window_height() + margin
    if notice := "Loading\N{HORIZONTAL ELLIPSIS}" if bench.loading else bench.notice:
        with card("notice", at, ImVec2(0, 0), pivot=(0.5, 1)):
            imgui.text_unformatted(notice)
