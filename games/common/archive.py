"""A game's package, packed as MPQ or unpacked in a folder. Names ignore letter case and the direction of slashes."""

import io
import os
import struct
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Self

from envlight.support import limits
from envlight.support.errors import InputError
from envlight.support.files import find_ignoring_case, read_bytes

_MAGIC = b"MPQ\x1a"
_USER_DATA_MAGIC = b"MPQ\x1b"
_HEADER_ALIGNMENT = 512
# Magic, header size, archive size, version, sector shift, offsets of the hash and block tables, their entry counts.
_HEADER = struct.Struct("<4sIIHHIIII")
_TABLE_ENTRY_BYTES = 16
_PIECE_BYTES = 1 << 18


class Archive(ABC):
    """Members are looked up by name and never listed, since protected maps hide their list."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.files = [path]
        """The archive or folder, and each file read from a folder."""

    @abstractmethod
    def __contains__(self, name: str) -> bool: ...

    @abstractmethod
    def find(self, name: str) -> bytes | None:
        """A member's content, or None if there is no such member."""

    def read(self, name: str) -> bytes:
        """The content of a member that must exist."""
        if (content := self.find(name)) is None:
            raise InputError(self.path, f"it has no {name}")
        return content

    def where(self, name: str) -> str:
        """What to call a member in a message."""
        return f"{self.path} ({name})"

    def close(self) -> None:  # noqa: B027 (a folder holds nothing open)
        """Let go of the file."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def open_archive(path: Path) -> Archive:
    """The folder or the MPQ archive at `path`."""
    return _Folder(path) if os.path.isdir(path) else _Mpq(path)


def starts_like_mpq(head: bytes) -> bool:
    """Whether `head`, a file's first bytes, holds an MPQ header where one may be."""
    return head.startswith(_USER_DATA_MAGIC) or _header_offset(head) is not None


def holds_any(path: Path, head: bytes, *names: str) -> bool:
    """Whether `path` is a folder or an archive with one of `names`. A damaged archive raises `InputError`."""
    if not (starts_like_mpq(head) or os.path.isdir(path)):
        return False
    with open_archive(path) as archive:
        return any(name in archive for name in names)


class _Folder(Archive):
    def __contains__(self, name: str) -> bool:
        return self._locate(name) is not None

    def find(self, name: str) -> bytes | None:
        if (file := self._locate(name)) is None:
            return None
        if file not in self.files:
            self.files.append(file)
        return read_bytes(file, limits.UNPACKED_BYTES)

    def _locate(self, name: str) -> Path | None:
        try:
            found = None if "\0" in name else find_ignoring_case(self.path, name)
        except OSError as error:
            raise InputError.from_os(self.path, error) from error
        return found if found and os.path.isfile(found) else None


class _Mpq(Archive):
    def __init__(self, path: Path) -> None:
        # Loading the library takes 20 ms, which commands on other kinds of file need not pay.
        import mpq

        super().__init__(path)
        self._failure = mpq.LibmpqError
        try:
            self._archive = mpq.Archive(os.fsencode(path))
        except mpq.LibmpqError:
            repaired = _with_true_header(path, read_bytes(path))
            try:
                self._archive = mpq.Archive.open_io(io.BytesIO(repaired), len(repaired), offset=0)
            except mpq.LibmpqError as error:
                raise InputError(path, f"the MPQ archive is damaged: {error.message}") from error

    def __contains__(self, name: str) -> bool:
        try:
            return "\0" not in name and _stored_name(name) in self._archive
        except self._failure as error:
            raise InputError(self.path, f"the MPQ archive is damaged: {error.message}") from error

    def find(self, name: str) -> bytes | None:
        if name not in self:
            return None
        stored = _stored_name(name)
        try:
            member = self._archive[stored]
            limits.require_within(self.where(name), "unpacked bytes", member.unpacked_size, limits.UNPACKED_BYTES)
            if not member.unpacked_size:
                return b""
            # By name, the library derives an encrypted member's key from the whole path, which is right only at the
            # top level. By number, it recovers the key from the table of sectors.
            handle = member.number if b"\\" in stored else stored
            # A stream skips the checksums, which editors leave stale, and in pieces it needs little memory.
            with self._archive.open_stream(handle) as stream:
                return b"".join(iter(lambda: stream.read(_PIECE_BYTES), b""))
        except (self._failure, IndexError) as error:
            raise InputError(self.where(name), f"the member is damaged: {error}") from error

    def close(self) -> None:
        self._archive.close()


def _stored_name(name: str) -> bytes:
    return name.replace("/", "\\").encode(errors="surrogateescape")


def _header_offset(data: bytes) -> int | None:
    return next((at for at in range(0, len(data), _HEADER_ALIGNMENT) if data.startswith(_MAGIC, at)), None)


def _with_true_header(path: Path, data: bytes) -> bytes:
    """The archive from its header on, with the fields that map protectors falsify, and the games ignore, put right."""
    start = _header_offset(data)
    if start is None or len(data) < start + _HEADER.size:
        raise InputError(path, "it has no MPQ header: the file is cut short, or is not an archive")
    magic, _, _, _, shift, hashes_at, blocks_at, hash_count, block_count = _HEADER.unpack_from(data, start)
    # Offsets wrap at 32 bits, so a table may lie before the header. The copy gets both at its end.
    hashes = data[(start + hashes_at) % 2**32 :][: hash_count * _TABLE_ENTRY_BYTES]
    blocks = data[(start + blocks_at) % 2**32 :][: block_count * _TABLE_ENTRY_BYTES]
    block_count = len(blocks) // _TABLE_ENTRY_BYTES
    if len(hashes) < hash_count * _TABLE_ENTRY_BYTES or not block_count:
        raise InputError(path, "the MPQ archive is cut short or damaged: its tables lie past the end of the file")
    hashes_at = len(data) - start
    blocks_at = hashes_at + len(hashes)
    size = blocks_at + len(blocks)
    header = _HEADER.pack(magic, _HEADER.size, size, 0, shift, hashes_at, blocks_at, hash_count, block_count)
    return b"".join([header, data[start + _HEADER.size :], hashes, blocks])
