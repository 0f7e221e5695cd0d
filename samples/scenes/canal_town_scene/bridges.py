"""Arched bridges. Each spans along X, about the origin."""

from typing import NamedTuple

import numpy as np

from envlight import Geometry, Material, Mesh

from ..kit import Builder, beam, box, turned_round
from .materials import COBBLES, IRON, PAINT, RED_BRICK, STONE, TRIM
from .plan import BRIDGE_WIDTH, BRIDGES_X, WATER_Z
from .plants import flower_box
from .surfaces import ribbon, ruled, standing, swept

HUMP = 1.55
_RAMP = 3.6
_RAIL = 1.0


class Arch(NamedTuple):
    x: float
    half_width: float
    rise: float
    """Above the water."""

    def outline(self, points: int) -> np.ndarray:
        turn = np.linspace(np.pi, 0, points)
        return np.column_stack([self.x + self.half_width * np.cos(turn), WATER_Z + self.rise * np.sin(turn)])


MAIN_BRIDGES = (
    (RED_BRICK, [Arch(-5.15, 1.45, 1.7), Arch(0, 2.9, 2.45), Arch(5.15, 1.45, 1.7)], BRIDGES_X[::2]),
    (STONE, [Arch(0, 5.8, 2.45)], BRIDGES_X[1::2]),
)
"""Each design that crosses the main canal, and where."""


def deck_height(x: np.ndarray | float, half_span: float) -> np.ndarray:
    return HUMP * np.cos(np.clip(x / (half_span + _RAMP), -1, 1) * np.pi / 2) ** 1.3


def bridge(half_span: float, facing: Material, arches: list[Arch]) -> Mesh:
    """Its arches go from west to east."""
    half, end = BRIDGE_WIDTH / 2, half_span + _RAMP - 0.01
    curves = [arch.outline(13) for arch in arches]
    abutment = np.column_stack([np.linspace(half_span + 0.6, end, 4), np.full(4, WATER_Z)])
    underside = np.concatenate([abutment[::-1] * (-1, 1), *curves, abutment])
    deck = np.column_stack([underside[:, 0], deck_height(underside[:, 0], half_span)])

    side = Builder()
    spandrel = ruled(standing(underside, -half), standing(deck, -half))
    side.add(spandrel, facing, tint=np.interp(spandrel.positions[:, 2:], (WATER_Z, 0.2), (0.62, 1)), tile_m=1.8)
    side.add(ribbon(deck, 0.3, -half - 0.12), PAINT, tint=np.multiply(TRIM, 0.86))
    side.add(swept(deck + np.array((0, 0.15)), -half - 0.12, 0.3 - half), PAINT, tint=np.multiply(TRIM, 0.86))
    side.add(ribbon(deck, 0.3, 0.3 - half).flipped(), PAINT, tint=np.multiply(TRIM, 0.7))
    for curve, (x, _, rise) in zip(curves, arches, strict=True):
        _arch_ring(side, curve, -half - 0.05)
        keystone = box((x - 0.2, -half - 0.14, WATER_Z + rise - 0.25), (x + 0.2, -half, WATER_Z + rise + 0.36))
        side.add(keystone, PAINT, tint=TRIM)
    side.add(_railing(half_span, 0.08 - half), PAINT, tint=IRON)
    for seed, x in enumerate((-5.2, -1.9, 0.0, 1.9, 5.2)):
        side.include(flower_box(seed), (x, -half, float(deck_height(x, half_span)) + _RAIL - 0.15), scale=1.2)

    whole = Builder().include(side.parts()).include(side.parts(), yaw_deg=180.0)
    for south, north in ((-half, 0), (0, half)):
        whole.add(swept(deck, south, north), COBBLES, tile_m=1.7)
    for curve in curves:
        whole.add(swept(curve, -half, half).flipped(), STONE, tint=0.5)
    return whole.mesh("bridge")


def _arch_ring(side: Builder, curve: np.ndarray, y: float) -> None:
    """Stones of two shades in turn."""
    ring = ribbon(curve, 0.46, y).faceted()
    shade = np.where(np.arange(len(ring.positions)) // 6 % 2, 0.72, 0.88)[:, None]
    side.add(ring, PAINT, tint=shade * TRIM)


def _railing(half_span: float, y: float) -> Geometry:
    x = np.linspace(-half_span - 1.6, half_span + 1.6, 15)
    foot = np.column_stack([x, deck_height(x, half_span)])
    rails = Geometry.joined([ribbon(foot + np.array((0, z)), width, 0) for z, width in ((_RAIL, 0.09), (0.6, 0.05))])
    both_faces = Geometry.joined([rails, turned_round(rails)])
    posts = [beam((at, 0, z), (at, 0, z + _RAIL + 0.12), 0.08) for at, z in foot.tolist()]
    return Geometry.joined([both_faces, *posts]).transformed(np.column_stack([np.eye(3), (0, y, 0)]))
