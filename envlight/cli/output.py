"""Results on standard output and messages on standard error. Text from users' files stays text."""

import json
import logging
import sys
from collections.abc import Generator, Iterable, Mapping, Sequence
from contextlib import contextmanager
from itertools import batched, chain, repeat
from pathlib import PurePath
from typing import Any

from envlight.support.text import printable


def say(message: str) -> None:
    print("envlight:", "\n  ".join(map(printable, message.split("\n"))), file=sys.stderr)


class _Warnings(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(f"{record.levelname.lower()}: {record.getMessage()}")


@contextmanager
def showing_warnings() -> Generator[None]:
    logger, handler = logging.getLogger("envlight"), _Warnings(logging.WARNING)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)


def plain_value(value: Any) -> Any:
    """What msgspec cannot encode by itself."""
    if isinstance(value, PurePath):
        return printable(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"JSON cannot carry a {type(value).__name__}")


def print_json(value: Any) -> None:
    print(_as_ascii_json(value, indent=2))


def print_json_list(items: Iterable[Any], *, with_names: bool) -> None:
    """One item a line, written as each is made. Items without names from users' files take a faster encoder."""
    import msgspec

    fast = msgspec.json.Encoder(enc_hook=plain_value).encode
    lines = (_as_ascii_json(item).encode() for item in items) if with_names else map(fast, items)
    write_all(opening + line for opening, line in zip(chain([b"[\n"], repeat(b",\n")), lines, strict=False))
    write_all([b"\n]\n"])


def _as_ascii_json(value: Any, indent: int | None = None) -> str:
    """Past ASCII lie control characters, on which a terminal would act, and a file name's undecodable bytes."""
    import msgspec

    text = json.dumps(msgspec.to_builtins(value, enc_hook=plain_value, str_keys=True))
    # JSON has no NaN or infinity.
    return json.dumps(json.loads(text, parse_constant=lambda _: None), indent=indent)


def write_all(pieces: Iterable[bytes]) -> None:
    """In batches, since standard output may be unbuffered."""
    sys.stdout.flush()
    for batch in batched(pieces, 256, strict=False):
        sys.stdout.buffer.write(b"".join(batch))


def print_line(text: str = "", style: str = "") -> None:
    if style and sys.stdout.isatty():
        from rich.console import Console
        from rich.text import Text

        Console(soft_wrap=True).print(Text(printable(text), style))
    else:
        print(printable(text))


def print_table(headers: Sequence[str], rows: Iterable[Sequence[Any]], indent: int = 0) -> None:
    """Aligned columns. Nothing is cut or wrapped, so that every row can be searched for."""
    from rich.cells import cell_len

    lines = [[printable(spelt(cell)) for cell in row] for row in [headers, *rows] if row]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for number, line in enumerate(lines):
        padded = (cell + " " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True))
        print_line((" " * indent + "  ".join(padded)).rstrip(), "bold" if headers and not number else "")


def print_tree(values: Any, indent: int = 0) -> None:
    """A mapping or a dataclass. Those within it are indented, and lists of records become tables."""
    import msgspec

    values = msgspec.to_builtins(values, enc_hook=plain_value, str_keys=True)
    shown = {key.replace("_", " "): value for key, value in values.items() if value not in ({}, [], ())}
    width = max(map(len, shown), default=0)
    for key, value in shown.items():
        if isinstance(value, dict):
            print_line(" " * indent + key, "bold")
            print_tree(value, indent + 2)
        elif isinstance(value, list | tuple) and all(isinstance(item, dict) for item in value):
            print_line(" " * indent + key, "bold")
            columns = list(dict.fromkeys(column for item in value for column in item))
            rows = ([item.get(column, "") for column in columns] for item in value)
            print_table([column.replace("_", " ") for column in columns], rows, indent + 2)
        else:
            for label, line in zip(chain([key], repeat("")), _lines_of(value), strict=False):
                print_line(f"{' ' * indent}{label:{width}}  {line}")


def _lines_of(value: Any) -> list[str]:
    line = spelt(value)
    if len(line) > 90 and isinstance(value, list | tuple) and isinstance(value[0], str):
        return list(map(spelt, value))
    return [line]


def spelt(value: Any) -> str:
    """A value as a table shows it."""
    match value:
        case None:
            return "none"
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value + 0.0:.6g}" if abs(value) >= 1 else f"{value + 0.0:.4g}"
        case Mapping():
            return ", ".join(f"{key} {spelt(item)}" for key, item in value.items())
        case list() | tuple():
            nested = any(isinstance(item, list | tuple | Mapping) for item in value)
            return ", ".join(f"({spelt(item)})" if nested else spelt(item) for item in value)
    return str(value)


def spelt_rgb(rgb: Sequence[float]) -> str:
    return f"{rgb[0]:.3f} {rgb[1]:.3f} {rgb[2]:.3f}"


def spelt_direction(vector: Sequence[float]) -> str:
    return f"{vector[0]:+z.3f} {vector[1]:+z.3f} {vector[2]:+z.3f}"


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"
