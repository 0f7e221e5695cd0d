"""The viewer's clock."""

import math

from envlight import Clock, parse_time

_SECONDS_PER_DAY = 86400
_LONGEST_DAY_S = 3600
SLOWEST, FASTEST = 1 / 16, 16384.0


class Timeline:
    """Pausing holds the time of day while clouds and walkers go on; suspending the clock stops those too."""

    def __init__(self, phase: float, day_length_s: float) -> None:
        self.clock = Clock(phase, 0, day_length_s)
        self.speed = 1.0
        """In multiples of the game's own."""
        self.playing = True
        self._set_phase: float | None = None
        self.set(phase)

    def start(self, time: str | float | None, day: int) -> None:
        """Play from the source's own time, or hold `time`."""
        self.suit_speed()
        self.playing = time is None
        self.set(self.phase if time is None else parse_time(time) if isinstance(time, str) else time, day)

    @property
    def phase(self) -> float:
        """A time that was set stays exact until the clock moves, though a snapshot has only 16 bits."""
        return self.clock.phase if self._set_phase is None else self._set_phase

    @property
    def day(self) -> int:
        return self.clock.day

    def set(self, phase: float, day: int | None = None) -> None:
        """Jump to the nearest whole second, which a command line can spell."""
        self._set_phase = round(phase * _SECONDS_PER_DAY) % _SECONDS_PER_DAY / _SECONDS_PER_DAY
        self.clock.set(self._set_phase, day)

    def step(self, minutes: float) -> None:
        days, seconds = divmod(round(self.phase * _SECONDS_PER_DAY + minutes * 60), _SECONDS_PER_DAY)
        self.set(seconds / _SECONDS_PER_DAY, max(self.day + days, 0))

    def toggle_play(self) -> None:
        self.playing = not self.playing
        self.step(0)

    def toggle_suspend(self) -> None:
        self.clock.suspended = not self.clock.suspended
        self.step(0)

    def suit_speed(self) -> None:
        """The game's own, but a long day is sped up until it can be seen to pass."""
        self.set_speed(2 ** max(math.ceil(math.log2(self.clock.day_length_s / _LONGEST_DAY_S)), 0))

    def set_speed(self, speed: float) -> None:
        self.speed = min(max(speed, SLOWEST), FASTEST)

    def advance(self, dt_s: float) -> None:
        # Snapshots blend the short way round, so those a tenth of a second apart must be less than half a day apart.
        self.clock.speed = min(self.speed, self.clock.day_length_s) * self.playing
        self.clock.advance(dt_s)
        if self.playing and not self.clock.suspended:
            self._set_phase = None
