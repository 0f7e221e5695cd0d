"""Bringing pixels back from the adapter."""

import numpy as np
import wgpu

from envlight.support import limits
from envlight.support.errors import UsageError

from .device import empty_buffer, empty_texture
from .image import Image

PICTURE_FORMAT = "rgba8unorm"
_ROW_ALIGNMENT_BYTES = 256
# Enough for a time-lapse to draw one frame while it reads another.
_SPARE_BUFFERS = 3


def checked_size(size_px: tuple[int, int]) -> tuple[int, int]:
    width, height = size_px
    if not all(1 <= side <= limits.PICTURE_SIDE_PX and side == int(side) for side in size_px):
        raise UsageError(
            f"a picture's sides are whole numbers from 1 to {limits.PICTURE_SIDE_PX}, not {width}x{height}"
        )
    return int(width), int(height)


def row_bytes(width_px: int) -> int:
    """Of a row of 4-byte pixels in a buffer."""
    return -(-width_px * 4 // _ROW_ALIGNMENT_BYTES) * _ROW_ALIGNMENT_BYTES


class Readback:
    """A target of one size, and the buffers through which it is read."""

    def __init__(self, device: wgpu.GPUDevice, size_px: tuple[int, int]) -> None:
        self._device = device
        self.size_px = size_px
        self.texture = empty_texture(device, size_px, PICTURE_FORMAT, "RENDER_ATTACHMENT|COPY_SRC|COPY_DST")
        self.view = self.texture.create_view()
        self._row_bytes = row_bytes(size_px[0])
        self._spare: list[wgpu.GPUBuffer] = []

    def submit(self, encoder: wgpu.GPUCommandEncoder, drawn: wgpu.GPUTexture) -> PendingImage:
        """Finish `encoder`, with a copy of what it has `drawn`: the target, or another with the same bytes."""
        size_bytes = self._row_bytes * self.size_px[1]
        buffer = self._spare.pop() if self._spare else empty_buffer(self._device, size_bytes, "COPY_DST|MAP_READ")
        encoder.copy_texture_to_buffer(
            {"texture": drawn}, {"buffer": buffer, "bytes_per_row": self._row_bytes}, (*self.size_px, 1)
        )
        self._device.queue.submit([encoder.finish()])
        return PendingImage(self, buffer)

    def read(self, encoder: wgpu.GPUCommandEncoder, drawn: wgpu.GPUTexture) -> Image:
        """`submit`, and wait for the result."""
        pending = self.submit(encoder, drawn)
        # Waiting on this thread, not through wgpu's polling one, is 0.7 ms sooner where the cores also draw.
        self._device._poll_wait()  # ty: ignore[missing-attribute]
        return pending.result()

    def collect(self, buffer: wgpu.GPUBuffer) -> Image:
        width, height = self.size_px
        rgba = np.frombuffer(buffer.read_mapped(copy=False), np.uint8).copy().reshape(height, -1, 4)
        buffer.unmap()
        if len(self._spare) < _SPARE_BUFFERS:
            self._spare.append(buffer)
        # A view, since closing up the rows would cost more than drawing a room does.
        return rgba[:, :width, :3].view(Image)


class PendingImage:
    """A frame that the adapter may still be drawing."""

    def __init__(self, readback: Readback, buffer: wgpu.GPUBuffer) -> None:
        self._readback, self._buffer = readback, buffer
        # The copy is submitted already, so wgpu need not submit again to be sure of it.
        self._mapped = buffer.map_async("READ_NOSYNC")
        self._image: Image | None = None

    def result(self) -> Image:
        """Wait for it."""
        if self._image is None:
            self._mapped.sync_wait()
            self._image = self._readback.collect(self._buffer)
            del self._readback, self._buffer
        return self._image
