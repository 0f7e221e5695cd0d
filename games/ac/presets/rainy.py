"""A storm of our own making. Only the lightning's windows are the game's."""

from ..day import LIGHTNING_MODEL, Keyframe, Properties, SkyObject
from .authoring import Model, Track, day_group
from .dome import Dome

_COLD, _SLATE, _VIOLET = (170, 180, 205), (205, 215, 235), (150, 125, 220)
_KEYFRAMES = (
    Keyframe(0.0, 0.12, 90, 10, _COLD, 0.30, _VIOLET, 0, 220, (17, 17, 28)),
    Keyframe(0.19, 0.14, 90, 10, _COLD, 0.32, _VIOLET, 0, 220, (19, 19, 30)),
    Keyframe(0.25, 0.20, 90, 20, (215, 195, 180), 0.40, (190, 190, 230), 0, 340, (78, 78, 94)),
    Keyframe(0.33, 0.26, 90, 45, _SLATE, 0.46, _SLATE, 10, 480, (128, 138, 150)),
    Keyframe(0.61, 0.28, 90, 90, _SLATE, 0.46, _SLATE, 10, 520, (134, 143, 154)),
    Keyframe(0.611, 0.28, 270, 90, _SLATE, 0.46, _SLATE, 10, 520, (134, 143, 154)),
    Keyframe(0.80, 0.25, 270, 40, (220, 210, 200), 0.44, _SLATE, 10, 460, (122, 126, 134)),
    Keyframe(0.87, 0.18, 270, 20, (220, 180, 150), 0.38, (185, 175, 225), 0, 320, (68, 62, 76)),
    Keyframe(0.93, 0.13, 270, 10, _COLD, 0.31, _VIOLET, 0, 220, (19, 18, 30)),
    Keyframe(0.999, 0.12, 270, 10, _COLD, 0.30, _VIOLET, 0, 220, (17, 17, 28)),
)
_FALLING = Properties.WEATHER | Properties.KEEPS_HEIGHT
_OBJECTS = {
    SkyObject(0, 0, 0, 0, 0.008, 0.004, Model.STORM_CLOUDS, properties=Properties.HIDDEN_BY_OVERRIDE): Track(
        transparent=(55, 55, 25, 0, 0, 0, 0, 25, 55, 55),
        luminosity=(1, 1, 2, 10, 12, 12, 9, 2, 1, 1),
        max_bright=(1,) * 10,
    ),
    SkyObject(scroll_v_per_s=-0.9, model=Model.RAIN, properties=_FALLING): Track(luminosity=(15,) * 10),
    **{
        SkyObject(begin, end, model=LIGHTNING_MODEL, properties=_FALLING): Track()
        for begin, end in ((0.03, 0.19), (0.40, 0.50), (0.91, 0.98))
    },
}
GROUP = day_group("Rainy", _KEYFRAMES, _OBJECTS)

_NIGHT = ((17, 17, 29), (15, 15, 27), (11, 11, 22), (8, 8, 18))
_TWILIGHT = ((78, 74, 90), (66, 64, 82), (50, 52, 70), (38, 40, 58))
_DAY = ((128, 137, 149), (114, 123, 137), (94, 103, 119), (78, 87, 104))
DOME = Dome(
    {0.0: _NIGHT, 0.19: _NIGHT, 0.25: _TWILIGHT, 0.33: _DAY, 0.80: _DAY, 0.87: _TWILIGHT, 0.93: _NIGHT, 1.0: _NIGHT}
)
