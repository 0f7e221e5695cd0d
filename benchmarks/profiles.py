"""Opening, evaluating and exporting profiles files, and rebuilding the canal town's fixtures."""

import tempfile
import timeit
from collections.abc import Callable
from pathlib import Path

from envlight import LightPool, Stage, format_time
from envlight.samples.scenes.canal_town_scene import build

from .harness.report import print_table

_PROFILE = '[profiles.p{}]\nat = "{}"\nkey = {{ color = "#fff8ec", intensity = 0.7 }}\nambient = [0.4, 0.4, 0.5]\n'


def _best_ms(work: Callable[[], object], calls: int = 1) -> str:
    return f"{min(timeit.repeat(work, number=calls, repeat=3)) / calls * 1000:.3g}"


def main() -> None:
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "day.toml"
        for count in (5, 500, 5000):
            path.write_text("version = 1\n" + "".join(_PROFILE.format(n, format_time(n / count)) for n in range(count)))
            rows.append((f"open {count:,} profiles", _best_ms(lambda: Stage(path))))
            rows.append(("  evaluate", _best_ms(Stage(path).evaluate, 500)))
        sunny, canal = Stage("ac:sunny"), Stage("profiles:canal")
        rows.append(("export ac:sunny", _best_ms(lambda: canal.hook.write_day(sunny.evaluate, path))))
    rows.append(("build canal-town", _best_ms(build)))
    town, night, pool = build(), canal.evaluate("22:00"), LightPool()

    def edit() -> None:
        town.rebuild_fixtures()
        pool.advance(town, night, town.default_camera, 0.1)

    rows.append((f"rebuild {len(town.lights)} fixtures and follow them", _best_ms(edit, 10)))
    print_table("Profiles", ("job", "ms"), rows)
