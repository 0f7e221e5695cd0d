"""Shaders and pipelines, made once for each device."""

from dataclasses import dataclass
from enum import Enum
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

import wgpu

from .layouts import BUFFERS

DEPTH_FORMAT = "depth32float"

_BASE = "contract lighting fog frame packing"
_SURFACE = f"{_BASE} material instance lamps surface"
MODULES = {
    "classic": f"{_SURFACE} classic terrain cell object",
    "modern": f"{_SURFACE} modern terrain cell object",
    "sky": f"{_BASE} material sky",
    "fixtures": f"{_BASE} fixtures",
    "lines": f"{_BASE} lines",
    "caster": "material instance caster",
    "post": "packing post",
    "floor": "floor",
}
"""The files of wgsl/ that are joined, in order, into each shader."""

_BOTH = "VERTEX|FRAGMENT"
_UNIFORM = {"visibility": _BOTH, "buffer": {}}
_MOVING_UNIFORM = {"visibility": _BOTH, "buffer": {"has_dynamic_offset": True}}
_TEXTURE = {"visibility": _BOTH, "texture": {}}
_SAMPLER = {"visibility": "FRAGMENT", "sampler": {}}
_GROUPS: dict[str, list[dict[str, Any]]] = {
    "frame": [
        _UNIFORM,
        _MOVING_UNIFORM,
        _UNIFORM,
        {"visibility": "FRAGMENT", "texture": {"sample_type": "depth", "view_dimension": "2d-array"}},
        {"visibility": "FRAGMENT", "sampler": {"type": "comparison"}},
        _UNIFORM,
        {"visibility": _BOTH, "texture": {"sample_type": "unfilterable-float"}},
    ],
    "material": [_UNIFORM, _TEXTURE, _SAMPLER],
    "caster": [_MOVING_UNIFORM],
    "post": [_UNIFORM, _TEXTURE, _TEXTURE, _SAMPLER],
    "floor": [_TEXTURE, _SAMPLER],
}


class Mixing(Enum):
    """The source and destination factors for colour, and the destination factor for alpha."""

    OVER = ("one", "one-minus-src-alpha", "one")
    WATER_OVER = ("one", "one-minus-src-alpha", "zero")
    ADD_ON_WATER = ("one-minus-dst-alpha", "one", "one")
    TOWARD = ("constant", "one-minus-constant", "one")


@dataclass(frozen=True, slots=True)
class Recipe:
    """All that tells one pipeline from another."""

    module: str
    vertex: str
    fragment: str | None
    groups: str
    buffers: str = ""
    constants: tuple[tuple[str, float], ...] = ()
    color_format: str | None = None
    samples: int = 1
    mixing: Mixing | None = None
    depth_compare: str | None = "greater-equal"
    writes_color: bool = True
    writes_depth: bool = False
    slope_bias: float = 0.0
    cull: str = "none"
    topology: str = "triangle-list"


@cache
def shader_source(module: str) -> str:
    return "\n".join((files("envlight.wgsl") / f"{name}.wgsl").read_text("utf-8") for name in MODULES[module].split())


class Pipelines:
    def __init__(self, device: wgpu.GPUDevice) -> None:
        self.device = device
        self._groups = {
            name: device.create_bind_group_layout(entries=[{"binding": i, **entry} for i, entry in enumerate(entries)])
            for name, entries in _GROUPS.items()
        }
        self._module = cache(lambda name: device.create_shader_module(label=name, code=shader_source(name)))
        self.sampler = cache(device.create_sampler)
        self.get = cache(self._create)

    def bind_group(self, group: str, *resources: Any) -> wgpu.GPUBindGroup:
        entries = [{"binding": index, "resource": resource} for index, resource in enumerate(resources)]
        return self.device.create_bind_group(layout=self._groups[group], entries=entries)

    def _create(self, recipe: Recipe) -> wgpu.GPURenderPipeline:
        stage = {"module": self._module(recipe.module), "constants": dict(recipe.constants)}
        groups = [self._groups[name] for name in recipe.groups.split()]
        depth = {
            "format": DEPTH_FORMAT,
            "depth_write_enabled": recipe.writes_depth,
            "depth_compare": recipe.depth_compare,
            "depth_bias_slope_scale": recipe.slope_bias,
        }
        return self.device.create_render_pipeline(
            layout=self.device.create_pipeline_layout(bind_group_layouts=groups),
            vertex={
                **stage,
                "entry_point": recipe.vertex,
                "buffers": [BUFFERS[name] for name in recipe.buffers.split()],
            },
            fragment={**stage, "entry_point": recipe.fragment, "targets": _targets(recipe)}
            if recipe.fragment
            else None,
            primitive={"topology": recipe.topology, "cull_mode": recipe.cull},
            depth_stencil=depth if recipe.depth_compare else None,
            multisample={"count": recipe.samples},
        )


@lru_cache(maxsize=2)
def pipelines_of(device: wgpu.GPUDevice) -> Pipelines:
    """Shared by a device's renderers, so that opening another scene compiles next to nothing."""
    return Pipelines(device)


def _targets(recipe: Recipe) -> list[Any]:
    if recipe.color_format is None:
        return []
    if recipe.mixing is None:
        return [{"format": recipe.color_format, "write_mask": wgpu.ColorWrite.ALL * recipe.writes_color}]
    source, behind, alpha_behind = recipe.mixing.value
    blend = {
        "color": {"operation": "add", "src_factor": source, "dst_factor": behind},
        "alpha": {"operation": "add", "src_factor": "zero", "dst_factor": alpha_behind},
    }
    return [{"format": recipe.color_format, "blend": blend}]
