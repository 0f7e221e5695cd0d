"""What stands in the rooms. Each piece but the fountain has its wall just south of the origin."""

import math
from itertools import pairwise

import numpy as np

from envlight import Lamp, Material, Mesh

from ..kit import Builder, beam, box, lathe, polygon, props
from .materials import Materials
from .rooms import DOOR_HALF_M, DOOR_HEIGHT_M

# The burn-in curve cuts each light off at its own colour, so a full torch would paint a flat disc.
_TORCH_INTENSITY = 18.0
# Light is clamped by channel, so a full red on top of the ambient would turn the brightest stone yellow-green.
_EMBER = (0.72, 0.44, 0.2)
_SPRING = (0.16, 0.48, 0.8)

_CRYSTAL = Material("crystal", color=(0.25, 0.25, 0.25, 1.0), emissive=(0.15, 0.62, 1.3))
_WATER = Material("spring water", color=(0.38, 0.45, 0.46, 1.0), emissive=(0.03, 0.26, 0.4), gloss=0.9)
_SPRAY = Material("spray", color=(0.3, 0.3, 0.3, 1.0), emissive=(0.35, 0.6, 0.8))


def wall_torch() -> Mesh:
    return props.wall_torch(Lamp((0.0, 0.55, 2.5), _EMBER, _TORCH_INTENSITY, 5.4, halo_radius=0.35))


def brazier() -> Mesh:
    stand = lathe([(0.3, 0), (0.07, 0.16), (0.07, 0.72), (0.44, 1.05), (0, 0.98)], 6, smooth=False)
    fire = Builder().add(stand, props.PAINT, (0.0, 1.2, 0.0), tint=props.IRON)
    fire.include(props.flame(0.95), (0.0, 1.2, 0.95))
    return fire.mesh("brazier", Lamp((0.0, 1.2, 1.6), _EMBER, _TORCH_INTENSITY * 0.7, 4.6, halo_radius=0.55))


def crystal(materials: Materials) -> Mesh:
    plinth = lathe([(0.42, 0), (0.26, 0.25), (0.22, 1.0), (0.36, 1.15), (0, 1.15)], 4, smooth=False)
    gem = lathe([(0, 0), (0.2, 0.35), (0, 0.9)], 5).faceted()
    lamp = Builder().add(plinth, materials.trim, (0.0, 0.9, 0.0)).add(gem, _CRYSTAL, (0.0, 0.9, 1.2))
    return lamp.mesh("crystal", Lamp((0.0, 0.9, 1.7), _SPRING, _TORCH_INTENSITY * 0.7, 4.2, halo_radius=0.55))


def archway(materials: Materials) -> Mesh:
    """Half of a doorway's frame; the room beyond has the other half."""
    inner, outer, deep = DOOR_HALF_M - 0.1, DOOR_HALF_M + 0.4, 0.3
    spring, top = DOOR_HEIGHT_M - 0.1 - inner * 0.8, DOOR_HEIGHT_M + 0.45
    angles = np.linspace(0, math.pi, 8)
    soffit = [(inner, 0.0), *((inner * math.cos(a), spring + inner * 0.8 * math.sin(a)) for a in angles), (-inner, 0.0)]
    east = [(outer, 0.0), (outer, spring), (outer, spring + 0.7), (outer, top), (0.45, top)]
    rim = [*east, *((-x, z) for x, z in reversed(east))]
    frame = Builder()
    for stone, ((a, p), (b, q)) in enumerate(pairwise(zip(soffit, rim, strict=True))):
        shade = (0.8, 0.66)[stone % 2]
        frame.add(polygon([(x, deep, z) for x, z in (a, b, q, p)]), materials.trim, tint=shade)
        under = [(a[0], 0, a[1]), (b[0], 0, b[1]), (b[0], deep, b[1]), (a[0], deep, a[1])]
        frame.add(polygon(under), materials.trim, tint=shade * 0.75)
    frame.add(box((-outer, 0, 0), (outer, deep, top), sides="WET"), materials.trim, tint=0.55)
    return frame.mesh("archway")


def column(materials: Materials, height: float) -> Mesh:
    shaft = [
        (0.62, 0),
        (0.62, 0.35),
        (0.42, 0.55),
        (0.41, 2.2),
        (0.39, height / 2),
        (0.36, height - 1.3),
        (0.75, height),
    ]
    stone = lathe(shaft, 8, smooth=False)
    soot = np.interp(stone.positions[:, 2:], (3, height), (0.9, 0.3))
    return Builder().add(stone, materials.walls[0], tint=soot, tile_m=2.5).mesh("column")


