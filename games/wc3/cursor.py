"""Little-endian fields, read in order."""

import struct
from typing import Any

from envlight.support.errors import InputError

from .text import text_of


class Cursor:
    """A place within `data[at:end]`, which is `what` in the file `where`. Reading past the end is an error."""

    def __init__(self, data: bytes, where: str, what: str = "the file", at: int = 0, end: int | None = None) -> None:
        self.data, self.where, self.what, self.at = data, where, what, at
        self.end = len(data) if end is None else end

    @property
    def left(self) -> int:
        return self.end - self.at

    def skip(self, size: int, what: str = "") -> int:
        """Move on by `size` bytes, and return where they start."""
        if not 0 <= size <= self.left:
            needs = f"at byte {self.at:,} it needs {size:,} bytes and has {self.left:,}"
            raise InputError(self.where, f"{what or self.what} is cut short or damaged: {needs}")
        self.at += size
        return self.at - size

    def take(self, size: int) -> bytes:
        return self.data[self.skip(size) : self.at]

    def peek(self, size: int) -> bytes:
        return self.data[self.at : min(self.at + size, self.end)]

    def unpack(self, layout: str) -> tuple[Any, ...]:
        return struct.unpack_from(f"<{layout}", self.data, self.skip(struct.calcsize(f"<{layout}")))

    def i32(self) -> int:
        return self.unpack("i")[0]

    def text(self) -> str:
        """A string that ends with a NUL."""
        nul = self.data.find(0, self.at, self.end)
        return text_of(self.take((self.end if nul < 0 else nul) + 1 - self.at))

    def part(self, size: int, what: str) -> Cursor:
        """The next `size` bytes, which this cursor then passes over."""
        return Cursor(self.data, self.where, what, self.skip(size, what), self.at)

    def copy(self) -> Cursor:
        return Cursor(self.data, self.where, self.what, self.at, self.end)
