"""The list of commands, and the entry point."""

import sys
from collections.abc import Sequence

from cyclopts import App, Parameter

from envlight.support.progress import reporting

from . import reading
from .failures import guarded
from .output import showing_warnings
from .progress import show_if_long


def _version() -> str:
    from importlib.metadata import version

    return f"envlight {version('envlight')}"


app = App(
    name="envlight",
    help="Show a game's lighting as the game lights it, at any time of day, and explain the result.",
    version=_version,
    help_format="plaintext",
    default_parameter=Parameter(negative=()),
    print_error=False,
    exit_on_error=False,
)
app.command(reading.evaluate, name="eval")
app.command(reading.info)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status."""

    def run() -> int:
        command, bound, _ = app.parse_args(sys.argv[1:] if arguments is None else arguments)
        with reporting(show_if_long):
            return command(*bound.args, **bound.kwargs) or 0

    with showing_warnings():
        return guarded(run)
