"""A third-party game whose day is known in closed form."""

import math

import envlight
from envlight import EnvironLight, Environment, Fog, FogMode, Option, OptionType, Shelter, Sky, SkyStop

HOSTILE_NAME = "[bold red]=cmd()\x1b[2J\x07"


def sample_at(phase):
    angle = 2 * math.pi * phase
    daylight = (1 - math.cos(angle)) / 2
    direction = envlight.unit((math.sin(angle), -0.5, 0.2 + daylight))
    sun = EnvironLight.directional(
        direction, (0.9, 0.3 + 0.4 * daylight, 0.2), 0.2 + 0.6 * daylight, (0.1, 0.2, 0.3 + 0.1 * math.sin(angle)), 1.0
    )
    fog = Fog(FogMode.LINEAR, (0.2 + 0.5 * daylight, 0.4, 0.6), 100.0, 400.0 + 200 * daylight)
    return Environment(sun, sun, fog=fog, sky=Sky((SkyStop(0, fog.color), SkyStop(90, (0.1, 0.2, 0.5)))))


class ToySource(envlight.Source):
    def __init__(self, options):
        self.options = options

    def evaluate(self, conditions):
        match self.options["fail"]:
            case "crash":
                raise KeyError("lamp")
            case "memory":
                raise MemoryError
            case "interrupt":
                raise KeyboardInterrupt
            case "evening" if conditions.phase > 0.7:
                raise KeyboardInterrupt
        if conditions.shelter is Shelter.SEALED:
            return Environment()
        return sample_at(conditions.phase + self.options["shift"])

    def describe(self):
        return {"name": HOSTILE_NAME, "keys": [{"at": 0.25, "name": HOSTILE_NAME}]}

    def explain(self, conditions):
        return {"position": conditions.position, "day": conditions.day}


class ToyHook(envlight.Hook):
    name = "toy"
    title = "A toy game"
    presets = {"meadow": "A smooth day"}  # noqa: RUF012
    options = (
        Option("shift", OptionType.NUMBER, "Days to add to the clock", 0.0),
        Option("fail", OptionType.CHOICE, "How to go wrong", None, ("crash", "memory", "interrupt", "evening")),
    )

    def recognises(self, path, head):
        return head.startswith(b"TOY")

    def open(self, target, options):
        return ToySource(options)


hook = ToyHook()
