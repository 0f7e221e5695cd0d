"""Trees that stand on the origin, with a little trunk below it for sloping ground."""

import math

import numpy as np

from envlight import Geometry, Material, Mesh

from .builder import Builder
from .shapes import blob, lathe


def broadleaf(bark: Material, leaves: Material, height: float = 7.0, clumps: int = 6, seed: int = 0) -> Mesh:
    rng = np.random.default_rng(seed)
    trunk = lathe([(0.06 * height, -0.5), (0.036 * height, 0.1 * height), (0.026 * height, 0.55 * height)], 6)
    tree = Builder().add(trunk, bark)
    heart = np.array([0, 0, 0.6 * height])
    for clump in range(clumps):
        angle, out = math.tau * clump / max(1, clumps - 1) + rng.uniform(-0.3, 0.3), 0.21 * height * (clump > 0)
        rise = rng.uniform(-0.1, 0.05) if clump else 0.15
        radius = height * (rng.uniform(0.17, 0.22) if clump else 0.27)
        ball = blob(radius, 7, 0.13, seed * 31 + clump)
        points = ball.positions * (1, 1, 0.85) + heart + (out * math.cos(angle), out * math.sin(angle), rise * height)
        # Normals lean away from the heart, so that the crown takes light as one mass.
        normals = ball.normals + (points - heart) / (0.4 * height) + (0, 0, 0.5)
        shade = np.interp(points[:, 2:], (0.35 * height, 0.85 * height), (0.5, 1.0)) * rng.uniform(0.88, 1)
        tree.add(Geometry.of(points, ball.triangles, normals, ball.uvs), leaves, tint=shade, tile_m=3.0)
    return tree.mesh("broadleaf")


def conifer(bark: Material, needles: Material, height: float = 10.0, tiers: int = 4) -> Mesh:
    tree = Builder().add(lathe([(0.03 * height, -0.5), (0.018 * height, 0.3 * height)], 5), bark)
    for tier in range(tiers):
        level = tier / tiers
        radius, bottom = 0.25 * height * (1 - 0.85 * level), height * (0.15 + 0.76 * level)
        top = min(height, bottom + 1.5 * height / tiers)
        cone = lathe([(0, bottom + 0.03 * height), (radius, bottom), (0, top)], 7, smooth=False)
        rim = np.hypot(cone.positions[:, :1], cone.positions[:, 1:2]) / radius
        shade = np.where(cone.normals[:, 2:] < 0, 0.45, 0.55 + 0.3 * level + 0.4 * rim)
        tree.add(cone, needles, yaw_deg=25.0 * tier, tint=shade, tile_m=3.0)
    return tree.mesh("conifer")
