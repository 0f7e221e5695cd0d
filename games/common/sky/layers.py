"""Each generated mesh as a layer. Draw them in the order of this file, and leave out any whose opacity is 0."""

import math

from envlight.contract import RGB, WHITE, SkyLayer, Vec3, scaled

from .catalogue import SkyMesh
from .motion import aim, lightning_level, strike_angle_deg, turn

_CLOUD_DRIFT_DEG_PER_S = 0.12
_STORM_UV_PER_S = 0.008
_RAIN_UV_PER_S = 0.9
# A body fades out between these heights of its unit direction, since the land may end before the horizon.
_SET_Z, _RISEN_Z = -0.06, 0.02


def star_layer(opacity: float) -> SkyLayer:
    return SkyLayer(SkyMesh.STARS, opacity=opacity)


def glow_layer(sun: Vec3, color: RGB) -> SkyLayer:
    """The colour that a low sun adds to its own quarter of the horizon."""
    opacity = min(max(*color, 0.0), 1.0)
    rotation = turn(math.degrees(math.atan2(sun[1], sun[0])))
    return SkyLayer(SkyMesh.GLOW, rotation, tint=scaled(color, 1 / (opacity or 1)), opacity=opacity)


def body_layer(mesh: SkyMesh, direction: Vec3, tint: RGB = WHITE, opacity: float = 1.0) -> SkyLayer:
    """The sun or a moon, toward the unit vector `direction`. It fades as it sets."""
    risen = min(max((direction[2] - _SET_Z) / (_RISEN_Z - _SET_Z), 0.0), 1.0)
    return SkyLayer(mesh, aim(direction), tint=tint, opacity=opacity * risen)


def cloud_layer(shade: RGB, sunlit: RGB, opacity: float = 1.0, elapsed_s: float = 0.0) -> SkyLayer:
    """Fair-weather clouds, which drift round the eye. `sunlit` is added to `shade` where they face the light."""
    rotation = turn(elapsed_s * _CLOUD_DRIFT_DEG_PER_S)
    return SkyLayer(SkyMesh.CLOUDS, rotation, tint=shade, sun_tint=sunlit, opacity=opacity)


def storm_layer(tint: RGB, opacity: float = 1.0, elapsed_s: float = 0.0) -> SkyLayer:
    """A sheet of cloud over the whole sky, which thins out at the horizon."""
    scroll = elapsed_s * _STORM_UV_PER_S
    return SkyLayer(SkyMesh.STORM_CLOUDS, tint=tint, opacity=opacity, scroll_uv=(scroll % 1.0, scroll / 2 % 1.0))


def lightning_layer(elapsed_s: float, strength: float = 1.0) -> SkyLayer:
    """Its opacity is the flash to report in `Weather`."""
    rotation = turn(strike_angle_deg(elapsed_s))
    return SkyLayer(SkyMesh.LIGHTNING, rotation, opacity=lightning_level(elapsed_s) * strength)


def rain_layer(amount: float, tint: RGB = WHITE, elapsed_s: float = 0.0) -> SkyLayer:
    scroll_uv = (0.0, -elapsed_s * _RAIN_UV_PER_S % 1.0)
    return SkyLayer(SkyMesh.RAIN, tint=tint, opacity=amount, scroll_uv=scroll_uv, over_land=True)
