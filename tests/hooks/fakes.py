"""A hook whose day is a function that the test supplies."""

import math
from unittest.mock import patch

from envlight import EnvironLight, Environment, Hook, Source, Stage, wrap_phase
from envlight.hooks import registry

UP = (0.0, 0.0, 1.0)


def lit(level=0.5, direction=UP, ambient=0.25, **fields):
    light = EnvironLight.directional(direction, (1.0, 1.0, 1.0), level, (ambient,) * 3)
    return Environment(light, light, **fields)


def smooth_day(phase):
    return lit(0.35 - 0.3 * math.cos(math.tau * phase))


class FakeSource(Source):
    def __init__(self, day):
        self.day = day

    def evaluate(self, conditions):
        return self.day(wrap_phase(conditions.phase))


class FakeHook(Hook):
    name = "fake"
    title = "A fake"

    def __init__(self, day=smooth_day, **members):
        """`members` replace the source's attributes; methods among them take no `self`."""
        self.presets = {"day": "The day"}
        self.day, self.members = day, members

    def open(self, target, options):
        source = FakeSource(self.day)
        vars(source).update(self.members)
        return source


def stage_of(day=smooth_day, scene=None, **members):
    with patch.object(registry, "installed_hooks", lambda: {"fake": FakeHook(day, **members)}):
        return Stage("fake:day", scene=scene)
