"""The sun that open-realm synthesizes where there are no tables. It is not the game's behaviour."""

import math

from envlight.contract import Vec3, unit

from .frames import INCHES_PER_YARD
from .tables import Extras
from .tracks import BANDS, COLOR_BANDS, Params, Track

_FOG_START_YD, _FOG_END_YD = 500.0, 650.0
_ALL_DAY = {
    "DirectColor": (0.5, 0.475, 0.425),
    "AmbientColor": (0.5, 0.5, 0.6),
    "SkyFogColor": (0.60, 0.70, 0.85),
    "FogEnd": (_FOG_END_YD * INCHES_PER_YARD,),
    "FogScaler": (_FOG_START_YD / _FOG_END_YD,),
    # The rest are ours, to suit that fog.
    "SkyTopColor": (0.16, 0.33, 0.70),
    "SkyMiddleColor": (0.36, 0.55, 0.84),
    "SkyBand1Color": (0.47, 0.63, 0.86),
    "SkyBand2Color": (0.56, 0.68, 0.86),
    "SkySmogColor": (0.59, 0.70, 0.85),
    "SunColor": (1.0, 0.96, 0.86),
    "CloudSunColor": (0.6, 0.55, 0.45),
    "CloudLayer1AmbientColor": (0.48, 0.53, 0.64),
    "CloudDensity": (0.5,),
    "OceanCloseColor": (0.16, 0.42, 0.52),
    "OceanFarColor": (0.06, 0.20, 0.38),
    "RiverCloseColor": (0.24, 0.48, 0.52),
    "RiverFarColor": (0.12, 0.30, 0.44),
}

SYNTHETIC_PARAMS = Params(
    [Track([(0, _ALL_DAY[band])] if band in _ALL_DAY else (), 3 if band in COLOR_BANDS else 1) for band in BANDS],
    Extras().water_alphas,
)


def synthetic_direction(phase: float) -> Vec3:
    """It circles once a day and never sets."""
    cos, sin = math.cos(math.tau * phase), math.sin(math.tau * phase)
    return unit((0.6 * cos, -0.6 * sin, 0.6 - 0.4 * cos))
