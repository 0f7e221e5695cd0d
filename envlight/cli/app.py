"""The list of commands, and the entry point."""

import io
import sys
from collections.abc import Sequence

from cyclopts import App, Group, Parameter

from envlight.support.progress import reporting

from . import installation, judging, measuring, pictures, reading, writing
from .failures import guarded, stopping_cleanly
from .output import showing_warnings
from .progress import show_if_long


def _version() -> str:
    from importlib.metadata import version

    return f"envlight {version('envlight')}"


app = App(
    name="envlight",
    help="Draw any hour of a game's day from its own lighting data, and explain the result.",
    version=_version,
    help_format="plaintext",
    default_parameter=Parameter(negative=()),
    print_error=False,
    exit_on_error=False,
)
_COMMANDS = {
    "See": (pictures.view, pictures.render, pictures.timelapse, pictures.plot),
    "Explain": (reading.info, reading.evaluate, measuring.probe, judging.check, judging.diff, measuring.bench),
    "Write": (writing.init, writing.export),
    "Installation": (installation.games, installation.doctor),
}
for order, (title, commands) in enumerate(_COMMANDS.items()):
    group = Group(title, sort_key=order)
    for place, command in enumerate(commands):
        app.command(command, name="eval" if command is reading.evaluate else None, group=group, sort_key=place)
app["--help"].group = app["--version"].group = group


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status."""

    def run() -> int:
        command, bound, _ = app.parse_args(sys.argv[1:] if arguments is None else arguments)
        with reporting(show_if_long):
            return command(*bound.args, **bound.kwargs) or 0

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    with showing_warnings(), stopping_cleanly():
        return guarded(run)
