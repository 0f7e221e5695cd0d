"""A colour for each ground texture, guessed from its name: the textures themselves are not in a map."""

import struct
import zlib

import numpy as np
from PIL import Image

from envlight.contract import RGB

from ..common.archive import Archive
from .ground import Ground

_MASKS = "t3TextureMasks"
_MASK_HEADER = struct.Struct("<4s8xII44x")
_LAYERS = 8
_PX_PER_CELL = 8
_BLOCK_PX = 64
_MOST_PX = 1024
_EARTH: RGB = (0.47, 0.38, 0.28)
# The first word that a name holds decides.
_COLOURS: tuple[tuple[str, RGB], ...] = (
    ("lava magma volcano", (0.55, 0.24, 0.12)),
    ("snow iceworld", (0.70, 0.75, 0.80)),
    ("creep sponge", (0.38, 0.27, 0.38)),
    ("metal plat panel mesh grat grid hull lab ship ops station belt", (0.41, 0.43, 0.47)),
    ("concrete tile brick marble city temple protoss", (0.51, 0.50, 0.47)),
    ("grass leaves foliage brush crops moss", (0.32, 0.44, 0.22)),
    ("char redstone blackened ash", (0.31, 0.26, 0.24)),
    ("rock rubble pebble", (0.44, 0.41, 0.37)),
    ("shakuras avernus monlyth void", (0.38, 0.39, 0.50)),
    ("sand dune desert marsara xil", (0.63, 0.51, 0.35)),
    ("belshir aiur zerus jungle endion", (0.40, 0.43, 0.26)),
)


def painted_ground(package: Archive, ground: Ground, cells: np.ndarray) -> tuple[np.ndarray, str]:
    """The texture of a map of `cells` (rows, columns), with its south edge in row 0, and what it was made from."""
    step = -(-cells.max() * _PX_PER_CELL // _MOST_PX)
    y, x = (np.arange(step // 2, side * _PX_PER_CELL, step) for side in cells)
    y, x = (axis if len(axis) else np.zeros(1, int) for axis in (y, x))
    size_px = len(x), len(y)
    names = [ground.textures.get(str(index), "") for index in range(_LAYERS * _LAYERS)]
    palette = np.array([_colour_of(name or ground.tile_set) for name in names], np.float32)
    weights = _weights(package.find(_MASKS) or b"", cells, y[:, None], x)
    if weights is None:
        rgb, source = palette[0], f"from the name of the first texture; {_MASKS} is missing or of another layout"
    else:
        rgb, source = _mixed(weights, palette, ground, cells, y[:, None], x), "from the names of the painted textures"
    random = np.random.default_rng(7)
    grain = np.ones(size_px[::-1], np.float32)
    for per_block, amount in ((1, 0.035), (4, 0.025), (min(24, _BLOCK_PX // step + 1), 0.025)):
        grain += amount * _enlarged(random.standard_normal(-(-cells * per_block // 8), np.float32), size_px)
    rgb = rgb * grain[..., None]
    return np.dstack([np.clip(rgb, 0, 1) * 255, np.full(grain.shape, 255)]).astype(np.uint8), source


def _colour_of(name: str) -> RGB:
    plain = name.lower()
    r, g, b = next((rgb for words, rgb in _COLOURS if any(word in plain for word in words.split())), _EARTH)
    # Textures of one kind still differ a little, so that the painting shows.
    shade = 0.94 + zlib.crc32(plain.encode()) % 13 / 100 + 0.1 * ("light" in plain) - 0.18 * ("dark" in plain)
    return (r * shade, g * shade, b * shade)


def _weights(content: bytes, cells: np.ndarray, y: np.ndarray, x: np.ndarray) -> np.ndarray | None:
    """Each layer's weight at these pixels. A layer is rows of blocks, and a block is rows of 4-bit values."""
    height_px, width_px = cells * _PX_PER_CELL
    expected_size = _MASK_HEADER.size + _LAYERS * width_px * height_px // 2
    if len(content) != expected_size or width_px % _BLOCK_PX or height_px % _BLOCK_PX:
        return None
    if _MASK_HEADER.unpack_from(content) != (b"MASK", width_px, height_px):
        return None
    layers = np.frombuffer(content, np.uint8, offset=_MASK_HEADER.size).reshape(_LAYERS, -1)
    at = (_block_of(cells, y, x) * _BLOCK_PX + y % _BLOCK_PX) * _BLOCK_PX + x % _BLOCK_PX
    return layers[:, at // 2] >> (4 - 4 * (at % 2)).astype(np.uint8) & 15


def _block_of(cells: np.ndarray, y: np.ndarray, x: np.ndarray) -> np.ndarray:
    return y // _BLOCK_PX * (cells[1] * _PX_PER_CELL // _BLOCK_PX) + x // _BLOCK_PX


def _mixed(
    weights: np.ndarray, palette: np.ndarray, ground: Ground, cells: np.ndarray, y: np.ndarray, x: np.ndarray
) -> np.ndarray:
    blocks = _block_of(cells, y, x)
    known = {str(number): number for number in range(_LAYERS)}
    sets = np.array([known.get(ground.block_sets.get(str(block), ""), 0) for block in range(blocks.max() + 1)])[blocks]
    # A trace of the first layer, for pixels that nothing is painted on.
    shares = weights.astype(np.float32)
    shares[0] += 1e-3
    shares /= shares.sum(axis=0)
    rgb = np.empty((*blocks.shape, 3), np.float32)
    for number in np.flatnonzero(np.bincount(sets.ravel())):
        mixed = np.tensordot(shares, palette[number * _LAYERS :][:_LAYERS], (0, 0))
        np.copyto(rgb, mixed, where=(sets == number)[..., None])
    return rgb


def _enlarged(values: np.ndarray, size_px: tuple[int, int]) -> np.ndarray:
    return np.asarray(Image.fromarray(values).resize(size_px, Image.Resampling.BICUBIC))
