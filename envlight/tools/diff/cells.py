"""The cells of a CSV or JSON dump, as columns of numbers under the file's own headings."""

import json
import math
import re
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from envlight.contract import parse_time
from envlight.support import limits
from envlight.support.errors import InputError, UsageError
from envlight.support.files import read_text
from envlight.support.spreadsheet import read_sheet

from .columns import columns_under, find_column, name_of, plain
from .quantities import WORDS, channels_of, field_of, may_be_absent

type Cells = dict[str, Callable[[], np.ndarray]]
"""A column is read only if it is asked for, so that an engine's own columns may hold anything."""

# What `eval` writes besides light: these explain, name a source's own meshes or count seconds.
_NOT_COMPARED = ("explain", "skylayers", "skyfogged", "waterripples")
_NEXT_VALUE = re.compile(r"[^\s,]")
_DEEPEST_HEADING = 6


def csv_cells(path: Path) -> Cells:
    def is_header(cells: Sequence[str]) -> bool:
        return sum(map(bool, cells)) > 1 and ("phase" in cells or "time" in cells)

    sheet = read_sheet(path, is_header, "a column named 'phase' or 'time', beside those of `eval --format csv`")
    limits.require_within(path, "columns", len(sheet.header), limits.DUMP_COLUMNS)

    def numbers(index: int) -> np.ndarray:
        sheet.find(sheet.header[index])  # Refuses a heading that comes twice.
        name = name_of(sheet.header[index])
        if name == "time" or field_of(name) in WORDS:
            return _numbers(name, sheet.texts(index), lambda row, cause: sheet.error(row, index, cause))
        return np.array(sheet.numbers(index, blank=_blank(name)))

    return {heading: partial(numbers, index) for index, heading in enumerate(sheet.header) if heading}


def json_cells(path: Path) -> Cells:
    records = _json_records(path)
    cells: dict[str, dict[int, Any]] = {}

    def flatten(value: Any, heading: str, row: int, depth: int) -> None:
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            if (name := _joined(heading, key)) is None:
                continue
            nested = isinstance(item, dict | list)
            if nested and item and depth < _DEEPEST_HEADING:
                flatten(item, name, row, depth + 1)
                continue
            if name not in cells:
                cells[name] = {}
                limits.require_within(path, "columns", len(cells), limits.DUMP_COLUMNS)
            cells[name][row] = None if nested and not item else item

    def numbers(heading: str) -> np.ndarray:
        def fault(row: int, cause: str) -> InputError:
            return InputError(path, f"sample {rows[row] + 1}, {heading}: {str(values[row])[:40]!r} {cause}")

        rows, values = list(cells[heading]), list(cells[heading].values())
        column = np.full(len(records), np.nan)
        column[rows] = _numbers(name_of(heading), values, fault)
        return column

    for row, record in enumerate(records):
        if not isinstance(record, dict):
            raise InputError(path, f"sample {row + 1} is not an object; expected what `eval --format json` prints")
        flatten(record, "", row, 1)
    _spread_nulls(cells)
    return {heading: partial(numbers, heading) for heading in cells}


def _json_records(path: Path) -> list[Any]:
    """A list of samples, one sample, a sample a line, or an object around the list."""
    text = read_text(path)
    limits.require_within(path, "values", text.count(",") + text.count("\n"), limits.JSON_VALUES)
    records, end, decoder = [], 0, json.JSONDecoder()
    try:
        while found := _NEXT_VALUE.search(text, end):
            value, end = decoder.raw_decode(text, found.start())
            if not isinstance(value, dict | list):
                raise InputError(path, "expected a list of samples, as `eval --format json` prints")
            records += value if isinstance(value, list) else [value]
    except (ValueError, RecursionError) as error:
        raise InputError(path, f"not valid JSON: {error}") from error
    if len(records) == 1 and isinstance(records[0], dict) and {"phase", "time"}.isdisjoint(map(plain, records[0])):
        lists = [value for value in records[0].values() if isinstance(value, list)]
        records = lists[0] if len(lists) == 1 else records
    if not records:
        raise InputError(path, "it has no samples")
    return records


@lru_cache(limits.DUMP_COLUMNS)
def _joined(heading: str, key: str | int) -> str | None:
    name = f"{heading}.{key}" if heading else str(key)
    return None if plain(name) in _NOT_COMPARED else name


def _spread_nulls(cells: dict[str, dict[int, Any]]) -> None:
    """`"fog": null` empties the fog's columns: those that other samples give, or else all."""
    for heading in [heading for heading, values in cells.items() if all(value is None for value in values.values())]:
        if not find_column(heading) and (under := columns_under(heading)):
            nulls = cells.pop(heading)
            headings = {find_column(other): other for other in cells}
            for name, channel in [column for column in under if column in headings] or under:
                ours = f"{name}.{channel}" if channels_of(name) else name
                cells.setdefault(headings.get((name, channel), ours), {}).update(nulls)


def _blank(name: str) -> float:
    """An empty cell is no fog, sky or water; for a light, which is always there, it is a value not measured."""
    return 0.0 if may_be_absent(name) else math.nan


def _numbers(name: str, values: Sequence[Any], fault: Callable[[int, str], InputError]) -> np.ndarray:
    words = {word: float(number) for number, word in enumerate(WORDS.get(field_of(name), ()))}
    expected = f"is not one of {', '.join(words)}" if words else "is not a finite number"
    blank = _blank(name)

    def number(row: int, value: Any) -> float:
        if value is None or value == "":
            # A word column spells out "none".
            return math.nan if words and value == "" else blank
        if name == "time":
            try:
                return parse_time(str(value))
            except UsageError:
                raise fault(row, "is not HH:MM or HH:MM:SS; head a fraction of the day 'phase'") from None
        if words and isinstance(value, str):
            if (word := value.strip().lower()) in words:
                return words[word]
            value = word.replace(",", ".")
        try:
            if math.isfinite(parsed := float(value)):
                return parsed
        except ValueError, TypeError, OverflowError:
            pass
        raise fault(row, expected)

    return np.array([number(row, value) for row, value in enumerate(values)])
