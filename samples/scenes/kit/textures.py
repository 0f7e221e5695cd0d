"""Textures that tile. Most are drawn to cover two metres; all are soft enough to be seen without mipmaps."""

from functools import cache

import numpy as np

from envlight import RGB, Filter, Material, Texture

SIDE_PX = 256
_V, _U = (np.mgrid[:SIDE_PX, :SIDE_PX].astype(np.float32) + 0.5) / SIDE_PX

type Picture = np.ndarray
"""Floats from 0 to 1, (SIDE_PX, SIDE_PX, 3)."""


def material(name: str, picture: Picture, filter: Filter = Filter.MIPMAP, gloss: float = 0.0) -> Material:
    """A material that shows `picture`. Without mipmaps it is halved, since fine grain would sparkle far away."""
    if filter is Filter.BILINEAR:
        picture = (picture[::2, ::2] + picture[1::2, ::2] + picture[::2, 1::2] + picture[1::2, 1::2]) / 4
    rgba = np.full((*picture.shape[:2], 4), 255, np.uint8)
    rgba[..., :3] = np.clip(picture * 255 + 0.5, 0, 255)
    return Material(name, texture=Texture(rgba, filter=filter), gloss=gloss)


@cache
def noise(waves_across: float, waves_down: float | None = None, seed: int = 0) -> np.ndarray:
    """Smooth noise of deviation 1 about 0, with about so many waves to a tile. Do not write to it."""
    down, across = np.fft.fftfreq(SIDE_PX, 1 / SIDE_PX)[:, None], np.fft.rfftfreq(SIDE_PX, 1 / SIDE_PX)
    weights = 1 / (1 + (across / waves_across) ** 2 + (down / (waves_down or waves_across)) ** 2) ** 1.5
    weights[0, 0] = 0
    field = np.fft.irfft2(_spectrum(seed) * weights.astype(np.float32))
    return field / field.std()


def plaster(color: RGB = (0.9, 0.85, 0.74)) -> Picture:
    return _painted(color, 1 + 0.016 * noise(4) + 0.012 * noise(50))


def brick(color: RGB = (0.62, 0.33, 0.25)) -> Picture:
    edge, shade = _courses(16, 6, 0.0, 1)
    return _mortared(_painted(color, 1 + 0.13 * shade + 0.04 * noise(50)), edge, 0.005, (0.62, 0.58, 0.52))


def stone(color: RGB = (0.62, 0.6, 0.56), rows: int = 6, columns: int = 3) -> Picture:
    """Dressed blocks of uneven length."""
    edge, shade = _courses(rows, columns, 0.25, 2)
    edge = edge + 0.0016 * noise(16)
    relief = np.minimum(edge / 0.028, 1)
    light = 0.86 + 0.14 * relief + 0.11 * shade + 0.04 * noise(12, seed=1) + 0.022 * noise(50) + 0.3 * _slope(relief)
    warmth = np.sin(shade * 40)[..., None] * np.array([0.018, 0.004, -0.016], np.float32)
    return _mortared(_painted(color, light) + warmth, edge, 0.007, (color[0] * 0.58, color[1] * 0.56, color[2] * 0.54))


def cobbles(color: RGB = (0.56, 0.54, 0.5), count: int = 8) -> Picture:
    edge, shade = _pebbles(count, 3)
    relief = np.sqrt(np.minimum(edge / 0.5, 1))
    return _painted(color, 0.55 + relief * (0.48 + 0.14 * shade) + 0.03 * noise(50))


def planks(color: RGB = (0.55, 0.38, 0.23)) -> Picture:
    """Boards that run down the picture."""
    edge, shade = (array.T for array in _courses(8, 1, 0.0, 4))
    light = 1 + 0.11 * shade + 0.06 * noise(60, 3)
    return _painted(color, light * (0.55 + 0.45 * np.minimum(edge / 0.008, 1)))


def wood(color: RGB = (0.32, 0.22, 0.15)) -> Picture:
    """Grain that runs down the picture: timbers and bark."""
    return _painted(color, 1 + 0.1 * noise(60, 3) + 0.04 * noise(4))


