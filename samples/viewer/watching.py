"""Noticing that files have been saved. Asking works on network drives and in containers, where no events come."""

from collections.abc import Iterable
from pathlib import Path

POLL_INTERVAL_S = 0.1

type _Stamp = tuple[int, int, int] | None


def _stamp(path: Path) -> _Stamp:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


class FileWatch:
    def __init__(self, paths: Iterable[Path]) -> None:
        self._stamps = {path: _stamp(path) for path in paths}
        self.stirred = False
        """Whether the last look found a change."""

    @property
    def differs(self) -> bool:
        return any(_stamp(path) != stamp for path, stamp in self._stamps.items())

    def saved(self, paths: Iterable[Path]) -> bool:
        """Whether any of `paths` had changed by the last call and has been still since, so is written to its end."""
        earlier, self._stamps = self._stamps, {path: _stamp(path) for path in paths}
        stirred, self.stirred = self.stirred, any(earlier.get(path, now) != now for path, now in self._stamps.items())
        return stirred and not self.stirred
