"""Single values as people write them. Each reader raises a `UsageError` that says how to mend a bad one."""

import datetime
import math
import re
import reprlib
from collections.abc import Callable
from typing import Any

from envlight.contract import RGB, Vec3, parse_time, unit
from envlight.support import limits
from envlight.support.errors import UsageError

# Games store colours that are brighter than white, and below black.
COLOR_LIMIT = 64.0
UNLIMITED = "unlimited"


def shown(value: Any) -> str:
    """A user's value, short and with nothing in it that a terminal would act on."""
    return str(value).lower() if isinstance(value, bool) else reprlib.repr(value)


def number(low: float, high: float) -> Callable[[Any], float]:
    def read(value: Any) -> float:
        if not _is_number(value):
            fix = ", with no quotes" if isinstance(value, str) else ""
            raise UsageError(f"{shown(value)} is not a number; write one from {low:g} to {high:g}{fix}")
        if not low <= value <= high:
            fix = f"; for {value:g}%, write {value / 100:g}" if high == 1 and 2 <= value <= 100 else ""
            raise UsageError(f"{shown(value)} is outside {low:g} to {high:g}{fix}")
        return float(value)

    return read


def color(value: Any) -> RGB:
    if isinstance(value, str) and (match := re.fullmatch(r"#?((?:[0-9a-fA-F]{3}){1,2})", value.strip())):
        r, g, b = bytes.fromhex(match[1] if len(match[1]) == 6 else "".join(2 * digit for digit in match[1]))
        return (r / 255, g / 255, b / 255)
    if not _is_triple(value):
        raise UsageError(f'{shown(value)} is not a colour; write hex, as "#ffcc88", or a triple, as [1.0, 0.8, 0.5]')
    if max(value) > 1 and all(isinstance(part, int) and 0 <= part <= 255 for part in value):
        raise UsageError(f'in a triple, 1.0 is white; for the bytes {value}, write "#{bytes(value).hex()}"')
    if not all(abs(part) <= COLOR_LIMIT for part in value):
        raise UsageError(f"{shown(value)} is outside ±{COLOR_LIMIT:g}; in a triple, 1.0 is white")
    return (float(value[0]), float(value[1]), float(value[2]))


def direction(value: Any) -> Vec3:
    if not (_is_triple(value) and all(abs(part) <= limits.COORDINATE for part in value) and math.hypot(*value) > 1e-9):
        raise UsageError(f"{shown(value)} is not a direction; write [east, north, up], toward the light")
    return unit((value[0], value[1], value[2]))


def time(value: Any) -> float:
    if not isinstance(value, str | datetime.time):
        raise UsageError(f'{shown(value)} is not a time; write "HH:MM", in quotes')
    return parse_time(str(value)[:40])


def budget(value: Any) -> int | None:
    """The size of the pool; None is unlimited."""
    text = str(value).strip().lower() if isinstance(value, str) else shown(value)
    if text == UNLIMITED:
        return None
    if not re.fullmatch(r"[0-9]{1,7}", text):
        raise UsageError(f'{shown(value)} is not a number of lights; write a whole number, or "{UNLIMITED}"')
    return int(text)


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _is_triple(value: Any) -> bool:
    return isinstance(value, list) and len(value) == 3 and all(map(_is_number, value))
