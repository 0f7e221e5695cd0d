"""The command line that gives the current view."""

import os
import re
import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from envlight import Show, Vec3, format_time, printable

from .workbench import Workbench


def copy_command(bench: Workbench, verb: Literal["render", "view"]) -> None:
    quote = quoted_for_powershell if os.name == "nt" else quoted_for_sh
    line = " ".join(map(quote, command_words(bench, verb)))
    bench.copy(line)
    bench.say(f"Copied the {verb} command")
    print(line, flush=True)


def command_words(bench: Workbench, verb: Literal["render", "view"]) -> Iterator[str]:
    """Values follow an equals sign, so that none can pass for an option."""
    request, timeline, settings = bench.loaded.request, bench.timeline, bench.renderer.settings
    yield from ("envlight", verb, _named(request.source, bench))
    for option in bench.stage.hook.options:
        if option.name in request.options:
            given = bench.stage.options[option.name]
            for value in given if option.repeats else [given]:
                yield "-O"
                yield f"{option.name}={option.spell(value.absolute() if isinstance(value, Path) else value)}"
    camera = bench.rig.camera
    values = {
        "scene": request.scene and _named(request.scene, bench),
        "time": format_time(timeline.phase),
        "day": timeline.day,
        "elapsed": verb == "render" and round(timeline.clock.elapsed_s, 3),
        "eye": _point(camera.eye),
        "target": _point(camera.target),
        "fov": f"{camera.fov_deg:g}",
        "player": bench.player and _point(bench.player),
        "size": verb == "render" and "{}x{}".format(*bench.size_px),
        "look": settings.look,
        "quality": settings.quality,
        "show": settings.show is not Show.LIT and settings.show,
    }
    yield from (f"--{name}={value}" for name, value in values.items() if value)
    if settings.full_detail != (verb == "render"):
        yield "--full-detail" if settings.full_detail else "--no-full-detail"
    if verb == "render":
        yield from ("-o", "view.png")


def _named(name: str, bench: Workbench) -> str:
    """A file by its whole path, so that the command works in any folder."""
    path = Path(os.path.expanduser(name))
    return str(path.absolute()) if path in bench.loaded.files else name


def _point(point: Vec3) -> str:
    return ",".join(f"{value:z.5f}".rstrip("0").rstrip(".") for value in point)


def quoted_for_sh(word: str) -> str:
    if printable(word) == word:
        return shlex.quote(word)
    # A terminal acts on control characters even inside quotes, so they are spelt out as bytes.
    return "$'" + re.sub(rb"[^\w ./=-]", lambda found: b"\\%03o" % found[0][0], os.fsencode(word)).decode() + "'"


def quoted_for_powershell(word: str) -> str:
    if re.fullmatch(r"[A-Za-z0-9=-]+", word):
        return word
    # It takes the curly quotes for straight ones.
    return "'" + re.sub("['\u2018-\u201b]", r"\g<0>\g<0>", printable(word)) + "'"
