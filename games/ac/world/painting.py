"""One texture for a landblock: its squares' blended textures, side by side."""

from functools import cache

import numpy as np
from PIL import Image

from envlight.scene import Texture, Wrap

from ..dat.places import POINTS_A_SIDE, LandBlock
from ..dat.region import Region
from .blending import Layer, Square, layers_of
from .grid import SQUARES_A_SIDE
from .materials import Materials

# Pixels along a square, in the rings of landblocks from the middle out. With these, radius 3 takes 88 MB.
_SQUARE_PX_BY_RING = (256, 128, 64, 64, 32, 32, 32, 16, 16, 16, 16, 16, 8)
_GREY = (128, 128, 128)
_TYPE_AND_ROAD_BITS = 0x7F


class Painter:
    def __init__(self, region: Region, materials: Materials) -> None:
        self._region = region
        self._materials = materials
        self._terrain = {entry.type: entry for entry in reversed(region.terrain)}
        # Squares repeat, within a landblock and between them.
        self._square = cache(self._paint_square)
        self._tiled = cache(self._tile)
        self._alpha = cache(self._fit_alpha)

    def texture_of(self, block: LandBlock, ring: int) -> Texture:
        side_px = _SQUARE_PX_BY_RING[min(ring, len(_SQUARE_PX_BY_RING) - 1)]
        words = [word & _TYPE_AND_ROAD_BITS for word in block.terrain]
        rgba = np.empty((SQUARES_A_SIDE, side_px, SQUARES_A_SIDE, side_px, 4), np.uint8)
        for x in range(SQUARES_A_SIDE):
            for y in range(SQUARES_A_SIDE):
                west, east = x * POINTS_A_SIDE + y, (x + 1) * POINTS_A_SIDE + y
                rgba[-1 - y, :, x] = self._square((words[west], words[east], words[east + 1], words[west + 1]), side_px)
        return Texture(rgba.reshape(SQUARES_A_SIDE * side_px, -1, 4), (Wrap.CLAMP, Wrap.CLAMP))

    def _paint_square(self, square: Square, side_px: int) -> np.ndarray:
        base, layers = layers_of(square, self._region)
        image = self._tiled(base, side_px)
        for layer in layers:
            image = Image.composite(
                image, self._tiled(layer.type, side_px), self._alpha(layer._replace(type=0), side_px)
            )
        return np.asarray(image.convert("RGBA"))

    def _tile(self, kind: int, side_px: int) -> Image.Image:
        entry = self._terrain.get(kind) or next(iter(self._region.terrain), None)
        if entry is None or (rgba := self._materials.pixels(entry.texture)) is None:
            return Image.new("RGB", (side_px, side_px), _GREY)
        tiling = min(max(entry.tiling, 1), side_px)
        once = _resized(Image.fromarray(rgba).convert("RGB"), -(-side_px // tiling))
        return _resized(Image.fromarray(np.tile(np.asarray(once), (tiling, tiling, 1))), side_px)

    def _fit_alpha(self, layer: Layer, side_px: int) -> Image.Image:
        if (rgba := self._materials.pixels(layer.alpha_map)) is None:
            return Image.new("L", (side_px, side_px), 255)
        return _resized(Image.fromarray(np.rot90(rgba[..., 3], layer.quarter_turns)), side_px)


def _resized(image: Image.Image, side_px: int) -> Image.Image:
    return image.resize(
        (side_px, side_px), Image.Resampling.BOX if image.width >= side_px else Image.Resampling.BILINEAR
    )
