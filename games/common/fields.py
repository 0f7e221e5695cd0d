"""Noise and soft edges, for generated skies and ground."""

import numpy as np


def noise(shape: tuple[int, int], feature_px: float, seed: int, smoothness: float = 1.6) -> np.ndarray:
    """Fractal noise that tiles, with mean 0 and deviation 1, and little that is larger than `feature_px`."""
    white = np.random.default_rng(seed).standard_normal(shape, np.float32)
    frequency = np.hypot(np.fft.fftfreq(shape[0])[:, None], np.fft.rfftfreq(shape[1])).astype(np.float32)
    field = np.fft.irfft2(np.fft.rfft2(white) * (frequency + 1 / feature_px) ** -smoothness, shape)
    return (field - field.mean()) / field.std()


def smoothstep(low: float, high: float, values: np.ndarray) -> np.ndarray:
    t = np.clip((values - low) / (high - low), 0, 1)
    return t * t * (3 - 2 * t)
