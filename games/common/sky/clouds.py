"""Fair-weather clouds, as separate cards that leave most of the sky undrawn, and a sheet of storm cloud."""

import numpy as np

from envlight.scene import Blend, Part, Wrap

from ..fields import noise, smoothstep
from .catalogue import DISTANCE_M
from .shapes import directions, material, sheets, with_alpha

_KINDS = 5
_CARD_PX = (112, 288)
# Elevation, count and width of each ring of clouds: toward the horizon they are farther, so smaller and flatter.
_RINGS_DEG = ((2.5, 13, 17.0), (7.0, 9, 22.0), (14.0, 7, 27.0), (24.0, 5, 32.0), (41.0, 3, 36.0))


def cumulus() -> tuple[Part, ...]:
    rng = np.random.default_rng(5)
    angle_deg, base_deg, width_deg = np.concatenate(
        [
            [
                (np.arange(count) + rng.uniform(0, 0.6, count) + rng.random()) * 360 / count,
                elevation * rng.uniform(0.75, 1.25, count),
                width * rng.uniform(0.7, 1.2, count),
            ]
            for elevation, count, width in _RINGS_DEG
        ],
        axis=1,
    )[..., None, None]
    u, v = np.meshgrid(np.linspace(0, 1, 5), np.linspace(0, 1, 3))
    elevation_deg = base_deg + (1 - v) * width_deg * np.interp(base_deg, (0, 25), (0.22, 0.39))
    toward = directions(angle_deg + (0.5 - u) * width_deg / np.cos(np.radians(base_deg)), elevation_deg)
    number = np.arange(len(toward))[:, None, None]
    uvs = np.stack([np.where(number % 2, u, 1 - u), (number % _KINDS + v) / _KINDS], axis=-1)
    haze = with_alpha((1, 1, 1), np.interp(base_deg, (1, 14), (0.5, 0.95)))
    # Thin cloud glows with the light behind it, so those in the sun's quarter are brightest when it is low.
    normals = toward * 0.7 + (0, 0, 0.7)
    atlas = np.concatenate([_cloud(rng, seed) for seed in range(_KINDS)])
    return (Part(sheets(toward * DISTANCE_M, uvs, haze, normals), material("clouds", Blend.ALPHA, atlas)),)


def _cloud(rng: np.random.Generator, seed: int) -> np.ndarray:
    """Heaps on a flat base, frayed by noise, and shaded by how much cloud lies above each point."""
    rows, columns = _CARD_PX
    x = np.linspace(-1, 1, columns, dtype=np.float32)
    y = np.linspace(1, 0, rows, dtype=np.float32)[:, None]
    centre_x = np.linspace(-0.62, 0.62, 8) + rng.normal(0, 0.04, 8)
    size = (1 - centre_x**2 * 1.5) * rng.uniform(0.4, 1, 8)
    heaps = [
        1 - np.hypot((x - at) / (0.16 + 0.2 * scale), (y - 0.24) / (0.14 + 0.6 * scale))
        for at, scale in zip(centre_x.tolist(), size.tolist(), strict=True)
    ]
    # Folded noise has round crests and sharp creases, as billows do.
    billows = np.abs(noise(_CARD_PX, 70, seed, 2.6)) + 0.45 * np.abs(noise(_CARD_PX, 22, seed + _KINDS, 2.6)) - 1.15
    body = np.minimum(np.maximum.reduce(heaps) + 0.11 * billows, (y - 0.12) * 2.4 + 0.04 * billows)
    margin = np.minimum(np.minimum(y, 1 - y), 1 - np.abs(x))
    alpha = smoothstep(0.0, 0.24, body) * smoothstep(0.02, 0.08, margin)
    depth = np.cumsum(alpha, axis=0) / rows
    relief = np.clip(body - np.roll(body, (5, 3), (0, 1)), -0.3, 0.3)
    shadow = np.clip(smoothstep(0.03, 0.6, depth) * 0.75 - relief * 1.1, 0, 1)
    return with_alpha(1 - shadow[..., None] * np.float32((0.3, 0.27, 0.17)), alpha)


def overcast() -> tuple[Part, ...]:
    elevation_deg = np.array([0, 2, 4, 6.5, 10, 14, 19, 25, 33, 43, 56, 72, 90])[:, None]
    toward = directions(np.linspace(0, 360, 33), elevation_deg)
    # The texture lies on a ceiling that curves down, so that it crowds toward the horizon without aliasing there.
    uvs = 0.3 * toward[..., :2] / (toward[..., 2:] + 0.16)
    colors = with_alpha((1, 1, 1), smoothstep(0, 14, elevation_deg))
    billows = noise((256, 256), 110, 21, 2.1)
    grey = 0.78 + 0.055 * billows + 0.06 * (billows - np.roll(billows, 4, 0))
    picture = with_alpha(grey[..., None] * (0.97, 0.98, 1.0), np.clip(0.96 - 0.04 * billows, 0, 1))
    return (Part(sheets(toward * DISTANCE_M, uvs, colors), material("storm", Blend.ALPHA, picture, Wrap.REPEAT)),)
