"""MDX, the binary form of a model."""

import struct
from collections.abc import Iterator
from functools import cached_property

from envlight.contract import ORIGIN, LightType, Vec3
from envlight.support import limits
from envlight.support.errors import InputError

from ..cursor import Cursor
from ..text import text_of
from .model import (
    DEFAULTS,
    Channel,
    Interpolation,
    Interval,
    Key,
    Model,
    Node,
    Track,
    require_version,
    swap_if_colour,
    with_ancestors,
)

MAGIC = b"MDLX"
_CHANNELS = {
    b"KGTR": Channel.TRANSLATION,
    b"KGRT": Channel.ROTATION,
    b"KGSC": Channel.SCALING,
    b"KLAE": Channel.RANGE,
    b"KLAC": Channel.COLOR,
    b"KLAI": Channel.INTENSITY,
    b"KLBC": Channel.AMBIENT,
    b"KLBI": Channel.AMBIENT_INTENSITY,
    b"KLAV": Channel.VISIBILITY,
}
# Attenuation start, and Reforged's shadow range, falloff and damping: one float each, which classic light ignores.
_TRACK_TAGS = {*_CHANNELS, b"KLAS", b"KLSS", b"KLSE", b"KLQF", b"KLLF", b"KLDA"}
# Chunks whose records start with their own size, and then a node.
_SIZED_NODE_CHUNKS = (b"ATCH", b"PREM", b"PRE2", b"RIBB", b"CORN")
_COLLISION_SHAPE_BYTES = {0: 24, 1: 24, 2: 16, 3: 28}
# The size of a light's fixed fields from each version on. From 60 bytes, a shadow flag follows the type.
_FIXED_BYTES = {1600: 72, 1300: 60, 1200: 48, 0: 44}
_SEQUENCE = struct.Struct("<80sII44x")


def read_mdx(data: bytes, where: str) -> Model:
    return _Reader(data, where).model()