def tiles(color: RGB = (0.66, 0.33, 0.22)) -> Picture:
    """Roof tiles, each lapped by the row above."""
    edge, shade = _courses(7, 8, 0.0, 5)
    lap = 0.68 + 0.4 * np.sqrt(_V * 7 % 1)
    return _painted(color, (lap + 0.1 * shade + 0.035 * noise(4)) * (0.72 + 0.28 * np.minimum(edge / 0.01, 1)))


def thatch(color: RGB = (0.72, 0.58, 0.33)) -> Picture:
    lap = (_V * 3 + 0.07 * noise(60, 3)) % 1
    return _painted(color, 0.84 + 0.22 * np.sqrt(lap) + 0.085 * noise(90, 6, 1) + 0.035 * noise(4))


def grass(color: RGB = (0.4, 0.55, 0.24)) -> Picture:
    dryness = noise(12, seed=1)[..., None] * np.array([0.022, 0.008, -0.004], np.float32)
    return _painted(color, 1 + 0.06 * noise(50) + 0.025 * noise(16)) + dryness


def leaves(color: RGB = (0.33, 0.52, 0.2)) -> Picture:
    return _painted(color, 1 + 0.1 * np.tanh(1.5 * noise(16)) + 0.28 * _slope(np.tanh(noise(12, seed=1))))


def _painted(color: RGB, light: np.ndarray) -> Picture:
    return light.astype(np.float32)[..., None] * np.array(color, np.float32)


def _mortared(picture: Picture, edge: np.ndarray, width: float, mortar: RGB) -> Picture:
    cover = np.clip(1.5 - edge / width, 0, 1)[..., None]
    return picture + (np.array(mortar, np.float32) - picture) * cover


def _slope(relief: np.ndarray) -> np.ndarray:
    """Light from above on a relief."""
    return np.roll(relief, -1, axis=0) - np.roll(relief, 1, axis=0)


@cache
def _spectrum(seed: int) -> np.ndarray:
    parts = np.random.default_rng(seed).standard_normal((SIDE_PX, SIDE_PX + 2), np.float32)
    return parts.view(np.complex64)


@cache
def _courses(rows: int, columns: int, unevenness: float, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Blocks in rows: each texel's distance to a joint, in tiles, and its block's shade from -1 to 1."""
    rng = np.random.default_rng(seed)
    row = (_V[:, :1] * rows).astype(int)
    shift = np.arange(rows) / 2 + rng.uniform(-1, 1, rows) * (0.5 if columns == 1 else unevenness / 2)
    along = _U * columns + shift[row] + unevenness * np.sin((_U + rng.random(rows)[row]) * 2 * np.pi)
    to_joint = np.minimum((0.5 - np.abs(along % 1 - 0.5)) / columns, (0.5 - np.abs(_V * rows % 1 - 0.5)) / rows)
    shades = rng.uniform(-1, 1, (rows, columns)).astype(np.float32)
    return to_joint.astype(np.float32), shades[row, np.floor(along).astype(int) % columns]


@cache
def _pebbles(count: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Voronoi cells: how much nearer each texel is to its own point than to the next, and its cell's shade."""
    rng = np.random.default_rng(seed)
    jitter, shades = rng.uniform(0.2, 0.8, (2, count, count)).astype(np.float32), rng.uniform(-1, 1, (count, count))
    v, u = _V[:, :1] * count, _U[:1] * count
    first, second, shade = np.full((3, SIDE_PX, SIDE_PX), 9, np.float32)
    for step_v, step_u in np.ndindex(3, 3):
        row, column = np.floor(v) + step_v - 1, np.floor(u) + step_u - 1
        cell = row.astype(int) % count * count + column.astype(int) % count
        distance = (row - v + jitter[0].take(cell)) ** 2 + (column - u + jitter[1].take(cell)) ** 2
        shade = np.where(distance < first, shades.take(cell), shade)
        first, second = np.minimum(first, distance), np.minimum(second, np.maximum(first, distance))
    return np.sqrt(second) - np.sqrt(first), shade
