"""Dereth's calendar, and the day group that a date chooses."""

import math
from dataclasses import dataclass
from datetime import UTC, datetime

from envlight.support.errors import UsageError

_ACE_EPOCH = datetime(2017, 1, 31, 17, tzinfo=UTC)


@dataclass(frozen=True, slots=True)
class Calendar:
    """The defaults are the game's. A day's number counts from day 0 of year 0."""

    zero_time_s: float = 3600.0
    """How far into `zero_year` the server's clock starts."""
    zero_year: int = 10
    day_length_s: float = 7620.0
    days_per_year: int = 360
    hours: tuple[tuple[float, str], ...] = ()
    """The phase at which each named hour starts."""
    months: tuple[tuple[int, str], ...] = ()
    """The day of the year on which each starts."""

    def number_of(self, year: int, day_of_year: int) -> int:
        return year * self.days_per_year + day_of_year

    def at(self, server_time_s: float) -> tuple[int, float]:
        """The day's number and the phase."""
        days, past_midnight_s = divmod(server_time_s + self.zero_time_s, self.day_length_s)
        return self.number_of(self.zero_year, int(days)), past_midnight_s / self.day_length_s

    def date_of(self, day_number: int, phase: float) -> dict[str, int | str]:
        year, day = divmod(day_number, self.days_per_year)
        names = {
            "month": [name for start, name in self.months if start <= day],
            "hour": [name for start, name in self.hours if start <= phase],
        }
        return {"year": year, "day": day} | {unit: begun[-1] for unit, begun in names.items() if begun}


def day_hash(day_number: int) -> int:
    return (0x6A42FDB2 * day_number + 0x8ABE1652) & 0xFFFFFFFF


def group_of_day(day_number: int, group_count: int) -> int:
    """Every group is as likely as any other: the client never reads their chances."""
    return day_hash(day_number) * group_count >> 32


def parse_server_time(text: str) -> float:
    """Seconds on a server's clock. `now` and ISO times (UTC unless they say) are read as on an ACE server."""
    try:
        seconds = float(text)
    except ValueError:
        try:
            moment = datetime.now(UTC) if text.lower() == "now" else datetime.fromisoformat(text)
        except ValueError:
            raise UsageError(
                f"option server_time: {text!r} is not a number of seconds, now, or a time such as 2026-05-01T18:30Z"
            ) from None
        seconds = (moment.replace(tzinfo=moment.tzinfo or UTC) - _ACE_EPOCH).total_seconds()
    if not (math.isfinite(seconds) and 0 <= seconds < 1e15):
        raise UsageError(f"option server_time: the clock starts at 0 ({_ACE_EPOCH:%Y-%m-%d}) and never reads {text}")
    return seconds
