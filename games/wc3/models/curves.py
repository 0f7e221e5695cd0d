"""One track over one sequence."""

import math
from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise
from operator import attrgetter

from .model import Channel, Interpolation, Key, Model, Node, Value


class Curve:
    """A node's channel through the model's first sequence, or through the track's own global sequence."""

    def __init__(self, model: Model, node: Node, channel: Channel) -> None:
        self.node, self.channel = node, channel
        self.track = track = node.tracks.get(channel)
        self.is_global = track is not None and track.global_id >= 0
        self.start_ms, self.end_ms = model.sequences[0][1:] if model.sequences else (0, 0)
        self.keys: list[Key] = []
        """Those that count, by frame."""
        self.interpolation = Interpolation.DontInterp
        if track is not None:
            if self.is_global:
                durations_ms = model.global_durations_ms[track.global_id : track.global_id + 1]
                self.start_ms, self.end_ms = 0, max([0, *durations_ms])
            inside = (key for key in track.keys if self.start_ms <= key.frame <= self.end_ms)
            self.keys = sorted(inside, key=attrgetter("frame"))
            if self.is_global and not (self.keys and self.end_ms):
                self.keys = list(track.keys[:1])
            if channel is not Channel.VISIBILITY:
                self.interpolation = track.interpolation
        self.length_ms = self.end_ms - self.start_ms
        first = self.keys[0].value if self.keys else node.static(channel)
        self.constant = None if self.length_ms and any(key.value != first for key in self.keys) else first
        """Its one value, if it never changes."""
        self._loop = self.keys and [
            self.keys[-1]._replace(frame=self.keys[-1].frame - self.length_ms),
            *self.keys,
            self.keys[0]._replace(frame=self.keys[0].frame + self.length_ms),
        ]
        self._frames = [key.frame for key in self._loop]
        self._blend = _blend_rotations if channel is Channel.ROTATION else _blend_numbers

    def at(self, phase: float, elapsed_s: float = 0.0) -> Value:
        if self.constant is not None:
            return self.constant
        return self._blend(self.interpolation, *self.segment(phase, elapsed_s))

    def segment(self, phase: float, elapsed_s: float) -> tuple[Key, Key, float]:
        """The keys on either side, and the way from one to the other. The last key blends round to the first."""
        time_ms = elapsed_s * 1000 % self.length_ms if self.is_global else self.start_ms + phase * self.length_ms
        index = bisect_right(self._frames, time_ms)
        if index == len(self._frames):
            # Rounding has carried the time onto the very end.
            return self._loop[-2], self._loop[-2], 0.0
        before, after = self._loop[index - 1], self._loop[index]
        return before, after, (time_ms - before.frame) / (after.frame - before.frame)

    def phase_of(self, frame: float) -> float:
        return (frame - self.start_ms) / self.length_ms % 1

    def step_phases(self) -> Iterator[float]:
        """Where in the day it changes at once."""
        if self.constant is None and not self.is_global:
            stepped = self.interpolation is Interpolation.DontInterp
            for before, after in pairwise(self._loop[:-1]):
                if before.value != after.value and (stepped or before.frame == after.frame):
                    yield self.phase_of(after.frame)


def lerp(a: Value, b: Value, s: float) -> Value:
    return tuple([x + (y - x) * s for x, y in zip(a, b, strict=True)])


def slerp(a: Value, b: Value, s: float) -> Value:
    """Nothing is normalised, since modders type quaternions of any length and count on the result."""
    dot = a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]
    of_a, of_b = 1 - s, s
    if 1 - abs(dot) > 1e-6:
        angle = math.acos(abs(dot))
        of_a, of_b = math.sin(of_a * angle) / math.sin(angle), math.sin(of_b * angle) / math.sin(angle)
    if dot < 0:
        of_b = -of_b
    return (a[0] * of_a + b[0] * of_b, a[1] * of_a + b[1] * of_b, a[2] * of_a + b[2] * of_b, a[3] * of_a + b[3] * of_b)


def _blend_numbers(interpolation: Interpolation, before: Key, after: Key, s: float) -> Value:
    if interpolation is Interpolation.Linear:
        return lerp(before.value, after.value, s)
    if interpolation is Interpolation.DontInterp:
        return before.value
    r = 1 - s
    if interpolation is Interpolation.Hermite:
        w0, w1, w2, w3 = r * r * (1 + 2 * s), s * r * r, -s * s * r, s * s * (3 - 2 * s)
    else:
        w0, w1, w2, w3 = r * r * r, 3 * s * r * r, 3 * s * s * r, s * s * s
    controls = zip(before.value, before.out_tangent, after.in_tangent, after.value, strict=True)
    return tuple([w0 * a + w1 * leaving + w2 * arriving + w3 * b for a, leaving, arriving, b in controls])


def _blend_rotations(interpolation: Interpolation, before: Key, after: Key, s: float) -> Value:
    if interpolation is Interpolation.DontInterp:
        return before.value
    direct = slerp(before.value, after.value, s)
    if interpolation is Interpolation.Linear:
        return direct
    return slerp(direct, slerp(before.out_tangent, after.in_tangent, s), 2 * s * (1 - s))
