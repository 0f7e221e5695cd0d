"""The ground: rings about the square, a metre apart among the lamps and wider toward the hills."""

import math
from dataclasses import replace

import numpy as np

from envlight import Geometry, Part, Vec3

from ..kit import lathe
from .materials import Materials

type Metres = np.ndarray | float

SQUARE_RADIUS_M = 10.0
POND = (6.3, -13.0)
POND_RADIUS_M = 3.2
MILL = (-52.0, 58.0)
LANE_DEG = (-32.0, 118.0, 232.0, 42.0)
"""The bearings, counter-clockwise from east, on which lanes leave the square."""

_SECTORS = 144
_RIM_M = 420.0
_WATER_Z = -0.22
_MEADOW, _DRY, _WOOD, _ROCK = (0.45, 0.63, 0.27), (0.62, 0.69, 0.31), (0.3, 0.47, 0.25), (0.6, 0.6, 0.58)
_DIRT, _WHEAT = (0.76, 0.64, 0.47), (0.95, 0.78, 0.36)
# Middle and radius.
_FIELDS = ((-62.0, 12.0, 20.0), (-6.0, 68.0, 19.0), (58.0, 8.0, 17.0))


def height_at(x: Metres, y: Metres) -> np.ndarray:
    """Zero among the houses."""
    radius = np.hypot(x, y)
    rolling = _ramp(radius, 34, 110) * (5 + 3.5 * _waves(x, y, 130, 1))
    hills = _ramp(radius, 110, 330) * (30 + 15 * _waves(x, y, 260, 2) + 4 * _waves(x, y, 90, 3))
    mound = 6 * _ramp(_distance(x, y, MILL), 42, 4)
    return rolling + hills + mound - 0.6 * _ramp(_from_pond(x, y), 1.3, 0.6)


