"""Asheron's Call at full size: two generated dats of 1 GB and 800,000 entries each, with a 4,200-cell dungeon."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import envlight
from tests.ac.writing import records
from tests.ac.writing.game import Game, sunny
from tests.ac.writing.large import add_countryside, add_maze

from .harness.processes import run_envlight
from .harness.report import at_most, figure, print_table

_BYTES, _ENTRIES = 1 << 30, 800_000
_TURNS, _VIEWS = 5, 12
_DUNGEON, _TOWN = "landblock=0x00D1", "landblock=0xA9B4"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        # In a process of its own, since a child's peak memory starts from its parent's.
        subprocess.run([sys.executable, "-m", "benchmarks.ac_dat", folder], check=True)
        dat, picture = str(Path(folder, "client_portal.dat")), str(Path(folder, "first.png"))
        runs = [run_envlight("eval", dat) for _ in range(3)]
        rows = [("eval", *at_most(median(run.took_s for run in runs), 0.5, " s"))]
        if peak_mb := max(run.peak_mb for run in runs):
            rows.append(("eval, peak memory", *at_most(peak_mb, 100, " MB")))
        dungeon_s = run_envlight("render", dat, "-O", _DUNGEON, "-o", picture).took_s
        rows.append(("Dungeon, first frame", *at_most(dungeon_s, 4, " s")))
        town_s = run_envlight("render", dat, "-O", _TOWN, "-o", picture).took_s
        rows.append(("49 landblocks with a town, first frame", f"{figure(town_s)} s", "", ""))
        info_s = run_envlight("info", dat, "-O", _TOWN, "-O", "radius=0").took_s
        rows.append(("info, listing every landblock", f"{figure(info_s)} s", "", ""))
        with envlight.Stage(dat, [_DUNGEON]) as dungeon:
            dungeon_ms, hub_ms = _frame_ms(dungeon, envlight.Stage("hub"))
        rows.append((f"Dungeon, {figure(dungeon_ms)} ms a frame, against hub", *at_most(dungeon_ms / hub_ms, 1)))
    print_table("At 1280x720; each command in a new process", ("envlight", "Measured", "Aim", ""), rows)


def write_dats(folder: Path) -> None:
    """The entries that no scene uses share their blocks, and the space between records is left as holes."""
    game = Game()
    game.groups = [sunny()] * 20
    add_maze(game, 0x00D1, 70, 60)
    add_countryside(game, 0xA9B4, radius=3)
    land, room = records.land_block(), game.cell[0x00D10100]
    game.cell = {x << 24 | y << 16 | 0xFFFF: land for x in range(255) for y in range(255)} | game.cell
    for index in range(_ENTRIES - len(game.cell)):
        game.cell[0x0100 + index // 200 << 16 | 0x100 + index % 200] = room
    game.portal |= dict.fromkeys(range(0x0A000000, 0x0A000000 + _ENTRIES - len(game.portal) - 1), b"unused")
    game.write(folder, size=_BYTES)


def _frame_ms(*stages: envlight.Stage) -> list[float]:
    """For each, the median over turns of the camera. They take turns, so that a busy spell falls on all alike."""
    turns_ms = {envlight.Viewport(stage): [] for stage in stages}
    for _ in range(1 + _TURNS):
        for viewport, times_ms in turns_ms.items():
            camera, start = viewport.stage.scene.default_camera, time.perf_counter()
            for view in range(_VIEWS):
                viewport.render(camera=camera.turned(360 * view / _VIEWS))
            times_ms.append((time.perf_counter() - start) * 1e3 / _VIEWS)
    return [median(times_ms[1:]) for times_ms in turns_ms.values()]


if __name__ == "__main__":
    write_dats(Path(sys.argv[1]))
