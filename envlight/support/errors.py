"""Errors whose message is meant for the user. Anything else that is raised is a bug."""

import difflib
from collections.abc import Iterable
from os import PathLike
from typing import Self

from .text import listed

_LISTED = 30


class EnvlightError(Exception):
    """A fault that the user can mend; the message says how."""


class InputError(EnvlightError):
    """A file that is missing, damaged, unsupported or past a limit."""

    def __init__(self, file: str | PathLike[str], cause: str) -> None:
        super().__init__(f"{file}: {cause}")
        self.file = file
        self.cause = cause

    @classmethod
    def from_os(cls, file: str | PathLike[str], error: OSError) -> Self:
        return cls(file, error.strerror or str(error))


class UsageError(EnvlightError, ValueError):
    """An argument or option that makes no sense."""


class DeviceError(EnvlightError):
    """No adapter, no display, or a job that the adapter cannot hold."""


class MissingExtraError(EnvlightError):
    """A feature whose optional libraries are not installed."""

    def __init__(self, feature: str, extra: str) -> None:
        super().__init__(f"{feature} needs the '{extra}' extra: {self.fix_for(extra)}")

    @staticmethod
    def fix_for(extra: str) -> str:
        return f'run pip install ".[{extra}]" in envlight\'s folder'


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """The end of a message about a misspelt `word`: the closest of `known`, or else the list."""
    by_lower = {name.lower(): name for name in known}
    if close := difflib.get_close_matches(word.lower(), by_lower, n=1):
        return f"did you mean '{by_lower[close[0]]}'?"
    names = list(by_lower.values())
    return f"choose from: {listed(names, _LISTED)}" if names else "there are none"
