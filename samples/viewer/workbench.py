"""What the viewer shows, apart from any window. The keys and the panel both act on this."""

import itertools
import logging
import time
from collections import deque
from collections.abc import Callable, Generator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import wgpu

import envlight
from envlight import LightPool, Look, Renderer, Scene, Settings, Show, Stage, Vec3, printable

from .loading import Loaded, Loader, Request
from .navigation import Mode, Rig
from .timeline import Timeline
from .watching import POLL_INTERVAL_S, FileWatch

_NOTICE_S = 3.0
_LONGEST_EXPECTATION_S = 0.7
_FRAMES_KEPT = 120
# After a stall, such as a laptop's sleep, the day goes on from where it was.
_LONGEST_STEP_S = 1.0


class Workbench:
    def __init__(self, loaded: Loaded, device: wgpu.GPUDevice, settings: Settings, copy: Callable[[str], None]) -> None:
        self.loaded, self.copy = loaded, copy
        self.renderer = Renderer(loaded.scene, loaded.stage.sky_meshes, settings, device)
        self.timeline = Timeline(loaded.stage.start_phase, loaded.stage.source.day_length_s)
        self.rig = Rig(loaded.scene)
        self.pool = LightPool()
        self.size_px = (1280, 720)
        self.parked: Vec3 | None = None
        self.scene_changes = 0
        """Counts moves to another scene; a reload is not one."""
        self.chosen_look: Look | None = None
        """Until the user chooses one, each source has its own."""
        self.error = self.notice = ""
        self.frame_times_ms: deque[tuple[float, float]] = deque(maxlen=_FRAMES_KEPT)
        """From start to screen, and this thread's share of that."""
        self._loader, self._watch, self._folder_watch = Loader(), FileWatch(loaded.files), FileWatch(())
        self._notice_left_s = self._since_poll_s = self._expecting_s = 0.0
        self._evaluate()

    @property
    def stage(self) -> Stage:
        return self.loaded.stage

    @property
    def scene(self) -> Scene:
        return self.loaded.scene

    @property
    def request(self) -> Request:
        """What is loading, or else what is shown."""
        return self._loader.request or self.loaded.request

    @property
    def loading(self) -> bool:
        return self._loader.request is not None

    @property
    def expecting(self) -> bool:
        """Whether a save has just been seen or a load begun. Slow frames of the old state would only delay it."""
        return 0 < self._expecting_s < _LONGEST_EXPECTATION_S

    @property
    def player(self) -> Vec3 | None:
        return self.parked or (self.rig.feet if self.rig.mode is Mode.WALK else None)

    def open(self, request: Request) -> None:
        self._loader.ask(request)

    def set_option(self, name: str, value: Any) -> None:
        """None gives the option its default again."""
        earlier = self.request.options if self.request.source == self.loaded.request.source else None
        self.open(replace(self.loaded.request, options={**(earlier if isinstance(earlier, dict) else {}), name: value}))

    def adjust(self, **settings: Any) -> None:
        self.chosen_look = settings.get("look", self.chosen_look)
        self.renderer.settings = replace(self.renderer.settings, **settings)

    def advance(self, dt_s: float) -> None:
        dt_s = min(dt_s, _LONGEST_STEP_S)
        self._notice_left_s -= dt_s
        self.notice = self.notice if self._notice_left_s > 0 else ""
        self._since_poll_s += dt_s
        if self._since_poll_s >= POLL_INTERVAL_S:
            self._since_poll_s = 0.0
            # A broken scene may be mended by a file that it names, and that we have never seen.
            new_file = self._folder_watch.saved({path.parent for path in self.scene.files})
            if self._watch.saved(self.loaded.files) or (new_file and self.error and self.loaded.scene_watch.differs):
                self.open(self.request)
        with self.showing_errors():
            if loaded := self._loader.poll(self.loaded):
                self._take(loaded)
        self._expecting_s = self._expecting_s + min(dt_s, POLL_INTERVAL_S) if self.loading or self._watch.stirred else 0
        self.timeline.advance(dt_s)
        with self.showing_errors():
            if self.scene.animate:
                self.scene.animate(self.timeline.clock.elapsed_s)
            self._evaluate()
        self.pool.advance(self.scene, self.environment, self.rig.camera, dt_s, self.size_px[0] / self.size_px[1])

    @property
    def picture_state(self) -> tuple[Any, ...]:
        """While this stays equal, so does the picture."""
        scene, view = self.scene, (self.rig.camera, self.player, self.size_px, self.renderer.settings)
        return view, self.environment, scene.objects.version, scene.lights.version, self.pool.levels.tobytes()

    def draw(self, texture: wgpu.GPUTexture) -> None:
        with self.showing_errors():
            self.renderer.draw(texture, self.rig.camera, self.environment, **self._frame)

    def save_screenshot(self) -> None:
        """The picture alone, under a new name in the working folder."""
        stem = time.strftime("envlight-%Y%m%d-%H%M%S")
        paths = (Path(f"{stem}-{number}.png" if number else f"{stem}.png") for number in itertools.count())
        with self.showing_errors():
            path = next(path for path in paths if not path.exists())
            self.renderer.render(self.rig.camera, self.environment, self.size_px, **self._frame).save(path)
            self.say(f"Saved {path}")
            print(printable(path.resolve()), flush=True)

    def say(self, notice: str) -> None:
        self.notice, self._notice_left_s = printable(notice), _NOTICE_S

    @contextmanager
    def showing_errors(self) -> Generator[None]:
        """A hook is anybody's code and a file anybody's work. Neither may close the window."""
        try:
            yield
        except Exception as error:  # noqa: BLE001
            expected = isinstance(error, envlight.EnvlightError)
            message = str(error) if expected else f"{type(error).__name__}: {error}"
            if (message := "\n".join(map(printable, message.split("\n")))) != self.error:
                self.error, self.notice = message, ""
                logging.getLogger("envlight").error("%s", message)

    def close(self) -> None:
        self.renderer.close()
        self.stage.close()

    @property
    def _frame(self) -> dict[str, Any]:
        zones = self.stage.source.zones() if self.renderer.settings.show is Show.ZONES else ()
        return {"player": self.player, "pool": self.pool, "zones": zones}

    def _evaluate(self) -> None:
        timeline = self.timeline
        self.conditions = self.stage.conditions(
            timeline.phase, self.rig.camera, self.player, day=timeline.day, elapsed_s=timeline.clock.elapsed_s
        )
        self.environment = self.stage.source.evaluate(self.conditions)

    def _take(self, loaded: Loaded) -> None:
        earlier, stage = self.loaded, loaded.stage
        self.loaded, self.error = loaded, ""
        self.timeline.clock.day_length_s = stage.source.day_length_s
        settings = replace(self.renderer.settings, look=self.chosen_look or stage.source.look)
        if loaded.scene is not earlier.scene:
            self.rig.enter(loaded.scene)
            self.renderer.close()
            self.renderer = Renderer(loaded.scene, stage.sky_meshes, settings, self.renderer.device)
        elif stage.sky_meshes != self.renderer.sky_meshes:
            self.renderer.sky_meshes = stage.sky_meshes
        self.renderer.settings = settings
        if loaded.request == earlier.request:
            self.say("Reloaded")
        else:
            if loaded.scene.default_camera != earlier.scene.default_camera and loaded.scene is not earlier.scene:
                self.parked, self.pool = None, LightPool()
                self.scene_changes += 1
                self.rig.go_home()
            if stage.source.day_length_s != earlier.stage.source.day_length_s:
                self.timeline.suit_speed()
            # The time is kept, to compare games by, unless an option has just set it.
            if loaded.request.source == earlier.request.source and stage.start_phase != earlier.stage.start_phase:
                self.timeline.set(stage.start_phase)
        earlier.stage.close()
