"""The textures that a scene is drawn into, on its way to the final one."""

from typing import Any

import wgpu

from envlight.contract import RGB, scaled

from .device import empty_texture
from .packing import PackedTarget, packed_opaque
from .pipelines import DEPTH_FORMAT, Pipelines
from .post import Post
from .style import Style


class Targets:
    """For one size. With `direct`, the scene goes into the final target with no pass after it."""

    def __init__(self, pipelines: Pipelines, style: Style, size_px: tuple[int, int], *, direct: bool) -> None:
        self._style = style
        device, samples = pipelines.device, style.samples

        def attachment(format: str) -> wgpu.GPUTextureView:
            return empty_texture(device, size_px, format, "RENDER_ATTACHMENT", sample_count=samples).create_view()

        self._depth = attachment(DEPTH_FORMAT)
        self._multisampled = attachment(style.color_format) if samples > 1 else None
        self._packed = PackedTarget(device, size_px) if style.packs_pixels else None
        self._post = None if direct else Post(pipelines, style, size_px)
        self._is_packed = False

    def begin(
        self, encoder: wgpu.GPUCommandEncoder, final: wgpu.GPUTextureView, background: RGB
    ) -> wgpu.GPURenderPassEncoder:
        """The pass for what is opaque."""
        self._color = self._post.source if self._post else final
        self._is_packed = self._packed is not None
        background = scaled(background, self._style.output_scale)
        color: dict[str, Any] = {"view": self._color, "clear_value": (*background, 1.0)}
        if self._packed:
            color = {
                "view": self._packed.view,
                "clear_value": (packed_opaque(background, self._style.color_format), 0, 0, 0),
            }
        elif self._multisampled:
            color |= {"view": self._multisampled, "resolve_target": self._color}
        return self._pass(encoder, color | {"load_op": "clear"}, {"depth_load_op": "clear", "depth_clear_value": 0.0})

    def blending(self, encoder: wgpu.GPUCommandEncoder, opaque: wgpu.GPURenderPassEncoder) -> wgpu.GPURenderPassEncoder:
        """The pass for what is blended: the same one, unless that is packed."""
        if not self._packed:
            return opaque
        opaque.end()
        self._unpack(encoder)
        return self._pass(encoder, {"view": self._color, "load_op": "load"}, {"depth_load_op": "load"})

    def finish(
        self, encoder: wgpu.GPUCommandEncoder, final: wgpu.GPUTextureView, exposure: float, *, is_read_back: bool
    ) -> wgpu.GPUTexture:
        """The texture that has the picture's bytes. It is the final one, unless they are only to be read back."""
        if self._post or not is_read_back:
            self._unpack(encoder)
        if self._post:
            final = self._packed.view if self._packed and is_read_back else final
            self._post.develop(encoder, final, exposure)
        return self._packed.texture if self._packed and self._is_packed else final.texture

    def _unpack(self, encoder: wgpu.GPUCommandEncoder) -> None:
        if self._packed and self._is_packed:
            self._packed.copy_to(encoder, self._color.texture)
            self._is_packed = False

    def _pass(
        self, encoder: wgpu.GPUCommandEncoder, color: dict[str, Any], depth: dict[str, Any]
    ) -> wgpu.GPURenderPassEncoder:
        return encoder.begin_render_pass(
            color_attachments=[{**color, "store_op": "store"}],
            depth_stencil_attachment={**depth, "view": self._depth, "depth_store_op": "store"},
        )
