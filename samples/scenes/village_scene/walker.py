"""A walker who carries a torch round the well, into the inn and out again."""

import math

import numpy as np

from envlight import Lamp, Mesh, Scene, placements

from ..kit import Builder, beam, blob, lathe, props
from .inn import FLOOR_M, to_world

SPEED_M_PER_S = 1.2

_HAND = (0.34, -0.3, 1.3)
_STRIDE_M = 0.7
_TORCH = Lamp((0.34, -0.3, 1.95), (0.9, 0.48, 0.12), 45.0, 4.0, halo_radius=0.7)


class Walker:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        round_well = [(4.6 * math.cos(angle), 4.6 * math.sin(angle), 0.0) for angle in np.radians(range(-130, 131, 26))]
        way_in = [(0.0, -7.0, 0.0), (0.0, -5.9, 0.0), (0.0, -5.4, FLOOR_M), (0.0, -3.0, FLOOR_M)]
        by_the_fire = [(1.0, -1.0, FLOOR_M), (0.0, 0.5, FLOOR_M), (-2.6, 0.6, FLOOR_M), (-2.0, -0.8, FLOOR_M)]
        indoors = to_world([*way_in, *by_the_fire, *reversed(way_in)])
        self._corners = np.concatenate([round_well[3:], indoors, round_well[:4]])
        self._marks_m = np.cumsum([0, *np.linalg.norm(np.diff(self._corners, axis=0), axis=1)])
        self._id = scene.add_objects(_figure(), self._placement(0.0))
        scene.add_lights(_TORCH.position, _TORCH, owners=self._id, static=False, names="walker's torch")

    def move(self, elapsed_s: float) -> None:
        self._scene.move_objects(self._id, self._placement(elapsed_s))

    def _placement(self, elapsed_s: float) -> np.ndarray:
        walked_m = elapsed_s * SPEED_M_PER_S
        # The mean of a metre of path rounds its corners.
        along = (walked_m + np.linspace(-0.5, 0.5, 5)) % self._marks_m[-1]
        points = np.array([np.interp(along, self._marks_m, axis) for axis in self._corners.T])
        east, north, _ = points[:, -1] - points[:, 0]
        bob = 0.035 * abs(math.sin(math.pi * walked_m / _STRIDE_M))
        return placements(points.mean(axis=1) + np.array([0, 0, bob]), math.degrees(math.atan2(north, east)))


def _figure() -> Mesh:
    """It faces east."""
    cloak, skin = (0.2, 0.3, 0.56), (0.9, 0.68, 0.55)
    robe = lathe([(0.34, 0.02), (0.24, 0.85), (0.26, 1.3), (0.09, 1.48)], 8)
    figure = Builder().add(robe, props.PAINT, scale=(0.85, 1.0, 1.0), tint=cloak)
    figure.add(blob(0.13, 6), props.PAINT, (0.02, 0.0, 1.58), tint=skin)
    hat = lathe([(0, 1.65), (0.29, 1.63), (0.13, 1.7), (0, 1.88)], 8, smooth=False)
    figure.add(hat, props.PAINT, tint=(0.36, 0.25, 0.16))
    elbow = (0.12, -0.32, 1.1)
    for start, end in (((0.0, -0.22, 1.36), elbow), (elbow, _HAND), ((0.0, 0.23, 1.36), (0.04, 0.32, 0.82))):
        figure.add(beam(start, end, 0.11), props.PAINT, tint=np.multiply(cloak, 0.85))
    figure.add(blob(0.06, 5), props.PAINT, _HAND, tint=skin)
    return figure.include(props.torch(), _HAND).mesh("walker")
