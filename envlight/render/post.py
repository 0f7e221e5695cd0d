"""The targets that a scene is drawn into, and the passes that bring it from them to the final one."""

import math
from itertools import pairwise
from typing import Any

import numpy as np
import wgpu

from envlight.contract import RGB
from envlight.support.errors import UsageError

from .device import buffer_with, empty_texture
from .pipelines import DEPTH_FORMAT, Mixing, Pipelines, Recipe
from .style import HDR_RANGE, Style

_DISPLAY_GAMMA = 2.2
# The widest blur is made at about this height, so that bloom covers the same share of a picture of any size.
_SMALLEST_BLOOM_PX = 20
# The share of each level of the bloom that comes from the wider ones.
_BLOOM_SPREAD = 0.55


class Targets:
    """For one size. With `direct`, the scene goes straight into the final target, and only depth is needed."""

    def __init__(self, pipelines: Pipelines, style: Style, size_px: tuple[int, int], *, direct: bool) -> None:
        self._pipelines, self._style = pipelines, style
        device, effort = pipelines.device, style.effort
        samples = effort.samples if effort else 1

        def target(size: tuple[int, int], format: str, usage: str, samples: int = 1) -> wgpu.GPUTextureView:
            return empty_texture(device, size, format, f"RENDER_ATTACHMENT{usage}", sample_count=samples).create_view()

        self._depth = target(size_px, DEPTH_FORMAT, "", samples)
        self._multisampled = target(size_px, style.color_format, "", samples) if samples > 1 else None
        self._color = None if direct else target(size_px, style.color_format, "|TEXTURE_BINDING")
        if self._color is None:
            return
        level_count = max(round(math.log2(size_px[1] / 4 / _SMALLEST_BLOOM_PX)), 1) + 1 if effort else 0
        sizes = [(max(size_px[0] >> level + 2, 1), max(size_px[1] >> level + 2, 1)) for level in range(level_count)]
        self._bloom = [target(size, style.color_format, "|TEXTURE_BINDING") for size in sizes]
        self._gain = buffer_with(device, np.ones(4, np.float32), "UNIFORM")
        bilinear = pipelines.sampler(mag_filter="linear", min_filter="linear")
        self._reading = {
            view: pipelines.bind_group("post", self._gain, view, view, bilinear) for view in (self._color, *self._bloom)
        }
        self._developing = pipelines.bind_group(
            "post", self._gain, self._color, (self._bloom or [self._color])[0], bilinear
        )

    def begin(
        self, encoder: wgpu.GPUCommandEncoder, final: wgpu.GPUTextureView, background: RGB
    ) -> wgpu.GPURenderPassEncoder:
        clear = (*(channel * self._style.output_scale for channel in background), 1.0)
        color: dict[str, Any] = {
            "view": self._color or final,
            "load_op": "clear",
            "store_op": "store",
            "clear_value": clear,
        }
        if self._multisampled:
            color |= {"view": self._multisampled, "resolve_target": self._color}
        depth = {"view": self._depth, "depth_load_op": "clear", "depth_store_op": "store", "depth_clear_value": 0.0}
        return encoder.begin_render_pass(color_attachments=[color], depth_stencil_attachment=depth)

    def finish(self, encoder: wgpu.GPUCommandEncoder, final: wgpu.GPUTextureView, exposure: float) -> None:
        if self._color is None:
            return
        final_format, effort = final.texture.format, self._style.effort
        constants = {"SRGB_TARGET": final_format.endswith("-srgb")}
        if effort is None:
            self._cover(encoder, final, self._developing, "copy_fragment", constants)
            return
        if not 0 <= exposure < 1e30:
            raise UsageError(f"the sample's exposure must be a finite number from 0 up, not {exposure}")
        self._pipelines.device.queue.write_buffer(self._gain, 0, np.float32([exposure ** (1 / _DISPLAY_GAMMA)]))
        self._cover(encoder, self._bloom[0], self._reading[self._color], "bright_fragment", {"RANGE": HDR_RANGE})
        for larger, smaller in pairwise(self._bloom):
            self._cover(encoder, smaller, self._reading[larger], "blur_fragment", {})
        for smaller, larger in pairwise(self._bloom[::-1]):
            self._cover(encoder, larger, self._reading[smaller], "blur_fragment", {}, Mixing.TOWARD)
        constants |= {"RANGE": HDR_RANGE, "SMOOTH_EDGES": effort.samples == 1}
        self._cover(encoder, final, self._developing, "develop_fragment", constants)

    def _cover(
        self,
        encoder: wgpu.GPUCommandEncoder,
        target: wgpu.GPUTextureView,
        bind_group: wgpu.GPUBindGroup,
        fragment: str,
        constants: dict[str, Any],
        mixing: Mixing | None = None,
    ) -> None:
        details: dict[str, Any] = {"color_format": target.texture.format, "mixing": mixing, "depth_compare": None}
        recipe = Recipe("post", "covering_vertex", fragment, "post", "", tuple(constants.items()), **details)
        color = {
            "view": target,
            "load_op": "load" if mixing else "clear",
            "store_op": "store",
            "clear_value": (0, 0, 0, 1),
        }
        drawing = encoder.begin_render_pass(color_attachments=[color])
        drawing.set_pipeline(self._pipelines.get(recipe))
        drawing.set_bind_group(0, bind_group)
        if mixing:
            drawing.set_blend_constant((_BLOOM_SPREAD, _BLOOM_SPREAD, _BLOOM_SPREAD, 1.0))
        drawing.draw(3)
        drawing.end()
