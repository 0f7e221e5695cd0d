"""Trees and flowers: loose leaves around dark clumps, which take light as one mass."""

import numpy as np

from envlight import RGB, Geometry, Mesh, Part

from ..kit import Builder, beam, blob, box, lathe
from .materials import PAINT

_BARK = (0.3, 0.25, 0.2)
_BLOSSOMS = np.array([(0.92, 0.16, 0.2), (0.98, 0.45, 0.6), (0.98, 0.94, 0.9), (0.95, 0.3, 0.42)])


def tree(color: RGB, seed: int, leaves: int = 1500, leaf_m: float = 0.29) -> Mesh:
    """A lime, eight metres tall."""
    rng = np.random.default_rng(seed)
    heart, angles = np.array([0, 0, 5.4]), np.arange(8) * 2.4 + seed
    rises = np.linspace(-1.3, 1.9, len(angles))
    out = 1.55 * np.sqrt(1 - (rises / 2.0) ** 2)
    clumps = heart + np.column_stack([out * np.cos(angles), out * np.sin(angles), rises])
    lime = Builder().add(lathe([(0.3, 0), (0.18, 0.5), (0.13, 4.6)], 6), PAINT, tint=_BARK)
    for clump in clumps[:3].tolist():
        lime.add(beam((0, 0, 2.7), clump, 0.11), PAINT, tint=_BARK)
    for clump in clumps.tolist():
        lime.add(blob(0.95, 5), PAINT, clump, tint=np.multiply(color, 0.62))
    outward = _directions(rng, leaves)
    centres = clumps[rng.integers(len(clumps), size=leaves)] + outward * rng.uniform(0.85, 1.35, (leaves, 1))
    shade = np.interp(centres[:, 2:], (3, 8), (0.76, 1.12)) * rng.uniform(0.76, 1.08, (leaves, 1))
    colors = shade * color + rng.uniform(0, 0.07, (leaves, 1)) * (1, 0.6, 0)
    return lime.add(_leaves(rng, centres, outward + (centres - heart) / 2.5, leaf_m, colors), PAINT).mesh("tree")


def flower_box(seed: int) -> tuple[Part, ...]:
    """A metre long, hung on the south of a wall or a rail, with its rim at the origin."""
    rng, leaves = np.random.default_rng(seed), 56
    trough = Builder().add(box((-0.5, -0.28, -0.2), (0.5, 0, 0.04), sides="WESBT"), PAINT, tint=(0.14, 0.26, 0.13))
    outward = _directions(rng, leaves)
    centres = outward * (0.1, 0.16, 0.2) + np.linspace((-0.48, -0.2, 0.03), (0.48, -0.2, 0.03), leaves)
    blossoms = _BLOSSOMS[(seed + (rng.random(leaves) < 0.25)) % len(_BLOSSOMS)]
    colors = np.where(outward[:, 2:] > rng.normal(0.1, 0.4, (leaves, 1)), blossoms, (0.28, 0.5, 0.2))
    return trough.add(_leaves(rng, centres, outward - (0, 0.8, 0), 0.13, colors), PAINT).parts()


def _directions(rng: np.random.Generator, count: int) -> np.ndarray:
    """A few more of them point up than down."""
    scattered = rng.normal((0, 0, 0.25), 1, (count, 3))
    return scattered / np.linalg.norm(scattered, axis=1, keepdims=True)


def _leaves(
    rng: np.random.Generator, centres: np.ndarray, outward: np.ndarray, size_m: float, colors: np.ndarray
) -> Geometry:
    """A triangle for each, seen from outside alone."""
    across = np.cross(outward + rng.normal(0, 0.6, centres.shape), _directions(rng, len(centres)))
    along = np.cross(outward, across)
    across, along = (axis / np.linalg.norm(axis, axis=1, keepdims=True) for axis in (across, along))
    corners = centres[:, None] + size_m * np.stack([across, 0.75 * along - across / 2, -0.75 * along - across / 2], 1)
    normals = (outward + np.array((0, 0, 0.6))).repeat(3, axis=0)
    return Geometry.of(corners, np.arange(len(normals)), normals, colors=colors.repeat(3, axis=0))
