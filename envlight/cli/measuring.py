"""`probe` and `bench`: the commands that measure a scene."""

from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

import envlight
from envlight.contract import UP, Vec3

from .arguments import DEFAULT_SIZE, Count, Day, Elapsed, Format, Phase, Point, Size, Source, parse_pair, typed
from .output import print_json, print_line, print_table, print_tree, spelt_direction, spelt_rgb
from .viewing import Drawing, View

if TYPE_CHECKING:
    from envlight import Probe

Pixel = Annotated[tuple[int, int] | None, typed(lambda text: parse_pair(text, "[,x ]", "X,Y"), "X,Y")]


def probe(
    source: Source,
    /,
    *,
    at: Point = None,
    normal: Point = None,
    pixel: Pixel = None,
    cell: Annotated[str | None, Parameter(metavar="ID")] = None,
    phase: Phase = None,
    day: Day = 0,
    elapsed: Elapsed = 0.0,
    size: Size = DEFAULT_SIZE,
    format: Format = "table",
    view: View = View(),
) -> None:
    """Say why a point, a pixel or a room is as bright as it is.

    Parameters
    ----------
    at
        A point, in the scene's units: terrain outdoors, and the room's own surface indoors. The player stands there.
    normal
        The way that the surface at that point faces. Up by default.
    pixel
        What the camera sees there, counted from the top left, as `render` draws it.
    cell
        List a cell's lights, and count those that its pool keeps and drops.
    """
    _refuse_mixed_questions(at, normal, pixel, cell)
    with view.open(source) as stage:
        scene, look, player = stage.scene, view.look or stage.source.look, view.player or at
        if scene.animate:
            scene.animate(elapsed)
        camera = view.camera_in(scene) if at is None else view.camera_for(stage)
        environment = stage.evaluate(phase, camera, player, day=day, elapsed_s=elapsed)
        if cell is not None:
            report = envlight.probe_cell(scene, environment, cell, player=player)
            return (print_json if format == "json" else print_tree)(report)
        found = None
        if at is not None:
            found = envlight.probe_point(scene, environment, at, normal or UP, player=player, camera=camera, look=look)
        elif camera and pixel:
            found = envlight.probe_pixel(scene, environment, camera, pixel, size, player=player, look=look)
    if format == "json":
        print_json(found or {"cell": None, "surface": "sky", "light": None, "terms": [], "rejected": []})
    elif found is None:
        print_line("There is no surface at that pixel: it shows the sky.")
    else:
        _print_probe(found)


def bench(
    source: Source,
    /,
    *,
    frames: Count = 60,
    phase: Phase = None,
    day: Day = 0,
    size: Size = DEFAULT_SIZE,
    format: Format = "table",
    view: View = View(),
    drawing: Drawing = Drawing(),
) -> None:
    """Time a full turn of the camera, beside the raster floor.

    The turn is about the vertical through --target, or else through the eye. Every frame is read back.

    Parameters
    ----------
    frames
        In the turn. One more turn comes first, to warm up.
    """
    with view.open(source) as stage:
        result = envlight.bench(
            stage,
            phase,
            view.camera_for(stage),
            size,
            frames=frames,
            pivot=view.target,
            player=view.player,
            day=day,
            settings=drawing.settings(stage, view),
        )
    if format == "json":
        return print_json(result)
    spread = f"median {result.median_ms:.2f}, worst {result.worst_ms:.2f}"
    rows = {
        "frame": f"{result.frame_ms:.2f} ms, {1000 / result.frame_ms:.0f} a second ({spread})",
        "cpu": f"{result.cpu_ms:.2f} ms on the calling thread",
        "floor": f"{result.floor_ms:.2f} ms for one full-screen triangle; a frame takes {result.floor_ratio:.2f}x that",
        "drawn": f"{result.triangles:,.0f} triangles in {result.draws:,.0f} draws",
        "run": f"{result.frames} frames at {size[0]}x{size[1]}, {result.look} look",
        "adapter": result.adapter,
    }
    print_tree(rows)


def _refuse_mixed_questions(
    at: Vec3 | None, normal: Vec3 | None, pixel: tuple[int, int] | None, cell: str | None
) -> None:
    if sum(asked is not None for asked in (at, pixel, cell)) != 1:
        raise envlight.UsageError("give one of --at X,Y,Z, --pixel X,Y and --cell ID")
    if normal is not None and at is None:
        raise envlight.UsageError("--normal goes with --at")
    if normal is not None and not any(normal):
        raise envlight.UsageError("--normal needs a direction, and 0,0,0 has none")


def _print_probe(found: Probe) -> None:
    place = {"cell": found.cell or "outdoors", "surface": found.surface, "position": found.position}
    print_tree(place | {"normal": spelt_direction(found.normal), "light": spelt_rgb(found.light)})
    print_line()
    print_table(("term", "rgb", "light"), ([term.kind, spelt_rgb(term.rgb), term.light or ""] for term in found.terms))
    if found.rejected:
        print_line()
        print_table(("left out", "why"), ([each.light, each.reason] for each in found.rejected))
