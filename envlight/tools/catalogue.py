"""What is installed: games with their presets and options, and samples."""

import math
from typing import Any

from envlight.hooks import Hook, Option, OptionType, find_sample, installed_hooks, sample_names
from envlight.hooks.options import choose


def list_games(name: str | None = None) -> list[dict[str, Any]]:
    """Every hook that loads, or the one with this name, as values that JSON can carry."""
    hooks = installed_hooks()
    return [_describe(hooks[each]) for each in (hooks if name is None else [choose(name, hooks, "game")])]


def list_samples() -> list[dict[str, str]]:
    samples = {name: find_sample(name) for name in sample_names()}
    return [{"name": name, "preset": each.preset, "summary": each.summary} for name, each in samples.items() if each]


def _describe(hook: Hook) -> dict[str, Any]:
    return {
        "name": hook.name,
        "title": hook.title,
        "presets": {f"{hook.name}:{preset}": summary for preset, summary in hook.presets.items()},
        "options": [_describe_option(option) for option in hook.options],
        "exports": hook.export_suffix,
    }


def _describe_option(option: Option) -> dict[str, Any]:
    return {
        "name": option.name,
        "type": option.type,
        "takes": _what_it_takes(option) + ", repeats" * option.repeats,
        "default": None if option.default is None else option.spell(option.default),
        "choices": option.choices,
        "help": option.help,
    }


def _what_it_takes(option: Option) -> str:
    match option.type:
        case OptionType.SWITCH:
            return "on|off"
        case OptionType.POINT:
            return "X,Y,Z"
        case OptionType.INTEGER | OptionType.NUMBER if math.isfinite(option.maximum - option.minimum):
            return f"{option.minimum:.10g} to {option.maximum:.10g}"
    return option.type
