"""Finding an adapter."""

import logging
import os
import sys
from functools import cache
from typing import Any

import wgpu

from envlight.support.errors import DeviceError

TIMESTAMP_FEATURES = ("timestamp-query", "timestamp-query-inside-passes")
"""Asked of a software adapter, for `overlap`."""

_NO_DRIVER = (
    "install a graphics driver; with no GPU, on Debian or Ubuntu: sudo apt-get install mesa-vulkan-drivers libvulkan1"
)

# Software Vulkan lacks one feature that we do not use, and says so at length.
logging.getLogger("wgpu").addFilter(
    lambda record: not record.getMessage().startswith(("Missing downlevel flags", "DownlevelCapabilities"))
)
if sys.platform == "linux":
    # Otherwise native code complains of it on standard error, though no window is wanted.
    os.environ.setdefault("XDG_RUNTIME_DIR", os.devnull)


def open_device(canvas: Any = None) -> wgpu.GPUDevice:
    """The fastest adapter's device, which is shared; or, given a canvas's context, one that can draw to it."""
    return _shared_device() if canvas is None else _request(canvas)


def list_adapters() -> list[str]:
    return [adapter.summary for adapter in wgpu.gpu.enumerate_adapters_sync()]


def is_software(adapter: wgpu.GPUAdapter) -> bool:
    return adapter.info["adapter_type"] == "CPU"


def buffer_with(device: wgpu.GPUDevice, data: Any, usage: str) -> wgpu.GPUBuffer:
    """A buffer that holds the array `data`, unless the adapter has none so large."""
    buffer = empty_buffer(device, data.nbytes, f"{usage}|COPY_DST")
    if data.nbytes:
        device.queue.write_buffer(buffer, 0, data)
    return buffer


def empty_buffer(device: wgpu.GPUDevice, size_bytes: int, usage: str) -> wgpu.GPUBuffer:
    if size_bytes > (limit := device.limits["max-buffer-size"]):
        raise DeviceError(
            f"this needs a buffer of {size_bytes >> 20:,} MiB, and the adapter's largest has {limit >> 20:,}; "
            "split the largest mesh, or draw a smaller picture"
        )
    return device.create_buffer(size=max(size_bytes, 4), usage=usage)


def empty_texture(
    device: wgpu.GPUDevice, size_px: tuple[int, ...], format: str, usage: str, **details: Any
) -> wgpu.GPUTexture:
    if max(size_px) > (limit := device.limits["max-texture-dimension-2d"]):
        raise DeviceError(
            f"this needs a texture of {size_px[0]}x{size_px[1]}, and the adapter's limit is {limit} a side"
        )
    width, height, layers, *_ = (*size_px, 1)
    return device.create_texture(size=(width, height, layers), format=format, usage=usage, **details)


@cache
def _shared_device() -> wgpu.GPUDevice:
    return _request(None)


def _request(canvas: Any) -> wgpu.GPUDevice:
    try:
        adapter: wgpu.GPUAdapter = wgpu.gpu.request_adapter_sync(power_preference="high-performance", canvas=canvas)
        wanted = TIMESTAMP_FEATURES if is_software(adapter) else ()
        return adapter.request_device_sync(required_features=[name for name in wanted if name in adapter.features])
    except RuntimeError as error:
        cause = "no graphics adapter was found" if canvas is None else "no graphics adapter can draw to a window"
        raise DeviceError(f"{cause}; {_NO_DRIVER}") from error
