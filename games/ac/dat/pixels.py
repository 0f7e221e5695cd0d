"""Every texture format, decoded to RGBA."""

import io

import numpy as np
from PIL import Image, JpegImagePlugin

from envlight.support import limits
from envlight.support.errors import InputError

from .container import Dat
from .surfaces import INDEX16, P8, PALETTE, TEXTURE, TextureRecord

_JPEG, _R5G6B5, _A4R4G4B4, _A8, _LANDSCAPE_ALPHA = 500, 23, 26, 28, 244
_DXT_NUMBERS = {int.from_bytes(name, "little"): number for number, name in enumerate((b"DXT1", b"DXT3", b"DXT5"), 1)}
_CHANNEL_ORDERS = {21: "BGRA", 20: "BGR", 243: "RGB"}
_TEXEL_BYTES = {21: 4, 20: 3, 243: 3, _R5G6B5: 2, _A4R4G4B4: 2, INDEX16: 2, P8: 1, _A8: 1, _LANDSCAPE_ALPHA: 1}
_CLIPPED_INDICES = 8


def read_pixels(dat: Dat, record: int, *, clip_map: bool = False) -> np.ndarray | None:
    """uint8 (height, width, 4), or None if the Texture or its Palette is missing.

    On a `clip_map`, the first colours of a palette are holes.
    """
    if (texture := TEXTURE.read(dat, record)) is None:
        return None
    try:
        if texture.format == _JPEG:
            return _from_jpeg(texture.data)
        data = _checked_data(texture)
        if texture.format not in (INDEX16, P8):
            return _from_colors(texture, data)
        palette = PALETTE.read(dat, texture.palette)
        return None if palette is None else _from_indices(texture, data, palette, clip_map)
    except (ValueError, OSError, SyntaxError) as error:
        raise InputError(dat.path, f"Texture 0x{record:08X}: {error}") from error


def _check_size(width: int, height: int) -> None:
    if not 0 < min(width, height) <= max(width, height) <= limits.TEXTURE_SIDE_PX:
        raise ValueError(f"it is {width} x {height}, but sides run from 1 to {limits.TEXTURE_SIDE_PX}")


def _checked_data(texture: TextureRecord) -> bytes:
    width, height, kind = texture.width, texture.height, texture.format
    _check_size(width, height)
    if kind in _DXT_NUMBERS:
        size = -(-width // 4) * -(-height // 4) * (8 if _DXT_NUMBERS[kind] == 1 else 16)
    elif kind in _TEXEL_BYTES:
        size = width * height * _TEXEL_BYTES[kind]
    else:
        raise ValueError(f"its pixel format, {kind}, is not one of the game's")
    if len(texture.data) < size:
        raise ValueError(f"{width} x {height} pixels take {size:,} bytes, but it has {len(texture.data):,}")
    return texture.data[:size]


def _from_jpeg(data: bytes) -> np.ndarray:
    image = JpegImagePlugin.JpegImageFile(io.BytesIO(data))
    _check_size(*image.size)
    return np.asarray(image.convert("RGBA"))


def _from_indices(texture: TextureRecord, data: bytes, palette: bytes, clip_map: bool) -> np.ndarray:
    indices = np.frombuffer(data, "<u2" if texture.format == INDEX16 else "u1").reshape(texture.height, texture.width)
    colors = np.frombuffer(palette, np.uint8).reshape(-1, 4).take([2, 1, 0, 3], axis=1)
    if indices.max() >= len(colors):
        raise ValueError(f"it uses colour {indices.max()} of Palette 0x{texture.palette:08X}, which has {len(colors)}")
    colors[:, 3] = 255
    colors[: _CLIPPED_INDICES * clip_map] = 0
    return colors.take(indices, axis=0)


def _from_colors(texture: TextureRecord, data: bytes) -> np.ndarray:
    width, height, kind = texture.width, texture.height, texture.format
    if kind in _DXT_NUMBERS:
        return np.asarray(Image.frombytes("RGBA", (width, height), data, "bcn", _DXT_NUMBERS[kind]))
    if order := _CHANNEL_ORDERS.get(kind):
        return np.asarray(Image.frombytes("RGBA"[: len(order)], (width, height), data, "raw", order).convert("RGBA"))
    words = np.frombuffer(data, f"<u{_TEXEL_BYTES[kind]}").reshape(height, width)
    if kind == _R5G6B5:
        red, green, blue = words >> 11, words >> 5 & 63, words & 31
        channels = [red << 3 | red >> 2, green << 2 | green >> 4, blue << 3 | blue >> 2, np.full_like(words, 255)]
    elif kind == _A4R4G4B4:
        channels = [(words >> shift & 15) * 17 for shift in (8, 4, 0, 12)]
    else:
        # Direct3D reads the colour of an alpha-only texture as black.
        channels = [*[np.zeros_like(words)] * 3, words]
    return np.stack(channels, axis=-1).astype(np.uint8)
