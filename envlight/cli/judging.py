"""`check` and `diff`: the commands whose exit status is an answer."""

from collections import Counter
from contextlib import ExitStack
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

import envlight
from envlight.contract import Conditions, Shelter

from .arguments import (
    Day,
    Format,
    GameOptions,
    OptionalCount,
    Place,
    PlayerShelter,
    SceneName,
    Source,
    parse_fraction,
    typed,
)
from .output import counted, print_json, print_line, print_table, spelt

if TYPE_CHECKING:
    from envlight import Comparison, Stage

FOUND = 1
SHOWN_DIFFERENCES = 20


def check(
    source: Source,
    /,
    *,
    at: Place = None,
    day: Day = 0,
    options: GameOptions = (),
    scene: SceneName = None,
    format: Format = "table",
) -> int:
    """Look for faults in a source's day and rooms. Exits 1 if there is one."""
    with envlight.Stage(source, options, scene=scene) as stage:
        findings = envlight.check(stage, Conditions(day=day, position=at))
    counts = Counter(finding.severity for finding in findings)
    faults, notes = counts[envlight.Severity.FAULT], counts[envlight.Severity.NOTE]
    if format == "json":
        print_json(findings)
    else:
        for finding in findings:
            style = "bold red" if finding.severity is envlight.Severity.FAULT else "bold"
            print_line(f"{finding.severity}: {finding.where} [{finding.kind}]", style)
            print_line(f"  {finding.message}")
            print_line(f"  Fix: {finding.fix}")
            print_line()
        print_line(f"{counted(faults, 'fault')}, {counted(notes, 'note')}")
    return FOUND if faults else 0


def diff(
    a: Annotated[str, Parameter(help="A source, or a CSV or JSON file with any of the columns that `eval` writes.")],
    b: Annotated[str, Parameter(help="The source or file to compare with A.")],
    /,
    *,
    tolerance: Annotated[float | None, typed(parse_fraction, "NUMBER")] = None,
    only: Annotated[tuple[str, ...], Parameter(metavar="WORD", show_default=False)] = (),
    steps: OptionalCount = None,
    at: Place = None,
    shelter: PlayerShelter = Shelter.OUTDOOR,
    day: Day = 0,
    options: GameOptions = (),
    options_a: Annotated[GameOptions, Parameter(name=["--option-a", "-A"], help="An option for A alone.")] = (),
    options_b: Annotated[GameOptions, Parameter(name=["--option-b", "-B"], help="An option for B alone.")] = (),
    format: Format = "table",
) -> int:
    """Compare two days, and name the classic mistakes. Exits 1 if they differ.

    Parameters
    ----------
    tolerance
        As 0.01 or 2/255. Above 1 it is a fraction of the value. The default, 0.005, allows for one 8-bit step.
    only
        Compare only the quantities with this in their names, such as fog or ambient. Repeats.
    steps
        How many times of day two sources are compared at. Every minute by default.
    """
    from envlight.tools.diff import DEFAULT_TOLERANCE

    with ExitStack() as stack:
        first, second = _open_sides((a, b), options, (options_a, options_b), stack)
        tolerance = DEFAULT_TOLERANCE if tolerance is None else tolerance
        under = Conditions(0.0, day, at, shelter)
        comparison = envlight.diff(first, second, under, tolerance=tolerance, steps=steps, only=only)
    (print_json if format == "json" else _print_comparison)(comparison)
    return 0 if comparison.equal else FOUND


def _open_sides(
    names: tuple[str, str], shared: tuple[str, ...], own: tuple[tuple[str, ...], ...], stack: ExitStack
) -> list[Stage | str]:
    """Each source takes the shared options that its game has. One that neither has goes to both, to be refused."""
    from envlight.hooks.opening import locate
    from envlight.tools.diff import is_dump

    def key(word: str) -> str:
        return word.partition("=")[0].strip().lower().replace("-", "_")

    hooks = [None if is_dump(name) else locate(name).hook for name in names]
    declared = [{key(option.name) for option in hook.options} if hook else set() for hook in hooks]
    sides = []
    for name, hook, keys, words in zip(names, hooks, declared, own, strict=True):
        if hook is None and (words or (shared and not any(hooks))):
            raise envlight.UsageError(f"{name} is a file of samples, so it takes no options")
        taken = [word for word in shared if key(word) in keys or key(word) not in set.union(*declared)]
        sides.append(stack.enter_context(envlight.Stage(name, [*taken, *words])) if hook else name)
    return sides


def _print_comparison(comparison: Comparison) -> None:
    scope = f"{counted(len(comparison.quantities), 'quantity', 'quantities')} at {counted(comparison.times, 'time')}"
    if comparison.equal:
        print_line(f"Equal within {comparison.tolerance:.3g}: {scope}. The worst difference is {comparison.worst:.2g}.")
        return
    differences = comparison.differences
    print_line(f"Different in {len(differences)} of {scope}, with a tolerance of {comparison.tolerance:.3g}.")
    print_line()
    rows = (
        [each.column, f"{each.worst:.3g}", each.time, _spelt_values(each.a), _spelt_values(each.b), each.times_over]
        for each in differences[:SHOWN_DIFFERENCES]
    )
    print_table(("worst in", "by", "at", "A", "B", "times"), rows)
    if len(differences) > SHOWN_DIFFERENCES:
        print_line(f"and {len(differences) - SHOWN_DIFFERENCES} more, which --format json lists")
    for mistake in comparison.mistakes:
        print_line()
        print_line(f"Likely mistake: {mistake.message}.", "bold yellow")
        print_line(f"  It explains {', '.join(mistake.quantities)}.")
        print_line(f"  Fix: {mistake.fix}.")


def _spelt_values(values: list[float | str | None]) -> str:
    return " ".join(spelt(round(value, 4) if isinstance(value, float) else value or "-") for value in values)
