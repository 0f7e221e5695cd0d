"""World of Warcraft's worst case for `evaluate`: a first flight through the zones of its busiest maps."""

import math
import random
import time
from collections.abc import Sequence
from pathlib import Path

import envlight

from .harness.report import at_most, data_dir, print_table

SETS = (("1.12", 0), ("3.3.5", 530), ("4.0.6", 0), ("7.1.0", 1220))
FRAMES = 4000


def flight(zones: Sequence[envlight.Zone]) -> list[envlight.Conditions]:
    """A day's flight from zone to zone, which is where most lights overlap. No two frames share a place or a time."""
    stops = [zone.centre for zone in random.Random(1).choices(zones, k=41)] if zones else [(0.0, 0.0, 0.0)] * 41
    legs = (divmod(40 * frame / FRAMES, 1) for frame in range(FRAMES))
    places = (envlight.lerp3(stops[int(leg)], stops[int(leg) + 1], (1 - math.cos(math.pi * t)) / 2) for leg, t in legs)
    return [envlight.Conditions(frame / FRAMES, position=place) for frame, place in enumerate(places)]


def evaluate_us(source: envlight.Source, frames: Sequence[envlight.Conditions]) -> float:
    """One pass, so that what is built on first use counts."""
    start = time.process_time()
    for conditions in frames:
        source.evaluate(conditions)
    return (time.process_time() - start) / len(frames) * 1e6


def main() -> None:
    sources: list[tuple[str, str | Path, int]] = [("synthetic", "wow:synthetic", 0)]
    if data := data_dir():
        sources += [(f"{name}, map {map_id}", data / "wow" / name, map_id) for name, map_id in SETS]
    rows = []
    for name, path, map_id in sources:
        still, moving, storm = (envlight.Stage(path, {"map": map_id, "storm": s}).source for s in (0, 0, 0.5))
        frames = flight(still.zones())
        standing = [envlight.Conditions(frame.phase, position=frames[0].position) for frame in frames]
        rows += [
            (name, "evaluate, still", *at_most(evaluate_us(still, standing), 100, " µs")),
            ("", "evaluate, moving", *at_most(evaluate_us(moving, frames), 200, " µs")),
            ("", "evaluate, moving, half storm", *at_most(evaluate_us(storm, frames), 200, " µs")),
        ]
    print_table("World of Warcraft", ("source", "job", "time", "target", ""), rows)


if __name__ == "__main__":
    main()
