"""The records that the shaders read. A test holds each uniform equal to its WGSL struct."""

from typing import Any

import numpy as np

from envlight.lighting.records import LOCAL_LIGHT_DTYPE

SHADOW_MAPS = 3
LIGHTS_A_ROW = 256
POOL_SLOTS = 32


def _struct(*fields: tuple[Any, ...]) -> np.dtype:
    """Laid out as WGSL does: vectors of three or four, and structs, start at multiples of 16 bytes."""
    formats = [np.dtype(field[1:] if len(field) == 3 else field[1]) for field in fields]
    offsets, end = [], 0
    for member in formats:
        alignment = min(member.itemsize if member.itemsize != 12 else 16, 16)
        offsets.append(-(-end // alignment) * alignment)
        end = offsets[-1] + member.itemsize
    names = [field[0] for field in fields]
    return np.dtype({"names": names, "formats": formats, "offsets": offsets, "itemsize": -(-end // 16) * 16})


FALLOFF_DTYPE = _struct(("window", "<f4", 3), ("wrap", "<f4"), ("divisor", "<f4", 3), ("floor", "<f4"), ("cap", "<f4"))


FOG_DTYPE = _struct(
    ("color", "<f4", 3),
    ("mode", "<u4"),
    ("slope", "<f4"),
    ("offset", "<f4"),
    ("density", "<f4"),
    ("falloff", "<f4"),
    ("by_distance", "<u4"),
)
FRAME_DTYPE = _struct(
    ("right", "<f4", 3),
    ("near", "<f4"),
    ("up", "<f4", 3),
    ("omni_core", "<f4"),
    ("forward", "<f4", 3),
    ("units_per_metre", "<f4"),
    ("eye", "<f4", 3),
    ("ripple_s", "<f4"),
    ("dimmers", "<f4", 4),
    ("water", "<f4", 4),
    ("horizon", "<f4", 3),
    ("rain", "<f4"),
    ("zenith", "<f4", 3),
    ("size_px", "<f4", 2),
    ("fog", FOG_DTYPE),
    ("viewer_falloff", FALLOFF_DTYPE),
    ("viewer", LOCAL_LIGHT_DTYPE),
)
SHADOWS_DTYPE = _struct(
    ("map_from_world", "<f4", (SHADOW_MAPS, 3, 4)),
    ("weights", "<f4", 3),
    ("normal_offset", "<f4"),
    ("centre", "<f4", 2),
    ("per_radius", "<f4"),
    ("texel", "<f4"),
)
MATERIAL_DTYPE = _struct(
    ("color", "<f4", 4),
    ("emissive", "<f4", 3),
    ("group", "<u4"),
    ("luminosity", "<f4"),
    ("diffuse", "<f4"),
    ("cutoff", "<f4"),
    ("gloss", "<f4"),
    ("unlit", "<u4"),
)

VERTEX_DTYPE = np.dtype(
    [("position", "<f4", 3), ("normal", "<f4", 3), ("uv", "<f4", 2), ("color", "u1", 4), ("around", "<f4", 4)]
)
INSTANCE_DTYPE = np.dtype(
    [("transform", "<f4", (3, 4)), ("lights", "<u4", 2), ("cell", "<i4"), ("switches", "u1", 4), ("stretch", "<f4")]
)


def _buffer(step: str, first_location: int, formats: str) -> dict[str, Any]:
    """A vertex buffer's layout, from the formats of its attributes, which follow one another."""
    attributes, offset = [], 0
    for location, name in enumerate(formats.split(), first_location):
        attributes.append({"format": name, "offset": offset, "shader_location": location})
        scalar, _, count = name.partition("x")
        offset += (1 if scalar == "unorm8" else 4) * int(count or 1)
    return {"array_stride": offset, "step_mode": step, "attributes": attributes}


_ROWS = "float32x4 float32x4 float32x4"
BUFFERS = {
    "vertex": _buffer("vertex", 0, "float32x3 float32x3 float32x2 unorm8x4 float32x4"),
    "instance": _buffer("instance", 5, f"{_ROWS} uint32x2 sint32 unorm8x4 float32"),
    "burned": _buffer("vertex", 12, "unorm8x4 unorm8x4 unorm8x4 unorm8x4"),
    "band": _buffer("instance", 0, "float32x4 float32x4 float32"),
    "layer": _buffer("instance", 5, f"{_ROWS} float32x4 float32x4 float32x2 float32x2"),
    "fixture": _buffer("instance", 0, "float32x4 float32x4 float32x4 float32x4"),
    "line": _buffer("vertex", 0, "float32x3 float32x3"),
}
"""By the name of the WGSL struct that takes each."""
