"""What stands on the quays."""

import numpy as np

from envlight import RGB, Geometry, Mesh

from ..kit import Builder, beam, blob, box, lathe
from .materials import IRON, LEAVES, PAINT, TIMBER, TRIM

_BARK = (0.3, 0.25, 0.2)


def tree(color: RGB, seed: int, leaves: int = 900, leaf_m: float = 0.36) -> Mesh:
    """A lime, eight metres tall: loose leaves around dark clumps, lit as one crown."""
    rng = np.random.default_rng(seed)
    heart, angles = np.array([0, 0, 5.4]), np.arange(8) * 2.4 + seed
    rises = np.linspace(-1.3, 1.9, len(angles))
    out = 1.55 * np.sqrt(1 - (rises / 2.0) ** 2)
    clumps = heart + np.column_stack([out * np.cos(angles), out * np.sin(angles), rises])
    lime = Builder().add(lathe([(0.3, 0), (0.18, 0.5), (0.13, 4.6)], 6), PAINT, tint=_BARK)
    for clump in clumps[:3].tolist():
        lime.add(beam((0, 0, 2.7), clump, 0.11), PAINT, tint=_BARK)
    for clump in clumps.tolist():
        lime.add(blob(0.95, 5), PAINT, clump, tint=np.multiply(color, 0.6))

    outward = rng.normal(size=(leaves, 3)) + np.array((0, 0, 0.25))
    outward /= np.linalg.norm(outward, axis=1, keepdims=True)
    centres = clumps[rng.integers(len(clumps), size=leaves)] + outward * rng.uniform(0.85, 1.35, (leaves, 1))
    across = np.cross(outward + rng.normal(0, 0.5, (leaves, 3)), rng.normal(size=(leaves, 3)))
    across /= np.linalg.norm(across, axis=1, keepdims=True)
    along = np.cross(outward, across)
    corners = centres[:, None] + leaf_m * np.stack([across, 0.75 * along - across / 2, -0.75 * along - across / 2], 1)
    normals = outward + (centres - heart) / 2.5 + (0, 0, 0.6)
    shade = np.interp(centres[:, 2:], (3, 8), (0.72, 1.12)) * rng.uniform(0.85, 1.12, (leaves, 1))
    colors = shade * color + rng.uniform(0, 0.07, (leaves, 1)) * (1, 0.6, 0)
    crown = Geometry.of(corners, np.arange(3 * leaves), normals.repeat(3, axis=0), colors=colors.repeat(3, axis=0))
    return lime.add(crown, LEAVES).mesh("tree")


def bollard() -> Mesh:
    post = Builder().add(lathe([(0.12, 0), (0.09, 0.62)], 5), PAINT, tint=IRON)
    return post.add(lathe([(0.13, 0.62), (0, 0.78)], 5), PAINT, tint=TRIM).mesh("bollard")


def bench() -> Mesh:
    seat = Builder().add(box((-0.9, -0.25, 0.42), (0.9, 0.22, 0.48)), PAINT, tint=TIMBER)
    seat.add(box((-0.9, 0.22, 0.6), (0.9, 0.27, 0.92)), PAINT, tint=TIMBER)
    for x in (-0.75, 0.7):
        seat.add(box((x, -0.2, 0), (x + 0.06, 0.3, 0.6), sides="WESN"), PAINT, tint=IRON)
    return seat.mesh("bench")


def cafe_table(parasol: RGB) -> Mesh:
    table = Builder().add(lathe([(0.035, 0), (0.03, 2.3)], 4), PAINT, tint=IRON)
    table.add(lathe([(0.45, 0.7), (0.45, 0.75), (0, 0.75)], 8, smooth=False), PAINT, tint=TRIM)
    canopy = lathe([(1.2, 1.95), (1.2, 2.1), (0, 2.62)], 8).faceted()
    table.add(canopy, PAINT, tint=parasol).add(canopy.flipped(), PAINT, tint=parasol)
    for yaw_deg in (90.0, 270.0):
        table.add(box((-0.2, 0.6, 0.38), (0.2, 1.0, 0.45)), PAINT, yaw_deg=yaw_deg, tint=TIMBER)
        table.add(box((-0.2, 0.97, 0), (0.2, 1.02, 0.88)), PAINT, yaw_deg=yaw_deg, tint=TIMBER)
        table.add(box((-0.2, 0.6, 0), (0.2, 0.64, 0.38)), PAINT, yaw_deg=yaw_deg, tint=IRON)
    return table.mesh("cafe table")
