"""MDL, the text form of a model. Commas are optional, counts are ignored, and keywords take any letter case."""

import re
from collections.abc import Iterator
from functools import cached_property

from envlight.contract import ORIGIN, LightType, Vec3
from envlight.support import limits
from envlight.support.errors import InputError

from .mdl_entries import Block, Entries, error_at, tokens_of
from .model import Channel, Model, Node, require_version, with_ancestors

LIGHT_TYPES = {"Omnidirectional": LightType.OMNI, "Directional": LightType.DIRECTIONAL, "Ambient": LightType.AMBIENT}

_TYPES = {name.lower(): kind for name, kind in LIGHT_TYPES.items()}
_CHANNELS = {channel.lower(): channel for channel in Channel}
_OTHER_NODES = ("bone", "helper", "attachment", "particleemitter", "ribbonemitter", "eventobject", "collisionshape")
_OPAQUE = r'"[^"\n]*+"|//[^\n]*+'
_TO_BRACE = re.compile(rf'(?:[^{{}}"/]++|{_OPAQUE}|/)*+([{{}}]?)')
# The same, but it leaps over vectors, of which a model's geometry has a million.
_TO_OUTER_BRACE = re.compile(rf'(?:[^{{}}"/]++|\{{[^{{}}"/]*+\}}|{_OPAQUE}|/)*+([{{}}]?)')
_OBJECT_ID = re.compile(rf"{_OPAQUE}|\bObjectId\s++(\d{{1,9}})", re.IGNORECASE)


def read_mdl(text: str, where: str) -> Model:
    return _Reader(text, where).model()


def _blocks(text: str, where: str) -> Iterator[Block]:
    """The blocks at the top level, with the span between the braces of each."""
    at = depth = start = 0
    words: list[str] = []
    for _ in range(limits.MODEL_RECORDS * 2):
        match = (_TO_OUTER_BRACE if depth else _TO_BRACE).match(text, at)
        assert match
        if not match[1]:
            if match.end() < len(text):
                raise error_at(text, where, match.end(), "a quoted name does not end")
            if depth:
                raise error_at(text, where, start, "the block has no closing brace; the file may be cut short")
            return
        if not depth:
            limits.require_within(where, "characters between blocks", match.end() - at, limits.MODEL_LIGHT_BYTES)
            words, start = tokens_of(text, at, match.end() - 1), match.end()
            if match[1] == "}" or not 1 <= len(words) <= 2:
                raise error_at(text, where, start - 1, 'expected a block, such as Light "name" {; a brace may be stray')
        at, depth = match.end(), depth + (1 if match[1] == "{" else -1)
        limits.require_within(where, "nested braces", depth, limits.NESTING)
        if not depth:
            yield Block(words[0].lower(), "".join(words[1:]).strip('"'), start, at - 1)
    raise InputError(where, f"it has more blocks than the limit of {limits.MODEL_RECORDS:,}")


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

    def _each(self, kind: str, word: str) -> Iterator[Entries]:
        """The entries of the blocks of this `kind`, just after each `word`."""
        for entries in (self._entries(block) for block in self._blocks if block.kind == kind):
            while entries.more:
                if entries.take().lower() == word:
                    yield entries

    def _entries(self, block: Block) -> Entries:
        self._characters += block.end - block.start
        limits.require_within(self._where, "characters of lights", self._characters, limits.MODEL_LIGHT_BYTES)
        return Entries(self._text, self._where, block)

    @cached_property
    def _nodes(self) -> list[Block]:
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
