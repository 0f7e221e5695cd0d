"""A game's options, each with the control that suits its declared type."""

import math
from dataclasses import replace
from typing import Any

from imgui_bundle import ImVec2, imgui, imgui_ctx

from envlight import Option, OptionType

from ..workbench import Workbench
from .theme import DIM, pt
from .widgets import button, field, label, menu, text, tip

_HINTS = {OptionType.HEX: "hex digits", OptionType.POINT: "X,Y,Z", OptionType.PATH: "a path"}
_WIDEST_INTEGER_SLIDER = 100
_WIDEST_LINEAR_SLIDER = 100
# A source that opens this quickly follows a slider while it is dragged.
_QUICK_LOAD_S = 0.1


def show(bench: Workbench) -> None:
    declared, chosen = bench.stage.hook.options, bench.loaded.request.options
    if not declared:
        text("This game has no options.", DIM)
    for option in declared:
        value = bench.stage.options[option.name]
        with imgui_ctx.push_id(option.name):
            label(option.name.replace("_", " "), option.help, marked=option.name in chosen)
            with imgui_ctx.begin_group():
                edited = _list(option, value) if option.repeats else _control(option, value, bench.loaded.took_s)
            tip(option.help)
        if edited is not None:
            bench.set_option(option.name, None if edited == "" else edited)
    if chosen:
        imgui.dummy(ImVec2(0, pt(2)))
        if button("Back to the defaults", width=-1):
            bench.open(replace(bench.request, options={}))


def _control(option: Option, value: Any, load_s: float) -> Any:
    """The value that the user has just given, if any. An empty field means the default."""
    imgui.set_next_item_width(-1)
    span = option.maximum - option.minimum
    match option.type:
        case OptionType.SWITCH:
            changed, on = imgui.checkbox("##value", bool(value))
            return on if changed else None
        case OptionType.CHOICE:
            return menu("value", value or "", dict.fromkeys(option.choices, ""))
        case OptionType.NUMBER if math.isfinite(span):
            return _slider(option, value, live=load_s < _QUICK_LOAD_S)
        case OptionType.INTEGER if span <= _WIDEST_INTEGER_SLIDER:
            return _slider(option, value, live=False)
    return field("value", "" if value is None else option.spell(value), _HINTS.get(option.type, "default"))


def _slider(option: Option, value: float | None, *, live: bool) -> float | None:
    # While it is dragged, it is ahead of the source that has been loaded.
    storage, key, held_key = imgui.get_state_storage(), imgui.get_id("dragged"), imgui.get_id("held")
    held = storage.get_bool(held_key)
    shown = storage.get_float(key) if held else option.minimum if value is None else value
    flags, whole = imgui.SliderFlags_.always_clamp, option.type is OptionType.INTEGER
    if not whole and option.maximum - option.minimum > _WIDEST_LINEAR_SLIDER:
        flags |= imgui.SliderFlags_.logarithmic
    form = "default" if value is None and not held else "%.0f" if whole else "%.2f"
    changed, shown = imgui.slider_float("##value", shown, option.minimum, option.maximum, form, flags)
    storage.set_float(key, shown)
    storage.set_bool(held_key, imgui.is_item_active())
    if (changed and live) or imgui.is_item_deactivated_after_edit():
        return round(shown) if whole else min(max(round(shown, 4), option.minimum), option.maximum)
    return None


def _list(option: Option, values: tuple[Any, ...]) -> list[str] | None:
    """A field for each value, and an empty one for the next."""
    words, edited = [*map(option.spell, values), ""], False
    for place, word in enumerate(words):
        imgui.set_next_item_width(-1)
        if (typed := field(str(place), word, "add one")) is not None:
            words[place], edited = typed, True
    return [word for word in words if word] if edited else None
