"""`view`, `render`, `timelapse` and `plot`: the commands that show a source."""

from typing import Annotated

from cyclopts import Parameter

import envlight
from envlight.render.settings import Show

from .arguments import (
    DEFAULT_SIZE,
    Count,
    Day,
    Elapsed,
    Number,
    OptionalCount,
    Output,
    Phase,
    Size,
    Source,
    parse_phase_or_time,
    typed,
)
from .output import say
from .viewing import ChosenQuality, Drawing, FullDetail, Shown, View


def view(
    source: Annotated[Source, Parameter(show_default=False)] = "",
    /,
    *,
    phase: Phase = None,
    day: Day = 0,
    size: Size = DEFAULT_SIZE,
    view: View = View(),
    quality: ChosenQuality = None,
    show: Shown = Show.LIT,
    full_detail: FullDetail = None,
) -> None:
    """Open the viewer: fly through a scene, scrub the day, and see edits as they are saved."""
    from envlight.samples.viewer import view as run_viewer

    run_viewer(
        source or envlight.DEFAULT_SAMPLE,
        view.options,
        scene=view.scene,
        time=phase,
        day=day,
        camera=view.camera_in,
        player=view.player,
        size=size,
        look=view.look,
        quality=quality,
        show=show,
        full_detail=bool(full_detail),
    )


def render(
    source: Source,
    /,
    *,
    output: Output,
    phase: Phase = None,
    day: Day = 0,
    elapsed: Elapsed = 0.0,
    size: Size = DEFAULT_SIZE,
    view: View = View(),
    drawing: Drawing = Drawing(),
) -> None:
    """Draw one picture. It needs no display.

    Parameters
    ----------
    output
        A .png, .jpg or .webp file.
    """
    from envlight.support.files import refuse_overwriting
    from envlight.tools.outputs import PICTURE_SUFFIXES, output_path

    path = output_path(output, PICTURE_SUFFIXES)
    with view.open(source) as stage:
        camera = view.camera_in(stage.scene)
        refuse_overwriting(path, stage.files)
        with envlight.Viewport(stage, drawing.settings(stage, view, still=True)) as viewport:
            viewport.render(phase, camera, size, player=view.player, day=day, elapsed_s=elapsed).save(path)
    say(f"wrote {path}")


def timelapse(
    source: Source,
    /,
    *,
    output: Output,
    frames: Count = 240,
    fps: Number = 30.0,
    start: Annotated[
        float, typed(parse_phase_or_time, "HH:MM", name=["--start", "--time", "--phase"], show_default=False)
    ] = 0.0,
    end: Annotated[float | None, typed(parse_phase_or_time, "HH:MM")] = None,
    day: Day = 0,
    turn: Annotated[Number, Parameter(metavar="DEGREES")] = 0.0,
    first: Count = 0,
    last: OptionalCount = None,
    size: Size = DEFAULT_SIZE,
    view: View = View(),
    drawing: Drawing = Drawing(),
) -> None:
    """Film a day, as a video, a GIF or numbered PNGs.

    Parameters
    ----------
    output
        An .mp4, .mov, .mkv, .webm or .gif file. For PNGs, a name such as frames/day-####.png.
    frames
        The length of the whole film.
    fps
        Frames a second.
    start
        The first frame's time. Midnight by default.
    end
        The last frame's time. By default the film is a whole day, and loops.
    turn
        How far the camera circles its target.
    first
        The first frame to draw, counted from 0. A part has the same pixels as the whole.
    last
        The last frame to draw.
    """
    film = envlight.Film(frames, fps, start, end, day, turn, first, last)
    with view.open(source) as stage:
        camera, settings = view.camera_for(stage), drawing.settings(stage, view)
        paths = envlight.timelapse(stage, output, film, camera, size, player=view.player, settings=settings)
    say(f"wrote {paths[0]}" + (f" to {paths[-1]}" if len(paths) > 1 else ""))


def plot(
    source: Source,
    /,
    *,
    output: Output,
    day: Day = 0,
    thumbnails: Annotated[bool, Parameter(negative="--no-thumbnails", show_default=False)] = True,
    view: View = View(),
    quality: ChosenQuality = None,
) -> None:
    """Chart the day on one page: colours, intensities, sun path, fog and thumbnails.

    Parameters
    ----------
    output
        A .png, .svg or .pdf file.
    thumbnails
        Without them, no adapter is needed.
    """
    with view.open(source) as stage:
        camera, settings = view.camera_for(stage), Drawing(quality=quality).settings(stage, view, still=True)
        envlight.plot(stage, output, camera, player=view.player, day=day, thumbnails=thumbnails, settings=settings)
    say(f"wrote {output}")
