"""`games` and `doctor`: the commands about what is installed."""

from itertools import groupby
from typing import Any

import envlight

from .arguments import Format
from .output import print_json, print_line, print_table


def games(name: str | None = None, /, *, format: Format = "table") -> None:
    """List the games, with their presets and options, and the samples.

    Parameters
    ----------
    name
        Only this game.
    """
    listed = envlight.list_games(name)
    if format == "json":
        return print_json(listed)
    for game in listed:
        _print_game(game)
    if name is None:
        print_line("Samples", "bold cyan")
        rows = ([sample["name"], sample["preset"], sample["summary"]] for sample in envlight.list_samples())
        print_table(("sample", "lit by", ""), rows, indent=2)


def doctor(*, format: Format = "table") -> int:
    """Show adapters, versions, extras and hooks, with the fix for what is missing. Exits 1 if something is broken."""
    diagnoses = envlight.doctor()
    if format == "json":
        print_json(diagnoses)
    else:
        width = max(len(each.name) for each in diagnoses)
        for area, group in groupby(diagnoses, lambda each: each.area):
            print_line(area, "bold")
            for each in group:
                style = {"missing": "yellow", "broken": "red"}.get(each.health, "")
                print_line(f"  {each.health:7}  {each.name:{width}}  {each.detail}", style)
                if each.fix:
                    print_line(f"{'':{width + 13}}Fix: {each.fix}")
    return int(any(each.health == "broken" for each in diagnoses))


def _print_game(game: dict[str, Any]) -> None:
    exports = f" (export writes {game['exports']})" if game["exports"] else ""
    print_line(f"{game['name']}: {game['title']}{exports}", "bold cyan")
    if game["presets"]:
        print_table(("preset", ""), game["presets"].items(), indent=2)
    if game["options"]:
        print_table(("option (-O)", "takes", "default", ""), map(_option_row, game["options"]), indent=2)
    print_line()


def _option_row(option: dict[str, Any]) -> list[str]:
    choices = f" ({', '.join(option['choices'])})" if option["choices"] else ""
    return [option["name"], option["takes"], option["default"] or "", option["help"] + choices]
