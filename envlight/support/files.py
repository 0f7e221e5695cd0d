"""Reading users' files, and writing ours whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Generator, Iterable
from contextlib import contextmanager
from pathlib import Path

from . import limits
from .errors import InputError, UsageError


def read_bytes(path: Path, limit_bytes: int = limits.FILE_BYTES) -> bytes:
    """A regular file's content. Devices and pipes are refused, since they may never end."""
    try:
        size = path.stat().st_size
        if not path.is_file():
            raise InputError(path, "not a regular file")
        limits.require_within(path, "size in bytes", size, limit_bytes)
        return path.read_bytes()
    except OSError as error:
        raise InputError.from_os(path, error) from error


def read_text(path: Path) -> str:
    """A UTF-8 file's text, with no byte-order mark and with `\\n` for every kind of line end."""
    return decode_text(read_bytes(path, limits.TEXT_BYTES), path)


def decode_text(content: bytes, file: str | os.PathLike[str]) -> str:
    """As `read_text`, for content that is already read, such as a member of an archive."""
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(file, f"not UTF-8 text (at byte {error.start}); save it as UTF-8") from error
    return text.replace("\r\n", "\n").replace("\r", "\n")


def find_ignoring_case(folder: Path, relative: str, *, confine: bool = True) -> Path | None:
    """The file or folder at `relative`, whose slashes and letter case may be Windows'.

    With `confine`, a path that leads out of `folder`, by `..` or by a link, is not found.
    """
    found = folder
    for name in filter(None, relative.replace("\\", "/").split("/")):
        if os.path.exists(found / name):
            found /= name
            continue
        entries = sorted(found.iterdir()) if os.path.isdir(found) else []
        match = next((entry for entry in entries if entry.name.casefold() == name.casefold()), None)
        if match is None:
            return None
        found = match
    return None if confine and not found.resolve().is_relative_to(folder.resolve()) else found


def refuse_overwriting(output: Path, inputs: Iterable[Path]) -> None:
    """Fail if `output` is one of `inputs`, under whatever name."""
    if output.exists() and any(path.exists() and output.samefile(path) for path in inputs):
        raise UsageError(f"{output} is an input of this command; choose another output")


@contextmanager
def replacing(path: Path) -> Generator[Path]:
    """A scratch path, with the suffix of `path`, that takes its place only if the block succeeds."""
    target = path.resolve()
    if target.exists() and not target.is_file():
        raise UsageError(f"{path}: cannot write there, since it is not a regular file")
    scratch = target.with_name(f".envlight-{secrets.token_hex(6)}{path.suffix}")
    try:
        scratch.touch()
        try:
            yield scratch
            if target.exists():
                shutil.copymode(target, scratch)
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise UsageError(f"{path}: cannot write it: {error.strerror or error}") from error
