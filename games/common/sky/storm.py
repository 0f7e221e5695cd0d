"""Rain and lightning."""

import numpy as np

from envlight.scene import Blend, Geometry, Part, Wrap

from ..fields import smoothstep
from .catalogue import DISTANCE_M
from .motion import aim
from .shapes import directions, halo, material, sheets, with_alpha

_THREAD_COUNT = 620
_THREAD_HALF_WIDTH_DEG = 0.09


def rain() -> tuple[Part, ...]:
    """Thin threads around the eye, down which a texture of drops scrolls. They cover a fifth of the screen."""
    rng = np.random.default_rng(3)
    angle_deg = (np.arange(_THREAD_COUNT) + rng.random(_THREAD_COUNT)) * 360 / _THREAD_COUNT
    radius_m = rng.uniform(4, 14, (_THREAD_COUNT, 1, 1))
    edges = directions(angle_deg[:, None, None] + np.array([-1, 1]) * _THREAD_HALF_WIDTH_DEG, 0.0)
    rise = np.array([3.0, 1.2, -1.2, -3.0])[:, None]
    points = (edges + rise[..., None] * (0.1, 0.04, 1.0)) * radius_m[..., None]
    v = rng.random(radius_m.shape) - rise * radius_m / rng.uniform(9, 13, radius_m.shape)
    uvs = np.stack(np.broadcast_arrays(np.array([0.0, 1.0]), v), axis=-1)
    colors = with_alpha((0.85, 0.9, 1.0), np.array([0, 1, 1, 0])[:, None] * np.interp(radius_m, (4, 14), (0.5, 0.2)))

    along = np.linspace(0, 1, 256, endpoint=False)[:, None] - (0.05, 0.31, 0.47, 0.8)
    drops = (smoothstep(0, 0.05, along) * (1 - smoothstep(0.05, 0.06, along))).sum(axis=1)
    picture = with_alpha((1, 1, 1), drops[:, None] * (0, 1, 1, 0))
    return (Part(sheets(points, uvs, colors), material("rain", Blend.ALPHA_ADDITIVE, picture, Wrap.REPEAT)),)


def lightning() -> tuple[Part, ...]:
    """A forked bolt, under a broad flash in the clouds."""
    rng = np.random.default_rng(8)
    trunk = _jagged(rng, (0.0, 32.0), (2.0, -1.0), 28)
    forks = [
        _jagged(rng, trunk[start], trunk[start] + reach, 10)
        for start, reach in ((5, (-7, -11)), (11, (6, -9)), (17, (-4, -8)))
    ]
    x, y, z = directions(0.0, 30.0)
    flash = halo([0, 6, 14, 26, 42, 65], [0.62, 0.52, 0.36, 0.2, 0.08, 0], (0.78, 0.82, 1.0))
    pieces = [
        flash.transformed(np.column_stack([aim((x, y, z)), np.zeros(3)])),
        _ribbon(trunk, 1.3, 0.25),
        _ribbon(trunk, 0.24, 1.0),
        *(_ribbon(fork, 0.14, 0.8) for fork in forks),
    ]
    return (Part(Geometry.joined(pieces), material("lightning", Blend.ALPHA_ADDITIVE)),)


def _jagged(
    rng: np.random.Generator, start: np.ndarray | tuple[float, float], end: np.ndarray | tuple[float, float], count: int
) -> np.ndarray:
    """Angles and elevations, in degrees, of a random walk."""
    path_deg = np.linspace(start, end, count)
    path_deg[1:, 0] += np.cumsum(rng.normal(0, 0.55, count - 1))
    return path_deg


def _ribbon(path_deg: np.ndarray, half_width_deg: float, alpha: float) -> Geometry:
    points = directions(path_deg[:, :1] + np.array([-1, 0, 1]) * half_width_deg, path_deg[:, 1:]) * DISTANCE_M
    ends = np.interp(np.linspace(0, 1, len(path_deg)), (0, 0.1, 0.7, 1), (0.3, 1, 1, 0.4))[:, None]
    return sheets(points, colors=with_alpha((0.92, 0.94, 1.0), ends * (0, alpha, 0)))
