"""A day as a film. Each frame depends on its number alone, so that a job can be split."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

import envlight
from envlight.contract import Vec3
from envlight.hooks import Stage
from envlight.support import limits
from envlight.support.errors import UsageError
from envlight.support.files import refuse_overwriting
from envlight.support.progress import track

from .encoders import Encoder, encoder_for

if TYPE_CHECKING:
    from envlight.render.image import Image
    from envlight.render.settings import Settings
    from envlight.scene import Camera

    from .viewport import Viewport


@dataclass(frozen=True, slots=True)
class Film:
    """Which moments a time-lapse shows, and which of them this job draws."""

    frames: int = 240
    fps: float = 30.0
    start_phase: float = 0.0
    end_phase: float | None = None
    """Shown by the last frame, on the next day if need be. None is a whole day that loops."""
    day: int = 0
    turn_deg: float = 0.0
    """How far the camera circles its target."""
    first: int = 0
    last: int | None = None
    """The last frame to draw, counted from 0."""

    def __post_init__(self) -> None:
        if not 1 <= self.frames <= limits.FRAMES:
            raise UsageError(f"a time-lapse takes from 1 to {limits.FRAMES:,} frames, not {self.frames:,}")
        if not 0.01 <= self.fps <= 1000:
            raise UsageError(f"the frame rate runs from 0.01 to 1000, not {self.fps:g}")
        if not 0 <= self.numbers.start < self.numbers.stop <= self.frames:
            raise UsageError(f"the first and last frames must be in order, and from 0 to {self.frames - 1}")

    @property
    def numbers(self) -> range:
        return range(self.first, self.frames if self.last is None else self.last + 1)

    def progress(self, number: int) -> float:
        """From 0 to 1. A loop stops one frame short, since its end is its start."""
        return number / (self.frames if self.end_phase is None else max(self.frames - 1, 1))

    def moment(self, number: int) -> tuple[int, float]:
        """The day and phase of a frame."""
        span = 1.0 if self.end_phase is None else (self.end_phase - self.start_phase) % 1 or 1.0
        days, phase = divmod(self.start_phase + span * self.progress(number), 1)
        return self.day + int(days), phase


def film_frames(
    viewport: Viewport,
    film: Film = Film(),
    camera: Camera | None = None,
    size: tuple[int, int] = (1280, 720),
    *,
    player: Vec3 | None = None,
) -> Iterator[Image]:
    """The film's pictures, in order. Each is read back while the next is drawn."""
    camera = camera or viewport.stage.scene.default_camera
    pending = deque()
    for number in track(film.numbers, "Drawing"):
        day, phase = film.moment(number)
        turned = camera.turned(film.turn_deg * film.progress(number), camera.target) if film.turn_deg else camera
        pending.append(viewport.submit(phase, turned, size, player=player, day=day, elapsed_s=number / film.fps))
        if len(pending) > 1:
            yield pending.popleft().result()
    yield pending.popleft().result()


def timelapse(
    stage: Stage,
    output: str | PathLike[str],
    film: Film = Film(),
    camera: Camera | None = None,
    size: tuple[int, int] = (1280, 720),
    *,
    player: Vec3 | None = None,
    settings: Settings | None = None,
) -> list[Path]:
    """Write a video, a GIF or numbered PNGs, by the suffix of `output`, and return what was written.

    Nothing takes its place until the last frame is encoded.
    """
    encoder = encoder_for(output, film.numbers, film.fps, size)
    # Loading the scene adds its textures to the stage's files.
    scene, inputs = stage.scene, stage.files
    camera = camera or scene.default_camera
    for path in encoder.paths:
        refuse_overwriting(path, inputs)
    with envlight.Viewport(stage, settings) as viewport, encoder.writing():
        _encode_aside(encoder, zip(film.numbers, film_frames(viewport, film, camera, size, player=player), strict=True))
    return encoder.paths


def _encode_aside(encoder: Encoder, frames: Iterator[tuple[int, Image]]) -> None:
    """Encoders release the interpreter, so they run beside the drawing. A short queue bounds the memory."""
    queued: deque[Future[None]] = deque()
    with ThreadPoolExecutor(encoder.threads) as pool:
        for number, image in frames:
            queued.append(pool.submit(encoder.add, number, image))
            if len(queued) > encoder.threads + 1:
                queued.popleft().result()
        for job in queued:
            job.result()
