"""Progress on standard error, for jobs that turn out to be long."""

import sys
import time
from collections.abc import Collection, Iterator
from itertools import count

from envlight.support.text import printable

from .output import say

QUIET_S = 1.0
LOG_INTERVAL_S = 10.0

_bar_shown = False


def show_if_long[T](steps: Collection[T], description: str) -> Iterator[T]:
    """`steps`, with a bar once they have taken a second and have one to go. A log gets a line now and then instead."""
    remaining = iter(steps)
    start = time.monotonic()
    due = start + QUIET_S
    for done, step in enumerate(remaining, 1):
        yield step
        if (now := time.monotonic()) > due and (now - start) * (len(steps) / done - 1) > QUIET_S and not _bar_shown:
            if sys.stderr.isatty():
                yield from _with_bar(remaining, description, done, len(steps))
            else:
                say(f"{description}: {done:,} of {len(steps):,}")
                due = now + LOG_INTERVAL_S


def _with_bar[T](remaining: Iterator[T], description: str, done: int, total: int) -> Iterator[T]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    global _bar_shown
    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    _bar_shown = True
    try:
        with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
            task = bar.add_task(printable(description), total=total, completed=done)
            for completed, step in zip(count(done + 1), remaining):
                yield step
                bar.update(task, completed=completed)
    finally:
        _bar_shown = False
