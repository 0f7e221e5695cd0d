"""`init` and `export`: the commands that write a day to edit."""

import shlex
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

import envlight
from envlight.contract import Conditions

from .arguments import Day, Force, GameOptions, Output, Place, Source
from .output import say


def init(
    output: Annotated[str | None, Parameter(name=["--output", "-o"], metavar="FILE")] = None,
    *,
    force: Force = False,
) -> None:
    """Write a commented starter file, for a day of your own.

    Parameters
    ----------
    output
        Its name. By default it is called day, with the suffix of its format.
    """
    path = envlight.init(output, force=force)
    say(f"wrote {path}\nEdit it while this shows it: {_view_command(path, {})}")


def export(
    source: Source,
    /,
    *,
    output: Output,
    at: Place = None,
    day: Day = 0,
    options: GameOptions = (),
    force: Force = False,
) -> None:
    """Write any source's day in another game's format.

    Parameters
    ----------
    output
        Its suffix chooses the format; `envlight games` lists them.
    """
    with envlight.Stage(source, options) as stage:
        done = envlight.export(stage, output, Conditions(day=day, position=at), force=force)
    fog = "" if done.fog_error is None else f", and the fog's colour within {done.fog_error * 255:.1f}/255"
    say(
        f"wrote {' and '.join(map(str, done.paths))}\n"
        f"Read back, light and ambient are within {done.light_error * 255:.1f}/255 of the source{fog}.\n"
        f"To see it: {_view_command(done.paths[0], done.options)}"
    )


def _view_command(path: Path, options: Mapping[str, str]) -> str:
    source = f"./{path}" if str(path).startswith("-") else str(path)
    return shlex.join(
        ["envlight", "view", source, *(word for pair in options.items() for word in ("-O", "=".join(pair)))]
    )
