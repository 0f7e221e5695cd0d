"""`eval` and `info`: the commands that read a source and draw nothing."""

from collections.abc import Iterable
from itertools import chain
from typing import TYPE_CHECKING, Literal

import envlight
from envlight.contract import Conditions, EnvironLight, Fog, FogMode, Shelter, format_time

from .arguments import (
    Day,
    Elapsed,
    Format,
    GameOptions,
    OptionalCount,
    Phase,
    Phases,
    Place,
    PlayerShelter,
    SceneName,
    Source,
)
from .output import (
    plain_value,
    print_json,
    print_json_list,
    print_line,
    print_table,
    print_tree,
    spelt_direction,
    spelt_rgb,
    write_all,
)

if TYPE_CHECKING:
    from envlight.tools.evaluating import Evaluated

# Explaining can cost many times what evaluating does.
EXPLAINED_TIMES = 100
DETAILED_TIMES = 3


def evaluate(
    source: Source,
    /,
    *,
    phases: Phases = None,
    steps: OptionalCount = None,
    at: Place = None,
    shelter: PlayerShelter = Shelter.OUTDOOR,
    day: Day = 0,
    elapsed: Elapsed = 0.0,
    options: GameOptions = (),
    format: Literal["table", "json", "csv"] = "table",
) -> None:
    """Print evaluated samples, as a table, JSON or CSV.

    Parameters
    ----------
    steps
        Cover the day in this many even steps, from midnight.
    format
        How to print the result. `diff` reads json and csv.
    """
    from envlight.tools.records import as_record

    if steps is not None and phases:
        raise envlight.UsageError("give either --steps, or times with --time and --phase")
    times = phases if steps is None else envlight.day_phases(steps)
    with envlight.Stage(source, options) as stage:
        times = times or [stage.start_phase]
        explain = len(times) <= {"json": EXPLAINED_TIMES, "table": DETAILED_TIMES, "csv": 0}[format]
        samples = envlight.evaluate_day(stage, times, Conditions(0.0, day, at, shelter, elapsed), explain=explain)
        if format == "json":
            print_json_list(map(as_record, samples), with_names=explain)
        elif format == "csv":
            _print_csv(samples)
        elif explain:
            _print_details(samples)
        else:
            _print_rows(samples)


def info(
    source: Source,
    /,
    *,
    phase: Phase = None,
    at: Place = None,
    day: Day = 0,
    options: GameOptions = (),
    scene: SceneName = None,
    format: Format = "table",
) -> None:
    """Say what a source holds."""
    with envlight.Stage(source, options, scene=scene) as stage:
        facts = envlight.describe(stage, Conditions(stage.start_phase if phase is None else phase, day, at))
    (print_json if format == "json" else print_tree)(facts)


def _print_csv(samples: Iterable[Evaluated]) -> None:
    import msgspec

    from envlight.tools.records import COLUMNS, as_values

    encode = msgspec.json.Encoder(enc_hook=plain_value).encode
    # A JSON array of numbers and bare words is a CSV row, and msgspec spells floats ten times as fast as `csv`.
    arrays = (encode((format_time(sample.phase), sample.phase, *as_values(sample))) for sample in samples)
    rows = (array.translate(None, b'[]"').replace(b"null", b"") + b"\n" for array in arrays)
    write_all(chain([",".join(COLUMNS).encode() + b"\n"], rows))


def _print_details(samples: Iterable[Evaluated]) -> None:
    for number, sample in enumerate(samples):
        environment = sample.environment
        if number:
            print_line()
        print_line(f"{format_time(sample.phase)} (phase {sample.phase:.5g})", "bold")
        lights = {
            "terrain": environment.terrain_light,
            "entity": environment.entity_light,
            "interior": environment.interior_light,
        } | {f"fill {index}": light for index, light in enumerate(environment.fill_lights, 1)}
        headers = ("light", "type", "direction", "color", "intensity", "ambient", "intensity")
        print_table(headers, ([name, *_light_cells(light)] for name, light in lights.items()), indent=2)
        print_tree({"fog": _spelt_fog(environment.fog), "why": sample.explanation}, indent=2)


def _light_cells(light: EnvironLight) -> list[str]:
    if not light.valid:
        return ["invalid", *[""] * 5]
    direct = [spelt_direction(light.direction), spelt_rgb(light.color), f"{light.intensity:.3f}"]
    return [light.type.name.lower(), *direct, spelt_rgb(light.ambient), f"{light.ambient_intensity:.3f}"]


def _spelt_fog(fog: Fog | None) -> str:
    if fog is None:
        return "none"
    extent = f"{fog.start:.6g} to {fog.end:.6g}" if fog.mode is FogMode.LINEAR else f"density {fog.density:.4g}"
    return f"{spelt_rgb(fog.color)}  {fog.mode}, {extent}"


def _print_rows(samples: Iterable[Evaluated]) -> None:
    """One line a time, in fixed widths, so that a long day is printed as it is evaluated."""
    line = "{:8}  {:20}  {:17}  {:17}  {:17}  {}".format

    def row(sample: Evaluated) -> bytes:
        terrain, entity = sample.environment.terrain_light, sample.environment.entity_light
        cells = ("invalid", "", "")
        if terrain.valid:
            cells = (spelt_direction(terrain.direction), spelt_rgb(terrain.light_rgb), spelt_rgb(terrain.ambient_rgb))
        entity_cell = spelt_rgb(entity.ambient_rgb) if entity.valid else "invalid"
        return line(format_time(sample.phase), *cells, entity_cell, _spelt_fog(sample.environment.fog) + "\n").encode()

    print_line(line("time", "direction", "light", "ambient", "entity ambient", "fog"), "bold")
    write_all(map(row, samples))
