"""Whatever goes wrong ends as one message and an exit status."""

import os
import signal
import sys
import traceback
from collections.abc import Callable, Generator
from contextlib import contextmanager

from cyclopts import CycloptsError, MissingArgumentError

from envlight.support.errors import EnvlightError

from .output import say

# 1 is an answer: `diff` found a difference, or `check` a fault. The last two are the shell's, for signals.
FAILED = 2
INTERRUPTED = 130
PIPE_CLOSED = 141
DEBUG_VARIABLE = "ENVLIGHT_DEBUG"


@contextmanager
def stopping_cleanly() -> Generator[None]:
    """Take a request to terminate as an interrupt, so that no half-written file is left behind."""
    earlier = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, earlier)


def guarded(run: Callable[[], int]) -> int:
    try:
        status = run()
        sys.stdout.flush()
    except BrokenPipeError:
        _drop_pending_output()
        return PIPE_CLOSED
    except KeyboardInterrupt:
        say("interrupted")
        return INTERRUPTED
    except Exception as error:
        if os.environ.get(DEBUG_VARIABLE):
            raise
        say(f"error: {_message(error)}")
        try:
            sys.stdout.flush()
        except OSError:
            _drop_pending_output()
        return FAILED
    return status


def _drop_pending_output() -> None:
    """Python flushes once more as it exits, and would complain again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _message(error: Exception) -> str:
    if isinstance(error, MissingArgumentError) and error.argument and not error.tokens_so_far:
        wanted = error.argument.parameter
        return (
            f"{' '.join(filter(None, (error.argument.name, wanted.metavar)))} is missing. {wanted.help or ''}".strip()
        )
    if isinstance(error, EnvlightError | CycloptsError):
        return str(error)
    if isinstance(error, MemoryError):
        return "out of memory; try a smaller picture, scene or number of steps"
    plugin = _plugin_behind(error)
    if isinstance(error, OSError) and not plugin:
        return f"{error.filename}: {error.strerror}" if error.filename else str(error.strerror or error)
    culprit = f"the plug-in '{plugin}' failed" if plugin else "a bug in envlight"
    return f"{culprit} ({type(error).__name__}: {error}); set {DEBUG_VARIABLE}=1 to see where"


def _plugin_behind(error: Exception) -> str | None:
    """The name of the third-party hook whose package the error passed through."""
    from envlight.hooks import installed_hooks

    packages = {
        frame.f_globals.get("__name__", "").partition(".")[0] for frame, _ in traceback.walk_tb(error.__traceback__)
    } - {"envlight"}
    hooks = installed_hooks().items()
    return next((name for name, hook in hooks if type(hook).__module__.partition(".")[0] in packages), None)
