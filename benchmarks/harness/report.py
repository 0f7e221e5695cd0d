"""Tables, in Markdown so that they can go straight into the docs."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    lines = [header, *([figure(cell) if isinstance(cell, float) else str(cell) for cell in row] for row in rows)]
    widths = [max(3, *map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])])
    print(f"\n{title}\n")
    for first, *rest in lines:
        print(
            "|", " | ".join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:], strict=True)]), "|", flush=True
        )


def figure(value: float) -> str:
    return f"{value:,.{2 if value < 10 else 1 if value < 100 else 0}f}"


def at_least(value: float, target: float) -> tuple[str, str, str]:
    """Three cells: the figure, its target and the verdict."""
    return f"{figure(value)}x", f"≥ {target:g}x", "met" if value >= target else "SHORT"


def at_most(value: float, target: float, unit: str = "x") -> tuple[str, str, str]:
    return f"{figure(value)}{unit}", f"≤ {target:g}{unit}", "met" if value <= target else "SHORT"


def data_dir() -> Path | None:
    """The folder of real game files, if there is one."""
    folder = os.environ.get("ENVLIGHT_TEST_DATA")
    return Path(folder).resolve(strict=True) if folder else None
