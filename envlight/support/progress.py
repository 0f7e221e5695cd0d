"""Long jobs report their steps here; whoever owns the screen decides whether to show them."""

from collections.abc import Callable, Collection, Generator, Iterable
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

type Reporter = Callable[[Collection[Any], str], Iterable[Any]]

_reporter: ContextVar[Reporter | None] = ContextVar("reporter", default=None)


def track[T](steps: Collection[T], description: str) -> Iterable[T]:
    """`steps`, counted on the current reporter as they are taken."""
    reporter = _reporter.get()
    return reporter(steps, description) if reporter else steps


@contextmanager
def reporting(reporter: Reporter) -> Generator[None]:
    """Within the block, pass every tracked job through `reporter`."""
    with _reporter.set(reporter):
        yield
