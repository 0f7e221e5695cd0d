"""Users' names and values, as they are shown in messages."""

import re
from collections.abc import Sequence

# Control characters, the marks that reorder text, and the stand-ins for a file name's undecodable bytes.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: object) -> str:
    """`text` with whatever a terminal would act on spelt as an escape."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], str(text))


def listed(items: Sequence[object], most: int) -> str:
    """The first `most` of `items`, and a count of the rest."""
    rest = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(map(str, items[:most])) + rest
