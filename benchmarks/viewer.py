"""The viewer in a real window: frames with and without its panel, and how soon a saved file shows.

`python -m benchmarks.viewer soak` instead runs 20,000 frames with reloads and resizes, and prints what they hold.
"""

import gc
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Generator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import imgui_bundle  # noqa: F401 (first, since it chooses the GLFW library)

# isort: split
import glfw
import wgpu

import envlight
from envlight.samples.scenes.kit import lathe
from envlight.samples.viewer.loading import Request, load
from envlight.samples.viewer.loop import Loop
from envlight.samples.viewer.panel import Panel
from envlight.samples.viewer.window import Window, display
from envlight.samples.viewer.workbench import Workbench

from .harness.report import print_table
from .workloads import hub

_FRAMES, _SAVES = 36, 4


@contextmanager
def _screen() -> Generator[None]:
    """The desktop, or on Linux without one, a virtual screen."""
    with ExitStack() as stack:
        if sys.platform == "linux" and not os.environ.get("DISPLAY"):
            command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp"]
            server = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
            stack.callback(server.terminate)
            os.environ["DISPLAY"] = f":{int(server.stdout.readline())}"
        with display():
            yield


@contextmanager
def _viewer(window: Window, request: Request, *, panel: bool) -> Generator[tuple[Loop, Workbench]]:
    loaded = load(request)
    with ExitStack() as stack:
        settings = envlight.Settings(loaded.stage.source.look)
        bench = stack.enter_context(closing(Workbench(loaded, window.device, settings, window.copy)))
        loop = Loop(window, bench, stack.enter_context(closing(Panel(window))) if panel else None)
        while len(bench.frame_times_ms) < 2:
            loop.step()
        yield loop, bench


def _turn(loop: Loop, bench: Workbench) -> tuple[float, float]:
    """Frame and CPU milliseconds, over a turn of the camera."""
    bench.frame_times_ms.clear()
    for _ in range(_FRAMES):
        bench.rig.camera = bench.rig.camera.turned(360 / _FRAMES)
        loop.step()
    frame_ms, cpu_ms = zip(*bench.frame_times_ms, strict=True)
    return statistics.median(frame_ms), statistics.median(cpu_ms)


def _save_and_wait(loop: Loop, bench: Workbench, path: Path) -> float:
    """Seconds from a save to the first frame that shows it."""
    serial, start_s = bench.loaded.serial, time.perf_counter()
    path.write_bytes(path.read_bytes())
    while bench.loaded.serial == serial or not bench.frame_times_ms:
        bench.frame_times_ms.clear()
        loop.step()
    return time.perf_counter() - start_s


def _starter_in(folder: str) -> Path:
    (path := Path(folder, "day.toml")).write_text(envlight.installed_hooks()["profiles"].starter(), "utf-8")
    return path


def _hub_in(folder: str) -> Path:
    return Path(shutil.copy(hub.write(), folder))


def main() -> None:
    frames, saves = [], []
    with _screen(), closing(Window((1280, 720))) as window, tempfile.TemporaryDirectory() as folder:
        for sample in ("hub", "village"):
            frames.append([sample])
            for panel in (False, True):
                with _viewer(window, Request(sample), panel=panel) as (loop, bench):
                    frames[-1] += _turn(loop, bench)
        day, scene = _starter_in(folder), _hub_in(folder)
        for name, request, path in (
            ("A day, on the village (modern)", Request(str(day)), day),
            ("A glTF scene of 200 rooms", Request("ac:sunny", (), str(scene)), scene),
        ):
            with _viewer(window, request, panel=True) as (loop, bench):
                saves.append((name, statistics.median(_save_and_wait(loop, bench, path) for _ in range(_SAVES))))
    print_table("The viewer at 1280x720, ms a frame", ("Sample", "No panel", "CPU", "With its panel", "CPU"), frames)
    print_table("From a save to the screen", ("File", "s"), saves)


def _rebuild_fixture(scene: envlight.Scene, at: envlight.Vec3) -> None:
    """With a mesh and a material that the renderer has never seen."""
    scene.remove_objects(scene.lights.owner[scene.lights.alive & (scene.lights.name == "rebuilt")])
    glass = envlight.Part(lathe([(0, 0), (0.2, 0.2), (0, 0.4)], 5), envlight.Material(emissive=(1.0, 0.8, 0.4)))
    scene.add_objects(envlight.Mesh((glass,), "rebuilt").as_fixture(50.0, 4.0, 0.5), at)


def soak(frames: int = 20_000) -> None:
    """For Linux. A light moves each frame, a fixture is rebuilt every 5, and every 200 bring a reload and resize."""
    rows = []
    with _screen(), closing(Window((320, 180))) as window, tempfile.TemporaryDirectory() as folder:
        scene = _hub_in(folder)
        with _viewer(window, Request("ac:sunny", (), str(scene)), panel=True) as (loop, bench):
            for frame in range(1, frames + 1):
                bench.rig.camera = bench.rig.camera.turned(1, bench.rig.camera.target)
                if frame % 5 == 0:
                    _rebuild_fixture(bench.scene, bench.rig.camera.target)
                loop.step()
                if frame % 200 == 0:
                    glfw.set_window_size(window.handle, 300 + frame // 200 % 7 * 9, 180)
                    _save_and_wait(loop, bench, scene)
                if frame % (frames // 10) == 0:
                    gc.collect()
                    resident_mb = int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6
                    rows.append((frame, resident_mb, wgpu.diagnostics.object_counts.get_dict()["total"]["count"]))
    print_table("Soak", ("Frames", "Resident MB", "GPU objects"), rows)


if __name__ == "__main__":
    (soak if sys.argv[1:] == ["soak"] else main)()
