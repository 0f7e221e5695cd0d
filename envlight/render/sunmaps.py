"""Where the sun's shadow maps lie.

Maps are made only for the directions of a fixed grid, and a picture blends the three around the sun. So as the sun
moves no texel does, and shadows slide without a shimmer. A map moves with the camera only by whole texels.
"""

import math
from dataclasses import dataclass

import numpy as np

from envlight.contract import Vec3
from envlight.scene import OUTDOORS, Camera, Scene

from .layouts import SHADOW_MAPS

# Neighbouring maps put the shadow of a roof 15 m away 7 cm apart, which reads as a soft edge.
_GRID_DEG = 0.25
# Of the shadowed disc, unless the scene's own camera stands farther back than that.
_RADIUS_M = 110.0
_STREET_M = 15.0
# Bounds are rounded to this, so that they seldom change as objects move.
_ROUNDING_M = 4.0
# A disc that follows the camera is drawn again each time that it has moved by this share of its radius.
_FOLLOWING_STEP = 0.2
# Shadows fade out over the outer tenth.
_FADE_MARGIN = 1.12
BORDER_PX = 4
"""Left empty, so that nothing outside a map is in shadow."""

type Bearing = tuple[int, int]
"""Azimuth and elevation, in steps of the grid."""


def bearings_around(toward_sun: Vec3) -> list[tuple[Bearing, float]]:
    """The corners of the grid's triangle around the sun, with their weights. Each keeps its place in the list."""
    x, y, z = toward_sun
    i, u = divmod(math.degrees(math.atan2(y, x)) % 360 / _GRID_DEG, 1)
    j, v = divmod(math.degrees(math.atan2(z, math.hypot(x, y))) / _GRID_DEG, 1)
    if u + v <= 1:
        corners = [(0, 0, 1 - u - v), (1, 0, u), (0, 1, v)]
    else:
        corners = [(1, 1, u + v - 1), (1, 0, 1 - v), (0, 1, 1 - u)]
    weighted = [((int(i) + di, int(j) + dj), weight) for di, dj, weight in corners]
    return sorted(weighted, key=lambda corner: (corner[0][0] + 2 * corner[0][1]) % SHADOW_MAPS)


@dataclass(frozen=True, slots=True)
class Disc:
    """The ground that has shadows, and the heights between which they are cast and fall."""

    centre_xy: tuple[float, float]
    radius: float
    heights: tuple[float, float]
    map_centre_xy: tuple[float, float]
    """The centre, in steps."""
    map_radius: float


class Casters:
    """The extent of a scene's outdoors."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        camera = scene.default_camera
        self._most = max(_RADIUS_M * scene.units_per_metre, math.dist(camera.eye, camera.target))
        self._version = None

    def disc_for(self, camera: Camera) -> Disc:
        if self._version != self._scene.objects.version:
            self._version = self._scene.objects.version
            self._bounds = self._measure()
        low, high = self._bounds
        needed = math.hypot(*(high - low)[:2]) / 2 * _FADE_MARGIN
        heights = float(low[2]), float(high[2])
        if needed <= self._most * (1 + _FOLLOWING_STEP):
            x, y, _ = ((low + high) / 2).tolist()
            return Disc((x, y), needed, heights, (x, y), needed)
        # From the street the disc is around the eye, and stays put as it turns; from the air, it is under its gaze.
        (x, y, z), (ahead_x, ahead_y, ahead_z) = camera.eye, camera.axes[2]
        height = z - self._scene.ground_height - _STREET_M * self._scene.units_per_metre
        ahead = min(max(height, 0) / max(-ahead_z, 0.3), self._most)
        x, y, step = x + ahead_x * ahead, y + ahead_y * ahead, self._most * _FOLLOWING_STEP
        stepped = round(x / step) * step, round(y / step) * step
        return Disc((x, y), self._most, heights, stepped, self._most + step * math.sqrt(0.5))

    def _measure(self) -> np.ndarray:
        """Around the objects and the ground; if that is too wide, around the objects and their shadows alone."""
        scene, objects = self._scene, self._scene.objects
        boxes = objects.bounds_of(np.flatnonzero(objects.alive & (objects.cell == OUTDOORS)))
        built = np.array([boxes[:, 0].min(axis=0), boxes[:, 1].max(axis=0)]) if len(boxes) else scene.terrain_bounds
        if built is None:
            return np.array([(0.0, 0.0, 0.0), (1.0, 1.0, 1.0)])
        bounds = built.astype(np.float64)
        if (ground := scene.terrain_bounds) is not None:
            margin = np.full(3, built[1, 2] - built[0, 2])
            if (ground[1] - ground[0])[:2].max() <= 1.5 * self._most:
                margin[:] = np.inf
            margin[2] = np.inf
            bounds[0] = np.minimum(built[0], np.maximum(ground[0], built[0] - margin))
            bounds[1] = np.maximum(built[1], np.minimum(ground[1], built[1] + margin))
        size = float((bounds[1] - bounds[0]).max()) or 1.0
        step = min(_ROUNDING_M * scene.units_per_metre, 2.0 ** math.floor(math.log2(size / 8)))
        return np.array([np.floor(bounds[0] / step), np.floor(bounds[1] / step) + 1]) * step


def map_from_world(bearing: Bearing, disc: Disc, side_px: int) -> np.ndarray:
    """The rows (3, 4) that give u, v and depth."""
    azimuth, elevation = (math.radians(steps * _GRID_DEG) for steps in bearing)
    sunward = np.array(
        [math.cos(azimuth) * math.cos(elevation), math.sin(azimuth) * math.cos(elevation), math.sin(elevation)]
    )
    right = np.array([-math.sin(azimuth), math.cos(azimuth), 0.0])
    axes = np.array([right, np.cross(right, sunward), -sunward])
    low, high = disc.heights
    spans = np.hypot(axes[:, 0], axes[:, 1]) * 2 * disc.map_radius + np.abs(axes[:, 2]) * (high - low)
    spans *= side_px / (side_px - 2 * BORDER_PX - 2)
    rows = axes / spans[:, None]
    offsets = 0.5 - rows @ (*disc.map_centre_xy, (low + high) / 2)
    offsets[:2] = np.round(offsets[:2] * side_px) / side_px
    return np.column_stack([rows, offsets])
