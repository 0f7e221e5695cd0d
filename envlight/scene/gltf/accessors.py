"""Accessors as arrays."""

import hashlib

import numpy as np

from envlight.support import limits

from . import schema
from .document import Document

_DTYPES = {
    code: np.dtype(name)
    for code, name in {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}.items()
}
_WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
_EVERY_ROW = slice(None)
_LONGEST_COMPARED = 1 << 16


class Accessors:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._stored: dict[int, np.ndarray] = {}
        self._fingerprints: dict[int, object] = {}

    def count(self, index: int) -> int:
        return self._accessor(index).count

    def fingerprint(self, index: int) -> object:
        """Equal for accessors that hold the same. Long ones are seldom copies, and are not worth the look."""
        accessor = self._accessor(index)
        if accessor.count > _LONGEST_COMPARED or accessor.type not in _WIDTHS:
            return index
        if index not in self._fingerprints:
            digest = hashlib.sha256(np.ascontiguousarray(self._read(index, (accessor.type,), _EVERY_ROW))).digest()
            self._fingerprints[index] = accessor.type, accessor.component_type, accessor.normalized, digest
        return self._fingerprints[index]

    def reals(self, index: int, *types: str, rows: np.ndarray | slice = _EVERY_ROW) -> np.ndarray:
        """float32 (n, width), from any component type."""
        values = self._read(index, types, rows)
        if self._accessor(index).normalized and values.dtype.kind != "f":
            return np.maximum(values.astype(np.float32) / np.iinfo(values.dtype).max, -1)
        return values.astype(np.float32)

    def whole_numbers(self, index: int, *types: str, rows: np.ndarray | slice = _EVERY_ROW) -> np.ndarray:
        """uint32 (n, width)"""
        values = self._read(index, types, rows)
        if values.dtype.kind != "u":
            raise self._document.fault(f"accessor {index} is used for indices, but they are not unsigned integers")
        return values.astype(np.uint32)

    def _accessor(self, index: int) -> schema.Accessor:
        return self._document.item(self._document.root.accessors, index, "accessor")

    def _read(self, index: int, types: tuple[str, ...], rows: np.ndarray | slice) -> np.ndarray:
        accessor = self._accessor(index)
        if accessor.type not in types:
            raise self._document.fault(f"accessor {index} is a {accessor.type} where a {types[0]} is needed")
        self._spend(accessor.count if isinstance(rows, slice) else len(rows), accessor)
        if index not in self._stored:
            self._stored[index] = self._as_stored(index, accessor)
        return self._stored[index][rows]

    def _spend(self, count: int, accessor: schema.Accessor) -> None:
        self._document.spend("bytes of geometry", count * _WIDTHS[accessor.type] * 4, limits.DECODED_BYTES)

    def _as_stored(self, index: int, accessor: schema.Accessor) -> np.ndarray:
        dtype, width = _DTYPES[accessor.component_type], _WIDTHS[accessor.type]
        if accessor.buffer_view is None:
            values = np.broadcast_to(np.zeros(width, dtype), (accessor.count, width))
        else:
            values = self._window(index, accessor.buffer_view, accessor.byte_offset, dtype, (accessor.count, width))
        if (sparse := accessor.sparse) is None or not sparse.count:
            return values
        self._spend(accessor.count + sparse.count, accessor)
        where, what = sparse.indices, sparse.values
        rows = self._window(
            index, where.buffer_view, where.byte_offset, _DTYPES[where.component_type], (sparse.count, 1)
        )
        if rows.max() >= accessor.count:
            raise self._document.fault(f"sparse accessor {index} sets element {rows.max()} of {accessor.count}")
        values = values.copy()
        values[rows[:, 0]] = self._window(index, what.buffer_view, what.byte_offset, dtype, (sparse.count, width))
        return values

    def _window(self, index: int, view: int, offset: int, dtype: np.dtype, shape: tuple[int, int]) -> np.ndarray:
        data = self._document.view(view)
        count, row_bytes = shape[0], shape[1] * dtype.itemsize
        stride = self._document.root.buffer_views[view].byte_stride or row_bytes
        if not count:
            return np.zeros(shape, dtype)
        if stride < row_bytes or offset + (count - 1) * stride + row_bytes > len(data):
            raise self._document.fault(f"accessor {index}, of {count:,} elements, does not fit buffer view {view}")
        return np.ndarray(shape, dtype, data, offset, (stride, dtype.itemsize))
