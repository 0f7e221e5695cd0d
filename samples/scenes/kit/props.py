"""Furniture and fire. Each stands on the origin; what goes against a wall has the wall to its south."""

import numpy as np

from envlight import Lamp, Material, Mesh, Part

from .builder import Builder
from .shapes import beam, box, lathe

PAINT = Material("paint")
"""For small things that their vertices colour."""
IRON = (0.17, 0.16, 0.16)
FIRE = Material("fire", color=(0.0, 0.0, 0.0, 1.0), emissive=(1.45, 0.56, 0.08))
FIRE_CORE = Material("fire core", color=(0.0, 0.0, 0.0, 1.0), emissive=(1.6, 0.92, 0.4))

_LEGGED = "WESN"


def flame(height: float) -> tuple[Part, ...]:
    """A pale heart with orange tongues above it."""
    heart = lathe([(0.08, 0), (0.21, 0.2), (0.13, 0.44), (0, 0.7)], 5)
    tongue = lathe([(0.13, 0.2), (0.14, 0.5), (0, 1)], 4)
    fire = Builder().add(heart, FIRE_CORE, scale=height).add(tongue, FIRE, yaw_deg=20.0, scale=height)
    return fire.add(tongue, FIRE, (0.12 * height, 0.04 * height, 0.1 * height), 0.0, 0.62 * height).parts()


def torch() -> tuple[Part, ...]:
    """Held at the origin, with its flame half a metre above."""
    stick = lathe([(0.02, -0.25), (0.035, 0.22), (0.085, 0.36), (0, 0.36)], 5)
    return Builder().add(stick, PAINT, tint=(0.24, 0.17, 0.12)).include(flame(0.5), (0.0, 0.0, 0.33)).parts()


def wall_torch(lamp: Lamp) -> Mesh:
    sconce = Builder().include(torch(), (0.0, 0.34, 1.95))
    return sconce.add(beam((0.0, 0.015, 1.78), (0.0, 0.34, 1.95), 0.05), PAINT, tint=IRON).mesh("torch", lamp)


def barrel(boards: Material) -> Mesh:
    staves = lathe([(0.33, 0), (0.42, 0.3), (0.42, 0.7), (0.33, 1.0)], 9)
    cask = Builder().add(staves, boards, tile_m=1.3)
    cask.add(lathe([(0.335, 0.98), (0, 0.98)], 9), boards, tint=0.75)
    for low, high in (((0.385, 0.16), (0.41, 0.23)), ((0.41, 0.77), (0.385, 0.84))):
        cask.add(lathe([low, high], 9), boards, tint=(0.3, 0.4, 0.55))
    return cask.mesh("barrel")


def crate(boards: Material, side: float = 0.9) -> Mesh:
    half = side / 2
    case = Builder().add(box((-half, -half, 0), (half, half, side), sides="WESNT"), boards, tile_m=1.4)
    for z in (0.0, side - 0.12):
        band = box((-half - 0.02, -half - 0.02, z), (half + 0.02, half + 0.02, z + 0.11), sides="WESNT")
        case.add(band, boards, tint=0.6, tile_m=6.0)
    return case.mesh("crate")


def trestle(boards: Material, length: float, width: float, height: float) -> Mesh:
    """A table or, narrow and low, a bench."""
    x, y = length / 2, width / 2
    top = box((-y, -x, height - 0.07), (y, x, height), sides="WESNT")
    table = Builder().add(top, boards, yaw_deg=90.0)
    for end in (0.25 - x, x - 0.25):
        table.add(box((end - 0.04, -y * 0.7, 0), (end + 0.04, y * 0.7, height - 0.07), sides=_LEGGED), boards, tint=0.6)
    return table.mesh("table" if width > 0.5 else "bench")


def table_with_benches(boards: Material) -> Mesh:
    setting = Builder().include(trestle(boards, 2.2, 0.9, 0.78).parts)
    bench = trestle(boards, 2.0, 0.32, 0.45).parts
    mug = lathe([(0.055, 0), (0.05, 0.15), (0, 0.14)], 5, smooth=False)
    for side in (-1, 1):
        setting.include(bench, (0.0, 0.8 * side, 0.0))
        setting.add(mug, PAINT, (0.55 * side, 0.22 * side, 0.78), tint=(0.62, 0.58, 0.52))
    return setting.mesh("table")


def shelves(boards: Material) -> Mesh:
    """A case of books."""
    rng = np.random.default_rng(0)
    case = Builder().add(box((-1, 0.02, 0), (1, 0.42, 2.2), sides="WET"), boards, tint=0.7)
    case.add(box((-0.92, 0.03, 0), (0.92, 0.42, 2.12), sides="WEST", inward=True), boards, tint=0.35)
    case.add(box((-1, 0, 0), (1, 0.42, 2.2), sides="N", holes=[((-0.92, 0, 0), (0.92, 1, 2.12))]), boards, tint=0.8)
    spines = np.array([(0.5, 0.15, 0.12), (0.17, 0.3, 0.22), (0.2, 0.24, 0.42), (0.6, 0.48, 0.3), (0.33, 0.2, 0.13)])
    for z in (0.1, 0.62, 1.14, 1.66):
        case.add(box((-0.92, 0.03, z - 0.06), (0.92, 0.41, z), sides="NT"), boards, tint=0.8)
        for left in np.linspace(-0.88, 0.66, 8)[rng.random(8) < 0.8]:
            books = box((left, 0.05, z), (left + 0.21, 0.36, z + rng.uniform(0.24, 0.38)), sides="N")
            case.add(books, PAINT, tint=rng.choice(spines))
    return case.mesh("shelves")
