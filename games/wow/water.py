"""The water bands, as the one colour that a sample has."""

from envlight.contract import Water, lerp3

from .tracks import OCEAN, OCEAN_ALPHA, RIVER, RIVER_ALPHA, SKY_MIDDLE, Values, color_at

# The game draws a bright, rippled texture over the bands. With nothing in its place, a river looks like a road.
_SKY_SHARE = 0.5


def water_of(values: Values, elapsed_s: float, *, sea: bool) -> Water:
    """Halfway between shallow and deep, with some of the sky."""
    color, alpha = (OCEAN, OCEAN_ALPHA) if sea else (RIVER, RIVER_ALPHA)
    body = lerp3(color_at(values, color), color_at(values, color + 3), 0.5)
    opacity = min(max((values[alpha] + values[alpha + 1]) / 2, 0.0), 1.0)
    return Water(lerp3(body, color_at(values, SKY_MIDDLE), _SKY_SHARE), opacity, elapsed_s)
