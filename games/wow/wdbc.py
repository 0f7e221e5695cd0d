"""The WDBC container: a header, rows of 4-byte fields, and strings. It states no types."""

import struct
from collections.abc import Iterator
from typing import Any

from envlight.support import limits
from envlight.support.errors import InputError

from .install import TABLE_MAGIC

CSV_ROUTE = "export Light and LightData as CSV files into one folder, and open that"
_HEADER = struct.Struct("<4s4I")
# The strings that we read are short names and paths.
_NAME_BYTES = 260


class Wdbc:
    def __init__(self, where: str, data: bytes) -> None:
        self.where = where
        if not data.startswith(b"WDBC"):
            if TABLE_MAGIC.match(data):
                raise InputError(where, f"{data[:4].decode()} is a later client's format, not DBC; {CSV_ROUTE}")
            raise InputError(where, "not a DBC file: it does not start with WDBC")
        if len(data) < _HEADER.size:
            raise InputError(where, "the file is cut short in its header")
        _, self.count, self.fields, self._row_bytes, string_bytes = _HEADER.unpack_from(data)
        limits.require_within(where, "rows", self.count, limits.TABLE_ROWS)
        if self._row_bytes != 4 * self.fields or not self.fields:
            raise InputError(where, f"the header is damaged: {self.fields} fields in rows of {self._row_bytes} bytes")
        rows_end = _HEADER.size + self.count * self._row_bytes
        if len(data) < rows_end + string_bytes:
            promised = f"its header promises {rows_end + string_bytes:,} bytes, and it has {len(data):,}"
            raise InputError(where, f"the file is cut short: {promised}")
        self._rows = memoryview(data)[_HEADER.size : rows_end]
        self._strings = data[rows_end : rows_end + string_bytes]

    def require_fields(self, table: str, *counts: int) -> None:
        if self.fields not in counts:
            known = " or ".join(map(str, counts))
            raise InputError(self.where, f"it has {self.fields} fields, but {table} has {known} from 1.9 to 4.x")

    def rows(self, leading: str) -> Iterator[tuple[Any, ...]]:
        """Each row's `leading` fields, given as a `struct` format."""
        spare = self._row_bytes - struct.calcsize(f"<{leading}")
        if spare < 0:
            raise InputError(self.where, f"it has too few fields for this table: {self.fields}")
        return struct.iter_unpack(f"<{leading}{spare}x", self._rows)

    def row(self, number: int, layout: struct.Struct) -> tuple[Any, ...]:
        return layout.unpack_from(self._rows, number * self._row_bytes)

    def text(self, offset: int) -> str:
        """A name, for showing."""
        return self._strings[offset : offset + _NAME_BYTES].partition(b"\0")[0].decode(errors="replace")
