"""The headings of a dump, however another engine spells them."""

import re
from functools import cache
from itertools import accumulate

from envlight.support.errors import did_you_mean

from .quantities import CHANNELS

type Column = tuple[str, int]
"""A quantity, and which of its channels."""

# Lists in a sample are short, and each entry named costs a pass over the day.
_MAX_INDEX = 63


def plain(heading: str) -> str:
    """`terrainLight.colour.R` and `terrain_light_color_r` are one name."""
    return re.sub(r"[^a-z0-9]", "", heading.lower()).replace("colour", "color")


def column_names(quantity: str, channels: str) -> list[str]:
    return [f"{quantity}.{channel}" for channel in channels] or [quantity]


@cache
def _known() -> dict[str, tuple[str, Column]]:
    known = {}
    for quantity, channels in CHANNELS.items():
        for channel, name in enumerate(column_names(quantity, channels)):
            known[plain(name)] = (name, (quantity, channel))
            if channels:
                known[plain(f"{quantity}.{channel}")] = (name, (quantity, channel))
    return known


def find_column(heading: str) -> Column | None:
    index = re.match(r"(filllights|skygradient)(\d{1,9})", key := plain(heading))
    if index and int(index[2]) <= _MAX_INDEX:
        key = f"{index[1]}0{key[index.end() :]}"
    if key not in _known():
        return None
    quantity, channel = _known()[key][1]
    return quantity.replace(".0.", f".{int(index[2])}.") if index else quantity, channel


def columns_under(heading: str) -> list[Column]:
    """The columns that a null or an empty list stands for: `fog` is all of the fog's."""
    return [
        (quantity, channel)
        for quantity, channels in CHANNELS.items()
        if plain(heading) in accumulate(map(plain, quantity.split(".")))
        for channel in range(len(channels) or 1)
    ]


def name_of(heading: str) -> str:
    """The quantity that a heading belongs to, or else the heading, as `plain` spells it."""
    return column[0] if (column := find_column(heading)) else plain(heading)


def is_meant_as_ours(heading: str) -> bool:
    """Whether an unknown heading is one of ours misspelt, and not the engine's own."""
    return plain(heading).startswith(("terrainlight", "entitylight", "interiorlight", "filllights", "fog"))


def suggestion(heading: str) -> str:
    close = did_you_mean(heading, (name for name, _ in _known().values()))
    return close if close.startswith("did") else "`envlight eval --format csv` prints the names"
