"""The benchmark hub and town in envlight, Panda3D and pygfx, against the targets."""

from functools import partial

from .harness.race import Entrant, Result, race
from .harness.report import at_least, at_most, print_table
from .workloads import hub, town


def main() -> None:
    rooms, more_rooms = partial(hub.load, hub.write()), partial(hub.load, hub.write(ten_times=True))
    streets, crowd = partial(town.load, town.write()), partial(town.load, town.write(20_000), objects_move=True)
    inside = _shown(
        "Hub",
        {
            "envlight": Entrant("ours.Envlight", rooms),
            "envlight, ten times the hub": Entrant("ours.Envlight", more_rooms),
            "one triangle": Entrant("ours.Floor", rooms),
            "Panda3D": Entrant("panda.Panda", rooms),
            "Panda3D, burned, our rooms": Entrant("panda.Panda", rooms, helped=True),
            "pygfx": Entrant("gfx.Pygfx", rooms),
        },
    )
    outside = _shown(
        "Town",
        {
            "envlight": Entrant("ours.Envlight", streets),
            "envlight, full detail": Entrant("ours.Envlight", streets, full_detail=True),
            "Panda3D": Entrant("panda.Panda", streets),
            "pygfx": Entrant("gfx.Pygfx", streets, light_count=16),
        },
    )
    moving = _shown(
        "Town with 20,000 moving objects",
        {
            "envlight": Entrant("ours.Envlight", crowd),
            "Panda3D, no-op driver": Entrant("panda.Panda", crowd, rasterise=False),
        },
    )
    ours, larger = inside["envlight"], inside["envlight, ten times the hub"]

    def lead(results: dict[str, Result], peer: str) -> float:
        return results[peer].frame_ms / results["envlight"].frame_ms

    cpu_lead = moving["Panda3D, no-op driver"].cpu_ms / moving["envlight"].cpu_ms
    rows = [
        ("Hub against Panda3D with frustum culling and 8 lights a node", at_least(lead(inside, "Panda3D"), 3)),
        (
            "Hub against Panda3D given burned colours and our rooms",
            at_least(lead(inside, "Panda3D, burned, our rooms"), 1.25),
        ),
        ("Hub against pygfx with its 8 nearest lights", at_least(lead(inside, "pygfx"), 20)),
        ("Hub's time over one full-screen triangle's", at_most(1 / lead(inside, "one triangle"), 1.3)),
        ("Town against Panda3D with flattened objects", at_least(lead(outside, "Panda3D"), 2)),
        ("Town against pygfx", at_least(lead(outside, "pygfx"), 15)),
        ("CPU time with 20,000 moving objects, against Panda3D", at_least(cpu_lead, 20)),
        ("Ten times the rooms and lights: frame time", at_most(larger.frame_ms / ours.frame_ms, 1.1)),
        ("Ten times the rooms and lights: load time", at_most(larger.load_s / ours.load_s, 11)),
        ("Ten times the rooms and lights: peak memory", at_most(larger.peak_mb / ours.peak_mb, 11)),
        ("Hub's peak memory", at_most(ours.peak_mb, 250, " MB")),
    ]
    print_table("Targets, classic look", ("", "Measured", "Target", ""), [(name, *cells) for name, cells in rows])


def _shown(title: str, entrants: dict[str, Entrant]) -> dict[str, Result]:
    results = race(title, entrants)
    header = ("", "ms a frame", "CPU ms", "Load s", "Peak MB", "Adapter")
    print_table(f"{title}, 1280x720, pixels read back", header, [(name, *result) for name, result in results.items()])
    return results
