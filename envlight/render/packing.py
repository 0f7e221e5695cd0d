"""Packed pixels, for a software adapter.

It spends a third of a textured pixel's time on converting the colour for its target, and a shader does that in a few
instructions. So whatever does not blend is drawn into a target of integers, whose bytes are already the picture's.
"""

import wgpu

from envlight.contract import RGB

from .device import empty_buffer, empty_texture
from .readback import row_bytes

PACKED_FORMAT = "r32uint"
PACKINGS = {"rgba8unorm": 0, "bgra8unorm": 1, "rgb10a2unorm": 2}
"""The formats whose bytes wgsl/packing.wgsl can write, with its number for each."""


class PackedTarget:
    def __init__(self, device: wgpu.GPUDevice, size_px: tuple[int, int]) -> None:
        self._device, self._extent = device, (*size_px, 1)
        self.texture = empty_texture(device, size_px, PACKED_FORMAT, "RENDER_ATTACHMENT|COPY_SRC")
        self.view = self.texture.create_view()
        self._buffer: wgpu.GPUBuffer | None = None

    def copy_to(self, encoder: wgpu.GPUCommandEncoder, texture: wgpu.GPUTexture) -> None:
        """Through a buffer, since textures of two formats cannot be copied directly."""
        stride = row_bytes(self._extent[0])
        self._buffer = self._buffer or empty_buffer(self._device, stride * self._extent[1], "COPY_SRC|COPY_DST")
        between = {"buffer": self._buffer, "bytes_per_row": stride}
        encoder.copy_texture_to_buffer({"texture": self.texture}, between, self._extent)
        encoder.copy_buffer_to_texture(between, {"texture": texture}, self._extent)


def packed_opaque(color: RGB, format: str) -> int:
    bits = 10 if format == "rgb10a2unorm" else 8
    r, g, b = (
        round(min(max(channel, 0), 1) * ((1 << bits) - 1)) for channel in color[:: -1 if format[0] == "b" else 1]
    )
    return r | g << bits | b << 2 * bits | (0xFFFFFFFF << 3 * bits & 0xFFFFFFFF)
