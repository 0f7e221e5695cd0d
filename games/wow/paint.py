"""A picture of a tile's ground: its own texture layers and their blend maps, with a colour guessed from each name."""

import struct
import zlib
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import numpy as np

from envlight.contract import RGB
from envlight.support.files import find_ignoring_case

from .adt import CHUNKS, Tile, read_blocks, walk

_SIDE = 64
_LAYER = struct.Struct("<3I4x")
_MOST_LAYERS = 8
_HAS_MAP_FLAG, _PACKED_FLAG = 0x100, 0x200
_FULL_EDGE_FLAG = 0x8000

GRASS: RGB = (0.40, 0.52, 0.27)
# The first word that a texture's file name holds decides. Its folder, which names the zone, comes second.
_COLORS: Sequence[tuple[tuple[str, ...], RGB]] = (
    (("snow",), (0.90, 0.92, 0.96)),
    (("_ice", "glacier", "frost"), (0.68, 0.80, 0.88)),
    (("lava", "magma"), (0.62, 0.24, 0.10)),
    (("road", "cobble", "brick", "floor", "path"), (0.66, 0.63, 0.58)),
    (("sand", "beach", "shore", "dune", "salt"), (0.78, 0.70, 0.51)),
    (("crop", "farm", "straw", "hay"), (0.56, 0.48, 0.26)),
    (("plaguedgrass", "deadgrass", "drygrass"), (0.52, 0.50, 0.29)),
    (("mudgrass", "moss", "shrub", "bush", "fern", "grassdark"), (0.33, 0.45, 0.26)),
    (("grass", "flower", "clover", "lush"), GRASS),
    (("rock", "ston", "cliff", "rubble", "gravel", "pebble"), (0.52, 0.51, 0.51)),
    (("_ash", "black", "burn", "charc"), (0.27, 0.25, 0.25)),
    (("mud", "muck", "swamp", "root", "leaf", "leaves", "needle"), (0.41, 0.35, 0.25)),
    (("dirt", "ground", "crack", "earth", "soil"), (0.54, 0.44, 0.32)),
)
_NAMELESS = [GRASS, (0.54, 0.44, 0.32), (0.52, 0.51, 0.51), (0.33, 0.45, 0.26)]


def companion_of(tile: Tile) -> Path | None:
    """From 4.0, the file that holds a tile's texture layers."""
    return None if b"MTEX" in tile.blocks else find_ignoring_case(tile.path.parent, f"{tile.path.stem}_tex0.adt")


def ground_picture(tile: Tile) -> np.ndarray | None:
    """uint8 RGBA, north up; None for a tile with no layers. A blend map that is cut short counts as empty."""
    blocks, painted = tile.blocks, [(chunk.layers, chunk.alpha_maps) for chunk in tile.chunks]
    if companion := companion_of(tile):
        blocks = read_blocks(companion)
        parts = [{tag: data for tag, _, data in islice(walk(chunk), 16)} for chunk in blocks.get(b"MCNK", ())[:256]]
        painted = [(part.get(b"MCLY", b""), part.get(b"MCAL", b"")) for part in parts]
    if not any(layers for layers, _ in painted):
        return None
    names = bytes(blocks.get(b"MTEX", [b""])[0][: 1 << 16]).decode(errors="replace").split("\0")
    palette = np.array([color_of(name) for name in names if name] or _NAMELESS, np.float32)
    picture = np.tile(np.float32(GRASS), (CHUNKS, _SIDE, CHUNKS, _SIDE, 1))
    for number, (chunk, (layers, maps)) in enumerate(zip(tile.chunks, painted, strict=False)):
        if rows := list(_LAYER.iter_unpack(layers[: min(len(layers) // _LAYER.size, _MOST_LAYERS) * _LAYER.size])):
            patch = _blend(rows, maps, palette, full_edge=bool(chunk.flags & _FULL_EDGE_FLAG))
            picture[number // CHUNKS, :, number % CHUNKS] = patch
    side = CHUNKS * _SIDE
    rgba = np.full((side, side, 4), 255, np.uint8)
    rgba[..., :3] = np.clip(picture.reshape(side, side, 3) * _mottle(side)[..., None], 0, 1) * 255 + 0.5
    return rgba


def color_of(texture: str) -> RGB:
    """Textures of one kind differ a little in brightness, so that the pattern between them shows."""
    path = texture.lower().replace("/", "\\")
    places = (path.rpartition("\\")[2], path)
    found = (color for place in places for words, color in _COLORS if any(word in place for word in words))
    r, g, b = next(found, _NAMELESS[1])
    level = 0.92 + 0.16 * (zlib.crc32(path.encode()) % 256) / 255
    return (r * level, g * level, b * level)


def _blend(
    layers: Sequence[tuple[int, ...]], maps: memoryview | bytes, palette: np.ndarray, *, full_edge: bool
) -> np.ndarray:
    base = palette[layers[0][0] % len(palette)]
    patch = np.tile(base, (_SIDE, _SIDE, 1))
    mapped = [layer for layer in layers[1:] if layer[1] & _HAS_MAP_FLAG]
    for texture, flags, at in mapped:
        stored = bytes(maps[at : min([start for *_, start in mapped if start > at] + [at + 2 * _SIDE**2])])
        color = palette[texture % len(palette)]
        # The map's WDT says whether maps have 8 bits a texel, but so does their size.
        if flags & _PACKED_FLAG or len(stored) >= _SIDE**2:
            # These are shares of the whole, of which the base layer has the rest.
            texels = _padded(_unpacked(stored) if flags & _PACKED_FLAG else stored, _SIDE**2)
            patch += (color - base) * (texels.reshape(_SIDE, _SIDE, 1) / np.float32(255))
        else:
            pairs = _padded(stored, _SIDE**2 // 2)
            alpha = np.stack([pairs & 15, pairs >> 4], axis=1).reshape(_SIDE, _SIDE, 1) / np.float32(15)
            if not full_edge:
                alpha[-1], alpha[:, -1] = alpha[-2], alpha[:, -2]
            patch += (color - patch) * alpha
    return patch


def _unpacked(stored: bytes) -> bytes:
    """Runs that each open with a count, whose top bit means: repeat one byte."""
    texels, at = bytearray(), 0
    while at < len(stored) and len(texels) < _SIDE**2:
        repeats, count = divmod(stored[at], 128)
        texels += stored[at + 1 : at + 2] * count if repeats else stored[at + 1 : at + 1 + count]
        at += 2 if repeats else 1 + count
    return bytes(texels)


def _padded(data: bytes, size: int) -> np.ndarray:
    return np.frombuffer(data[:size].ljust(size, b"\0"), np.uint8)


def _mottle(side: int) -> np.ndarray:
    """Faint grain, standing in for the textures' own detail."""
    grain = np.random.default_rng(3).standard_normal((side, side), np.float32)
    blotches = grain
    for step in (1, 2, 4):
        blotches = blotches + np.roll(blotches, step, 0)
        blotches = (blotches + np.roll(blotches, step, 1)) / 2
    return 1 + 0.018 * grain + 0.022 * blotches
