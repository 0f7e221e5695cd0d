"""Boats. Each floats at the origin, with its bow to the east."""

from itertools import pairwise

import numpy as np

from envlight import RGB, Mesh

from ..kit import Builder, beam, blob, box, lathe, polygon
from .glazing import JOINERY, Pane, pane
from .materials import PAINT, TIMBER, TRIM, VARNISH
from .surfaces import ruled, standing, swept

_ALONG = np.array([-1, -0.97, -0.75, -0.4, 0, 0.35, 0.62, 0.84, 1])
_FULLNESS = np.array([0, 0.6, 0.86, 0.98, 1, 0.92, 0.7, 0.38, 0])
_CANVAS = (0.9, 0.85, 0.74)


def rowing_boat(color: RGB) -> Mesh:
    boat = _hull(4.6, 1.6, 0.5, 0.1, color)
    for x, half in ((-1.5, 0.56), (-0.3, 0.68), (0.9, 0.58)):
        boat.add(box((x - 0.16, -half, 0.3), (x + 0.16, half, 0.36), sides="WET"), VARNISH, tint=(0.76, 0.58, 0.36))
    return boat.add(beam((-1.7, 0.25, 0.4), (1.2, 0.36, 0.44), 0.07), VARNISH, tint=_CANVAS).mesh("rowing boat")


def sailing_boat(color: RGB, sail: RGB) -> Mesh:
    boat = _hull(8.5, 2.7, 0.85, 0.7, color)
    boat.add(box((-1.6, -0.75, 0.7), (0.9, 0.75, 1.3), sides="WESN"), VARNISH, tint=TIMBER)
    boat.add(box((-1.7, -0.82, 1.3), (1.0, 0.82, 1.38)), VARNISH, tint=TRIM)
    boat.add(lathe([(0.1, 0.7), (0.05, 9.0)], 5), VARNISH, (1.3, 0, 0), tint=(0.72, 0.5, 0.26))
    boat.add(beam((3.6, 0, 1.1), (5.4, 0, 1.45), 0.1), VARNISH, tint=TIMBER)
    boat.add(beam((1.3, 0, 1.8), (-3.5, 0, 1.95), 0.09), VARNISH, tint=TIMBER)
    furled = lathe([(0, 0), (0.2, 0.1), (0.22, 1.2), (0.15, 2.8), (0.08, 4.3), (0, 4.4)], 6)
    boat.add(furled.transformed(np.array([(0, 0, -1, 1.25), (0, 1, 0, 0), (1, 0, 0, 2.03)])), PAINT, tint=sail)
    for foot in ((5.3, 0, 1.45), (-4.0, 0, 1.0), (1.0, 1.25, 0.9), (1.0, -1.25, 0.9)):
        boat.add(beam(foot, (1.3, 0, 8.5), 0.03), PAINT, tint=(0.3, 0.27, 0.24))
    return boat.mesh("sailing boat")


def barge(color: RGB, cabin: RGB) -> Mesh:
    boat = _hull(13.0, 3.3, 0.75, 0.62, color)
    boat.add(box((-4.4, -1.15, 0.6), (2.6, 1.15, 1.75), sides="WESN"), VARNISH, tint=cabin)
    camber = [(-1.3, 1.74), (-0.7, 1.9), (0, 1.95), (0.7, 1.9), (1.3, 1.74)]
    boat.add(swept(camber, -2.8, 4.6), VARNISH, yaw_deg=90.0, tint=(0.62, 0.64, 0.62))
    end = polygon(standing(camber[::-1], 0))
    boat.add(end, VARNISH, (-4.41, 0, 0), -90.0, tint=cabin).add(end, VARNISH, (2.61, 0, 0), 90.0, tint=cabin)
    for x in np.linspace(-3.5, 1.7, 5).tolist():
        for side, yaw_deg in ((-1, 0.0), (1, 180.0)):
            boat.add(pane(Pane.BLIND, 0, 0, 0.75, 0.6), JOINERY, (x, side * 1.17, 1.0), yaw_deg, tile_m=1)
    boat.add(pane(Pane.DOOR, 0, 0, 0.8, 1.05), JOINERY, (-4.43, 0, 0.62), -90.0, tint=color, tile_m=1)
    boat.add(lathe([(0.1, 1.8), (0.1, 2.6), (0, 2.6)], 6, smooth=False), VARNISH, (-2.8, 0.5, 0), tint=0.15)
    for x, y, z in ((0.4, -0.3, 1.9), (1.3, 0.3, 1.9), (3.6, 0.2, 0.62), (-5.2, -0.6, 0.62)):
        boat.add(lathe([(0.16, 0), (0.24, 0.32)], 6), PAINT, (x, y, z), tint=(0.7, 0.38, 0.24))
        boat.add(blob(0.32, 5, 0.2), PAINT, (x, y, z + 0.5), tint=(0.26, 0.46, 0.18))
    return boat.mesh("barge")


def swan() -> Mesh:
    bird = Builder().add(blob(0.22, 8), PAINT, (0, 0, 0.07), scale=(2.0, 1.05, 0.9))
    for side in (-1, 1):
        bird.add(blob(0.15, 6), PAINT, (-0.16, side * 0.12, 0.2), -12.0 * side, (2.4, 0.8, 0.9))
    for start, end in pairwise([(0.3, 0, 0.1), (0.38, 0, 0.3), (0.29, 0, 0.54), (0.34, 0, 0.66)]):
        bird.add(beam(start, end, 0.08), PAINT)
    bird.add(blob(0.06, 6), PAINT, (0.38, 0, 0.66), scale=(1.5, 1, 1))
    return bird.add(beam((0.45, 0, 0.65), (0.55, 0, 0.6), 0.04), PAINT, tint=(0.95, 0.45, 0.1)).mesh("swan")


def _hull(length: float, breadth: float, freeboard: float, floor_z: float, color: RGB) -> Builder:
    sheer = freeboard * (1 + 0.3 * (_ALONG + 0.25) ** 2)

    def line(long: float, wide: float, z: np.ndarray | float) -> np.ndarray:
        return np.column_stack([_ALONG * length / 2 * long, -_FULLNESS * breadth / 2 * wide, z + 0 * sheer])

    keel, strake, gunwale = line(0.88, 0.74, -0.1), line(0.98, 0.98, sheer * 0.76), line(1, 1, sheer)
    inner, floor = line(0.96, 0.86, sheer), line(0.9, 0.76, floor_z)
    half = Builder()
    for lower, upper, tint in (
        (keel, strake, np.repeat([0.55, 1.0], len(keel))[:, None] * color),
        (strake, gunwale, TRIM),
        (gunwale, inner, TIMBER),
        (inner, floor, np.multiply(TRIM, 0.7)),
        (floor, line(0.9, 0, floor_z), TIMBER),
    ):
        half.add(ruled(lower, upper), VARNISH, tint=tint)
    return Builder().include(half.parts()).include(half.parts(), scale=(1, -1, 1))
