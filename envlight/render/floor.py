"""The raster floor, which benchmarks measure against."""

import numpy as np
import wgpu

from .device import empty_texture
from .image import Image
from .materials import upload_texture
from .pipelines import DEPTH_FORMAT, Recipe, pipelines_of
from .readback import PICTURE_FORMAT, Readback, checked_size


class RasterFloor:
    """One full-screen triangle with a 128x128 bilinear texture and a depth test, read back as any frame is."""

    def __init__(self, device: wgpu.GPUDevice, size_px: tuple[int, int]) -> None:
        self._device = device
        self._readback = Readback(device, checked_size(size_px))
        self._depth = empty_texture(device, self._readback.size_px, DEPTH_FORMAT, "RENDER_ATTACHMENT").create_view()
        pipelines = pipelines_of(device)
        recipe = Recipe(
            "floor", "floor_vertex", "floor_fragment", "floor", color_format=PICTURE_FORMAT, writes_depth=True
        )
        self._pipeline = pipelines.get(recipe)
        noise = np.random.default_rng(0).integers(0, 256, (128, 128, 4), np.uint8)
        sampler = pipelines.sampler(
            address_mode_u="repeat", address_mode_v="repeat", mag_filter="linear", min_filter="linear"
        )
        self._group = pipelines.bind_group("floor", upload_texture(device, noise, mipmaps=False), sampler)

    def render(self) -> Image:
        encoder = self._device.create_command_encoder()
        color = {"view": self._readback.view, "load_op": "clear", "store_op": "store", "clear_value": (0, 0, 0, 1)}
        depth = {"view": self._depth, "depth_load_op": "clear", "depth_store_op": "store", "depth_clear_value": 0.0}
        drawing = encoder.begin_render_pass(color_attachments=[color], depth_stencil_attachment=depth)
        drawing.set_pipeline(self._pipeline)
        drawing.set_bind_group(0, self._group)
        drawing.draw(3)
        drawing.end()
        return self._readback.read(encoder, self._readback.texture)
