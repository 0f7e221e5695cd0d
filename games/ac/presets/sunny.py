"""The game's first day group. Keyframes, windows and arcs are its own; the dome and most percentages are ours."""

from ..day import Keyframe, Properties, SkyObject
from .authoring import Model, Track, day_group
from .dome import Dome

_GREY, _GOLD, _PURPLE, _PALE = (220, 220, 220), (250, 215, 151), (200, 100, 255), (230, 230, 255)
_KEYFRAMES = (
    Keyframe(0.0, 0.25, 90, 0.9, _GREY, 0.40, _PURPLE, 0, 400, (23, 23, 40)),
    Keyframe(0.02, 0.25, 90, 0.9, _GREY, 0.45, _PURPLE, 0, 400, (23, 23, 35)),
    Keyframe(0.16, 0.40, 90, 0.9, _GREY, 0.45, (200, 180, 255), 0, 400, (23, 23, 40)),
    Keyframe(0.21, 0.50, 90, 10, _GOLD, 0.40, (190, 190, 255), 90, 800, (60, 60, 80)),
    Keyframe(0.27, 0.70, 90, 20, _GOLD, 0.35, _PALE, 150, 2400, (195, 200, 220)),
    Keyframe(0.61, 0.80, 90, 90, _GOLD, 0.35, _PALE, 150, 2400, (195, 200, 220)),
    Keyframe(0.611, 0.80, 270, 90, _GOLD, 0.35, _PALE, 150, 2400, (195, 200, 220)),
    Keyframe(0.84, 0.75, 270, 20, _GOLD, 0.35, (200, 200, 255), 150, 2400, (200, 200, 200)),
    Keyframe(0.90, 0.50, 270, 10, (255, 255, 150), 0.40, (200, 180, 255), 90, 800, (90, 60, 60)),
    Keyframe(0.96, 0.35, 270, 0.9, _GREY, 0.40, _PURPLE, 0, 400, (23, 23, 35)),
    Keyframe(0.999, 0.25, 270, 0.9, _GREY, 0.40, _PURPLE, 0, 400, (23, 23, 35)),
)
_OBJECTS = {
    SkyObject(model=Model.STARS): Track(transparent=(0, 0, 0, 70, 100, 100, 100, 100, 30, 0, 0), luminosity=(60,) * 11),
    SkyObject(0.04, 0.21, -20, 190, model=Model.AMBER_MOON): Track(luminosity=(85,) * 11, heading_deg=-42),
    SkyObject(0.0, 0.23, -20, 190, model=Model.GREEN_MOON): Track(luminosity=(70,) * 11, heading_deg=-62),
    SkyObject(0.16, 0.94, -23, 203, model=Model.SUN): Track(),
    SkyObject(model=Model.CLOUDS, properties=Properties.HIDDEN_BY_OVERRIDE): Track(
        transparent=(55, 55, 55, 30, 0, 0, 0, 0, 20, 55, 55),
        luminosity=(2, 2, 2, 5, 40, 60, 60, 24, 4, 2, 2),
        max_bright=(15, 15, 15, 70, 70, 40, 40, 100, 100, 15, 15),
    ),
}
GROUP = day_group("Sunny", _KEYFRAMES, _OBJECTS)

_NIGHT = ((27, 24, 50), (21, 18, 48), (13, 12, 37), (5, 6, 22))
_DAY = ((186, 204, 230), (152, 188, 232), (108, 158, 224), (62, 114, 200))
DOME = Dome(
    {
        0.0: _NIGHT,
        0.16: _NIGHT,
        0.21: ((132, 86, 104), (80, 68, 116), (42, 48, 100), (20, 28, 70)),
        0.24: ((246, 176, 128), (196, 160, 164), (108, 122, 180), (52, 78, 150)),
        0.275: ((226, 212, 206), (172, 192, 222), (116, 158, 216), (66, 112, 192)),
        0.33: _DAY,
        0.74: _DAY,
        0.82: ((232, 214, 188), (190, 196, 208), (122, 156, 208), (66, 108, 186)),
        0.86: ((255, 184, 108), (228, 160, 136), (132, 122, 176), (58, 78, 150)),
        0.90: ((200, 98, 70), (128, 72, 104), (62, 50, 104), (26, 30, 76)),
        0.96: _NIGHT,
        1.0: _NIGHT,
    }
)
