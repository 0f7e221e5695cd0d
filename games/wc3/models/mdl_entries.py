"""The tokens within a block of MDL text."""

import re
from typing import NamedTuple

from envlight.support.errors import InputError

from .model import DEFAULTS, Channel, Interpolation, Interval, Key, Track, Value, swap_if_colour

_INTERPOLATIONS = {kind.name.lower(): kind for kind in Interpolation}
_TOKEN = re.compile(r'//[^\n]*+|("[^"\n]*+"|[{}:]|(?:[^\s{}:,"/]|/(?!/))++)')


class Block(NamedTuple):
    kind: str
    name: str
    start: int
    end: int


def tokens_of(text: str, start: int, end: int) -> list[str]:
    return list(filter(None, _TOKEN.findall(text, start, end)))


def error_at(text: str, where: str, at: int, cause: str) -> InputError:
    return InputError(where, f"line {text.count('\n', 0, at) + 1}: {cause}")


class Entries:
    """The tokens of one block, read in order."""

    def __init__(self, text: str, where: str, block: Block) -> None:
        self._text, self._where, self._block = text, where, block
        self._tokens = tokens_of(text, block.start, block.end)
        self._at = 0

    @property
    def more(self) -> bool:
        return self._at < len(self._tokens)

    @property
    def at_track(self) -> bool:
        """Whether a count and a brace follow, or a brace and an interpolation."""
        return self._peek(1) == "{" or self._peek(1).lower() in _INTERPOLATIONS

    def take(self) -> str:
        self._at += 1
        return self._peek(-1)

    def expect(self, word: str, hint: str = "") -> None:
        if self.take().lower() != word.lower():
            raise self._fault(f"{word}{hint}")

    def number(self) -> float:
        try:
            return float(self.take())
        except ValueError:
            raise self._fault("a number") from None

    def integer(self) -> int:
        if not (number := self.number()).is_integer() or abs(number) >= 1 << 32:
            raise self._fault("a whole number of 32 bits")
        return int(number)

    def skip_group(self) -> None:
        depth = 1
        while depth and self.more:
            depth += {"{": 1, "}": -1}.get(self.take(), 0)

    def interval(self) -> Interval:
        name = self.take().strip('"')
        while self.take().lower() != "interval":
            if not self.more:
                raise self._fault(f"an Interval for {name!r}")
        self.expect("{")
        interval = Interval(name, self.integer(), self.integer())
        self.expect("}")
        return interval

    def value(self, channel: Channel) -> Value:
        width, hint = len(DEFAULTS[channel]), "; write decimals with a point"
        if width == 1 and self._peek(0) != "{":
            value = (self.number(),)
            if self._peek(0)[:1].isdigit() and self._peek(1) != ":":
                self.take()
                raise self._fault(f"one number for {channel}{hint}")
            return value
        self.expect("{")
        numbers = [self.number() for _ in range(width)]
        self.expect("}", f" after {width} numbers of {channel}{hint}")
        return swap_if_colour(channel, numbers)

    def track(self, channel: Channel) -> Track:
        self._at += 1 if self._peek(0) == "{" else 2
        if (interpolation := _INTERPOLATIONS.get(self.take().lower())) is None:
            raise self._fault(f"one of {', '.join(Interpolation.__members__)}")
        keys, global_id = [], -1
        while (word := self._peek(0)) != "}":
            if word.lower() == "globalseqid":
                self.take()
                global_id = self.integer()
                continue
            frame = self.integer()
            self.expect(":")
            values = [self.value(channel)]
            for tangent in ("InTan", "OutTan") if interpolation.has_tangents else ():
                self.expect(tangent)
                values.append(self.value(channel))
            keys.append(Key(frame, *values))
        self.take()
        return Track(interpolation, keys, global_id)

    def _peek(self, ahead: int) -> str:
        return self._tokens[self._at + ahead] if self._at + ahead < len(self._tokens) else ""

    def _fault(self, expected: str) -> InputError:
        """An error about the token that was taken last."""
        block = self._block
        starts = [match.start() for match in _TOKEN.finditer(self._text, block.start, block.end) if match[1]]
        at = starts[self._at - 1] if self._at <= len(starts) else block.end
        return error_at(self._text, self._where, at, f"expected {expected}, but found {self._peek(-1)[:40] or '}'!r}")
