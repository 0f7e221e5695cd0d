"""Timing renderers against each other. Each has a process of its own, and they take laps in turn."""

import multiprocessing
import re
import resource
import statistics
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from importlib import import_module
from typing import Any, NamedTuple

from PIL import Image

from ..workloads import OUT, Workload
from .processes import as_mb

_MAX_LAPS = 9


class Entrant:
    def __init__(self, engine: str, load: Callable[[], Workload], **options: Any) -> None:
        """`engine` is `module.Class` in `engines`, and `options` go to it."""
        self.engine, self.load, self.options = engine, load, options


class Result(NamedTuple):
    frame_ms: float
    """The median of the laps' means."""
    cpu_ms: float
    """The same, for the CPU time of the thread that draws."""
    load_s: float
    """From the scene's file to the first frame."""
    peak_mb: float
    adapter: str


class _Lap(NamedTuple):
    took_s: float
    frame_ms: float
    cpu_ms: float


def race(title: str, entrants: Mapping[str, Entrant], seconds: float = 2.0, min_laps: int = 2) -> dict[str, Result]:
    """After a lap to warm up, each runs for about `seconds`. The first view of each is saved as a picture."""
    with ExitStack() as stack:
        context = multiprocessing.get_context("spawn")
        lanes = {name: stack.enter_context(ProcessPoolExecutor(1, context)) for name in entrants}
        started = {name: lanes[name].submit(_start, entrants[name], f"{title} {name}").result() for name in lanes}
        laps: dict[str, list[_Lap]] = {name: [] for name in lanes}
        for lap in range(_MAX_LAPS):
            for name, lane in lanes.items():
                if lap < min_laps or sum(each.took_s for each in laps[name]) < seconds:
                    laps[name].append(lane.submit(_lap).result())
        results = {}
        for name, (load_s, adapter) in started.items():
            _, frame_ms, cpu_ms = map(statistics.median, zip(*laps[name], strict=True))
            results[name] = Result(frame_ms, cpu_ms, load_s, lanes[name].submit(_peak_mb).result(), adapter)
        return results


# What a lane's process races.
_engine: Any = None
_views = 0


def _start(entrant: Entrant, title: str) -> tuple[float, str]:
    global _engine, _views
    module, name = entrant.engine.split(".")
    kind = getattr(import_module(f".engines.{module}", __package__), name)
    start = time.perf_counter()
    workload = entrant.load()
    _engine, _views = kind(workload, **entrant.options), len(workload.cameras)
    pixels = _engine.draw(0)
    load_s = time.perf_counter() - start
    OUT.mkdir(exist_ok=True)
    if (picture := _engine.picture(pixels)) is not None:
        Image.fromarray(picture).save(OUT / f"{re.sub(r'\W+', '-', title.lower())}.png", compress_level=1)
    del pixels, picture
    _lap()
    return load_s, _engine.adapter


def _lap() -> _Lap:
    start, cpu_start = time.perf_counter(), time.thread_time()
    for view in range(_views):
        _engine.draw(view)
    took_s, cpu_s = time.perf_counter() - start, time.thread_time() - cpu_start
    return _Lap(took_s, took_s * 1000 / _views, cpu_s * 1000 / _views)


def _peak_mb() -> float:
    return as_mb(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
