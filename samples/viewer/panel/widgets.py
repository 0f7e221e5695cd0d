"""The few kinds of control that the panel is made of."""

from collections.abc import Generator, Iterable, Mapping, Sequence
from contextlib import contextmanager

from imgui_bundle import ImVec2, imgui, imgui_ctx

from envlight import RGB, printable

from ..readouts import Row
from .theme import ACCENT, DIM, INK, WARNING, pt, push_bold

MARGIN_PT, SIDEBAR_PT, TIMEBAR_PT, LABEL_PT = 10, 290, 96, 92
_MOST_ROWS = 200
_FIXED = imgui.WindowFlags_.no_title_bar | imgui.WindowFlags_.no_resize | imgui.WindowFlags_.no_move
_FIXED |= imgui.WindowFlags_.no_saved_settings | imgui.WindowFlags_.no_nav | imgui.WindowFlags_.no_focus_on_appearing


@contextmanager
def card(name: str, at: ImVec2, size: ImVec2, pivot: tuple[float, float] = (0, 0)) -> Generator[None]:
    """A fixed window. A side of 0 fits what it holds."""
    imgui.set_next_window_pos(at, pivot=ImVec2(*pivot))
    imgui.set_next_window_size(size)
    with imgui_ctx.begin(name, flags=_FIXED):
        yield


def packed(rgb: RGB, alpha: float = 1.0) -> int:
    return imgui.color_convert_float4_to_u32(imgui.ImVec4(*rgb, alpha))


def text(words: str, color: imgui.ImVec4 | None = None) -> None:
    """Wrapped, and never read as a label or a format."""
    with imgui_ctx.push_style_color(imgui.Col_.text, color or imgui.get_style_color_vec4(imgui.Col_.text)):
        imgui.text_wrapped(printable(words))


def tip(words: str) -> None:
    if words and imgui.begin_item_tooltip():
        with imgui_ctx.push_text_wrap_pos(pt(300)):
            imgui.text_unformatted(printable(words))
        imgui.end_tooltip()


def label(words: str, about: str = "", *, marked: bool = False) -> None:
    """At the left of the next control, which fills the line."""
    left = imgui.get_cursor_pos_x()
    imgui.align_text_to_frame_padding()
    imgui.text_colored(ACCENT if marked else DIM, printable(words))
    tip(about)
    imgui.same_line(max(left + pt(LABEL_PT), imgui.get_item_rect_size().x + left + pt(6)))
    imgui.set_next_item_width(-1)


def button(words: str, about: str = "", width: float = 0.0, *, lit: bool = False) -> bool:
    colors = dict.fromkeys((imgui.Col_.button, imgui.Col_.button_hovered, imgui.Col_.button_active), ACCENT)
    colors = colors | {imgui.Col_.text: INK} if lit else {}
    for slot, color in colors.items():
        imgui.push_style_color(slot, color)
    pressed = imgui.button(words, ImVec2(width, 0))
    imgui.pop_style_color(len(colors))
    tip(about)
    return pressed


def share_of_line(count: int, gap: float) -> float:
    return (imgui.get_content_region_avail().x - gap * (count - 1)) / count


def segments[T: str](choices: Sequence[T], current: T) -> T | None:
    """A row of buttons with one lit. Returns the one that was pressed."""
    width, pressed = share_of_line(len(choices), pt(2)), None
    for place, choice in enumerate(choices):
        if place:
            imgui.same_line(spacing=pt(2))
        if button(choice.capitalize(), width=width, lit=choice == current):
            pressed = choice
    return pressed


def menu[T: str](name: str, current: str, choices: Mapping[T, str]) -> T | None:
    """`choices` each have a line about them. Returns the one that was picked."""
    picked = None
    if imgui.begin_combo(f"##{name}", printable(current), imgui.ComboFlags_.height_largest):
        for choice, about in choices.items():
            if imgui.selectable(printable(choice), choice == current)[0]:
                picked = choice
            tip(about)
        imgui.end_combo()
    return picked


def field(name: str, value: str, hint: str = "") -> str | None:
    """Returns the new text once the user is done with it."""
    _, typed = imgui.input_text_with_hint(f"##{name}", hint, printable(value))
    return typed if imgui.is_item_deactivated_after_edit() else None


def rows(lines: Iterable[Row], label_pt: float = LABEL_PT) -> None:
    left, draw = imgui.get_cursor_pos_x(), imgui.get_window_draw_list()
    with imgui_ctx.push_style_var(imgui.StyleVar_.item_spacing, ImVec2(pt(6), pt(3))):
        for place, row in enumerate(lines):
            if place == _MOST_ROWS:
                text("There are more: press I to print them all.", DIM)
                break
            if not row.value:
                if place:
                    imgui.dummy(ImVec2(0, pt(3)))
                push_bold()
                text(row.label)
                imgui.pop_font()
                continue
            top = imgui.get_cursor_pos_y()
            imgui.push_text_wrap_pos(left + pt(label_pt - 4))
            imgui.push_style_color(imgui.Col_.text, DIM)
            imgui.text_unformatted(printable(row.label))
            imgui.pop_style_color()
            imgui.pop_text_wrap_pos()
            imgui.same_line(left + pt(label_pt))
            imgui.set_cursor_pos_y(top)
            if row.color is not None:
                corner = imgui.get_cursor_screen_pos()
                far = corner + ImVec2(pt(24), imgui.get_text_line_height())
                draw.add_rect_filled(corner, far, packed(row.color), pt(3))
                draw.add_rect(corner, far, packed((1, 1, 1), 0.16), pt(3))
                imgui.set_cursor_pos_x(left + pt(label_pt + 32))
            text(row.value, WARNING if row.warns else None)
