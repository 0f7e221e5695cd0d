"""The tops of the houses. Each stands on z = 0, with its front on y = 0 and facing south."""

from enum import Enum, auto

import numpy as np

from envlight import RGB, Material

from ..kit import Builder, box, gable, gabled_roof, lathe
from .materials import PAINT, TRIM
from .surfaces import ribbon, ruled, standing, swept

WALL_TILE_M = 1.7
_THICKNESS = 0.32


class Top(Enum):
    STEP = auto()
    BELL = auto()
    NECK = auto()
    SPOUT = auto()
    CORNICE = auto()
    """Eaves to the street, with dormers."""


def rise_of(width: float) -> float:
    return 0.62 * width


def gabled(top: Top, width: float, depth: float, wall: Material, tint: RGB, roof: Material) -> Builder:
    """A roof that runs back from a shaped front."""
    rise, house = rise_of(width), Builder()
    right = _right_edge(top) * (width / 2, rise)
    left = right * (-1, 1)
    house.add(ruled(standing(right, 0), standing(left, 0)), wall, tint=tint, tile_m=WALL_TILE_M)
    house.add(ruled(standing(left, _THICKNESS), standing(right, _THICKNESS)), wall, tint=tint, tile_m=WALL_TILE_M)
    edge = np.concatenate([left, right[::-1]])
    house.add(ribbon(edge, 0.24, -0.07), PAINT, tint=TRIM)
    house.add(swept(edge, -0.07, _THICKNESS + 0.05).faceted(), PAINT, tint=np.multiply(TRIM, 0.85))
    if top is not Top.SPOUT:
        house.add(lathe([(0.07, 0), (0.17, 0.25), (0, 0.62)], 4), PAINT, (0, 0.12, right[-1, 1]), tint=TRIM)
    length, middle = depth - _THICKNESS, (0, (depth + _THICKNESS) / 2, 0)
    house.add(gabled_roof(length, width, rise - 0.15, 0.0, 0.1), roof, middle, 90.0)
    house.add(gable(length - 0.02, width, rise - 0.15), wall, middle, 90.0, tint=tint, tile_m=WALL_TILE_M)
    hoist = box((-0.08, -0.85, rise * 0.74), (0.08, 0, rise * 0.74 + 0.18), sides="WESB")
    return house.add(hoist, PAINT, tint=(0.25, 0.22, 0.2))


def corniced(width: float, depth: float, wall: Material, tint: RGB, roof: Material, dormers_x: list[float]) -> Builder:
    house, half, middle = Builder(), width / 2, (0, depth / 2, 0)
    house.add(box((-half, -0.16, -0.5), (half, 0, -0.2), sides="WESB"), PAINT, tint=np.multiply(TRIM, 0.86))
    house.add(box((-half, -0.42, -0.2), (half, 0.05, 0.08), sides="WESBT"), PAINT, tint=TRIM)
    house.add(gabled_roof(width, depth, 0.45 * depth, 0.0, 0.1), roof, middle)
    house.add(gable(width - 0.02, depth, 0.45 * depth), wall, middle, tint=tint, tile_m=WALL_TILE_M)
    for x in dormers_x:
        house.add(box((x - 0.62, 0.6, 0.5), (x + 0.62, 2.6, 2.0), sides="WES"), PAINT, tint=TRIM)
        house.add(gable(2.0, 1.24, 0.5), PAINT, (x, 1.6, 2.0), 90.0, tint=TRIM)
        house.add(gabled_roof(2.2, 1.24, 0.5, 0.14, 0.08), roof, (x, 1.7, 2.0), 90.0)
    return house


def _right_edge(top: Top) -> np.ndarray:
    """From the eave, at (1, 0), up to the top. The ridge behind it is at (0, 1)."""
    turn = np.linspace(0, np.pi / 2, 5)
    hollow = np.column_stack([-np.sin(turn), 1 - np.cos(turn)])
    crown = np.column_stack([np.cos(turn), np.sin(turn)])[1:-1]
    match top:
        case Top.STEP:
            return np.array([(1 - 0.205 * step, 0.23 * (step + up)) for step in range(5) for up in (0, 1)])
        case Top.BELL:
            return np.array([(1, 0), *(hollow * (0.52, 0.66) + (1, 0.3)), *(crown * (0.48, 0.22) + (0, 0.96))])
        case Top.NECK:
            shoulder = hollow * (0.5, 0.5) + (1, 0.32)
            return np.array([(1, 0), *shoulder, (0.5, 1.02), (0.58, 1.02), (0.02, 1.2)])
    return np.array([(1, 0), (1, 0.08), (0.16, 0.95), (0.16, 1.12)])
