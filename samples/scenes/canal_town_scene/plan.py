"""The town's map. It is drawn with the main canal straight along X, and `bent` then curves it to the south."""

import math
from dataclasses import replace

import numpy as np

from envlight import Geometry, Vec3

WATER_Z = -1.5
BANK_Y = 7.0
"""From the middle of the main canal to either quay."""
FRONT_Y = 13.0
"""To the fronts of the houses."""
TOWN_X = (-72.0, 138.0)
TOWN_Y = 54.0
CROSS_X = (36.0, 48.0)
"""The banks of the cross canal."""
SQUARE_X = (-48.0, -12.5)
"""A gap in the south bank's houses, which lets the evening sun onto the water."""
BRIDGES_X = (10.0, 66.0, 114.0, -52.0)
BRIDGE_WIDTH = 4.6
HORIZON = 900.0

KNOTS_X = np.arange(-6.0, 103.0, 6.0)
"""The canal is straight between these, so ground that is cut at each of them bends without cracks."""
_SLOPES = -0.62 * np.linspace(0, 1, len(KNOTS_X)) ** 1.15
_X = np.array([-HORIZON, *KNOTS_X, HORIZON])
_Y = np.concatenate([[0, 0], np.cumsum(np.diff(_X[1:]) * _SLOPES)])


def offset_y(x: np.ndarray | float) -> np.ndarray:
    """Where the middle of the main canal is."""
    return np.interp(x, _X, _Y)


def place(x: float, y: float, z: float = 0.0) -> Vec3:
    """Where a point of the map is in the world."""
    return (x, y + float(offset_y(x)), z)


def heading_deg(x: float) -> float:
    """The way that the main canal runs, counter-clockwise from east."""
    return math.degrees(math.atan2(place(x + 3, 0)[1] - place(x - 3, 0)[1], 6))


def bent(shape: Geometry) -> Geometry:
    positions, normals = shape.positions.copy(), shape.normals.copy()
    x = positions[:, 0]
    positions[:, 1] += offset_y(x)
    normals[:, 0] -= normals[:, 1] * (offset_y(x + 3) - offset_y(x - 3)) / 6
    return replace(shape, positions=positions, normals=normals / np.linalg.norm(normals, axis=1, keepdims=True))
