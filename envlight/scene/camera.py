"""A perspective camera."""

import math
from dataclasses import dataclass, replace

import numpy as np

from envlight.contract import Vec3, unit
from envlight.support import limits
from envlight.support.errors import UsageError

from .mesh import as_vec3

NEAR_M = 0.05
_FRAMING_FOV_DEG = 45.0


@dataclass(frozen=True, slots=True)
class Camera:
    """In the scene's units. Z is up on the screen; looking straight down or up, north is."""

    eye: Vec3
    target: Vec3
    fov_deg: float = 60.0
    """Vertical."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "eye", as_vec3(self.eye))
        object.__setattr__(self, "target", as_vec3(self.target))
        if not all(abs(value) <= limits.COORDINATE for value in (*self.eye, *self.target)):
            raise UsageError(f"the camera's eye and target must be finite numbers within ±{limits.COORDINATE:g}")
        if math.dist(self.eye, self.target) < 1e-9:
            raise UsageError("the camera's eye and target are the same point, so it looks nowhere")
        if not 0.01 <= self.fov_deg <= 179:
            raise UsageError(f"the field of view runs from 0.01 to 179 degrees, not {self.fov_deg:g}")

    @classmethod
    def framing(cls, bounds: np.ndarray) -> Camera:
        """A view of the whole box [min, max], from above and to the south."""
        centre = bounds.astype(np.float64).mean(axis=0)
        radius = float(np.linalg.norm(bounds[1] - bounds[0])) / 2 or 1.0
        back = np.array(unit((0.35, -0.85, 0.42))) * radius / math.sin(math.radians(_FRAMING_FOV_DEG / 2))
        return cls(as_vec3(centre + back * 0.85), as_vec3(centre), _FRAMING_FOV_DEG)

    @property
    def axes(self) -> tuple[Vec3, Vec3, Vec3]:
        """Unit vectors: right, up and forward."""
        (ex, ey, ez), (tx, ty, tz) = self.eye, self.target
        fx, fy, fz = forward = unit((tx - ex, ty - ey, tz - ez))
        rx, ry, _ = right = unit((fy, -fx, 0.0), fallback=(1.0 if fz < 0 else -1.0, 0.0, 0.0))
        return right, (ry * fz, -rx * fz, rx * fy - ry * fx), forward

    def near(self, units_per_metre: float) -> float:
        """The distance of the near plane, which comes closer for a camera that looks at something tiny."""
        return min(NEAR_M * units_per_metre, math.dist(self.eye, self.target) / 20)

    def clip_from_world(self, aspect: float, near: float) -> np.ndarray:
        """The (4, 4) projection. Depth is reversed and endless: 1 at `near`, 0 at infinity; w is the view depth."""
        right, up, forward = np.array(self.axes)
        focal = 1 / math.tan(math.radians(self.fov_deg / 2))
        matrix = np.zeros((4, 4))
        matrix[[0, 1, 3], :3] = right * focal / aspect, up * focal, forward
        matrix[:, 3] = -matrix[:, :3] @ self.eye
        matrix[2, 3] = near
        return matrix

    def side_planes(self, aspect: float) -> np.ndarray:
        """The four planes (4, 4) that bound what shows; N.p + d is the distance inside each."""
        x, y, _, w = self.clip_from_world(aspect, 1.0)
        planes = np.array([w + x, w + y, w - x, w - y])
        return planes / np.linalg.norm(planes[:, :3], axis=1, keepdims=True)

    def ray_through(self, pixel: tuple[float, float], size_px: tuple[int, int]) -> np.ndarray:
        """The unit direction through the centre of `pixel`, counted from the top left."""
        right, up, forward = np.array(self.axes)
        width, height = size_px
        per_px = 2 * math.tan(math.radians(self.fov_deg / 2)) / height
        ray = forward + per_px * (right * (pixel[0] + 0.5 - width / 2) - up * (pixel[1] + 0.5 - height / 2))
        return ray / np.linalg.norm(ray)

    def turned(self, angle_deg: float, pivot: Vec3 | None = None) -> Camera:
        """Turned counter-clockwise about the vertical through `pivot`, or through the eye."""
        px, py, _ = self.eye if pivot is None else as_vec3(pivot)
        cos, sin = math.cos(math.radians(angle_deg)), math.sin(math.radians(angle_deg))
        eye, target = (
            (px + (x - px) * cos - (y - py) * sin, py + (x - px) * sin + (y - py) * cos, z)
            for x, y, z in (self.eye, self.target)
        )
        return replace(self, eye=eye, target=target)
