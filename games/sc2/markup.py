"""The game's XML, and how it spells numbers, vectors and times."""

import math
from collections.abc import Iterator
from os import PathLike
from xml.etree.ElementTree import Element, ParseError, fromstring

from envlight.support import limits
from envlight.support.errors import InputError
from envlight.support.files import decode_text

type Place = str | PathLike[str]

_SHOWN_CHARACTERS = 60


def parse_xml(content: bytes, where: Place, root_tag: str) -> Element:
    limits.require_within(where, "size in bytes", len(content), limits.TEXT_BYTES)
    limits.require_within(where, "XML tags", content.count(b"<"), limits.XML_TAGS)
    text = decode_text(content, where)
    if "<!ENTITY" in text:
        raise InputError(where, "it declares XML entities, which the game's files never do")
    body = text.lstrip()
    try:
        root = fromstring(body)
    except ParseError as error:
        line = error.position[0] + text.count("\n", 0, len(text) - len(body))
        raise InputError(where, f"damaged XML at line {line}: {str(error).partition(':')[0]}") from None
    if root.tag != root_tag:
        raise InputError(where, f"its root element is <{root.tag[:_SHOWN_CHARACTERS]}>, not <{root_tag}>")
    return root


def fields_of(element: Element) -> Iterator[tuple[str, str]]:
    """Each single-valued field in both its spellings: the attributes, then the children that have a `value`."""
    yield from element.attrib.items()
    for child in element:
        if (value := child.get("value")) is not None and "index" not in child.attrib:
            yield child.tag, value


def numbers(name: str, text: str, count: int, separator: str = ",") -> tuple[float, ...]:
    """Raises `ValueError`, as the other readers here do; the caller knows which file and entry to blame."""
    try:
        values = tuple(map(float, text.split(separator, count)))
    except ValueError:
        values = ()
    if len(values) != count or not all(abs(value) <= limits.COORDINATE for value in values):
        wanted = "a number" if count == 1 else f"{count} numbers with {separator!r} between them"
        raise ValueError(f"{name} is {text[:_SHOWN_CHARACTERS]!r}, not {wanted}, within ±{limits.COORDINATE:g}")
    return values


def number(name: str, text: str) -> float:
    return numbers(name, text, 1)[0]


def seconds(name: str, text: str) -> float:
    """Times are right-aligned: `20:00` is twenty minutes."""
    try:
        parts = numbers(name, text.strip() or "0", min(text.count(":") + 1, 3), ":")
    except ValueError:
        raise ValueError(f"{name} is {text[:_SHOWN_CHARACTERS]!r}, not a time as HH:MM:SS, MM:SS or SS") from None
    return math.sumprod(parts, (3600, 60, 1)[-len(parts) :])
