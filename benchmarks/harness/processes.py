"""What a whole process costs."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple


class Cost(NamedTuple):
    took_s: float
    peak_mb: float
    """0 on Windows."""


def run_envlight(*words: str, folder: Path | None = None) -> Cost:
    """One command in a new process, from start to exit."""
    command, start_s = [sys.executable, "-m", "envlight", *words], time.perf_counter()
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        peak_mb = 0.0
        if hasattr(os, "wait4"):
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode, peak_mb = os.waitstatus_to_exitcode(status), as_mb(usage.ru_maxrss)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Cost(time.perf_counter() - start_s, peak_mb)


def as_mb(max_rss: int) -> float:
    """macOS counts bytes, and Linux KiB."""
    return max_rss * (1 if sys.platform == "darwin" else 1024) / 1e6
