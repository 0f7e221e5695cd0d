"""The time of day. It is separate from light: a hook sees only the phase and the day."""

import math
import re
from dataclasses import dataclass, replace

from envlight.support.errors import UsageError

PHASE_STEPS = 65535
SNAPSHOT_INTERVAL_S = 0.1
SECONDS_PER_DAY = 86400


def encode_phase(phase: float) -> int:
    """The phase as the unsigned 16 bits that a snapshot carries; noon is 32768."""
    return round(wrap_phase(phase) * PHASE_STEPS)


def wrap_phase(phase: float) -> float:
    """`phase` in [0, 1). One that is not finite counts as midnight."""
    # The second modulo is for tiny negative values, which the first rounds up to 1.
    return phase % 1.0 % 1.0 if math.isfinite(phase) else 0.0


def parse_time(text: str) -> float:
    """The phase of `H:MM` or `H:MM:SS`, on the 24-hour clock or with am or pm. 24:00 is midnight."""
    if match := re.fullmatch(r"(\d{1,2}):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?\s*([ap]m)?", text.strip().lower()):
        hours, half = int(match[1]), match[4]
        past_hour_s = int(match[2]) * 60 + float(match[3] or 0)
        if half and 1 <= hours <= 12:
            return ((hours % 12 + 12 * (half == "pm")) * 3600 + past_hour_s) / SECONDS_PER_DAY
        if not half and hours * 3600 + past_hour_s <= SECONDS_PER_DAY:
            return wrap_phase((hours * 3600 + past_hour_s) / SECONDS_PER_DAY)
    raise UsageError(f"{text!r} is not a time; write HH:MM or HH:MM:SS, from 00:00 to 24:00")


def format_time(phase: float) -> str:
    """`HH:MM`, with `:SS` where the seconds are not zero."""
    minutes, seconds = divmod(round(wrap_phase(phase) * SECONDS_PER_DAY) % SECONDS_PER_DAY, 60)
    return f"{minutes // 60:02}:{minutes % 60:02}" + (f":{seconds:02}" if seconds else "")


@dataclass(frozen=True, slots=True)
class Snapshot:
    """What a game's server publishes ten times a second."""

    phase_u16: int
    day: int = 0
    variant: int = 0
    """Chooses how a clock is presented. It never affects light."""


def blend_snapshots(earlier: Snapshot, later: Snapshot, weight: float) -> tuple[int, float]:
    """The day and phase between two snapshots, the short way round, so that midnight never passes through noon."""
    start = earlier.phase_u16 / PHASE_STEPS
    step = (later.phase_u16 / PHASE_STEPS - start + 0.5) % 1.0 - 0.5
    days = start + step * weight
    return earlier.day + math.floor(days), wrap_phase(days)


class Clock:
    """A running day. It publishes snapshots at 10 Hz and shows a blend of the last two."""

    def __init__(self, phase: float = 0.5, day: int = 0, day_length_s: float = SECONDS_PER_DAY) -> None:
        self.day_length_s = day_length_s
        self.speed = 1.0
        self.suspended = False
        self.variant = 0
        self.elapsed_s = 0.0
        """Real seconds spent running."""
        self.set(phase, day)

    def set(self, phase: float, day: int | None = None) -> None:
        """Jump to a time at once, with no blend, also while suspended."""
        self._days = (self.day if day is None else day) + wrap_phase(phase)
        self._earlier = self._later = self._take_snapshot(self._days)
        self._since_snapshot_s = 0.0

    def advance(self, dt_s: float) -> None:
        if self.suspended:
            return
        self.elapsed_s += dt_s
        ticks, self._since_snapshot_s = divmod(self._since_snapshot_s + dt_s, SNAPSHOT_INTERVAL_S)
        if ticks:
            days_per_tick = SNAPSHOT_INTERVAL_S * self.speed / self.day_length_s
            self._days += ticks * days_per_tick
            self._earlier = self._later if ticks == 1 else self._take_snapshot(self._days - days_per_tick)
            self._later = self._take_snapshot(self._days)

    @property
    def snapshot(self) -> Snapshot:
        return replace(self._later, variant=self.variant)

    @property
    def day(self) -> int:
        return self._blended()[0]

    @property
    def phase(self) -> float:
        return self._blended()[1]

    def _blended(self) -> tuple[int, float]:
        return blend_snapshots(self._earlier, self._later, self._since_snapshot_s / SNAPSHOT_INTERVAL_S)

    @staticmethod
    def _take_snapshot(days: float) -> Snapshot:
        return Snapshot(encode_phase(days), math.floor(days))
