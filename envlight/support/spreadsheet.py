"""CSV files as programs and spreadsheets save them."""

import csv
import io
import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter
from pathlib import Path

from .errors import InputError
from .files import read_text

_DELIMITERS = ",;\t"
# A title, its subtitle and some blank rows; a header further down is not looked for.
_HEADER_WITHIN_LINES = 50
_MAYBE_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
# Up to here a float holds every whole number.
_INTEGER_LIMIT = 1 << 53


@dataclass(frozen=True)
class Sheet:
    """A header, and rows of at least its width, with the line on which each ends. Blank rows are left out."""

    path: Path
    delimiter: str
    header: list[str]
    rows: list[list[str]]
    lines: list[int]

    def find(self, name: str) -> int | None:
        """The column with this heading, in any letter case."""
        columns = [column for column, heading in enumerate(self.header) if heading.casefold() == name.casefold()]
        if len(columns) > 1:
            raise InputError(self.path, f"{len(columns)} columns are headed {name!r}; rename or remove all but one")
        return columns[0] if columns else None

    def texts(self, column: int) -> list[str]:
        return [row[column].strip() for row in self.rows]

    def numbers(self, column: int, blank: float | None = None) -> list[float]:
        """A column of finite numbers, with decimal points or commas. An empty cell is `blank`, or else an error."""
        try:
            values = list(map(float, map(itemgetter(column), self.rows)))
            if math.isfinite(sum(values)) and (self.delimiter == "," or self._decimal_marks != {".", ","}):
                return values
        except ValueError:
            pass
        return [self._number(row, column, blank) for row in range(len(self.rows))]

    def integers(self, column: int) -> list[int]:
        """A column of whole numbers, which may be written as 12.0 or 12,00."""
        try:
            values = list(map(int, map(itemgetter(column), self.rows)))
            if max(map(abs, values), default=0) < _INTEGER_LIMIT:
                return values
        except ValueError:
            pass
        return [self._integer(row, column) for row in range(len(self.rows))]

    def error(self, row: int, column: int, cause: str) -> InputError:
        """An error about one cell, naming its line, heading and value."""
        cell = self.rows[row][column].strip()
        return InputError(self.path, f"line {self.lines[row]}, column {self.header[column]!r}: {cell[:40]!r} {cause}")

    def _number(self, row: int, column: int, blank: float | None) -> float:
        cell = self.rows[row][column].strip()
        if not cell and blank is not None:
            return blank
        if _MAYBE_THOUSANDS.fullmatch(cell) and self._may_group_thousands(cell[-4]):
            raise self.error(row, column, "may be a decimal or thousands; save numbers with no thousands separator")
        try:
            value = float(cell.replace(",", ".").replace("\N{MINUS SIGN}", "-"))
        except ValueError:
            raise self.error(row, column, "is not a number") from None
        if not math.isfinite(value):
            raise self.error(row, column, "is not a finite number")
        return value

    def _integer(self, row: int, column: int) -> int:
        value = self._number(row, column, None)
        if "e" in self.rows[row][column].lower():
            raise self.error(row, column, "may have lost digits; save whole numbers in full")
        if not value.is_integer() or abs(value) >= _INTEGER_LIMIT:
            raise self.error(row, column, "is too large" if value.is_integer() else "is not a whole number")
        return int(value)

    def _may_group_thousands(self, mark: str) -> bool:
        """Whether the 1,234 or 1.234 of this file may be over a thousand."""
        if mark == ",":
            return "." in self._decimal_marks if self.delimiter == ";" else not self._has_plain_decimal_commas
        return self.delimiter != "," and self._has_plain_decimal_commas

    @cached_property
    def _cells(self) -> str:
        return "\n" + "\n".join(map("\n".join, self.rows)) + "\n"

    @cached_property
    def _decimal_marks(self) -> set[str]:
        """The marks that stand in this file's numbers."""
        marks = (mark for mark in ".," if mark in self._cells)
        return {mark for mark in marks if re.search(rf"\n *[+-]?\d+[{mark}]\d+(?:[eE][+-]?\d+)? *\n", self._cells)}

    @cached_property
    def _has_plain_decimal_commas(self) -> bool:
        """Whether some number has a comma that cannot be a thousands separator."""
        return bool(re.search(r"\n *[+-]?(?:(?:0|\d{4,}),\d+|\d+,(?:\d\d?|\d{4,})) *\n", self._cells))


def read_sheet(
    path: Path, is_header: Callable[[Sequence[str]], bool], expected: str, most_rows: int | None = None
) -> Sheet:
    """The table under the first row that `is_header` accepts, which sees its cells stripped and in lower case.

    That row also settles the delimiter. `expected` describes it for the error, as in "a column named 'phase'".
    """
    text = read_text(path)
    top = text.split("\n", _HEADER_WITHIN_LINES)[:_HEADER_WITHIN_LINES]
    for skipped, line in enumerate(top):
        for delimiter in sorted(_DELIMITERS, key=line.count, reverse=True):
            header = [cell.strip() for _, row in _rows(path, line, delimiter, skipped) for cell in row]
            while header and not header[-1]:
                header.pop()
            if header and is_header([cell.casefold() for cell in header]):
                body = text[sum(len(above) + 1 for above in top[: skipped + 1]) :]
                return _sheet_of(path, delimiter, header, _rows(path, body, delimiter, skipped + 1), most_rows)
    raise InputError(path, f"no header row was found; expected {expected}")


def _rows(path: Path, text: str, delimiter: str, lines_above: int) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        for row in reader:
            yield lines_above + reader.line_num, row
    except csv.Error as error:
        raise InputError(path, f"line {lines_above + reader.line_num}: {error}") from error


def _sheet_of(
    path: Path, delimiter: str, header: list[str], numbered: Iterator[tuple[int, list[str]]], most_rows: int | None
) -> Sheet:
    sheet, width = Sheet(path, delimiter, header, [], []), len(header)
    for line, row in numbered:
        if not ((row and row[0].strip()) or any(map(str.strip, row))):
            continue
        if len(row) < width or (len(row) > width and any(map(str.strip, row[width:]))):
            cause = "the row is cut short" if len(row) < width else "a decimal comma needs quotes, or ; between cells"
            shown = delimiter.join(row)[:60]
            raise InputError(path, f"line {line} ({shown!r}) has {len(row)} cells, but the header has {width}; {cause}")
        if len(sheet.rows) == most_rows:
            raise InputError(path, f"it has more rows than the limit of {most_rows:,}")
        sheet.rows.append(row)
        sheet.lines.append(line)
    return sheet
