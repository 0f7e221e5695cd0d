"""A glTF or GLB file: its JSON, and the bytes that it names."""

import base64
import codecs
import re
import struct
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import unquote, unquote_to_bytes

import msgspec

from envlight.support import limits
from envlight.support.errors import InputError
from envlight.support.files import find_ignoring_case, read_bytes

from . import schema

_READ_EXTENSIONS = {
    "EXT_mesh_gpu_instancing",
    "EXT_texture_avif",
    "EXT_texture_webp",
    "KHR_lights_punctual",
    "KHR_mesh_quantization",
    "KHR_node_visibility",
    "KHR_texture_transform",
}
# A scene is whole without these: they refine shading that the games do not have, or they move things.
_HARMLESS_PREFIXES = ("KHR_materials_", "KHR_animation_", "KHR_xmp")
_JSON_CHUNK, _BINARY_CHUNK = b"JSON", b"BIN\0"


class Document:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.files = [path]
        self.notes: Counter[str] = Counter()
        """How many things of each kind were left out or mended."""
        self._spent: Counter[str] = Counter()
        self._buffers: dict[int, memoryview] = {}
        self._contents: dict[Path, bytes] = {}
        content = read_bytes(path)
        text, self._binary_chunk = self._split_glb(content) if content.startswith(b"glTF") else (content, None)
        self.root = self._decode(text.removeprefix(codecs.BOM_UTF8).rstrip(b"\0"))

    def fault(self, cause: str) -> InputError:
        return InputError(self.path, cause)

    def item[T](self, items: Sequence[T], index: int, what: str) -> T:
        if index >= len(items):
            raise self.fault(f"it refers to {what} {index}, but has only {len(items)}")
        return items[index]

    def spend(self, what: str, count: int, limit: int) -> None:
        """Count work before it is done. Things can be shared, so a small file can ask for any amount."""
        self._spent[what] += count
        limits.require_within(self.path, what, self._spent[what], limit)

    def view(self, index: int) -> memoryview:
        view = self.item(self.root.buffer_views, index, "buffer view")
        buffer, end = self._buffer(view.buffer), view.byte_offset + view.byte_length
        if end > len(buffer):
            raise self.fault(f"buffer view {index} ends at byte {end:,}, but its buffer has {len(buffer):,}")
        return buffer[view.byte_offset : end]

    def fetch(self, uri: str) -> bytes:
        """The content of a data URI, or of a regular file at a relative path."""
        if uri[:5].lower() == "data:":
            kind, _, payload = uri.partition(",")
            try:
                data = unquote_to_bytes(payload)
                return base64.b64decode(data + b"==") if kind.lower().endswith(";base64") else data
            except ValueError as error:
                raise self.fault(f"its embedded data is damaged ({error})") from None
        file = self._find(uri)
        if file not in self._contents:
            self._contents[file] = read_bytes(file)
            self.spend("bytes in the files that it names", len(self._contents[file]), limits.DECODED_BYTES)
            self.files.append(file)
        return self._contents[file]

    def _find(self, uri: str) -> Path:
        relative = unquote(uri)
        if re.match(r"[A-Za-z][A-Za-z0-9+.-]*:|[/\\]", relative):
            raise self.fault(f"it names {uri[:200]!r}, but only files at relative paths are read")
        # Some exporters do not encode, so that a % in a file's name stands for itself.
        for spelling in (relative, uri):
            if file := find_ignoring_case(self.path.parent, spelling, confine=False):
                return file
        raise self.fault(f"it needs the file {relative[:200]!r}, which is missing")

    def _buffer(self, index: int) -> memoryview:
        if index not in self._buffers:
            buffer = self.item(self.root.buffers, index, "buffer")
            content = self._binary_chunk if buffer.uri is None else memoryview(self.fetch(buffer.uri))
            if content is None:
                raise self.fault(f"buffer {index} names no file, and there is no binary chunk")
            self._buffers[index] = content
        return self._buffers[index]

    def _split_glb(self, content: bytes) -> tuple[bytes, memoryview | None]:
        if len(content) < 20:
            raise self.fault("the GLB header is cut short")
        version, length = struct.unpack_from("<II", content, 4)
        if version != 2:
            raise self.fault(f"it is GLB version {version}; only 2 is read")
        if length > len(content):
            raise self.fault(f"it is cut short: {len(content):,} bytes of {length:,}")
        chunks: dict[bytes, memoryview] = {}
        start = 12
        # The JSON comes first and the binary chunk second; any others are extensions' own.
        for _ in range(2):
            if start + 8 <= length:
                size, kind = struct.unpack_from("<I4s", content, start)
                start += 8 + size
                if start > length:
                    raise self.fault("a GLB chunk runs past the end of the file")
                chunks[kind] = memoryview(content)[start - size : start]
        if _JSON_CHUNK not in chunks:
            raise self.fault("the GLB has no JSON chunk")
        return bytes(chunks[_JSON_CHUNK]), chunks.get(_BINARY_CHUNK)

    def _decode(self, text: bytes) -> schema.Root:
        if text.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise self.fault("it is UTF-16 text; save it as UTF-8")
        limits.require_within(self.path, "JSON values", text.count(b","), limits.JSON_VALUES)
        try:
            self._check(msgspec.json.decode(text, type=schema.Header, strict=False))
            # Not strict, since JSON does not tell 3 from 3.0.
            return msgspec.json.decode(text, type=schema.Root, strict=False)
        except UnicodeDecodeError:
            raise self.fault("not UTF-8 text; save it as UTF-8") from None
        except RecursionError:
            raise self.fault("its JSON is nested too deeply") from None
        except msgspec.DecodeError as error:
            raise self.fault(f"not valid glTF: {error}") from None

    def _check(self, header: schema.Header) -> None:
        if header.asset.version.partition(".")[0] != "2":
            raise self.fault(f"it is glTF {header.asset.version[:20]!r}; only version 2 is read")
        unread = [
            name
            for name in header.extensions_required
            if name not in _READ_EXTENSIONS and not name.startswith(_HARMLESS_PREFIXES)
        ]
        if unread:
            names = ", ".join(repr(name[:80]) for name in unread[:8])
            raise self.fault(f"it requires {names}, which envlight does not read; export it without that")
