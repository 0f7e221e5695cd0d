"""The viewer: a window on a source, with a running day, a probe and live reload."""

import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack, closing
from typing import Any

import envlight
from envlight import Camera, Look, Quality, Scene, Show, Vec3


def view(
    source: str | os.PathLike[str] = envlight.DEFAULT_SAMPLE,
    options: Mapping[str, Any] | Iterable[str] = (),
    *,
    scene: str | os.PathLike[str] | None = None,
    time: str | float | None = None,
    day: int = 0,
    camera: Camera | Callable[[Scene], Camera] | None = None,
    player: Vec3 | None = None,
    size: tuple[int, int] = (1280, 720),
    look: Look | None = None,
    quality: Quality | None = None,
    show: Show = Show.LIT,
    full_detail: bool = False,
) -> None:
    """Open the viewer, and return when its window closes.

    The day runs, unless `time` names the moment to hold. `camera` may be a function of the loaded scene.
    """
    # Dear ImGui brings its own GLFW library, which the window has to share, so it is imported first.
    try:
        from .panel import Panel
    except ImportError:
        panel_type = None
    else:
        panel_type = Panel
    try:
        from .window import Window, display
    except ImportError as error:
        raise envlight.MissingExtraError("the viewer", "viewer") from error
    from .loading import Request, load
    from .loop import Loop
    from .workbench import Workbench

    with ExitStack() as stack:
        stack.enter_context(display())
        # Before the window opens, so that a bad file is one message and no more.
        loaded = load(Request.of(source, options, scene))
        if camera is not None and not isinstance(camera, Camera):
            camera = camera(loaded.scene)
        window = stack.enter_context(closing(Window(size)))
        settings = envlight.Settings(look or loaded.stage.source.look, quality, show, full_detail=full_detail)
        bench = stack.enter_context(closing(Workbench(loaded, window.device, settings, window.copy)))
        bench.chosen_look, bench.parked = look, player
        bench.timeline.start(time, day)
        if camera is not None:
            bench.rig.camera = camera
        panel = None if panel_type is None else stack.enter_context(closing(panel_type(window)))
        Loop(window, bench, panel).run()
