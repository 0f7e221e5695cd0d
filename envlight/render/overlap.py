"""Keeping both of a software adapter's stages busy.

It shades all of a pass's vertices on one thread before any other thread may draw a pixel. A timestamp makes it hand
over what it has so far, and unlike the end of a pass it does not wait. Nothing reads the timestamps.
"""

import wgpu
from wgpu.backends.wgpu_native.extras import write_timestamp

from .device import TIMESTAMP_FEATURES, is_software

_MOST_A_FRAME = 48
# Each one costs a visit to every tile of the screen, so they come ever further apart.
_FIRST_TRIANGLES, _GROWTH = 1500, 1.18


class Overlap:
    def __init__(self, device: wgpu.GPUDevice) -> None:
        usable = is_software(device.adapter) and device.features >= {*TIMESTAMP_FEATURES}
        self._timestamps = device.create_query_set(type="timestamp", count=_MOST_A_FRAME) if usable else None
        self.begin_frame()

    def begin_frame(self) -> None:
        self._count, self._waiting, self._due = 0, 0, float(_FIRST_TRIANGLES)

    def before_draw(self, drawing: wgpu.GPURenderPassEncoder, triangles: int) -> None:
        if self._waiting > self._due and self._timestamps and self._count < _MOST_A_FRAME:
            write_timestamp(drawing, self._timestamps, self._count)  # ty: ignore[invalid-argument-type]
            self._count, self._waiting, self._due = self._count + 1, 0, self._due * _GROWTH
        self._waiting += triangles
