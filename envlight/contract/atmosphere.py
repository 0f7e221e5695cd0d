"""Evaluated fog, sky, weather and water."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise

from .light import BLACK, ORIGIN, RGB, WHITE, Vec3, lerp3

type Rotation = tuple[Vec3, Vec3, Vec3]
"""The rows of a matrix that is applied to column vectors."""

NO_ROTATION: Rotation = ((1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0))


class FogMode(StrEnum):
    """How the amount of fog grows with `d`, the depth or distance."""

    LINEAR = "linear"
    """(d - start) / (end - start); a step where the two are equal."""
    EXPONENTIAL = "exponential"
    """1 - exp(-density d)"""
    SQUARED = "squared"
    """1 - exp(-(density d)^2)"""
    HEIGHT = "height"
    """The integral of density exp(falloff (height - z)) along the ray."""


@dataclass(frozen=True, slots=True)
class Fog:
    """Lengths are in the units of the sample that holds it."""

    mode: FogMode
    color: RGB
    start: float = 0.0
    end: float = 0.0
    density: float = 0.0
    falloff: float = 0.0
    height: float = 0.0
    by_distance: bool = False
    """Measure from the eye, not along the view axis. Height fog always does."""
    ramp: float = 0.0
    """Height fog only: if positive, multiply it by ramp (d - start) / (end - start), clamped."""


@dataclass(frozen=True, slots=True)
class SkyStop:
    elevation_deg: float
    color: RGB


@dataclass(frozen=True, slots=True)
class SkyLayer:
    """One of the source's sky meshes, as it stands now. Sky meshes are in metres, around the eye.

    A vertex is lit by clamp(luminosity + tint + sun_tint max(0, N.L)), with L toward `entity_light`. A
    material's own luminosity, if it has one, replaces the layer's.
    """

    mesh: str
    rotation: Rotation = NO_ROTATION
    offset_m: Vec3 = ORIGIN
    tint: RGB = WHITE
    sun_tint: RGB = BLACK
    luminosity: float = 0.0
    opacity: float = 1.0
    """Below 1, an opaque material is alpha-blended."""
    scroll_uv: tuple[float, float] = (0.0, 0.0)
    follows_height: bool = True
    """The mesh always follows the eye in x and y. If False, its z = 0 stays at the sample's z = 0."""
    over_land: bool = False
    """Drawn in front of the land, as rain is, and never in a room."""


@dataclass(frozen=True, slots=True)
class Sky:
    gradient: tuple[SkyStop, ...] = ()
    """By ascending elevation, blended linearly and held past both ends. With no stops, black."""
    layers: tuple[SkyLayer, ...] = ()
    """Drawn in order over the gradient."""
    fogged: bool = False

    def color_at(self, elevation_deg: float) -> RGB:
        """The gradient's colour there."""
        for low, high in pairwise(self.gradient):
            if low.elevation_deg <= elevation_deg < high.elevation_deg:
                weight = (elevation_deg - low.elevation_deg) / (high.elevation_deg - low.elevation_deg)
                return lerp3(low.color, high.color, weight)
        if not self.gradient:
            return BLACK
        return self.gradient[0 if elevation_deg < self.gradient[0].elevation_deg else -1].color


@dataclass(frozen=True, slots=True)
class Weather:
    """What the weather is doing. Its streaks and flashes are layers of the sky."""

    rain: float = 0.0
    """0 is dry and 1 a downpour."""
    flash: float = 0.0
    """Lightning, from 0 to 1."""


@dataclass(frozen=True, slots=True)
class Water:
    """Replaces the colour and opacity of materials that are marked as water."""

    color: RGB
    opacity: float = 1.0
    ripple_s: float = 0.0
    """How far its ripples have run; a hook passes on the elapsed seconds."""
