"""The calls that set light and fog in a map's script, in JASS or Lua. Nothing is run: only literal arguments count."""

import re
from dataclasses import dataclass, field

from envlight.support import limits

from ..text import decoded
from .w3i import MapFog

type _Arguments = list[str | float]

SCRIPT_NAMES = ("war3map.j", "scripts\\war3map.j", "war3map.lua", "scripts\\war3map.lua")

# Each call's count of arguments, and the value that stands for full colour.
_FOG_CALLS = {"SetTerrainFogEx": (7, 1), "SetTerrainFogExBJ": (7, 100), "SetTerrainFogExV": (11, 1)}
_CALL = rf"\b(?P<call>SetDayNightModels|DefineStartLocation|{'|'.join(_FOG_CALLS)})\s*+\("
# What does not end runs to the end of the text, so that no place is scanned twice.
_QUOTED = r""""(?:[^"\\]++|\\.)*+"?|'(?:[^'\\]++|\\.)*+'?"""
_LONG = r"\[(?P<level>=*+)\[.*?(?:\](?P=level)\]|\Z)"
_NUMBER = r"(?:0[xX]|\$)[0-9a-fA-F]{1,8}+|(?:\d++\.?+\d*+|\.\d++)(?:[eE][-+]?\d++)?+"
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
_LONGEST_CALL = 4096


class _Language:
    def __init__(self, comment: str, string: str, main: str, opens: str, closes: str) -> None:
        def next_of(wanted: str, first_letters: str) -> re.Pattern[str]:
            """One match passes over all that is not wanted, which in a script of megabytes is nearly all."""
            unnamed = re.sub(r"\?P<\w+>", "?:", wanted)
            passed = rf"{comment.replace('level', 'depth')}|{string}|(?!{unnamed}).[^-/['\"SD{first_letters}]*+"
            return re.compile(rf"(?:{passed})*+(?:{wanted})", re.DOTALL)

        self.outside_main = next_of(rf"{_CALL}|(?P<opens>{main})", "fm")
        self.inside_main = next_of(rf"{_CALL}|\b(?:(?P<opens>{opens})|(?P<closes>{closes}))\b", "fide")
        before, after = (rf"(?:\s|{comment.replace('level', name)})*+" for name in ("before", "after"))
        literal = rf"(?P<string>{string})|(?P<sign>[-+]?)\s*+(?P<number>{_NUMBER})"
        self.argument = re.compile(rf"{before}(?:{literal}){after}(?P<next>[,)])", re.DOTALL)


def _language(name: str) -> _Language:
    if name.endswith(".lua"):
        main = r"\bfunction\s++main\s*+\(|(?<![\w.])main\s*+=\s*+function\s*+\("
        return _Language(rf"--(?:{_LONG}|[^\n]*+)", f"{_QUOTED}|{_LONG}", main, "function|if|do", "end")
    return _Language(r"//[^\n]*+", _QUOTED, r"\bfunction\s++main\s++takes\b", "(?!)", "endfunction")


@dataclass(slots=True)
class Script:
    name: str
    has_main: bool = False
    models: tuple[str, str] | None = None
    """The terrain model and the unit model that `main` sets first."""
    later_models: list[tuple[str, str]] = field(default_factory=list)
    """Those that triggers set."""
    fog: MapFog | None = None
    start_xy: tuple[float, float] | None = None
    """Where the first player starts."""


def read_script(data: bytes, name: str, where: str) -> Script:
    # Paths keep their bytes, since an archive's names are in whatever code page its author had.
    text = decoded(data, where, "surrogateescape")
    language, script = _language(name), Script(name)
    at = depth = 0
    while match := (language.inside_main if depth else language.outside_main).match(text, at):
        at = match.end()
        if match.lastgroup == "call":
            _note(script, match["call"], _literals(language, text, at), in_main=depth > 0)
        elif match.lastgroup == "opens":
            script.has_main, depth = True, depth + 1
        else:
            depth -= 1
    return script


def _literals(language: _Language, text: str, at: int) -> _Arguments:
    """A call's arguments, or none if any is not a literal."""
    values: _Arguments = []
    end = at + _LONGEST_CALL
    while match := language.argument.match(text, at, end):
        at = match.end()
        if match["number"]:
            digits = match["number"].lower().replace("$", "0x")
            values.append(
                (int(digits, 16) if "x" in digits else float(digits)) * (-1.0 if match["sign"] == "-" else 1.0)
            )
        elif match["string"][0] == "[":
            bracket = match["string"].index("[", 1) + 1
            values.append(match["string"][bracket:-bracket])
        else:
            values.append(_ESCAPE.sub(r"\1", match["string"][1:-1]))
        if match["next"] == ")":
            return values
    return []


def _note(script: Script, call: str, arguments: _Arguments, *, in_main: bool) -> None:
    numbers = [value for value in arguments if isinstance(value, float) and abs(value) <= limits.COORDINATE]
    match call, arguments:
        case "SetDayNightModels", [str(terrain), str(unit)]:
            if in_main and script.models is None:
                script.models = terrain, unit
            else:
                script.later_models.append((terrain, unit))
        case "DefineStartLocation", _ if len(numbers) == 3:
            script.start_xy = script.start_xy or (numbers[1], numbers[2])
        case _ if in_main and script.fog is None and call in _FOG_CALLS:
            count, full = _FOG_CALLS[call]
            if len(numbers) == count:
                style, start, end, density, *_, red, green, blue = numbers
                script.fog = MapFog(int(style), start, end, density, (red / full, green / full, blue / full))
