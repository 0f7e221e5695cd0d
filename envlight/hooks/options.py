"""A game's typed options, and what people type for them."""

import math
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

from envlight.contract import Vec3
from envlight.support.errors import UsageError, did_you_mean

type Options = Mapping[str, Any]
"""Every declared option by name, as its declared type; a tuple for one that repeats."""


class OptionType(StrEnum):
    SWITCH = "switch"
    INTEGER = "integer"
    HEX = "hex"
    NUMBER = "number"
    TEXT = "text"
    CHOICE = "choice"
    PATH = "path"
    POINT = "point"


_SWITCH_WORDS = dict.fromkeys(("on", "true", "yes", "1"), True) | dict.fromkeys(("off", "false", "no", "0"), False)


@dataclass(frozen=True, slots=True)
class Option:
    name: str
    type: OptionType
    help: str
    default: Any = None
    choices: tuple[str, ...] = ()
    minimum: float = -math.inf
    maximum: float = math.inf
    repeats: bool = False

    def parse(self, value: Any) -> Any:
        """`value`, typed by a person or passed from Python, as this option's type."""
        text = self.spell(value).strip()
        try:
            return self._parse(text)
        except ValueError as error:
            cause = error if isinstance(error, UsageError) else f"{text!r} is not {self._expected}"
            raise UsageError(f"option {self.name}: {cause}") from None

    def spell(self, value: Any) -> str:
        """The text that `parse` turns back into `value`."""
        if isinstance(value, bool):
            return "on" if value else "off"
        if self.type is OptionType.HEX and isinstance(value, int):
            return f"0x{value:04X}"
        if self.type is OptionType.POINT and isinstance(value, Iterable) and not isinstance(value, str):
            return ",".join(map(str, value))
        return str(value)

    @property
    def _expected(self) -> str:
        kinds = {OptionType.INTEGER: "a whole number", OptionType.HEX: "a hexadecimal number, such as 0xA9B4"}
        return kinds.get(self.type, "a number (write decimals with a point)")

    def _parse(self, text: str) -> Any:
        match self.type:
            case OptionType.SWITCH:
                if text.lower() not in _SWITCH_WORDS:
                    raise UsageError(f"{text!r} is neither on nor off")
                return _SWITCH_WORDS[text.lower()]
            case OptionType.CHOICE:
                return choose(text, self.choices, "value")
            case OptionType.PATH:
                if not text or "\0" in text:
                    raise UsageError(f"{text!r} is not a path")
                return parse_path(text)
            case OptionType.POINT:
                return parse_point(text)
            case OptionType.TEXT:
                return text
        number = float(text) if self.type is OptionType.NUMBER else int(text, 16 if self.type is OptionType.HEX else 10)
        if not (self.minimum <= number <= self.maximum and abs(number) < 1e300):
            raise UsageError(f"{text} is outside {self.minimum:g} to {self.maximum:g}")
        return number


def choose(word: str, known: Iterable[str], what: str) -> str:
    """The one of `known` that `word` spells, in any letter case and with - for _."""
    names = {_plain(name): name for name in known}
    if _plain(word) not in names:
        raise UsageError(f"unknown {what} {word!r}; {did_you_mean(word, names.values())}")
    return names[_plain(word)]


def _plain(word: str) -> str:
    return word.strip().lower().replace("_", "-")


def parse_path(text: str | os.PathLike[str]) -> Path:
    """With `~` as the home folder. Unlike `Path.expanduser`, it takes `~draft.xml` for the name that it is."""
    return Path(os.path.expanduser(text))


def parse_point(text: str) -> Vec3:
    """`X,Y,Z`, with or without spaces and brackets."""
    try:
        x, y, z = map(float, re.split(r"\s*,\s*|\s+", text.replace("\N{MINUS SIGN}", "-").strip("()[] \t")))
    except ValueError:
        raise UsageError(f"{text!r} is not a point; write three numbers, as X,Y,Z") from None
    if not math.isfinite(x + y + z):
        raise UsageError(f"{text!r} is not a point; its numbers must be finite")
    return (x, y, z)


def resolve_options(declared: Sequence[Option], given: Mapping[str, Any] | Iterable[str]) -> dict[str, Any]:
    """Defaults, overlaid with `given`: a mapping, or `KEY=VALUE` words. A bare key turns a switch on."""
    by_name = {option.name: option for option in declared}
    values = {option.name: () if option.repeats else option.default for option in declared}
    pairs = given.items() if isinstance(given, Mapping) else (_split_pair(word) for word in given)
    for key, value in pairs:
        option = by_name[choose(str(key), by_name, "option")]
        if value is _BARE and option.type is not OptionType.SWITCH:
            raise UsageError(f"option {option.name} needs a value: {option.name}=VALUE")
        if value is None:
            continue
        if option.repeats:
            values[option.name] += tuple(map(option.parse, value if isinstance(value, list | tuple) else [value]))
        else:
            values[option.name] = value is _BARE or option.parse(value)
    return values


_BARE = object()


def _split_pair(word: str) -> tuple[str, object]:
    key, equals, value = word.partition("=")
    return key, value if equals else _BARE
