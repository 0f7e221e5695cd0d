"""Settings, resolved for one adapter, target and set of rules: all that chooses a surface's pipeline."""

from dataclasses import dataclass, replace
from enum import Enum
from typing import Any, NamedTuple

import wgpu

from envlight.contract import LightRules, Look
from envlight.lighting import FrameLights, LitBy
from envlight.scene import Blend, Material

from .device import is_software
from .layouts import POOL_SLOTS
from .packing import PACKED_FORMAT, PACKINGS
from .pipelines import Mixing, Recipe
from .settings import Quality, Settings, Show

HDR_RANGE = 4.0
"""The brightest display value that the modern look's target holds: about 20 times white, in linear light."""

_FALLOFF_CONSTANTS = ("WINDOW_1", "WINDOW_2", "WINDOW_4", "WRAP", "DIVISOR_A", "DIVISOR_B", "DIVISOR_C", "FLOOR", "CAP")


class Effort(NamedTuple):
    """What a quality level spends."""

    hdr_format: str
    samples: int
    anisotropy: int
    shadow_side_px: int
    shadow_taps: int
    lamp_highlights: bool


# Ten bits over four times the range are as fine as the screen's eight, and a software adapter filters them faster.
EFFORTS = {
    Quality.LOW: Effort("rgb10a2unorm", 1, 1, 2048, 1, False),
    Quality.MEDIUM: Effort("rgba16float", 1, 4, 2048, 2, True),
    Quality.HIGH: Effort("rgba16float", 4, 16, 3072, 3, True),
}


def effort_for(settings: Settings, device: wgpu.GPUDevice) -> Effort | None:
    """None for the classic look."""
    if settings.look is Look.CLASSIC or settings.show is Show.BURN:
        return None
    is_discrete = device.adapter.info["adapter_type"] == "DiscreteGPU"
    suited = Quality.LOW if is_software(device.adapter) else Quality.HIGH if is_discrete else Quality.MEDIUM
    return EFFORTS[settings.quality or suited]


def is_pooled(rules: LightRules) -> bool:
    """Whether the outdoor lights are always few enough for the shaders' pool."""
    budget = rules.pool.outdoor_budget
    return not rules.outdoor_lights or (budget is not None and budget <= POOL_SLOTS)


class Path(Enum):
    """The shader's entry point, and the light that it reads."""

    TERRAIN = ("terrain_vertex", LitBy.TERRAIN)
    CELL = ("cell_vertex", LitBy.INTERIOR)
    OUTDOOR_OBJECT = ("object_vertex", LitBy.ENTITY)
    INDOOR_OBJECT = ("object_vertex", LitBy.INTERIOR)

    def __init__(self, entry_point: str, lit_by: LitBy) -> None:
        self.entry_point, self.lit_by = entry_point, lit_by


class Kind(NamedTuple):
    """What of a material is compiled into its pipeline."""

    textured: bool
    masked: bool
    blend: tuple[int, int, int, int]
    water: bool
    glossy: bool
    takes_light: bool
    fog_per_pixel: bool

    @classmethod
    def of(cls, material: Material, fog_per_pixel: bool = False) -> Kind:
        textured, masked = material.texture is not None, material.cutoff > 0
        takes_light = not material.unlit and (any(material.color[:3]) or material.water or material.gloss > 0)
        return cls(
            textured, masked, material.blend.value, material.water, material.gloss > 0, takes_light, fog_per_pixel
        )

    @property
    def blended(self) -> bool:
        return self.blend != Blend.OPAQUE.value

    @property
    def adds(self) -> bool:
        return Blend(self.blend).adds

    @property
    def constants(self) -> dict[str, float]:
        """Those of wgsl/material.wgsl that every shader with a material reads."""
        factors = zip(("SOURCE", "SOURCE_A", "BEHIND", "BEHIND_A"), self.blend, strict=True)
        return {"TEXTURED": self.textured, "MASKED": self.masked, **dict(factors)}


@dataclass(frozen=True, slots=True)
class Style:
    effort: Effort | None
    show: Show
    color_format: str
    """Of the target that the scene is drawn into, which need not be the final one."""
    packs_pixels: bool
    viewer_indoors: bool
    viewer_outdoors: bool
    falloff: tuple[Any, ...]
    pooled: bool
    has_spots: bool
    has_directional_or_ambient: bool

    @classmethod
    def of(cls, effort: Effort | None, show: Show, color_format: str, packs_pixels: bool, lights: FrameLights) -> Style:
        has_viewer, table = lights.rules.viewer_light is not None, lights.scene.lights
        return cls(
            effort,
            show,
            color_format,
            packs_pixels,
            has_viewer,
            has_viewer and lights.rules.outdoor_lights,
            lights.records.falloff.in_units(lights.scene.units_per_metre),
            is_pooled(lights.rules),
            table.has_spots,
            table.has_directional_or_ambient,
        )

    @property
    def output_scale(self) -> float:
        return 1 / HDR_RANGE if self.effort else 1.0

    @property
    def samples(self) -> int:
        return self.effort.samples if self.effort else 1

    def recipe(self, module: str, vertex: str, fragment: str, constants: dict[str, float], **details: Any) -> Recipe:
        """For anything that is drawn of the scene."""
        constants, color_format = {**constants, "OUTPUT_SCALE": self.output_scale}, self.color_format
        if self.packs_pixels and not details.get("mixing"):
            constants["PACKING"], fragment, color_format = PACKINGS[color_format], f"{fragment}_packed", PACKED_FORMAT
        settled = tuple(constants.items())
        return Recipe(
            module, vertex, fragment, constants=settled, color_format=color_format, samples=self.samples, **details
        )

    def depth_recipe(self) -> Recipe:
        details = {"groups": "frame", "buffers": "vertex instance", "writes_color": False, "writes_depth": True}
        return replace(self.recipe("modern", "depth_vertex", "", {}, cull="back", **details), fragment="depth_fragment")

    def surface_recipe(self, path: Path, kind: Kind) -> Recipe:
        indoors = path.lit_by is LitBy.INTERIOR
        window, wrap, divisor, floor, cap = self.falloff
        constants = kind.constants | {
            **dict(zip(_FALLOFF_CONSTANTS, (*window, wrap, *divisor, floor, cap), strict=True)),
            "BLENDED": kind.blended,
            "WATER": kind.water,
            "FOG_PER_PIXEL": kind.fog_per_pixel,
            "VIEWER_LIGHT": self.viewer_indoors if indoors else self.viewer_outdoors,
            "POOLED": self.pooled and not indoors,
            "SPOT_LIGHTS": self.has_spots,
            "DIRECTIONAL_OR_AMBIENT_LIGHTS": self.has_directional_or_ambient,
            "SHOW": list(Show).index(self.show),
        }
        if self.effort:
            takes_light = kind.takes_light or self.show is not Show.LIT
            shadow_taps = self.effort.shadow_taps * (takes_light and not indoors)
            constants |= {"GLOSSY": kind.glossy, "TAKES_LIGHT": takes_light, "SHADOW_TAPS": shadow_taps}
            constants["LAMP_HIGHLIGHTS"] = self.effort.lamp_highlights
        return self.recipe(
            "modern" if self.effort else "classic",
            path.entry_point,
            "surface_fragment",
            constants,
            groups="frame material",
            buffers="vertex instance burned" if path is Path.CELL else "vertex instance",
            mixing=(Mixing.WATER_OVER if kind.water else Mixing.OVER) if kind.blended else None,
            writes_depth=kind.masked or not kind.blended,
            cull="back",
        )
