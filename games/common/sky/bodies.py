"""Stars, the sun and moons."""

from dataclasses import replace

import numpy as np

from envlight.contract import RGB
from envlight.scene import Blend, Part

from ..fields import noise, smoothstep
from .catalogue import DISTANCE_M
from .shapes import directions, halo, material, sheets, with_alpha

_STAR_COUNT = 1400
_CARD_UVS = np.array([[[0, 0], [1, 0]], [[0, 1], [1, 1]]], np.float32)


def stars() -> tuple[Part, ...]:
    """A soft dot for each, a few pixels wide, so that none twinkles as it crosses a pixel's edge."""
    rng = np.random.default_rng(11)
    angle_deg, height = rng.uniform(0, 360, _STAR_COUNT), rng.uniform(0.02, 1, _STAR_COUNT)
    centres = directions(angle_deg, np.degrees(np.arcsin(height)))
    across = directions(angle_deg + 90, 0.0)
    brightness = rng.random(_STAR_COUNT) ** 4
    axes = np.stack([across, np.cross(centres, across)], axis=1) * np.radians(0.14 + 0.12 * brightness)[:, None, None]
    points = (centres[:, None, None] + np.einsum("rck,nkx->nrcx", _CARD_UVS * 2 - 1, axes)) * DISTANCE_M
    warmth = rng.normal(0, 0.08, (_STAR_COUNT, 1))
    colors = with_alpha(0.92 + warmth * (1.0, 0.2, -1.2), (0.24 + 0.76 * brightness) * smoothstep(0, 0.3, height))
    dot = with_alpha((1, 1, 1), 1 - smoothstep(0.15, 0.95, np.hypot(*_square(16))))
    return (Part(sheets(points, _CARD_UVS, colors[:, None, None]), material("stars", Blend.ALPHA_ADDITIVE, dot)),)


def glow() -> tuple[Part, ...]:
    angle_deg, elevation_deg = np.linspace(-85, 85, 19), np.array([-3, 0, 1.5, 3, 5, 8, 12, 17, 23, 30])[:, None]
    across = np.cos(np.radians(angle_deg * 90 / 85)) ** 3
    up = np.exp(-np.abs(elevation_deg - 1.5) / 11) * (1 - (elevation_deg / 30) ** 2) * (elevation_deg > -3)
    fan = sheets(directions(angle_deg, elevation_deg) * DISTANCE_M, colors=with_alpha((1, 1, 1), across * up))
    return (Part(fan, material("glow", Blend.ALPHA_ADDITIVE)),)


def sun() -> tuple[Part, ...]:
    radii_deg = np.array([0, 1.2, 1.8, 2.6, 3.8, 5.5, 8, 11, 15, 20])
    aura = halo(radii_deg, 0.6 * np.exp(-radii_deg / 3.6) * (1 - (radii_deg / radii_deg[-1]) ** 2))
    shining = material("sun", Blend.ALPHA_ADDITIVE)
    # Far past white, so that even a red sun stands out from the glow around it.
    blinding = replace(shining, color=(3.0, 3.0, 3.0, 1.0))
    return Part(aura, shining), Part(halo([0, 1.0, 1.15, 1.4], [1, 1, 0.3, 0]), blinding)


def moon(color: RGB, radius_deg: float, seed: int) -> tuple[Part, ...]:
    x, y = _square(128)
    distance = np.hypot(x, y) / 0.96
    bulge = np.sqrt(np.clip(1 - distance**2, 0, 1))
    seas = smoothstep(-0.1, 0.8, noise(x.shape, 70, seed, 2.2))
    ground = 1.0 - 0.17 * seas + 0.025 * noise(x.shape, 8, seed + 10)
    lit = np.clip(0.72 + 0.3 * bulge + 0.12 * x, 0, 1)
    face = with_alpha((ground * lit)[..., None] * color, 1 - smoothstep(0.97, 1.02, distance))
    card = np.dstack([(_CARD_UVS * 2 - 1) * np.tan(np.radians(radius_deg)), np.ones((2, 2))]) * DISTANCE_M
    aura = halo(radius_deg * np.array([0, 0.9, 1.3, 1.9, 2.7, 3.8]), [0.2, 0.2, 0.11, 0.055, 0.02, 0], color)
    return (
        Part(aura, material("moon glow", Blend.ALPHA_ADDITIVE)),
        Part(sheets(card, _CARD_UVS), material("moon", Blend.ALPHA, face)),
    )


def _square(side_px: int) -> tuple[np.ndarray, ...]:
    """x and y, from -1 to 1, at each pixel."""
    return np.meshgrid(*[np.linspace(-1, 1, side_px)] * 2)
