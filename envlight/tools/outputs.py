"""What every tool settles about its output before it does the work."""

from collections.abc import Collection
from os import PathLike
from pathlib import Path

from envlight.hooks.options import parse_path
from envlight.support.errors import UsageError

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")


def output_path(output: str | PathLike[str], suffixes: Collection[str]) -> Path:
    """`output`, if it ends in one of `suffixes` and its folder exists."""
    path = parse_path(output)
    if path.suffix.lower() not in suffixes:
        raise UsageError(f"{path}: the output's name must end in one of {', '.join(suffixes)}")
    if not path.parent.is_dir():
        raise UsageError(f"{path}: cannot write it, since there is no folder {path.parent}")
    return path
