"""The frame loop. It draws only while something changes, so a still view costs next to nothing."""

import time
from pathlib import PurePath
from typing import TYPE_CHECKING

from envlight import Show, printable

from .actions import Actions
from .controls import Controls
from .inspection import LONGEST_DELAY_S
from .markers import Markers
from .readouts import clock_text, print_rows
from .window import Window
from .workbench import Workbench

if TYPE_CHECKING:
    from .panel import Panel

_IDLE_WAIT_S = 0.05
# Long enough for tooltips to open and for rationed answers to catch up.
_AWAKE_S = LONGEST_DELAY_S + 0.2


class Loop:
    def __init__(self, window: Window, bench: Workbench, panel: Panel | None) -> None:
        self._window, self._bench, self._panel = window, bench, panel
        self._actions = Actions(bench, window.ask_to_close)
        self._actions.panel_shown = panel is not None
        self._controls, self._markers = Controls(self._actions, panel), Markers(window.device)
        self._last_s = time.perf_counter()
        self._awake_until_s = 0.0
        self._state: object = None
        self._drew = False

    def run(self) -> None:
        if self._panel is None:
            print_rows(self._actions.help_rows)
        while not self._window.closing:
            self.step()

    def step(self) -> None:
        window, bench, panel = self._window, self._bench, self._panel
        with bench.showing_errors():
            window.poll(0 if self._drew else _IDLE_WAIT_S)
        events = window.take_events()
        start_s, cpu_start_s = time.perf_counter(), time.thread_time()
        dt_s, self._last_s = start_s - self._last_s, start_s
        drawing = window.visible and (bool(events) or start_s < self._awake_until_s)
        if drawing:
            bench.size_px = window.size_px
            if panel:
                panel.update(self._actions)
        for event in events:
            with bench.showing_errors():
                self._controls.handle(event, window.scale)
        self._controls.steer(dt_s)
        bench.advance(dt_s)
        title = _title(bench)
        window.set_title(title)
        state = bench.picture_state, bench.loaded.serial, title
        if events or state != self._state:
            self._state, self._awake_until_s = state, time.perf_counter() + _AWAKE_S
        self._drew = drawing and not window.closing and (bool(events) or not bench.expecting) and self._draw()
        if self._drew:
            bench.frame_times_ms.append(
                ((time.perf_counter() - start_s) * 1e3, (time.thread_time() - cpu_start_s) * 1e3)
            )

    def _draw(self) -> bool:
        window, bench = self._window, self._bench
        if (texture := window.next_texture()) is None:
            return False
        bench.draw(texture)
        encoder = window.device.create_command_encoder()
        target = {"view": texture.create_view(), "load_op": "load", "store_op": "store"}
        over = encoder.begin_render_pass(color_attachments=[target])
        with bench.showing_errors():
            probe = self._actions.inspector.probe
            self._markers.draw(over, bench, probe.position if probe else None, window.scale)
        if self._panel:
            self._panel.draw(over, texture)
        over.end()
        window.device.queue.submit([encoder.finish()])
        window.present()
        return True


def _title(bench: Workbench) -> str:
    """Without the panel, this is the status line."""
    request, timeline, settings, scene = bench.loaded.request, bench.timeline, bench.renderer.settings, bench.scene
    parts = [
        bench.error and f"ERROR {bench.error}",
        " on ".join(PurePath(name).name or name for name in (request.source, request.scene) if name),
        clock_text(timeline.phase),
        "suspended" if timeline.clock.suspended else f"x{timeline.speed:g}" if timeline.playing else "paused",
        bench.rig.mode,
        settings.look,
        settings.show is not Show.LIT and settings.show,
        scene.layout.name_of(scene.cell_at(bench.player or bench.rig.camera.eye)),
        "loading" if bench.loading else bench.notice,
        "envlight",
    ]
    return printable(" | ".join(str(part) for part in parts if part))
