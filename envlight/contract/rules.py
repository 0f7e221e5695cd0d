"""How a game treats local lights. It is data, which keeps every game's name out of the renderer."""

import math
from dataclasses import dataclass
from enum import StrEnum

from .light import RGB, WHITE, Vec3

TORCH_INTENSITY = 100.0
"""Scenes state intensities on one scale, on which this is an ordinary torch. Each curve's gain suits it."""


@dataclass(frozen=True, slots=True)
class Falloff:
    """A curve of one family. At `d` metres, with x = d / (reach range), a light adds its colour times

        min(cap, gain intensity window(x) max(0, (cos + wrap) / (1 + wrap)) / max(floor, divisor(d)))

    while x <= 1. A spot cone multiplies the result. A light's own ambient takes gain window / divisor alone.
    """

    name: str
    reach: float = 1.0
    """In multiples of the light's range; infinite for a curve that ignores it."""
    window: tuple[float, float, float] = (0.0, 0.0, 0.0)
    """k1, k2, k4 in 1 + k1 x + k2 x^2 + k4 x^4."""
    divisor: tuple[float, float, float] = (1.0, 0.0, 0.0)
    """a, b, c in a + b d + c d^2."""
    floor: float = 1e-4
    wrap: float = 0.0
    cap: float = math.inf
    gain: float = 1.0
    object_reach: float | None = None
    """Replaces `reach` in the sphere test that chooses an object's lights."""

    def in_units(self, units_per_metre: float) -> tuple[Vec3, float, Vec3, float, float]:
        """The window, wrap, divisor, floor and cap for distances in a scene's units, with the gain divided in."""
        (a, b, c), gain = self.divisor, max(self.gain, 1e-20)
        divisor = a / gain, b / units_per_metre / gain, c / units_per_metre**2 / gain
        return self.window, self.wrap, divisor, self.floor / gain, min(self.cap, 1e30)

    @classmethod
    def rangeless(cls, core_m: float, gain: float) -> Falloff:
        """1 / (d / core_m + 1)^2, as Warcraft III's omni lights have."""
        return cls("rangeless", math.inf, divisor=(1.0, 2 / core_m, 1 / core_m**2), gain=gain)


WRAPPED = Falloff("wrapped", 1.3, window=(-1.0, 0.0, 0.0), divisor=(0.0, 0.0, 1.0), floor=1.0, wrap=0.5, cap=1.0)
"""Asheron's Call's burn-in: inverse square in a linear window, reaching 120 degrees from the normal."""
INVERSE_LINEAR = Falloff("inverse-linear", 1.5, divisor=(0.0, 1.0, 0.0), object_reach=1.0)
"""Asheron's Call's hardware curve: 1 / d, cut off sharply."""
SMOOTH = Falloff("smooth", 1.3, window=(0.0, -2.0, 1.0), divisor=(2.0, 0.0, 1.0), gain=0.1)
"""Inverse square with a soft core, in a window that ends with zero slope."""


class PoolScope(StrEnum):
    CELL = "cell"
    """Each cell has its own pool of the lights that reach it, ranked by distance from its origin."""
    PLAYER = "player"
    """One pool, gathered from the player's cell, serves every cell; it caps the burn-in too."""
    VIEW = "view"
    """One pool, ranked by camera focus and screen coverage, serves the outdoors. Cells keep their own."""


@dataclass(frozen=True, slots=True)
class PoolRules:
    """Which lights may light objects, and, of the dynamic ones, cells. None is an unlimited budget."""

    scope: PoolScope = PoolScope.CELL
    static_budget: int | None = 40
    dynamic_budget: int | None = 7
    """The viewer light is one of these."""
    view_budget: int | None = 16
    """The size of the `VIEW` pool, static and dynamic lights together."""
    rank_interval_s: float = 0.25
    fade_s: float = 0.35

    @property
    def outdoor_budget(self) -> int | None:
        return self.view_budget if self.scope is PoolScope.VIEW else None


@dataclass(frozen=True, slots=True)
class ViewerLight:
    """A dynamic light that hangs over the player. Without a player, the camera carries it."""

    intensity: float
    range_m: float
    height_m: float = 2.0
    color: RGB = WHITE


@dataclass(frozen=True, slots=True)
class LightRules:
    burn_falloff: Falloff = SMOOTH
    """For static lights on cell geometry. The modern look uses it for every lamp."""
    live_falloff: Falloff = SMOOTH
    """For dynamic lights on cell geometry, and for every light on objects and terrain."""
    pool: PoolRules = PoolRules(PoolScope.VIEW)
    viewer_light: ViewerLight | None = None
    outdoor_lights: bool = True
    """Whether terrain and outdoor objects take local lights."""