def banner(color: tuple[float, float, float]) -> Mesh:
    cloth = [(0.55, 3.6), (0.55, 1.6), (0.0, 1.2), (-0.55, 1.6), (-0.55, 3.6)]
    badge = [(0.3, 2.65), (0.0, 2.2), (-0.3, 2.65), (0.0, 3.1)]
    hanging = Builder().add(polygon([(x, 0.08, z) for x, z in cloth]), props.PAINT, tint=color)
    hanging.add(polygon([(x, 0.1, z) for x, z in badge]), props.PAINT, tint=(0.8, 0.62, 0.25))
    return hanging.add(beam((-0.7, 0.08, 3.62), (0.7, 0.08, 3.62), 0.06), props.PAINT, tint=props.IRON).mesh("banner")


def furnishings(materials: Materials) -> tuple[list[Mesh], list[Mesh]]:
    """The pieces for the upper floor, and for the lower."""
    barrel, crate = props.barrel(materials.boards).parts, props.crate(materials.boards).parts
    casks = Builder().include(barrel, (-0.45, 0.55, 0.0)).include(barrel, (0.45, 0.7, 0.0)).mesh("barrels")
    stores = Builder().include(crate, (-0.5, 0.6, 0.0)).include(crate, (0.55, 0.7, 0.0), 14.0)
    stores = stores.include(crate, (-0.1, 0.6, 0.9), -20.0, 0.8).mesh("crates")
    table = Builder().include(props.table_with_benches(materials.boards).parts, (0.0, 1.3, 0.0), 90.0).mesh("table")
    tomb = Builder().add(box((-0.5, 0.3, 0), (0.5, 2.4, 0.75), sides="WESN"), materials.walls[1], tint=0.8)
    lid = lathe([(0.82, 0.75), (0.82, 0.87), (0.5, 1.02), (0, 1.02)], 4, smooth=False)
    tomb = tomb.add(lid, materials.trim, (0.0, 1.35, 0.0), scale=(1.0, 1.95, 1.0)).mesh("tomb")
    urn = lathe([(0.2, 0), (0.42, 0.55), (0.36, 0.85), (0.17, 1.05), (0.26, 1.2), (0, 1.1)], 7)
    urns = Builder().add(urn, materials.trim, (-0.3, 0.6, 0.0), tint=(1.0, 0.66, 0.5))
    urns = urns.add(urn, materials.trim, (0.5, 0.5, 0.0), scale=0.7, tint=(0.8, 0.6, 0.5)).mesh("urns")
    upper = [casks, stores, table, props.shelves(materials.boards), banner((0.5, 0.09, 0.08))]
    return upper, [tomb, tomb, urns, casks, banner((0.13, 0.17, 0.36))]


def fountain(materials: Materials) -> Mesh:
    basin = [(2.9, 0), (2.75, 0.15), (2.75, 0.55), (2.87, 0.7), (2.45, 0.7), (2.45, 0.45)]
    stem = [(0.6, 0.45), (0.3, 0.85), (0.26, 1.3), (1.2, 1.75), (1.25, 1.9), (1.1, 1.9), (1.1, 1.84)]
    crown = [(0.22, 1.84), (0.14, 2.45), (0.58, 2.75), (0.6, 2.85), (0, 2.8)]
    spring = Builder()
    for profile, sides in ((basin, 12), (stem, 10), (crown, 8)):
        stone = lathe(profile, sides, smooth=False)
        spring.add(
            stone, materials.wet_stone, tint=np.interp(stone.normals[:, 2:], (-1, 0, 1), (0.55, 0.8, 0.9)), tile_m=1.7
        )
    pool = lathe([(radius, 0.52) for radius in (2.45, 2.1, 1.72, 1.3, 0.9, 0.5)], 12)
    foam = np.interp(np.hypot(*pool.positions.T[:2]), (0.5, 0.9, 1.3, 1.72, 2.1, 2.45), (0.1, 0.5, 0.25, 1, 0.35, 0))
    spring.add(pool, _WATER, tint=foam[:, None]).add(lathe([(1.1, 1.86), (0, 1.86)], 10), _WATER)
    spring.add(lathe([(0.07, 2.8), (0.04, 3.3), (0.13, 3.5), (0, 3.62)], 5), _SPRAY)
    for jet in range(10):
        start, reach, top, bottom = (1.22, 0.5, 1.9, 0.5) if jet % 2 else (0.57, 0.33, 2.84, 1.85)
        arc = [(start + reach * t, 0.0, top - (top - bottom) * t * t) for t in (0, 0.35, 0.7, 1)]
        for a, b in pairwise(arc):
            spring.add(beam(a, b, 0.035), _SPRAY, yaw_deg=36.0 * jet + 10)
    return spring.mesh("fountain", Lamp((0.0, 0.0, 3.4), _SPRING, _TORCH_INTENSITY * 1.8, 6.0, halo_radius=0.55))
