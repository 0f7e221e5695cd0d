"""One texture for a map's whole ground."""

import numpy as np

from envlight.scene import Texture, Wrap

from ...common.fields import noise
from .palette import BLIGHT, ground_color
from .points import Points
from .w3e import Ground

_LARGEST_SIDE_PX = 2048
_TILE_PX = 16
_NOISE_PX = 256
_FRAYING_TILES = 0.16
_SHADE_COUNT = 16
_GRAIN = 0.16


def ground_texture(ground: Ground, points: Points) -> Texture:
    """Each corner point paints the square around it, with frayed edges, as the game's tiles overlap."""
    ids = [*ground.ground_ids, BLIGHT]
    # A point that names a type past the list takes the first.
    kinds = np.where(points.blight, len(ids) - 1, np.where(points.kind < len(ids) - 1, points.kind, 0))
    tile_px = max(min(_TILE_PX, _LARGEST_SIDE_PX // (max(kinds.shape) - 1)), 1)
    height_px, width_px = (ground.rows - 1) * tile_px, (ground.columns - 1) * tile_px

    def tiled(values: np.ndarray) -> np.ndarray:
        return np.tile(values, (-(-height_px // _NOISE_PX), -(-width_px // _NOISE_PX)))[:height_px, :width_px]

    def nearest_point(pixels: np.ndarray, count: int, seed: int) -> np.ndarray:
        fraying = noise((_NOISE_PX, _NOISE_PX), tile_px, seed, 2.2).astype(np.float32) * _FRAYING_TILES
        return np.clip(tiled(fraying) + ((pixels + 0.5) / tile_px + 0.5), 0, count - 1).astype(np.int32)

    row = nearest_point(np.arange(height_px, dtype=np.float32)[::-1, None], ground.rows, 1)
    column = nearest_point(np.arange(width_px, dtype=np.float32), ground.columns, 2)
    grain = np.clip((noise((_NOISE_PX, _NOISE_PX), 48, 3, 1.0) / 6 + 0.5) * _SHADE_COUNT, 0, _SHADE_COUNT - 1)
    swatches = np.full((len(ids), _SHADE_COUNT, 4), 255, np.uint8)
    shades = np.linspace(1 - _GRAIN, 1 + _GRAIN, _SHADE_COUNT)[:, None]
    swatches[..., :3] = np.minimum(np.array([ground_color(name) for name in ids])[:, None] * shades, 1) * 255
    swatch = (kinds.astype(np.int16) * _SHADE_COUNT).take(row * ground.columns + column) + tiled(grain.astype(np.int16))
    rgba = swatches.view(np.uint32).take(swatch).view(np.uint8).reshape(height_px, width_px, 4)
    return Texture(rgba, (Wrap.CLAMP, Wrap.CLAMP))
