"""Frame times over a turn of the camera, beside the least that this adapter could take."""

from dataclasses import dataclass
from statistics import fmean, median
from time import perf_counter, thread_time

from envlight.contract import Look, Vec3
from envlight.hooks import Stage
from envlight.render.floor import RasterFloor
from envlight.render.settings import Settings
from envlight.scene import Camera
from envlight.support import limits
from envlight.support.errors import UsageError
from envlight.support.progress import track

from .viewport import Viewport

# Whatever moves in the scene moves as it would on a 60 Hz screen.
_FRAME_S = 1 / 60


@dataclass(frozen=True, slots=True)
class Bench:
    """Means over the turn, unless named otherwise. Every frame is evaluated, drawn and read back."""

    frame_ms: float
    median_ms: float
    worst_ms: float
    cpu_ms: float
    """The calling thread's."""
    floor_ms: float
    """One full-screen textured, depth-tested triangle, drawn between the frames."""
    floor_ratio: float
    draws: float
    triangles: float
    frames: int
    size: tuple[int, int]
    look: Look
    adapter: str


def bench(
    stage: Stage,
    time: str | float | None = None,
    camera: Camera | None = None,
    size: tuple[int, int] = (1280, 720),
    *,
    frames: int = 60,
    pivot: Vec3 | None = None,
    player: Vec3 | None = None,
    day: int = 0,
    settings: Settings | None = None,
) -> Bench:
    """Time one full turn about the vertical through `pivot`, or through the eye, after a turn to warm up."""
    if not 1 <= frames <= limits.FRAMES:
        raise UsageError(f"a turn takes from 1 to {limits.FRAMES:,} frames, not {frames:,}")
    camera = camera or stage.scene.default_camera
    with Viewport(stage, settings) as viewport:
        renderer = viewport.renderer
        floor = RasterFloor(renderer.device, size)
        rows = []
        for frame in track(range(2 * frames), "Timing"):
            turned = camera.turned(360 * frame / frames, pivot)
            start_s, start_cpu_s = perf_counter(), thread_time()
            viewport.render(time, turned, size, player=player, day=day, elapsed_s=frame * _FRAME_S)
            cpu_s, drawn_s = thread_time() - start_cpu_s, perf_counter()
            floor.render()
            floor_s, stats = perf_counter() - drawn_s, renderer.stats
            rows.append(((drawn_s - start_s) * 1e3, cpu_s * 1e3, floor_s * 1e3, stats.draws, stats.triangles))
    frame_ms, cpu_ms, floor_ms, draws, triangles = zip(*rows[frames:], strict=True)
    return Bench(
        frame_ms=fmean(frame_ms),
        median_ms=median(frame_ms),
        worst_ms=max(frame_ms),
        cpu_ms=fmean(cpu_ms),
        floor_ms=fmean(floor_ms),
        floor_ratio=fmean(frame_ms) / fmean(floor_ms),
        draws=fmean(draws),
        triangles=fmean(triangles),
        frames=frames,
        size=size,
        look=renderer.settings.look,
        adapter=renderer.adapter,
    )
