"""The panel's type and colours. Its greys are neutral, so that they tint no swatch."""

from importlib.resources import files

from imgui_bundle import ImVec2, ImVec4, imgui

FONT_PT = 14.0
ACCENT = ImVec4(1.0, 0.74, 0.32, 1.0)
DIM = ImVec4(0.62, 0.63, 0.66, 1.0)
WARNING = ImVec4(1.0, 0.52, 0.45, 1.0)
INK = ImVec4(0.1, 0.08, 0.04, 1.0)


def _grey(value: float, alpha: float = 1.0) -> ImVec4:
    return ImVec4(value, value + 0.003, value + 0.012, alpha)


_COLORS = {
    "text": _grey(0.92),
    "text_disabled": DIM,
    "window_bg": _grey(0.085, 0.96),
    "popup_bg": _grey(0.13),
    "border": _grey(1.0, 0.09),
    "separator": _grey(1.0, 0.1),
    "scrollbar_bg": _grey(0, 0),
    "checkbox_selected_bg": _grey(0.17),
    **dict.fromkeys(("frame_bg", "button"), _grey(0.17)),
    **dict.fromkeys(("frame_bg_hovered", "button_hovered", "header_hovered"), _grey(0.25)),
    **dict.fromkeys(("frame_bg_active", "button_active", "header_active", "header"), _grey(0.3)),
    **dict.fromkeys(("check_mark", "plot_lines", "nav_cursor"), ACCENT),
    **dict.fromkeys(("slider_grab", "slider_grab_active", "text_selected_bg"), ImVec4(1.0, 0.74, 0.32, 0.55)),
}


def load_fonts() -> None:
    for face in ("Regular", "Bold"):
        path = files("imgui_bundle") / f"assets/fonts/Roboto/Roboto-{face}.ttf"
        imgui.get_io().fonts.add_font_from_file_ttf(str(path), FONT_PT)


def push_bold(size_pt: float = FONT_PT) -> None:
    imgui.push_font(imgui.get_io().fonts.fonts[1], size_pt)


def pt(length_pt: float) -> float:
    """A length in the window's own units."""
    return length_pt * imgui.get_style().font_scale_dpi


def apply(scale: float) -> None:
    style = imgui.get_style()
    style.font_scale_dpi = scale
    style.window_padding, style.frame_padding = ImVec2(pt(12), pt(10)), ImVec2(pt(8), pt(4))
    style.item_spacing, style.item_inner_spacing = ImVec2(pt(6), pt(6)), ImVec2(pt(6), pt(4))
    style.cell_padding = ImVec2(pt(3), pt(1.5))
    style.window_rounding = pt(9)
    style.frame_rounding = style.grab_rounding = style.popup_rounding = style.scrollbar_rounding = pt(4)
    style.scrollbar_size = style.grab_min_size = pt(9)
    for name, color in _COLORS.items():
        style.set_color_(imgui.Col_[name], color)
