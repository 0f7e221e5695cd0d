"""Vertex data that is written anew for each frame."""

import numpy as np
import wgpu

from .device import empty_buffer

_LEAST_BYTES = 4096


class Stream:
    def __init__(self, device: wgpu.GPUDevice) -> None:
        self._device = device
        self.buffer = empty_buffer(device, _LEAST_BYTES, "VERTEX|COPY_DST")

    def write(self, data: np.ndarray) -> wgpu.GPUBuffer:
        if data.nbytes > self.buffer.size:
            self.buffer = empty_buffer(self._device, data.nbytes // 16 * 24, "VERTEX|COPY_DST")
        if data.nbytes:
            self._device.queue.write_buffer(self.buffer, 0, data)
        return self.buffer
