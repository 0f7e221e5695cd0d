"""What a sample costs in each game, and how long `envlight eval` takes from start to finish."""

import logging
import math
import os
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import envlight
from envlight import Conditions

from .harness.report import at_most, data_dir, print_table

_SAMPLES = 500
_ROUNDS = 5
_RUNS = 3
_GPU_LIBRARIES = ("wgpu", "rendercanvas", "glfw", "imgui_bundle")
_WALK_YD = 1500.0


@dataclass(frozen=True)
class Case:
    label: str
    source: str | Path
    options: Sequence[str] = ()
    walk_about: envlight.Vec3 | None = None
    """The middle of a circle that the camera follows, a step a sample."""


def cases() -> Iterator[Case]:
    """The presets, then each kind of real file at its largest."""
    yield from (Case(name, name) for name in ("ac:sunny", "ac:rainy", "wc3:lordaeron", "wow:synthetic"))
    yield from (Case(name, name) for name in ("sc2:default", "profiles:canal"))
    if (data := data_dir()) is None:
        return
    yield Case("ac, dat files", data / "ac")
    for label, pattern in (("wc3, MDX", "*.mdx"), ("wc3, MDL", "*.mdl"), ("wc3, map", "*.w3[mx]")):
        yield Case(label, max((data / "wc3").glob(pattern), key=os.path.getsize))
    for version in sorted((data / "wow").glob("[0-9]*")):
        # Elwynn and Duskwood, where spheres overlap.
        yield Case(f"wow {version.name}, moving camera", version, ["map=0"], walk_about=(0.0, -10_000.0, 50.0))
    maps, stock = data / "sc2" / "maps", f"data={data / 'sc2' / 'stock'}"
    yield Case("sc2, archive with a day", next(maps.glob("029*")), [stock])
    yield Case("sc2, folder on seven packages", next(maps.glob("lmao*")), [stock])


def evaluate_us(case: Case) -> float:
    """No two conditions are equal, so nothing is gained by remembering one."""
    best_s = math.inf
    with envlight.Stage(case.source, case.options) as stage:
        for lap in range(_ROUNDS):
            phases = [(step + lap / _ROUNDS) / _SAMPLES for step in range(_SAMPLES)]
            day = [Conditions(phase, position=_position(case, phase), elapsed_s=phase * 600) for phase in phases]
            start_s = time.thread_time()
            for conditions in day:
                stage.source.evaluate(conditions)
            best_s = min(best_s, time.thread_time() - start_s)
    return best_s / _SAMPLES * 1e6


def _position(case: Case, turn: float) -> envlight.Vec3 | None:
    if case.walk_about is None:
        return None
    x, y, z = case.walk_about
    return (x + _WALK_YD * math.cos(math.tau * turn), y + _WALK_YD * math.sin(math.tau * turn), z)


def eval_ms(case: Case, bytecode: str) -> tuple[float, str]:
    """The best time of a new process, and the GPU libraries that it imported. It caches in the folder `bytecode`."""
    # An installed program runs from bytecode, which this shell may have been told not to write.
    variables = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": bytecode}
    # What the `envlight` script does, and then a list of the modules.
    program = "import sys; from envlight.cli import main; code = main(); print(*sys.modules); sys.exit(code)"
    command = [sys.executable, "-c", program, "eval", case.source, *(f"-O{option}" for option in case.options)]
    best_s, modules = math.inf, []
    for _ in range(_RUNS):
        start_s = time.perf_counter()
        done = subprocess.run(command, capture_output=True, check=True, env=variables)
        best_s = min(best_s, time.perf_counter() - start_s)
        modules = done.stdout.splitlines()[-1].decode().split()
    return best_s * 1000, ", ".join(name for name in _GPU_LIBRARIES if name in modules) or "none"


def main() -> None:
    logging.getLogger("envlight").setLevel(logging.ERROR)
    rows = ((case.label, *at_most(evaluate_us(case), 200 if case.walk_about else 100, " µs")) for case in cases())
    print_table("One sample, over a day", ("source", "evaluate", "target", ""), rows)
    with TemporaryDirectory() as bytecode:
        timed = [(case.label, *eval_ms(case, bytecode)) for case in cases()]
    rows = ((label, libraries, *at_most(ms, 500, " ms")) for label, ms, libraries in timed)
    print_table("`envlight eval`, start to finish", ("source", "GPU libraries", "time", "target", ""), rows)


if __name__ == "__main__":
    main()
