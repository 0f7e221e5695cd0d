"""How a surface looks."""

from dataclasses import dataclass
from enum import Enum, StrEnum

import numpy as np

from envlight.contract import BLACK, RGB, FixtureGroup
from envlight.support import limits
from envlight.support.errors import UsageError


class Blend(Enum):
    """With `a` the surface's alpha: pixel = source (s0 + s1 a) + destination (d0 + d1 a)."""

    OPAQUE = (1, 0, 0, 0)
    ALPHA = (0, 1, 1, -1)
    PREMULTIPLIED = (1, 0, 1, -1)
    INVERSE_ALPHA = (1, -1, 0, 1)
    ADDITIVE = (1, 0, 1, 0)
    ALPHA_ADDITIVE = (0, 1, 1, 0)
    INVERSE_ALPHA_ADDITIVE = (1, -1, 1, 0)

    @property
    def adds(self) -> bool:
        """Whether it only adds light. Fog does not colour such a surface."""
        return self.value[2:] == (1, 0)


class Wrap(StrEnum):
    REPEAT = "repeat"
    CLAMP = "clamp-to-edge"
    MIRROR = "mirror-repeat"


class Filter(StrEnum):
    NEAREST = "nearest"
    BILINEAR = "bilinear"
    """Enough for a texture that is seldom seen small, and a fifth faster on a software adapter."""
    MIPMAP = "mipmap"


@dataclass(frozen=True, eq=False, slots=True)
class Texture:
    """Share one instance between materials, and it is uploaded once."""

    rgba: np.ndarray
    """uint8 display values, (height, width, 4), top row first; UV (0, 0) is the top left."""
    wrap: tuple[Wrap, Wrap] = (Wrap.REPEAT, Wrap.REPEAT)
    filter: Filter = Filter.MIPMAP

    def __post_init__(self) -> None:
        if self.rgba.dtype != np.uint8 or self.rgba.ndim != 3 or self.rgba.shape[2] != 4:
            raise UsageError(f"a texture is uint8 of shape (height, width, 4), not {self.rgba.dtype} {self.rgba.shape}")
        if not all(0 < side <= limits.TEXTURE_SIDE_PX for side in self.rgba.shape[:2]):
            raise UsageError(f"a texture's sides run from 1 to {limits.TEXTURE_SIDE_PX}, not {self.rgba.shape[:2]}")

    def texels_at(self, uvs: np.ndarray) -> np.ndarray:
        """The nearest texel (n, 4) to each of `uvs` (n, 2)."""
        indices = []
        for place, wrap, side in zip(uvs.T, self.wrap, self.rgba.shape[1::-1], strict=True):
            wrapped = place % 1 if wrap is Wrap.REPEAT else 1 - abs(place % 2 - 1) if wrap is Wrap.MIRROR else place
            indices.append(np.clip(wrapped * side, 0, side - 1).astype(np.int64))
        return self.rgba[indices[1], indices[0]]


@dataclass(frozen=True, eq=False, slots=True)
class Material:
    """pixel = texel (color vertex_color clamp(luminosity + ambient + diffuse direct) + emissive)"""

    name: str = ""
    color: tuple[float, float, float, float] = (1.0, 1.0, 1.0, 1.0)
    texture: Texture | None = None
    blend: Blend = Blend.OPAQUE
    cutoff: float = 0.0
    """Pixels with less alpha are discarded: a masked material. It writes depth, whatever its blend."""
    luminosity: float = 0.0
    """Grey light added before the clamp; 1 makes the surface unlit. Cell geometry ignores it."""
    diffuse: float = 1.0
    unlit: bool = False
    """Always at full light, on cell geometry too."""
    emissive: RGB = BLACK
    """The surface's own glow, scaled by its group's dimmer. Above 1 it blooms in the modern look."""
    group: FixtureGroup = FixtureGroup.ALWAYS
    double_sided: bool = False
    water: bool = False
    """Takes the sample's water colour, and shows streaks from fixtures. Water is level."""
    gloss: float = 0.0
    """Highlights in the modern look, from 0 (matte) to 1."""
