"""Surface, SurfaceTexture, Texture and Palette: the chain from a polygon to its pixels."""

from enum import IntFlag
from typing import NamedTuple

from envlight.support import limits

from ..day import Rgb8
from .container import Kind
from .reader import Reader

INDEX16, P8 = 101, 41
"""The two texture formats that have a palette."""


class SurfaceType(IntFlag):
    IMAGE = 0x2
    CLIP_MAP = 0x4
    TRANSLUCENT = 0x10
    ALPHA = 0x100
    INVERSE_ALPHA = 0x200
    ADDITIVE = 0x10000
    TEXTURED = IMAGE | CLIP_MAP


class Surface(NamedTuple):
    type: int
    texture: int
    """A SurfaceTexture, or 0 for a solid colour."""
    color: Rgb8
    translucency: float
    luminosity: float


class TextureRecord(NamedTuple):
    width: int
    height: int
    format: int
    data: bytes
    palette: int


def _surface(reader: Reader) -> Surface:
    kind = reader.u32()
    texture, color = (reader.take("I4x")[0], (255, 255, 255)) if kind & SurfaceType.TEXTURED else (0, reader.color())
    # The last field is the diffuse factor, which the client stores and never draws with.
    return Surface(kind, texture, color, *reader.take_finite("ff4x"))


def _surface_texture(reader: Reader) -> tuple[int, ...]:
    """Textures, the sharpest first."""
    reader.skip(9)
    return reader.array("I", reader.count(4))


def _texture(reader: Reader) -> TextureRecord:
    width, height, kind = reader.take("8xiiI")
    return TextureRecord(width, height, kind, reader.raw(reader.count(1)), reader.u32() if kind in (INDEX16, P8) else 0)


def _palette(reader: Reader) -> bytes:
    """Blue, green, red and alpha for each colour."""
    reader.skip(4)
    return reader.raw(4 * reader.count(4))


SURFACE = Kind("Surface", _surface)
SURFACE_TEXTURE = Kind("SurfaceTexture", _surface_texture)
TEXTURE = Kind("Texture", _texture, limits.UNPACKED_BYTES)
PALETTE = Kind("Palette", _palette)
