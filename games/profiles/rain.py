"""What rain does to any profile."""

from envlight.contract import BLACK, RGB, lerp3, scaled

from .keys import Profile, blended

_VISIBILITY_M = 260.0
_DAMP_GREY = (0.93, 1.0, 1.08)


def rained_on(dry: Profile, rain: float) -> Profile:
    """Cloud hides the sun and the stars, colour drains, the distance closes in and the lamps come on."""
    if not rain:
        return dry
    wet = dict(dry)
    for name in ("key", "object_key", "fill", "rim"):
        wet[f"{name}.intensity"] *= 0.3
        wet[f"{name}.color"] = _greyed(dry[f"{name}.color"], 0.7)
    for name in ("ambient.color", "object_ambient.color"):
        wet[name] = _greyed(dry[name], 0.6)
    wet["water.color"] = _greyed(dry["water.color"], 0.55, 0.9)
    for name in ("fog.color", "sky.horizon"):
        wet[name] = _greyed(dry[name], 0.85, 0.74)
    wet["sky.low"] = lerp3(wet["sky.horizon"], _greyed(dry["sky.low"], 0.85, 0.7), 0.5)
    wet["sky.zenith"] = wet["sky.low"]
    wet["sky.glow"] = BLACK
    wet["fog.start"] = min(dry["fog.start"], 0.0)
    wet["fog.end"] = min(dry["fog.end"], _VISIBILITY_M)
    wet["fog.density"] = max(dry["fog.density"], 2 / _VISIBILITY_M)
    for name in ("lamps", "windows", "neon", "glow", "reflections"):
        wet[name] += 0.3 * max(1 - dry[name], 0)
    wet["glow"] *= 1.25
    wet["reflections"] *= 1.25
    # The sky is covered well before the rain is at its heaviest.
    profile = blended(dry, wet, 1 - (1 - rain) ** 2)
    for name in ("sky.sun", "sky.moon", "sky.stars", "clouds.opacity"):
        profile[name] *= 1 - cloud_cover(rain)
    return profile


def cloud_cover(rain: float) -> float:
    return min(2 * rain, 1.0)


def _greyed(color: RGB, amount: float, brightness: float = 1.0) -> RGB:
    grey = scaled(_DAMP_GREY, 0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2])
    return scaled(lerp3(color, grey, amount), brightness)
