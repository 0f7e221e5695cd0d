"""A camera, as one frame sees through it."""

import math

import numpy as np

from envlight.scene import Camera
from envlight.scene.geometry import squared_lengths

from .detail import TOLERANCE_PX

type Rect = tuple[float, float, float, float]
"""Left, bottom, right and top on the screen, each from -1 to 1."""
type Scissor = tuple[int, int, int, int]
"""Left, top, width and height in pixels."""

FULL_RECT: Rect = (-1.0, -1.0, 1.0, 1.0)


class View:
    def __init__(self, camera: Camera, size_px: tuple[int, int], units_per_metre: float) -> None:
        self.camera, self.size_px = camera, size_px
        self.aspect = size_px[0] / size_px[1]
        self.near = camera.near(units_per_metre)
        focal = 1 / math.tan(math.radians(camera.fov_deg / 2))
        self.rows = np.array(camera.axes) * ((focal / self.aspect,), (focal,), (1.0,))
        """Clip x, y and w are these times a position less the eye's."""
        self.eye = np.array(camera.eye, np.float32)
        self._forward = self.rows[2].astype(np.float32)
        self._screens_at_one = focal * focal / self.aspect / 4
        self.error_per_depth = TOLERANCE_PX * 2 / focal / size_px[1]

    def planes(self, rects: list[Rect]) -> np.ndarray:
        """For each rectangle, the four planes (4, 4) around what shows in it; N.p + d is the distance inside."""
        x, y, w = self.rows
        normals = np.array([x, y, -x, -y]) + (np.array(rects) * (-1, -1, 1, 1))[:, :, None] * w
        normals /= np.sqrt(np.einsum("rpj,rpj->rp", normals, normals))[:, :, None]
        return np.concatenate([normals, -normals @ self.eye[:, None]], axis=2, dtype=np.float32)

    def depths(self, points: np.ndarray) -> np.ndarray:
        return points @ self._forward - self.eye @ self._forward

    def nearest_depths(self, centres: np.ndarray, half_extents: np.ndarray) -> np.ndarray:
        return self.depths(centres) - half_extents @ np.abs(self._forward)

    def allowed_errors(self, centres: np.ndarray, nearest_depths: np.ndarray) -> np.ndarray:
        """How far a level of detail may stray. Toward the screen's edges a length looks longer, and so less."""
        offsets = centres - self.eye
        cosines = offsets @ self._forward / np.sqrt(squared_lengths(offsets) + 1e-12)
        return nearest_depths * np.maximum(cosines, 0) * self.error_per_depth

    def screens_per_area(self, depths: np.ndarray) -> np.ndarray:
        """The share of the screen that a unit of area covers, if it faces the eye."""
        return self._screens_at_one / np.square(np.maximum(depths, self.near))

    def scissor(self, rect: Rect = FULL_RECT) -> Scissor:
        width, height = self.size_px
        left, right = max(int((rect[0] + 1) / 2 * width) - 1, 0), min(int((rect[2] + 1) / 2 * width) + 2, width)
        top, bottom = max(int((1 - rect[3]) / 2 * height) - 1, 0), min(int((1 - rect[1]) / 2 * height) + 2, height)
        return left, top, right - left, bottom - top


def boxes_within(planes: np.ndarray, centres: np.ndarray, half_extents: np.ndarray) -> np.ndarray:
    """Whether each box reaches inside all of `planes`: one set (4, 4), or one for each box."""
    if planes.ndim == 2:
        normals = planes[:, :3]
        reached = normals @ centres.T
        reached += np.abs(normals) @ half_extents.T
        return (reached >= -planes[:, 3:]).all(axis=0)
    normals = planes[:, :, :3]
    reached = normals @ centres[:, :, None] + np.abs(normals) @ half_extents[:, :, None]
    return (reached[:, :, 0] + planes[:, :, 3]).min(axis=1) >= 0
