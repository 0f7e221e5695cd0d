"""TOML text to tables, with the likely fix for the slips that people make when they type it."""

import re
import tomllib
from pathlib import Path
from typing import Any

from envlight.support import limits
from envlight.support.errors import InputError
from envlight.support.files import read_text

# The parser's work grows with the square of the parts in a dotted key. Ours have at most four.
_LONG_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){16}""")
_SHOWN_CHARACTERS = 100
_SLIPS = (
    (r"\u00a0", "replace the no-break space with an ordinary one"),
    (r"[\u2018\u2019\u201c\u201d]", 'use straight quotes ("), not curly ones'),
    (r"=\s*#[0-9a-fA-F]{3}", 'put the colour in quotes, as "#ffcc88"; a bare # starts a comment'),
    (r"[=\[,]\s*\d\d?:\d\d", 'put the time in quotes, as "18:30"'),
    (r"=\s*-?\d+,\d", "write decimals with a point, as 0.5"),
    (r"[=\[,]\s*-?\.\d", "write a 0 before the point, as 0.5"),
    (r"=\s*\(", "write a list in square brackets, as [1.0, 0.8, 0.5]"),
    (r"^\s*[\w.]+\s*:", "write KEY = VALUE, with an equals sign"),
    (r"=\s*[A-Za-z]", "put words in quotes"),
)


def read_tables(path: Path) -> dict[str, Any]:
    text = read_text(path)
    limits.require_within(path, "length in characters", len(text), limits.PROFILES_CHARACTERS)
    if _LONG_KEY.search(text):
        raise InputError(path, "a key is nested far too deeply for a profiles file")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        line = text.split("\n")[error.lineno - 1].strip()[:_SHOWN_CHARACTERS]
        raise InputError(path, f"line {error.lineno}, {line!r}: {_likely_fix(error.msg, line)}") from error
    except RecursionError:
        raise InputError(path, "lists or tables are nested far too deeply for a profiles file") from None
    except ValueError:
        raise InputError(path, "a number has far too many digits") from None


def _likely_fix(cause: str, line: str) -> str:
    if cause.startswith(("Cannot", "Duplicate")):
        return "this is set twice; remove one of the two"
    return next((fix for slip, fix in _SLIPS if re.search(slip, line)), f"not valid TOML ({cause[:_SHOWN_CHARACTERS]})")
