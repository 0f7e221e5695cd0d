"""A third-party game whose day is known in closed form."""

import math
import os
import signal

import numpy as np

import envlight
from envlight import EnvironLight, Environment, Fog, FogMode, Option, OptionType, Shelter, Sky, SkyStop

FAILURES = ("crash", "memory", "interrupt", "evening", "terminate")
HOSTILE_NAME = "[bold red]=cmd()\x1b[2J\x07\x9b地"


def sample_at(phase):
    angle = 2 * math.pi * phase
    daylight = (1 - math.cos(angle)) / 2
    direction = envlight.unit((math.sin(angle), -0.5, 0.2 + daylight))
    sun = EnvironLight.directional(
        direction, (0.9, 0.3 + 0.4 * daylight, 0.2), 0.2 + 0.6 * daylight, (0.1, 0.2, 0.3 + 0.1 * math.sin(angle)), 1.0
    )
    fog = Fog(FogMode.LINEAR, (0.2 + 0.5 * daylight, 0.4, 0.6), 100.0, 400.0 + 200 * daylight)
    return Environment(sun, sun, fog=fog, sky=Sky((SkyStop(0, fog.color), SkyStop(90, (0.1, 0.2, 0.5)))))


def ground_at(phase):
    """What level white ground shows."""
    light = sample_at(phase).terrain_light
    return np.add(light.ambient_rgb, np.multiply(light.light_rgb, light.direction[2]))


def meadow():
    """White ground under the camera, and far to the east a sealed room of 4 m with a red lamp in the middle."""
    ground = envlight.Part(envlight.height_field(np.zeros((3, 3)), 40.0, (-40.0, -40.0)))
    corners = [(100 + x, y, z) for z in (0, 4) for y in (0, 4) for x in (0, 4)]
    sides = ((0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3))
    walls = [envlight.Geometry.of([corners[index] for index in side], [(0, 1, 2), (0, 2, 3)]) for side in sides]
    room = envlight.Cell(HOSTILE_NAME, (envlight.Part(envlight.Geometry.joined(walls)),), sealed=True)
    scene = envlight.Scene(terrain=[ground], cells=[room], camera=envlight.Camera((0, -6, 8), (0, 0, 0), 40))
    scene.add_lights([(102, 2, 2)], envlight.Lamp(color=(1, 0, 0), intensity=20), names=HOSTILE_NAME)
    return scene


class ToySource(envlight.Source):
    def __init__(self, options):
        self.options = options

    def scene(self):
        return meadow()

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
            case "terminate" if conditions.phase > 0.7:
                os.kill(os.getpid(), signal.SIGTERM)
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
        Option("fail", OptionType.CHOICE, "How to go wrong", None, FAILURES),
    )

    def recognises(self, path, head):
        return head.startswith(b"TOY")

    def open(self, target, options):
        return ToySource(options)


hook = ToyHook()
