"""The two built-in day groups, evaluated as a Region's are and drawn with generated meshes."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from envlight.contract import RGB, EnvironLight, SkyLayer, SkyStop, lerp3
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

    def layer_of(self, pose: Pose, light: EnvironLight, elapsed_s: float) -> SkyLayer:
        """Generated meshes are centred on the eye, and their bodies stand overhead where the game's stand east."""
        layer = pose.as_layer(_MESHES[pose.model], light, elapsed_s)
        (x, _, _), (y, _, _), (z, _, _) = layer.rotation
        match pose.model:
            case Model.SUN:
                return body_layer(SkyMesh.SUN, (x, y, z), lerp3(_LOW_SUN, _HIGH_SUN, min(max(z * 2.5, 0.0), 1.0)))
            case Model.AMBER_MOON | Model.GREEN_MOON:
                body = body_layer(_MESHES[pose.model], (x, y, z), layer.tint, layer.opacity)
                return replace(body, luminosity=layer.luminosity)
            case Model.CLOUDS:
                clouds = cloud_layer(layer.tint, layer.sun_tint, layer.opacity, elapsed_s)
                return replace(clouds, luminosity=layer.luminosity)
        return replace(layer, follows_height=True)

    def sky_meshes(self) -> Mapping[str, Mesh]:
        shown = {body.model for group in self.possible_groups.values() for body in group.objects}
        return sky_meshes(*sorted({_MESHES.get(model, SkyMesh.LIGHTNING) for model in shown}))
