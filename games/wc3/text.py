"""The game's text, which its editors and old tools save in any code page."""

from envlight.support import limits


def decoded(data: bytes, where: str, errors: str = "replace") -> str:
    """With `\\n` for every line end. Keywords and numbers are ASCII, so bytes that are not UTF-8 are no error."""
    limits.require_within(where, "bytes of text", len(data), limits.TEXT_BYTES)
    return data.decode("utf-8-sig", errors).replace("\r\n", "\n").replace("\r", "\n")


def text_of(padded: bytes) -> str:
    """A field of fixed size, up to its NUL."""
    return padded.partition(b"\0")[0].decode(errors="replace")


def readable(path: str) -> str:
    """A script's path, without the bytes that were not UTF-8."""
    return path.encode(errors="replace").decode()
