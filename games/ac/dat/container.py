"""A dat file: records in chains of blocks, under a B-tree. Nothing is read until it is asked for."""

import struct
import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from enum import IntEnum
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from envlight.support import limits
from envlight.support.errors import InputError

from ..install import HEADER_OFFSET, MAGIC, OLD_HEADER_OFFSET
from .reader import Reader

LAST_ID = 0xFFFFFFFF
_HEADER = struct.Struct("<4sI4xI16xI")
_BLOCK_BYTES = range(16, (1 << 20) + 1)
_FREE_BLOCK = 1 << 31
_COMPRESSED = 1
_MAX_ENTRIES = 61
_NODE = struct.Struct(f"<{_MAX_ENTRIES + 1}II{_MAX_ENTRIES * 6}I")
# A real tree of 800,000 entries is 5 deep.
_MAX_DEPTH = 32
# Each takes some 15 kB. Look-ups come in runs, so few are needed.
_CACHED_NODES = 512


class DataSet(IntEnum):
    PORTAL = 1
    CELL = 2


class Entry(NamedTuple):
    flags: int
    id: int
    offset: int
    size: int


class _Node(NamedTuple):
    ids: tuple[int, ...]
    branches: tuple[int, ...]
    """Empty for a leaf."""
    fields: tuple[int, ...]
    """Six words an entry."""

    def entry(self, index: int) -> Entry:
        return Entry(*self.fields[6 * index : 6 * index + 4])


class Dat:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            if not path.is_file():
                raise InputError(path, "not a regular file")
            # Not mapped: a patcher that shortens a mapped file kills the process that has it open.
            self._file = path.open("rb", buffering=4096)
        except OSError as error:
            raise InputError.from_os(path, error) from error
        self._node = lru_cache(_CACHED_NODES)(self._read_node)
        try:
            self._block_bytes, self.data_set, self._root = self._read_header()
        except InputError:
            self.close()
            raise

    def close(self) -> None:
        self._file.close()

    def __contains__(self, record: int) -> bool:
        return self.entry(record) is not None

    def entry(self, record: int) -> Entry | None:
        offset = self._root
        for _ in range(_MAX_DEPTH):
            node = self._node(offset)
            index = bisect_left(node.ids, record)
            if index < len(node.ids) and node.ids[index] == record:
                return node.entry(index)
            if not node.branches:
                return None
            offset = node.branches[index]
        raise self._looped(record)

    def id_runs(self, first: int = 0, last: int = LAST_ID) -> Iterator[tuple[int, ...]]:
        """The ids from `first` to `last`, in ascending runs."""
        seen = set()

        def under(offset: int, depth: int) -> Iterator[tuple[int, ...]]:
            if offset in seen or depth > _MAX_DEPTH:
                raise self._looped(first)
            seen.add(offset)
            ids, branches, _ = self._node(offset)
            start, end = bisect_left(ids, first), bisect_right(ids, last)
            if not branches:
                yield ids[start:end]
                return
            for index in range(start, end + 1):
                yield from under(branches[index], depth + 1)
                yield ids[index : min(index + 1, end)]

        return under(self._root, 1)

    def ids(self, first: int = 0, last: int = LAST_ID) -> Iterator[int]:
        return (record for run in self.id_runs(first, last) for record in run)

    def reader(self, record: int, kind: str = "record", limit_bytes: int = limits.UNPACKED_BYTES) -> Reader | None:
        if (entry := self.entry(record)) is None:
            return None
        name = f"{kind} 0x{record:08X}"
        limits.require_within(self.path, f"{name}: size in bytes", entry.size, limit_bytes)
        data = self._chain(entry.offset, entry.size, name)
        return Reader(self._inflated(data, name, limit_bytes) if entry.flags & _COMPRESSED else data, self.path, name)

    def _read_header(self) -> tuple[int, int, int]:
        head = self._read(0, HEADER_OFFSET + _HEADER.size)
        if not head.startswith(MAGIC, HEADER_OFFSET):
            old = head.startswith(MAGIC, OLD_HEADER_OFFSET)
            raise InputError(self.path, "a dat from before 2005, whose records differ" if old else "not a dat file")
        if len(head) < HEADER_OFFSET + _HEADER.size:
            raise InputError(self.path, "the file is cut short in its header")
        _, block_bytes, data_set, root = _HEADER.unpack_from(head, HEADER_OFFSET)
        if block_bytes not in _BLOCK_BYTES:
            raise InputError(self.path, f"the header is damaged: no dat has blocks of {block_bytes:,} bytes")
        return block_bytes, data_set, root

    def _read(self, offset: int, size: int) -> bytes:
        try:
            self._file.seek(offset)
            return self._file.read(size)
        except OSError as error:
            raise InputError.from_os(self.path, error) from error

    def _chain(self, offset: int, size: int, name: str) -> bytes:
        payloads: dict[int, bytes] = {}
        while size:
            if not offset or offset & _FREE_BLOCK or offset in payloads:
                fault = "loops" if offset in payloads else "runs into a free block" if offset else "ends early"
                raise InputError(self.path, f"{name}: its chain of blocks {fault}")
            wanted = min(size + 4, self._block_bytes)
            if len(block := self._read(offset, wanted)) < wanted:
                raise InputError(
                    self.path, f"{name}: its block at byte {offset:,} is past the end; is the file cut short?"
                )
            payloads[offset] = block[4:]
            offset, size = int.from_bytes(block[:4], "little"), size + 4 - wanted
        return b"".join(payloads.values())

    def _inflated(self, data: bytes, name: str, limit_bytes: int) -> bytes:
        size = int.from_bytes(data[:4], "little")
        limits.require_within(self.path, f"{name}: unpacked size in bytes", size, limit_bytes)
        stream = zlib.decompressobj()
        try:
            unpacked = stream.decompress(data[4:], size + 1)
        except zlib.error as error:
            raise InputError(self.path, f"{name}: it cannot be unpacked ({error})") from error
        if len(unpacked) != size or not stream.eof:
            raise InputError(self.path, f"{name}: it does not unpack to the {size:,} bytes that it states")
        return unpacked

    def _read_node(self, offset: int) -> _Node:
        name = f"the directory node at byte {offset:,}"
        words = _NODE.unpack(self._chain(offset, _NODE.size, name))
        count = words[_MAX_ENTRIES + 1]
        fields = words[_MAX_ENTRIES + 2 :][: 6 * count]
        ids = fields[1::6]
        if count > _MAX_ENTRIES or list(ids) != sorted(ids):
            fault = f"it counts {count:,} entries" if count > _MAX_ENTRIES else "its entries are out of order"
            raise InputError(self.path, f"{name}: {fault}")
        return _Node(ids, words[: count + 1] if words[0] else (), fields)

    def _looped(self, record: int) -> InputError:
        return InputError(self.path, f"record 0x{record:08X}: the directory loops on the way to it")


class Kind[T](NamedTuple):
    """A kind of record, under the name that the game's tools give it."""

    name: str
    parse: Callable[[Reader], T]
    limit_bytes: int = limits.AC_RECORD_BYTES

    def read(self, dat: Dat, record: int) -> T | None:
        reader = dat.reader(record, self.name, self.limit_bytes)
        return None if reader is None else self.parse(reader)
