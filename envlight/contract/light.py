"""The evaluated light sample."""

from dataclasses import dataclass
from enum import IntEnum

type Vec3 = tuple[float, float, float]
"""X east, Y north, Z up."""
type RGB = tuple[float, float, float]
"""Display values, as the games store them: 1 is white, and nothing is gamma-decoded."""

BLACK: RGB = (0.0, 0.0, 0.0)
WHITE: RGB = (1.0, 1.0, 1.0)
ORIGIN: Vec3 = (0.0, 0.0, 0.0)
UP: Vec3 = (0.0, 0.0, 1.0)


class LightType(IntEnum):
    """Numbered as in the MDX format. Zero is a real type, so it never means "no light"."""

    OMNI = 0
    DIRECTIONAL = 1
    AMBIENT = 2


@dataclass(frozen=True, slots=True)
class EnvironLight:
    """One evaluated light. The default, all zero, is no light; only `valid` says that one is present."""

    direction: Vec3 = ORIGIN
    """Unit vector toward the light."""
    color: RGB = BLACK
    intensity: float = 0.0
    ambient: RGB = BLACK
    ambient_intensity: float = 0.0
    type: LightType = LightType.OMNI
    valid: bool = False

    @classmethod
    def directional(
        cls, direction: Vec3, color: RGB, intensity: float = 1.0, ambient: RGB = BLACK, ambient_intensity: float = 1.0
    ) -> EnvironLight:
        """A valid directional sample; `direction` must already have unit length."""
        return cls(direction, color, intensity, ambient, ambient_intensity, LightType.DIRECTIONAL, True)

    @property
    def light_rgb(self) -> RGB:
        return scaled(self.color, self.intensity)

    @property
    def ambient_rgb(self) -> RGB:
        return scaled(self.ambient, self.ambient_intensity)


NO_LIGHT = EnvironLight()


def scaled(vector: Vec3, factor: float) -> Vec3:
    return (vector[0] * factor, vector[1] * factor, vector[2] * factor)


def lerp3(a: Vec3, b: Vec3, weight: float) -> Vec3:
    return (a[0] + (b[0] - a[0]) * weight, a[1] + (b[1] - a[1]) * weight, a[2] + (b[2] - a[2]) * weight)


def unit(vector: Vec3, fallback: Vec3 = UP) -> Vec3:
    """`vector` at length 1, or `fallback` if it has no direction."""
    length = (vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2]) ** 0.5
    return scaled(vector, 1 / length) if 1e-12 < length < 1e150 else fallback
