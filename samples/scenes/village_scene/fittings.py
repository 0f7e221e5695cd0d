"""What stands about the village."""

import math

import numpy as np

from envlight import RGB, FixtureGroup, Geometry, Lamp, Mesh, Part

from ..kit import Builder, beam, blob, box, gabled_roof, lathe, props, quad
from .materials import LAMPLIGHT, Materials

FENCE_M = 2.4
MILL_HUB = (0.0, -2.7, 9.2)
"""Where the sails turn, in the mill's space."""


def lamp_post(materials: Materials) -> Mesh:
    post = lathe([(0.16, 0), (0.13, 0.5), (0.06, 0.65), (0.045, 2.7), (0.14, 2.8)], 6)
    lamp = Builder().add(post, props.PAINT, tint=props.IRON).include(_lantern(materials), (0.0, 0.0, 2.8))
    return lamp.mesh(
        "street lamp", Lamp((0.0, 0.0, 3.0), LAMPLIGHT, 120.0, 7.5, group=FixtureGroup.LAMPS, halo_radius=1.0)
    )


def inn_sign(materials: Materials) -> Mesh:
    """With its wall to the south, and a lantern on the end of its arm."""
    sign = Builder().add(beam((0.0, 0.0, 3.5), (0.0, 1.7, 3.5), 0.09), props.PAINT, tint=props.IRON)
    sign.add(box((-0.03, 0.3, 2.65), (0.03, 1.2, 3.42)), props.PAINT, tint=(0.5, 0.16, 0.13))
    sign.add(blob(0.26, 8), props.PAINT, (0.0, 0.75, 3.03), scale=(0.25, 1.0, 1.0), tint=(0.95, 0.75, 0.25))
    sign.include(_lantern(materials), (0.0, 1.55, 2.85))
    return sign.mesh(
        "inn lantern", Lamp((0.0, 1.55, 3.05), LAMPLIGHT, 80.0, 6.0, group=FixtureGroup.LAMPS, halo_radius=0.9)
    )


def well(materials: Materials) -> Mesh:
    ring = lathe([(1.15, 0), (1.1, 0.9), (0.82, 0.9), (0.82, 0.3)], 10, smooth=False)
    well = Builder().add(ring, materials.stone, tile_m=1.7)
    well.add(lathe([(0.83, 0.35), (0, 0.35)], 10), props.PAINT, tint=(0.05, 0.1, 0.14))
    for east in (-0.96, 0.96):
        well.add(beam((east, 0.0, 0.9), (east, 0.0, 2.8), 0.15), materials.timber)
    well.add(beam((-1.1, 0.0, 1.8), (1.1, 0.0, 1.8), 0.14), materials.timber)
    well.add(beam((0.0, 0.0, 1.3), (0.0, 0.0, 1.8), 0.03), materials.timber)
    well.add(lathe([(0, 1.0), (0.13, 1.0), (0.18, 1.3), (0, 1.25)], 6, smooth=False), materials.boards)
    return well.add(gabled_roof(2.0, 1.5, 0.6, 0.3, 0.1), materials.tiles, (0.0, 0.0, 2.25)).mesh("well")


def stall(materials: Materials) -> Mesh:
    """A trestle of fruit under a striped awning."""
    stall = Builder().include(props.trestle(materials.boards, 2.4, 1.1, 0.85).parts)
    for east in (-1.3, 1.3):
        for north, top in ((-0.75, 2.1), (0.75, 2.6)):
            stall.add(beam((east, north, 0.0), (east, north, top), 0.08), materials.timber)
    for stripe in range(7):
        left, tint = -1.47 + 0.42 * stripe, ((0.72, 0.2, 0.17), (0.92, 0.88, 0.78))[stripe % 2]
        slope = quad((left, -1.0, 2.05), (0.42, 0, 0), (0, 1.9, 0.63))
        cloth = Geometry.joined([slope, quad((left, -1.0, 1.85), (0.42, 0, 0), (0, 0, 0.2))])
        stall.add(cloth, props.PAINT, tint=tint).add(cloth.flipped(), props.PAINT, tint=np.multiply(tint, 0.7))
    for east, tint in ((-0.75, (0.8, 0.2, 0.12)), (0.0, (0.5, 0.7, 0.2)), (0.75, (0.95, 0.6, 0.15))):
        stall.add(blob(0.33, 6, 0.15), props.PAINT, (east, 0.0, 0.88), scale=(1.0, 1.2, 0.6), tint=tint)
    return stall.mesh("stall")


