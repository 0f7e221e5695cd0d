"""MDL, the text form of a model. Commas are optional, counts are ignored, and keywords take any letter case."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from envlight.contract import ORIGIN, LightType, Vec3
from envlight.support import limits
from envlight.support.errors import InputError

from .model import (
    DEFAULTS,
    Channel,
    Interpolation,
    Interval,
    Key,
    Model,
    Node,
    Track,
    Value,
    require_version,
    swap_if_colour,
    with_ancestors,
)

LIGHT_TYPES = {"Omnidirectional": LightType.OMNI, "Directional": LightType.DIRECTIONAL, "Ambient": LightType.AMBIENT}

_TYPES = {name.lower(): kind for name, kind in LIGHT_TYPES.items()}
_CHANNELS = {channel.lower(): channel for channel in Channel}
_INTERPOLATIONS = {kind.name.lower(): kind for kind in Interpolation}
_OTHER_NODES = ("bone", "helper", "attachment", "particleemitter", "ribbonemitter", "eventobject", "collisionshape")
_OPAQUE = r'"[^"\n]*+"|//[^\n]*+'
_TO_BRACE = re.compile(rf'(?:[^{{}}"/]++|{_OPAQUE}|/)*+([{{}}]?)')
# The same, but it leaps over vectors, of which a model's geometry has a million.
_TO_OUTER_BRACE = re.compile(rf'(?:[^{{}}"/]++|\{{[^{{}}"/]*+\}}|{_OPAQUE}|/)*+([{{}}]?)')
_TOKEN = re.compile(r'//[^\n]*+|("[^"\n]*+"|[{}:]|(?:[^\s{}:,"/]|/(?!/))++)')
_OBJECT_ID = re.compile(rf"{_OPAQUE}|\bObjectId\s++(\d{{1,9}})", re.IGNORECASE)


class _Block(NamedTuple):
    kind: str
    name: str
    start: int
    end: int


def read_mdl(text: str, where: str) -> Model:
    return _Reader(text, where).model()


def _blocks(text: str, where: str) -> Iterator[_Block]:
    """The blocks at the top level, with the span between the braces of each."""
    at = depth = start = 0
    words: list[str] = []
    for _ in range(limits.MODEL_RECORDS * 2):
        match = (_TO_OUTER_BRACE if depth else _TO_BRACE).match(text, at)
        assert match
        if not match[1]:
            if match.end() < len(text):
                raise _error(text, where, match.end(), "a quoted name does not end")
            if depth:
                raise _error(text, where, start, "the block has no closing brace; the file may be cut short")
            return
        if not depth:
            limits.require_within(where, "characters between blocks", match.end() - at, limits.MODEL_LIGHT_BYTES)
            words, start = _tokens(text, at, match.end() - 1), match.end()
            if match[1] == "}" or not 1 <= len(words) <= 2:
                raise _error(text, where, start - 1, 'expected a block, such as Light "name" {; a brace may be stray')
        at, depth = match.end(), depth + (1 if match[1] == "{" else -1)
        limits.require_within(where, "nested braces", depth, limits.NESTING)
        if not depth:
            yield _Block(words[0].lower(), "".join(words[1:]).strip('"'), start, at - 1)
    raise InputError(where, f"it has more blocks than the limit of {limits.MODEL_RECORDS:,}")


def _tokens(text: str, start: int, end: int) -> list[str]:
    return list(filter(None, _TOKEN.findall(text, start, end)))


def _error(text: str, where: str, at: int, cause: str) -> InputError:
    return InputError(where, f"line {text.count('\n', 0, at) + 1}: {cause}")


class _Reader:
    def __init__(self, text: str, where: str) -> None:
        self._text, self._where = text, where
        self._blocks = list(_blocks(text, where))
        self._characters = 0

    def model(self) -> Model:
        versions = [entries.integer() for entries in self._each("version", "formatversion")]
        if not versions:
            raise InputError(self._where, "it is no model: MDL text needs a Version block with a FormatVersion")
        sequences = [entries.interval() for entries in self._each("sequences", "anim")]
        durations_ms = [entries.integer() for entries in self._each("globalsequences", "duration")]
        pivots: dict[int, Vec3] = {}
        for entries in self._each("pivotpoints", "{"):
            pivots[len(pivots)] = (entries.number(), entries.number(), entries.number())
            entries.expect("}")
        lights = [self._node(order) for order, block in enumerate(self._nodes) if block.kind == "light"]
        chains = with_ancestors(self._where, lights, self._find, lambda index: pivots.get(index, ORIGIN))
        return Model(self._where, "MDL", require_version(self._where, versions[0]), sequences, durations_ms, chains)

    def _each(self, kind: str, word: str) -> Iterator[_Entries]:
        """The entries of the blocks of this `kind`, just after each `word`."""
        for entries in (self._entries(block) for block in self._blocks if block.kind == kind):
            while entries.more:
                if entries.take().lower() == word:
                    yield entries

    def _entries(self, block: _Block) -> _Entries:
        self._characters += block.end - block.start
        limits.require_within(self._where, "characters of lights", self._characters, limits.MODEL_LIGHT_BYTES)
        return _Entries(self._text, self._where, block)

    @cached_property
    def _nodes(self) -> list[_Block]:
        return [block for block in self._blocks if block.kind.startswith(("light", *_OTHER_NODES))]

    @cached_property
    def _order_by_id(self) -> dict[int, int]:
        """A node with no ObjectId is numbered by its order."""
        orders = {}
        for order, block in enumerate(self._nodes):
            ids = (match[1] for match in _OBJECT_ID.finditer(self._text, block.start, block.end))
            orders[int(next(filter(None, ids), order))] = order
        return orders

    def _find(self, object_id: int) -> Node | None:
        order = self._order_by_id.get(object_id)
        return None if order is None else self._node(order)

    def _node(self, order: int) -> Node:
        block = self._nodes[order]
        node, entries = Node(block.name, order), self._entries(block)
        while entries.more:
            word = entries.take().lower()
            if word == "objectid":
                node.object_id = entries.integer()
            elif word == "parent":
                node.parent_id = entries.integer()
            elif word in _TYPES:
                node.type = _TYPES[word]
            elif word == "{":
                entries.skip_group()
            elif channel := _CHANNELS.get(word):
                if entries.at_track:
                    node.tracks[channel] = entries.track(channel)
                else:
                    node.statics[channel] = entries.value(channel)
        return node


class _Entries:
    """The tokens of one block, read in order."""

    def __init__(self, text: str, where: str, block: _Block) -> None:
        self._text, self._where, self._block = text, where, block
        self._tokens = _tokens(text, block.start, block.end)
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
        return _error(self._text, self._where, at, f"expected {expected}, but found {self._peek(-1)[:40] or '}'!r}")
