"""The two built-in day groups, evaluated as a Region's are and drawn with generated meshes."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from envlight.contract import RGB, Conditions, EnvironLight, Shelter, SkyLayer, SkyStop, lerp3, scaled
from envlight.hooks import Options
from envlight.support.errors import UsageError

from ...common.sky import SkyMesh, body_layer, cloud_layer, sky_meshes
from ..day import DayGroup
from ..gametime import Calendar
from ..sky import Pose
from ..source import AcSource
from . import rainy, sunny
from .authoring import Model

if TYPE_CHECKING:
    from envlight.scene import Mesh

_DOMES = {sunny.GROUP: sunny.DOME, rainy.GROUP: rainy.DOME}
_MESHES = {model.value: SkyMesh[model.name] for model in Model}
_HOURS = ("Darktide", "Foredawn", "Dawnsong", "Morntide", "Midsong", "Warmtide", "Evensong", "Gloaming")
_CALENDAR = Calendar(hours=tuple((half / 16, _HOURS[half // 2] + "-and-Half" * (half % 2)) for half in range(16)))
_LOW_SUN, _HIGH_SUN = (1.0, 0.56, 0.24), (1.0, 0.95, 0.82)


class PresetSource(AcSource):
    def __init__(self, name: str, options: Options) -> None:
        if options["landblock"] is not None:
            raise UsageError(f"ac:{name} has no landblocks; open the game's client_portal.dat instead")
        super().__init__(_CALENDAR, list(_DOMES), {**options, "day_group": options["day_group"] or name})

    def gradient_of(self, group: DayGroup, phase: float, horizon: RGB) -> tuple[SkyStop, ...]:
        return _DOMES[group].gradient(phase, horizon)

    def layer_of(self, pose: Pose, light: EnvironLight, conditions: Conditions) -> SkyLayer:
        """Generated meshes are centred on the eye, and their bodies stand overhead where the game's stand east."""
        layer = pose.as_layer(_MESHES[pose.model], light, conditions.elapsed_s)
        (x, _, _), (y, _, _), (z, _, _) = layer.rotation
        match pose.model:
            case Model.SUN:
                return body_layer(SkyMesh.SUN, (x, y, z), lerp3(_LOW_SUN, _HIGH_SUN, min(max(z * 2.5, 0.0), 1.0)))
            case Model.AMBER_MOON | Model.GREEN_MOON:
                body = body_layer(_MESHES[pose.model], (x, y, z), layer.tint, layer.opacity)
                return replace(body, luminosity=layer.luminosity)
            case Model.CLOUDS:
                return _clouds(layer, light, conditions.elapsed_s)
        # One sheet of rain does for the game's two: in front of the land outdoors, and behind it from a room.
        over_land = pose.object.is_rain and conditions.shelter == Shelter.OUTDOOR
        return replace(layer, follows_height=True, over_land=over_land)

    def sky_meshes(self) -> Mapping[str, Mesh]:
        shown = {body.model for group in self.possible_groups.values() for body in group.objects}
        return sky_meshes(*sorted({_MESHES.get(model, SkyMesh.LIGHTNING) for model in shown}))


def _clouds(layer: SkyLayer, light: EnvironLight, elapsed_s: float) -> SkyLayer:
    """A low sun reddens them, and some of its light comes through to their far side."""
    # The keyframes hold the light at 20 degrees while the disc sets.
    lowness = min(max(1.9 - 3 * light.direction[2], 0.0), 1.0)
    (red, green, blue), (shade_red, shade_green, shade_blue) = layer.sun_tint, layer.tint
    red, green, blue = sunlit = lerp3(layer.sun_tint, (red * 1.2, green * 0.5, blue * 0.1), lowness)
    shade = (shade_red + 0.3 * red, shade_green + 0.3 * green, shade_blue + 0.3 * blue)
    return replace(cloud_layer(shade, scaled(sunlit, 0.5), layer.opacity, elapsed_s), luminosity=layer.luminosity)