def fence(materials: Materials) -> Mesh:
    """One length, which runs east from its post."""
    rails = Builder().add(box((-0.07, -0.07, -0.3), (0.07, 0.07, 1.1), sides="WESNT"), materials.boards, tint=0.8)
    for z in (0.4, 0.8):
        rails.add(box((0, -0.03, z), (FENCE_M, 0.03, z + 0.12), sides="SNT"), materials.boards, tile_m=20.0)
    return rails.mesh("fence")


def haystack(materials: Materials) -> Mesh:
    return Builder().add(lathe([(1.3, -0.3), (1.45, 1.0), (0.9, 2.1), (0, 2.8)], 9), materials.thatch).mesh("haystack")


def bush(materials: Materials) -> Mesh:
    clump = blob(0.9, 7, 0.16, 3)
    shade = np.interp(clump.positions[:, 2:], (-0.4, 0.8), (0.5, 0.92))
    return Builder().add(clump, materials.leaves, (0.0, 0.0, 0.4), scale=(1.15, 1.0, 0.85), tint=shade).mesh("bush")


def tuft(height: float, blossom: RGB) -> Mesh:
    """Stalks with a head on each: flowers or, tall and brown, reeds."""
    stalk, head = lathe([(0.03, -0.1), (0, height)], 3), lathe([(0, -0.07), (0.06, 0), (0, 0.05)], 3)
    plant = (
        Builder()
        .add(stalk, props.PAINT, tint=(0.42, 0.6, 0.25))
        .add(head, props.PAINT, (0.0, 0.0, height), tint=blossom)
    )
    parts, clump = plant.parts(), Builder()
    for index in range(6):
        clump.include(
            parts,
            (0.1 * index * math.cos(2.4 * index), 0.1 * index * math.sin(2.4 * index), 0.0),
            0.0,
            1.1 - 0.07 * index,
        )
    return clump.mesh("tuft")


def rock() -> Mesh:
    return Builder().add(blob(0.6, 5, 0.2, 5).faceted(), props.PAINT, scale=(1.2, 1.0, 0.7), tint=0.56).mesh("rock")


def mill(materials: Materials) -> Mesh:
    tower = Builder().add(lathe([(3.2, -1.5), (3.05, 1.2)], 10), materials.stone)
    tower.add(lathe([(3.05, 1.2), (2.1, 8.5)], 10), materials.plaster)
    tower.add(lathe([(0, 8.4), (2.5, 8.4), (1.8, 10.2), (0, 11.5)], 10, smooth=False), materials.tiles, tile_m=3.0)
    for yaw_deg, z, out in ((0.0, 3.0, 2.75), (72.0, 5.5, 2.45), (-72.0, 5.5, 2.45)):
        tower.add(quad((-0.45, -out, z), (0.9, 0, 0), (0, 0.11, 0.9)), materials.window, yaw_deg=yaw_deg, tile_m=0.9)
    return tower.add(beam((0.0, 0.0, MILL_HUB[2]), MILL_HUB, 0.4), materials.timber).mesh("mill")


def sails(materials: Materials) -> Mesh:
    """Flat on the ground, to be stood up."""
    sail = Builder().add(beam((0.0, 0.0, 0.0), (7.0, 0.0, 0.0), 0.22), materials.timber)
    parts = sail.add(box((1.5, 0.1, -0.03), (7.0, 1.5, 0.03)), props.PAINT, tint=(0.92, 0.88, 0.78)).parts()
    cross = Builder()
    for quarter in range(4):
        cross.include(parts, yaw_deg=90.0 * quarter)
    return cross.mesh("sails")


def _lantern(materials: Materials) -> tuple[Part, ...]:
    glass = Builder().add(lathe([(0, 0), (0.14, 0), (0.23, 0.4)], 4, smooth=False), materials.lantern)
    return glass.add(lathe([(0, 0.4), (0.32, 0.4), (0, 0.64)], 4, smooth=False), props.PAINT, tint=props.IRON).parts()