class _Reader:
    def __init__(self, data: bytes, where: str) -> None:
        self._where = where
        self._records = self._keys = 0
        self._chunks: dict[bytes, Cursor] = {}
        file = Cursor(data, where, at=len(MAGIC))
        while file.left:
            self._count_records(1)
            tag, size = file.unpack("4sI")
            if not tag.isalnum() or tag in _TRACK_TAGS:
                raise InputError(where, f"damaged: no chunk starts at byte {file.at - 8:,}; an earlier size is wrong")
            self._chunks.setdefault(tag, file.part(size, f"the {tag.decode()} chunk"))

    def model(self) -> Model:
        version = require_version(self._where, self._chunk(b"VERS").i32() if b"VERS" in self._chunks else 800)
        sequences = [Interval(text_of(name), start, end) for name, start, end in self._table(b"SEQS", _SEQUENCE)]
        durations_ms = [duration for (duration,) in self._table(b"GLBS", struct.Struct("<I"))]
        pivots: dict[int, Vec3] = dict(enumerate(self._table(b"PIVT", struct.Struct("<3f"))))
        chunk, lights = self._chunk(b"LITE"), []
        while chunk.left:
            lights.append(self._light(chunk, version))
        chains = with_ancestors(self._where, lights, self._find, lambda index: pivots.get(index, ORIGIN))
        return Model(self._where, "MDX", version, sequences, durations_ms, chains)

    def _chunk(self, tag: bytes) -> Cursor:
        return self._chunks[tag].copy() if tag in self._chunks else Cursor(b"", self._where)

    def _table(self, tag: bytes, row: struct.Struct) -> Iterator[tuple]:
        chunk = self._chunk(tag)
        count = -(-chunk.left // row.size)
        self._count_records(count)
        return row.iter_unpack(chunk.take(count * row.size))

    def _count_records(self, count: int) -> None:
        self._records += count
        limits.require_within(self._where, "chunks, nodes and tracks", self._records, limits.MODEL_RECORDS)

    def _record(self, within: Cursor, what: str) -> Cursor:
        """One whose size counts its own four bytes."""
        self._count_records(1)
        return within.part(within.i32() - 4, what)

    def _light(self, chunk: Cursor, version: int) -> Node:
        limits.require_within(self._where, "bytes of lights", chunk.left, limits.MODEL_LIGHT_BYTES)
        record = self._record(chunk, "a light")
        light = self._node(self._record(record, "a light's node"))
        fields = record.part(_fixed_size(record, version), "a light")
        kind = fields.i32()
        if kind not in LightType:
            raise InputError(self._where, f"the light {light.name!r} has the unknown type {kind}")
        light.type = LightType(kind)
        fields.skip(8 if fields.left >= 56 else 4)
        for channel in (Channel.RANGE, Channel.COLOR, Channel.INTENSITY, Channel.AMBIENT, Channel.AMBIENT_INTENSITY):
            light.statics[channel] = fields.unpack(f"{len(DEFAULTS[channel])}f")
        self._tracks(record, light)
        # Files edited by hand may leave the tracks out of the light's size.
        self._tracks(chunk, light)
        return light

    def _node(self, record: Cursor) -> Node:
        name, object_id, parent_id = record.unpack("80sii4x")
        node = Node(text_of(name), object_id, parent_id)
        self._tracks(record, node)
        return node

    def _tracks(self, record: Cursor, node: Node) -> None:
        """Tracks carry no size, so an unknown one hides the rest."""
        while record.peek(4) in _TRACK_TAGS:
            self._count_records(1)
            tag, count, kind, global_id = record.unpack("4sIIi")
            if kind not in Interpolation:
                raise InputError(self._where, f"the {tag.decode()} of {node.name!r} has unknown interpolation {kind}")
            channel, interpolation = _CHANNELS.get(tag), Interpolation(kind)
            width = len(DEFAULTS[channel]) if channel else 1
            floats = width * (3 if interpolation.has_tangents else 1)
            packed = record.take(count * 4 * (1 + floats))
            self._keys += count
            limits.require_within(self._where, "keys", self._keys, limits.MODEL_KEYS)
            if channel:
                keys = [
                    Key(row[0], *(swap_if_colour(channel, row[at : at + width]) for at in range(1, len(row), width)))
                    for row in struct.iter_unpack(f"<i{floats}f", packed)
                ]
                node.tracks[channel] = Track(interpolation, keys, global_id)

    def _find(self, object_id: int) -> Node | None:
        record = self._others.get(object_id)
        return self._node(record.copy()) if record else None

    @cached_property
    def _others(self) -> dict[int, Cursor]:
        """The node of everything that is not a light, by id."""
        nodes = {}
        for tag in (b"BONE", b"HELP", b"EVTS", b"CLID", *_SIZED_NODE_CHUNKS):
            chunk = self._chunk(tag)
            while chunk.left:
                owner = self._record(chunk, chunk.what) if tag in _SIZED_NODE_CHUNKS else chunk
                node = self._record(owner, "a node")
                nodes[node.copy().unpack("80xi")[0]] = node
                if tag == b"BONE":
                    chunk.skip(8)
                elif tag == b"EVTS" and chunk.peek(4) == b"KEVT":
                    chunk.skip(4 * chunk.unpack("4xI4x")[0])
                elif tag == b"CLID":
                    chunk.skip(_COLLISION_SHAPE_BYTES.get(chunk.i32(), 0))
        return nodes


def _fixed_size(record: Cursor, version: int) -> int:
    """The version's size, unless the record shows that it has another: the later thresholds are not certain."""
    usual = next(size for since, size in _FIXED_BYTES.items() if version >= since)
    for size in (usual, *_FIXED_BYTES.values()):
        if size == record.left or record.peek(size + 4)[size:] in _TRACK_TAGS:
            return size
    return usual
