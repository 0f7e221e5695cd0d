"""One lap of a scene."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from envlight import Camera, Environment, Scene, Vec3

SIZE_PX = (1280, 720)
VIEWS = 12
"""The frames of a lap, which is one full turn of the camera."""
OUT = Path(__file__).parents[1] / "out"


class Motion(NamedTuple):
    ids: np.ndarray
    positions: np.ndarray
    """float32 (VIEWS, ids, 3)"""


STILL = Motion(np.zeros(0, np.int64), np.zeros((VIEWS, 0, 3), np.float32))


@dataclass(frozen=True)
class Workload:
    scene: Scene
    environment: Environment
    cameras: list[Camera]
    lights: Motion = STILL
    objects: Motion = STILL

    def move(self, view: int) -> None:
        """Put the scene's moving things where they are in this frame."""
        if len(self.objects.ids):
            self.scene.move_objects(self.objects.ids, self.objects.positions[view])
        if len(self.lights.ids):
            self.scene.move_lights(self.lights.ids, self.lights.positions[view])


def turn(camera: Camera, pivot: Vec3 | None = None) -> list[Camera]:
    return [camera.turned(360 * view / VIEWS, pivot) for view in range(VIEWS)]


def circling(centres: np.ndarray, radii: np.ndarray | float, rng: np.random.Generator) -> np.ndarray:
    """A level circle about each centre, once a lap, as `Motion.positions`."""
    angles = 2 * np.pi * (np.arange(VIEWS)[:, None] / VIEWS + rng.random(len(centres)))
    offsets = np.stack([np.cos(angles) * radii, np.sin(angles) * radii, 0 * angles], axis=-1)
    return (centres + offsets).astype(np.float32)
