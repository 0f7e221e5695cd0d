"""Commands from start to exit: help, one picture, a long evaluation and a time-lapse."""

from statistics import median

from .harness.processes import run_envlight
from .harness.report import at_most, figure, print_table
from .workloads import OUT

_STEPS, _FRAMES = 100_000, 96


def main() -> None:
    OUT.mkdir(exist_ok=True)
    rows = [
        ("--help", *at_most(_seconds("--help", runs=7), 0.2, " s")),
        ("render village", *at_most(_seconds("render", "village", "-o", "village.png", runs=3), 1.5, " s")),
    ]
    for kind in ("csv", "json"):
        took_s = _seconds("eval", "ac:sunny", "--steps", str(_STEPS), "--format", kind)
        rows.append((f"eval ac:sunny --steps {_STEPS} --format {kind}", f"{figure(took_s)} s", "", ""))
    took_s = _seconds("timelapse", "village", "--frames", str(_FRAMES), "--size", "1280x720", "-o", "village.mp4")
    rows.append(
        (f"timelapse village, {_FRAMES} frames of 1280x720 H.264", f"{figure(_FRAMES / took_s)} frames/s", "", "")
    )
    print_table("Each in a new process", ("envlight", "Measured", "Aim", ""), rows)


def _seconds(*words: str, runs: int = 1) -> float:
    return median(run_envlight(*words, folder=OUT).took_s for _ in range(runs))
