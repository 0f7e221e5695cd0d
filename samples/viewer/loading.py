"""Opening what the user asks for, away from the window's thread."""

import itertools
import logging
import os
import sys
import threading
import time
from collections.abc import Generator, Iterable, Mapping
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import Any

import envlight
from envlight import Scene, Stage

from .watching import FileWatch

_SCENE_SUFFIXES = (".gltf", ".glb")


@dataclass(frozen=True, slots=True)
class Request:
    source: str
    options: Mapping[str, Any] | tuple[str, ...] = ()
    scene: str | None = None

    @classmethod
    def of(
        cls,
        source: str | os.PathLike[str],
        options: Mapping[str, Any] | Iterable[str],
        scene: str | os.PathLike[str] | None,
    ) -> Request:
        given = options if isinstance(options, Mapping) else tuple(options)
        return cls(_spelt(source), given, None if scene is None else _spelt(scene))

    def opening(self, name: str) -> Request:
        """With a glTF file as the scene, or with anything else as the source."""
        if name.lower().endswith(_SCENE_SUFFIXES):
            return replace(self, scene=name)
        # A glTF file that was opened as the source stays, to be lit by the new one.
        was_scene = self.source.lower().endswith(_SCENE_SUFFIXES)
        return Request(name, (), self.scene or (self.source if was_scene else None))


def _spelt(name: str | os.PathLike[str]) -> str:
    """A `Path` stays a file, even if a sample has its name."""
    return name if isinstance(name, str) else os.path.abspath(name)


@dataclass(frozen=True, slots=True)
class Loaded:
    request: Request
    """Its options are by name, and only those that differ from their defaults."""
    stage: Stage
    scene_name: str | None
    """None if the source has made the scene, or added lights to it, so that no other can use it."""
    scene_watch: FileWatch
    warnings: list[str]
    took_s: float
    serial: int = field(default_factory=itertools.count().__next__)
    """Tells loads apart without keeping them alive."""

    @property
    def scene(self) -> Scene:
        return self.stage.scene

    @property
    def files(self) -> list[Path]:
        return [*self.stage.files, *self.scene.files]


def load(request: Request, earlier: Loaded | None = None) -> Loaded:
    """Open `request`. A scene that is not the source's own is taken from `earlier`, if its files are as they were."""
    start_s = time.perf_counter()
    with _noting_warnings() as records, ExitStack() as on_failure:
        stage = on_failure.enter_context(Stage(request.source, request.options, scene=request.scene))
        sample = request.source.strip().lower()
        name = request.scene or (sample if sample in envlight.sample_names() else envlight.DEFAULT_SAMPLE)
        stage.source.place_lights(empty := Scene())
        if len(empty.lights) or stage.has_own_scene:
            name = None
        elif earlier and earlier.scene_name == name and not earlier.scene_watch.differs:
            stage.scene = earlier.scene
        # Whatever fails should fail here, while the last good state is still on the screen.
        stage.evaluate(None, stage.scene.default_camera)
        stage.sky_meshes  # noqa: B018 (loads them)
        on_failure.pop_all()
    chosen = {
        option.name: value
        for option in stage.hook.options
        if (value := stage.options[option.name]) != (() if option.repeats else option.default)
    }
    warnings = [record.getMessage() for record in records if record.levelno == logging.WARNING]
    watch = FileWatch(stage.scene.files)
    return Loaded(replace(request, options=chosen), stage, name, watch, warnings, time.perf_counter() - start_s)


@contextmanager
def _noting_warnings() -> Generator[list[logging.LogRecord]]:
    """They still go wherever they went before."""
    logger, noted = logging.getLogger("envlight"), BufferingHandler(sys.maxsize)
    handlers = [noted] if logger.hasHandlers() else [noted, logging.StreamHandler()]
    for handler in handlers:
        logger.addHandler(handler)
    try:
        yield noted.buffer
    finally:
        for handler in handlers:
            logger.removeHandler(handler)


class Loader:
    """Loads one request at a time. Of those that come meanwhile, only the last is taken up."""

    def __init__(self) -> None:
        self.request: Request | None = None
        """The last one asked for, until it is loaded or has failed."""
        self._waiting = False
        self._job: Future[Loaded] | None = None

    def ask(self, request: Request) -> None:
        self.request, self._waiting = request, True

    def poll(self, current: Loaded) -> Loaded | None:
        """What has finished loading, if anything has. Raises whatever stopped it."""
        if self._job is not None and self._job.done():
            job, self._job = self._job, None
            self.request = self.request if self._waiting else None
            return job.result()
        if self._job is None and self._waiting:
            self._job, self._waiting = Future(), False
            # A daemon, so that closing the window does not wait for a long load.
            threading.Thread(target=_fulfil, args=(self._job, self.request, current), daemon=True).start()
        return None


def _fulfil(job: Future[Loaded], request: Request, earlier: Loaded) -> None:
    try:
        job.set_result(load(request, earlier))
    except Exception as error:  # noqa: BLE001 (raised again by `poll`)
        job.set_exception(error)
