"""The samples, real maps and other people's glTF files in envlight, Panda3D and pygfx."""

from .harness.race import Entrant, race
from .harness.report import data_dir, print_table
from .workloads import staged

_ENGINES = {"envlight": "ours.Envlight", "Panda3D": "panda.Panda", "pygfx": "gfx.Pygfx"}


def main() -> None:
    rows = []
    for name, load in staged.loaders(data_dir()).items():
        entrants = {label: Entrant(engine, load) for label, engine in _ENGINES.items()}
        results = race(f"scene {name}", entrants, seconds=0.6, min_laps=1)
        ours, panda, pygfx = (result.frame_ms for result in results.values())
        rows.append((name, ours, panda, pygfx, f"{panda / ours:.2f}x", f"{pygfx / ours:.1f}x"))
    title = "ms a frame at 1280x720, classic look, with a plain sky, pixels read back"
    print_table(title, ("", *_ENGINES, "Against Panda3D", "Against pygfx"), rows)
