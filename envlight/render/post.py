"""The passes after the scene: bloom, anti-aliasing and the tone map, or for the classic look a plain copy."""

import math
from itertools import pairwise
from typing import Any

import numpy as np
import wgpu

from .device import buffer_with, empty_texture
from .packing import PACKED_FORMAT
from .pipelines import Mixing, Pipelines, Recipe
from .style import HDR_RANGE, Style

_DISPLAY_GAMMA = 2.2
# The widest blur is made at about this height, so that bloom covers the same share of a picture of any size.
_SMALLEST_BLOOM_PX = 20
# The share of each level of the bloom that comes from the wider ones.
_BLOOM_SPREAD = 0.45


class Post:
    def __init__(self, pipelines: Pipelines, style: Style, size_px: tuple[int, int]) -> None:
        self._pipelines, self._style = pipelines, style
        device = pipelines.device

        def target(size: tuple[int, int]) -> wgpu.GPUTextureView:
            return empty_texture(
                device, size, style.color_format, "RENDER_ATTACHMENT|TEXTURE_BINDING|COPY_DST"
            ).create_view()

        self.source = target(size_px)
        """For the scene to be drawn into."""
        level_count = max(round(math.log2(size_px[1] / 4 / _SMALLEST_BLOOM_PX)), 1) + 1 if style.effort else 0
        self._bloom = [
            target((max(size_px[0] >> shift, 1), max(size_px[1] >> shift, 1))) for shift in range(2, level_count + 2)
        ]
        self._gain = buffer_with(device, np.ones(4, np.float32), "UNIFORM")
        bilinear, views = pipelines.sampler(mag_filter="linear", min_filter="linear"), [self.source, *self._bloom]
        self._reading = {view: pipelines.bind_group("post", self._gain, view, view, bilinear) for view in views}
        self._developing = pipelines.bind_group("post", self._gain, self.source, views[:3][-1], bilinear)

    def develop(self, encoder: wgpu.GPUCommandEncoder, final: wgpu.GPUTextureView, exposure: float) -> None:
        final_format, effort = final.texture.format, self._style.effort
        constants = {"SRGB_TARGET": final_format.endswith("-srgb")}
        if effort is None:
            self._cover(encoder, final, self._developing, "copy_fragment", constants)
            return
        self._pipelines.device.queue.write_buffer(self._gain, 0, np.float32([max(exposure, 0) ** (1 / _DISPLAY_GAMMA)]))
        self._cover(encoder, self._bloom[0], self._reading[self.source], "bright_fragment", {"RANGE": HDR_RANGE})
        for larger, smaller in pairwise(self._bloom):
            self._cover(encoder, smaller, self._reading[larger], "blur_fragment", {})
        for smaller, larger in pairwise(self._bloom[:0:-1]):
            self._cover(encoder, larger, self._reading[smaller], "blur_fragment", {}, Mixing.TOWARD)
        constants |= {"RANGE": HDR_RANGE, "SMOOTH_EDGES": effort.samples == 1}
        fragment = "develop_fragment_packed" if final_format == PACKED_FORMAT else "develop_fragment"
        self._cover(encoder, final, self._developing, fragment, constants)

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