def woodedness(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """From 0, where nothing may grow, to 1 in the middle of a wood."""
    clear = _ramp(_from_lanes(x, y), 3, 6) * (1 - _in_fields(x, y)) * _ramp(_distance(x, y, MILL), 14, 30)
    return clear * _ramp(np.hypot(x, y), 36, 60) * (0.05 + 0.95 * _ramp(_waves(x, y, 110, 4), 0.0, 0.7))


def lane_point(lane: int, radius_m: float, aside_m: float = 0.0) -> Vec3:
    """A place so far out along a lane, and so far to its left."""
    bearing = _lane_bearing(LANE_DEG[lane], radius_m) + aside_m / radius_m
    x, y = radius_m * math.cos(bearing), radius_m * math.sin(bearing)
    return x, y, float(height_at(x, y))


def ground(materials: Materials, shade: np.ndarray, cut: np.ndarray) -> list[Part]:
    """`shade` has the x, y and radius of what darkens the grass under it. No ground lies within the box `cut`."""
    radii = [*np.linspace(0, SQUARE_RADIUS_M, 9)]
    while radii[-1] < _RIM_M:
        radii.append(radii[-1] + max(1.0, radii[-1] * math.tau / _SECTORS))
    disc = lathe([(radius, 0.0) for radius in reversed(radii)], _SECTORS)
    x, y, _ = disc.positions.T.astype(np.float64)
    z, radius = height_at(x, y), np.hypot(x, y)
    reach = 0.5 + radius / 40
    normals = np.column_stack([z - height_at(x + reach, y), z - height_at(x, y + reach), reach])
    positions, uvs = np.column_stack([x, y, z]), np.column_stack([x, -y])

    inside = ((positions[:, :2] > cut[0, :2]) & (positions[:, :2] < cut[1, :2])).all(axis=1)
    triangles = disc.triangles[~inside[disc.triangles].all(axis=1)]
    paved = (radius[triangles] < SQUARE_RADIUS_M + 0.01).all(axis=1)
    light = np.ones((len(x), 1))
    near = radius < np.hypot(*shade[:, :2].T).max() + 10
    apart = np.hypot(x[near, None] - shade[:, 0], y[near, None] - shade[:, 1]) / shade[:, 2]
    light[near, 0] = 0.62 + 0.38 * _ramp(apart.min(axis=1), 0.55, 1.3)
    grass = Geometry.of(positions, triangles, normals, uvs / 6, _colors(x, y, z) * light)
    paving = Geometry.of(
        positions, triangles, normals, uvs / 2.6, light * (0.95 + 0.04 * _waves(x, y, 9, 5))[:, None] * [1, 1, 1]
    )
    pond = lathe([(radius, _WATER_Z) for radius in np.linspace(1.3 * POND_RADIUS_M, 0, 5)], 16)
    pond = replace(pond, colors=_ripples(pond.positions))
    return [
        Part(grass.subset(triangles[~paved]), materials.ground),
        Part(paving.subset(triangles[paved]), materials.cobbles),
        Part(pond.transformed(np.column_stack([np.eye(3), (*POND, 0)])), materials.water),
    ]


def _colors(x: np.ndarray, y: np.ndarray, z: np.ndarray) -> np.ndarray:
    colors = np.tile(_MEADOW, (len(x), 1))
    radius = np.hypot(x, y)
    trodden = _ramp(_from_lanes(x, y) - radius / 90, 1.9, 0.8) * _ramp(radius, 170, 110)
    for color, cover in (
        (_DRY, _ramp(_waves(x, y, 45, 6) + 0.4 * _waves(x, y, 11, 7), -0.4, 1.6)),
        (_WOOD, woodedness(x, y)),
        (_ROCK, _ramp(z, 52, 75)),
        (_WHEAT, _in_fields(x, y)),
        (_DIRT, np.maximum(trodden, _ramp(radius + 0.6 * _waves(x, y, 7, 8), SQUARE_RADIUS_M + 2.5, SQUARE_RADIUS_M))),
        (_DIRT, 0.8 * _ramp(z, -0.08, -0.3)),
    ):
        colors += (color - colors) * cover[:, None]
    return colors


def _ripples(points: np.ndarray) -> np.ndarray:
    """Vertex colours for the pond: patches of sky, and darker under the bank."""
    x, y, _ = points.T
    shade = (0.86 + 0.1 * _waves(x, y, 3, 10)) * (1 - 0.3 * _ramp(np.hypot(x, y), 1.0, POND_RADIUS_M))
    return (255 * np.column_stack([shade, shade, shade, np.ones_like(shade)]).clip(0, 1)).astype(np.uint8)


def _in_fields(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    edges = [np.maximum(np.abs(x - east), np.abs(y - north)) - radius * 0.8 for east, north, radius in _FIELDS]
    return _ramp(np.min(edges, axis=0), 1.5, -1.5)


def _from_pond(x: Metres, y: Metres) -> np.ndarray:
    """In radii."""
    return _distance(x, y, POND) / POND_RADIUS_M + 0.12 * _waves(x, y, 9, 9)


def _from_lanes(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    radius = np.hypot(x, y)
    off = np.arctan2(y, x) - _lane_bearing(np.array(LANE_DEG)[:, None], radius)
    return radius * np.abs((off + math.pi) % math.tau - math.pi).min(axis=0)


def _lane_bearing(start_deg: np.ndarray | float, radius_m: Metres) -> np.ndarray:
    return np.radians(start_deg) + 0.1 * np.sin((radius_m - SQUARE_RADIUS_M) / 17)


def _distance(x: Metres, y: Metres, point: tuple[float, float]) -> np.ndarray:
    return np.hypot(x - point[0], y - point[1])


def _ramp(values: np.ndarray, zero_at: float, one_at: float) -> np.ndarray:
    t = np.clip((values - zero_at) / (one_at - zero_at), 0, 1)
    return t * t * (3 - 2 * t)


def _waves(x: Metres, y: Metres, length_m: float, seed: int) -> np.ndarray:
    """Smooth noise of deviation about 0.8."""
    index = np.arange(5)
    bearing, per_m = seed + 2.4 * index, math.tau / length_m * (0.6 + 0.21 * index)
    steps = np.array([np.cos(bearing) * per_m, np.sin(bearing) * per_m], np.float32)
    points = np.stack([x, y], axis=-1, dtype=np.float32)
    return np.sin(points @ steps + np.float32(seed) * index.astype(np.float32) ** 2) @ np.full(5, 0.5, np.float32)
