"""Arguments that commands share, and the forms in which people type them."""

import logging
import math
import re
from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import Annotated, Any, Literal

from cyclopts import Parameter, Token

from envlight.contract import Shelter, Vec3, parse_time, wrap_phase
from envlight.support import limits
from envlight.support.errors import UsageError


def typed(parse: Callable[[str], Any], metavar: str, **settings: Any) -> Parameter:
    """One word, which may start with a minus sign, read by `parse`."""
    return Parameter(
        converter=lambda _, tokens: parse(tokens[0].value),
        n_tokens=1,
        accepts_keys=False,
        allow_leading_hyphen=True,
        metavar=metavar,
        **settings,
    )


def one_of(choices: type[StrEnum], **settings: Any) -> Parameter:
    def parse(word: str) -> StrEnum:
        from envlight.hooks.options import choose

        return choices(choose(word, map(str, choices), "value"))

    return typed(parse, "NAME", **settings)


def parse_number(text: str) -> float:
    try:
        number = float(text)
    except ValueError:
        raise UsageError(f"{text!r} is not a number (write decimals with a point)") from None
    if not math.isfinite(number):
        raise UsageError(f"{text!r} is not a finite number")
    return number


def parse_fraction(text: str) -> float:
    """A number, or one over another, as in 2/255."""
    above, slash, below = text.partition("/")
    if slash and not parse_number(below):
        raise UsageError(f"{text!r} divides by zero")
    return parse_number(above) / parse_number(below) if slash else parse_number(text)


def _parse_whole(text: str) -> int:
    if not re.fullmatch(r"[+-]?\d{1,18}", text.strip()):
        raise UsageError(f"{text[:40]!r} is not a whole number of up to 18 digits")
    return int(text)


def _on_the_clock[T: float](parse: Callable[[str], T]) -> Callable[[str], T]:
    def within(text: str) -> T:
        if abs(number := parse(text)) > limits.CLOCK:
            raise UsageError(f"it must be within ±{limits.CLOCK:,}")
        return number

    return within


def parse_phase_or_time(text: str) -> float:
    return parse_time(text) if ":" in text or not 0 <= parse_number(text) < 1 else parse_number(text)


def parse_pair(text: str, separators: str, form: str) -> tuple[int, int]:
    if found := re.fullmatch(rf"\(?\s*(\d{{1,9}})\s*(?:{separators})\s*(\d{{1,9}})\s*\)?", text.strip().lower()):
        return int(found[1]), int(found[2])
    raise UsageError(f"write two whole numbers, as {form}")


def _parse_size(text: str) -> tuple[int, int]:
    size = parse_pair(text, "[x\N{MULTIPLICATION SIGN}*,]", "1280x720")
    if not 1 <= min(size) <= max(size) <= limits.PICTURE_SIDE_PX:
        raise UsageError(f"a picture's sides run from 1 to {limits.PICTURE_SIDE_PX} pixels")
    return size


def _parse_point(text: str) -> Vec3:
    from envlight.hooks.options import parse_point

    point = parse_point(text)
    if max(map(abs, point)) > limits.COORDINATE:
        raise UsageError(f"coordinates must be within ±{limits.COORDINATE:g}")
    return point


def _phase_of(token: Token) -> float:
    if token.keyword == "--time":
        return parse_time(token.value)
    if ":" in token.value:
        raise UsageError(f"a phase is a fraction of the day; write --time {token.value}")
    phase = parse_number(token.value)
    if not 0 <= phase <= 1:
        logging.getLogger("envlight").warning("a phase runs from 0 to 1; %g is taken as %g", phase, wrap_phase(phase))
    return wrap_phase(phase)


def _phases_of(_: type, tokens: Sequence[Token]) -> list[float]:
    return [_phase_of(token) for token in tokens]


_WHEN = "HH:MM[:SS] after --time, or a fraction of the day after --phase; 0 is midnight."

Source = Annotated[
    str, Parameter(help="A game file or folder, a preset (GAME:NAME) or a sample; `envlight games` lists them.")
]
GameOptions = Annotated[
    tuple[str, ...],
    Parameter(name=["--option", "-O"], metavar="KEY=VALUE", show_default=False, help="A game's option. Repeats."),
]
SceneName = Annotated[
    str | None, Parameter(metavar="SCENE", help="A glTF file, a game's map or a sample's name, to light instead.")
]
Phase = Annotated[
    float | None,
    Parameter(name=["--time", "--phase"], converter=lambda _, tokens: _phase_of(tokens[0]), metavar="WHEN", help=_WHEN),
]
Phases = Annotated[
    list[float] | None,
    Parameter(name=["--time", "--phase"], converter=_phases_of, metavar="WHEN", help=f"{_WHEN} Repeats."),
]
Day = Annotated[int, typed(_on_the_clock(_parse_whole), "N", help="Whole days since the source's first day.")]
Elapsed = Annotated[
    float, typed(_on_the_clock(parse_number), "SECONDS", help="Real seconds, for what moves, scrolls or flashes.")
]
Count = Annotated[int, typed(_parse_whole, "N")]
OptionalCount = Annotated[int | None, typed(_parse_whole, "N")]
Point = Annotated[Vec3 | None, typed(_parse_point, "X,Y,Z")]
Place = Annotated[Point, Parameter(help="The camera's position, in the game's units.")]
PlayerShelter = Annotated[Shelter, one_of(Shelter, help="The kind of cell that the player is in.")]
Number = Annotated[float, typed(parse_number, "NUMBER")]
Size = Annotated[
    tuple[int, int], typed(_parse_size, "WxH", show_default=lambda size: "{}x{}".format(*size), help="In pixels.")
]
DEFAULT_SIZE = (1280, 720)
Format = Annotated[Literal["table", "json"], Parameter(metavar="NAME", help="How to print the result.")]
Output = Annotated[str, Parameter(name=["--output", "-o"], metavar="FILE")]
Force = Annotated[bool, Parameter(show_default=False, help="Replace a file that exists.")]
