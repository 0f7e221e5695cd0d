"""A cursor over one record, and the primitives that records are made of."""

import math
from collections.abc import Callable
from functools import cache
from pathlib import Path
from struct import Struct
from typing import Any, NamedTuple

from envlight.support import limits
from envlight.support.errors import InputError

from ..day import Rgb8

type Frame = tuple[float, ...]
"""An origin, then a quaternion as w, x, y, z."""

IDENTITY: Frame = (0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0)
FRAME_BYTES = 28


class Placed(NamedTuple):
    model: int
    frame: Frame
    """In landblock space, even for an object in a cell."""


@cache
def _layout(codes: str) -> Struct:
    return Struct("<" + codes)


class Reader:
    def __init__(self, data: bytes, file: Path, name: str) -> None:
        self.data = data
        self.offset = 0
        self._file = file
        self._name = name

    def fault(self, cause: str) -> InputError:
        return InputError(self._file, f"{self._name}: {cause}")

    def skip(self, size: int) -> int:
        """Step over `size` bytes, and return where they start."""
        start = self.offset
        if not 0 <= size <= len(self.data) - start:
            raise self.fault(f"{size:,} bytes at byte {start:,} run past its end, at {len(self.data):,}")
        self.offset = start + size
        return start

    def take(self, codes: str) -> tuple[Any, ...]:
        """Fields, by `struct` codes."""
        layout = _layout(codes)
        return layout.unpack_from(self.data, self.skip(layout.size))

    def take_finite(self, codes: str) -> tuple[Any, ...]:
        """Fields that are all numbers of a size that can be drawn or lit with."""
        values = self.take(codes)
        if not math.hypot(*values) <= limits.COORDINATE:
            raise self.fault(f"a number before byte {self.offset:,} is not finite, or is past ±{limits.COORDINATE:g}")
        return values

    def array(self, code: str, count: int) -> tuple[Any, ...]:
        start = self.skip(count * _layout(code).size)
        return (_layout(f"{count}{code}") if count < 256 else Struct(f"<{count}{code}")).unpack_from(self.data, start)

    def raw(self, size: int) -> bytes:
        return self.data[self.skip(size) : self.offset]

    def u32(self) -> int:
        return self.take("I")[0]

    def checked(self, count: int, least_bytes: int) -> int:
        """`count`, if that many items of at least `least_bytes` can follow."""
        if count * least_bytes > len(self.data) - self.offset:
            raise self.fault(
                f"a count of {count:,} before byte {self.offset:,} runs past its end, at {len(self.data):,}"
            )
        return count

    def count(self, least_bytes: int) -> int:
        return self.checked(self.u32(), least_bytes)

    def items[T](self, read: Callable[[Reader], T], least_bytes: int) -> tuple[T, ...]:
        """A list with a u32 count."""
        return tuple(read(self) for _ in range(self.count(least_bytes)))

    def skip_items(self, item_bytes: int) -> None:
        self.skip(self.count(item_bytes) * item_bytes)

    def align(self) -> None:
        self.skip(-self.offset % 4)

    def packed_count(self, least_bytes: int) -> int:
        """A count in one, two or four bytes."""
        (count,) = self.take("B")
        if count >= 0xC0:
            high, low = self.take("BH")
            count = ((count & 0x3F) << 8 | high) << 16 | low
        elif count >= 0x80:
            count = (count & 0x7F) << 8 | self.take("B")[0]
        return self.checked(count, least_bytes)

    def text(self) -> str:
        (length,) = self.take("H")
        text = self.raw(self.u32() if length == 0xFFFF else length).decode("cp1252", "replace")
        self.align()
        return text

    def color(self) -> Rgb8:
        blue, green, red = self.take("BBBx")
        return (red, green, blue)

    def frame(self) -> Frame:
        return self.take_finite("7f")

    def placed(self) -> Placed:
        return Placed(self.u32(), self.frame())

    def placed_items(self) -> tuple[Placed, ...]:
        return self.items(Reader.placed, 4 + FRAME_BYTES)
