"""Timber-framed houses. Each is centred on the origin, with its door to the south."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from envlight import RGB, FixtureGroup, Geometry, Lamp, Material, Mesh, Part

from ..kit import Builder, beam, blob, box, gable, gabled_roof, props, quad, wall
from .materials import LAMPLIGHT, Materials

STOREY_M = 2.9
PLINTH_M = 0.55
WALL_M = 0.3

type Opening = tuple[float, float, float, float]
"""Left, bottom, right and top, from the wall's left end."""

_TIMBER_M = 0.18
_WINDOW_M = 1.0
_SILL_M = 1.15
_DOOR_M = (1.4, 2.4)


@dataclass(frozen=True)
class House:
    front: str
    """A letter for each bay of the ground floor: D a door, W a window, and / or \\ a brace."""
    end: str
    roof: Material
    limewash: RGB = (1.0, 1.0, 1.0)
    paint: RGB = (0.25, 0.42, 0.33)
    storeys: int = 1
    bay_m: float = 2.2

    @property
    def size(self) -> tuple[float, float]:
        return len(self.front) * self.bay_m, len(self.end) * self.bay_m

    @property
    def openings(self) -> list[Opening]:
        """The door and windows of the front."""
        sizes = {"D": (_DOOR_M[0] / 2, 0.0, _DOOR_M[1]), "W": (_WINDOW_M / 2, _SILL_M, _SILL_M + _WINDOW_M)}
        bays = (((bay + 0.5) * self.bay_m, *sizes[kind]) for bay, kind in enumerate(self.front) if kind in sizes)
        return [(middle - half, bottom, middle + half, top) for middle, half, bottom, top in bays]

    def mesh(self, materials: Materials, name: str = "cottage", *, hollow: bool = False) -> Mesh:
        """A `hollow` house has real openings in its front, for a room to go behind."""
        (length, span), eaves = self.size, self.storeys * STOREY_M
        house, back = Builder(), self.front.replace("D", "W")
        front = self._facade(materials, self.front, self.openings if hollow else [])
        house.include(front, (-length / 2, -span / 2, 0.0))
        house.include(self._facade(materials, back, []), (length / 2, span / 2, 0.0), 180.0)
        end = self._facade(materials, self.end, [])
        house.include(end, (length / 2, -span / 2, 0.0), 90.0).include(end, (-length / 2, span / 2, 0.0), 270.0)
        house.include(self._roof(materials), (0.0, 0.0, eaves))
        return house.mesh(name, *self._window_lamps())

    def _facade(self, materials: Materials, bays: str, holes: list[Opening]) -> tuple[Part, ...]:
        width, eaves = len(bays) * self.bay_m, self.storeys * STOREY_M
        face = Builder()
        plaster = wall(width, eaves, holes, 1.5)
        face.add(
            plaster,
            materials.plaster,
            tint=np.interp(plaster.positions[:, 2:], (eaves - 1.5, eaves), (1, 0.8)) * self.limewash,
        )
        doors = [((left, -1, 0), (right, 1, top)) for left, bottom, right, top in self.openings if not bottom]
        plinth = box((-0.07, -0.07, -0.4), (width + 0.07, 0, PLINTH_M), 2.5, "ST", doors * ("D" in bays))
        face.add(plinth, materials.stone)
        for left, bottom, right, top in holes:
            face.add(box((left, 0, bottom), (right, WALL_M, top), sides="WEBT", inward=True), materials.timber)
        for storey in range(self.storeys):
            floor = storey * STOREY_M
            rail = box((0, -0.06, floor + STOREY_M - _TIMBER_M), (width, 0, floor + STOREY_M), 2.5, "SBT")
            face.add(rail, materials.timber)
            for bay, kind in enumerate(bays.replace("D", "W") if storey else bays):
                parts = _bay(materials, kind, self.bay_m, self.paint, shut=bool(storey or not holes), upper=storey > 0)
                face.include(parts, (bay * self.bay_m, 0.0, floor))
        corner = box((-0.07, -0.07, PLINTH_M), (_TIMBER_M, _TIMBER_M, eaves), 2.5, "WESN")
        return face.add(corner, materials.timber).parts()

    def _roof(self, materials: Materials) -> tuple[Part, ...]:
        (length, span), thatched = self.size, self.roof is materials.thatch
        rise, thickness = span * (0.56 if thatched else 0.46), 0.42 if thatched else 0.16
        slabs = gabled_roof(length, span, rise, 0.5, thickness, 2.5)
        shade = np.interp(slabs.normals[:, 2:], (-0.1, 0, 0.1), (0.4, 0.65, 1))
        roof = Builder().add(slabs, self.roof, tint=shade, tile_m=2.6)
        roof.add(gable(length, span, rise), materials.plaster, tint=np.multiply(self.limewash, 0.88))
        ridge = (length / 2 + 0.55, 0.0, rise + thickness - 0.05)
        roof.add(beam((-ridge[0], 0.0, ridge[2]), ridge, 0.4, 0.22), self.roof, tint=0.72)
        stack = box((-0.42, -0.42, 0), (0.42, 0.42, rise + 1.2), sides="WESN")
        cap = box((-0.5, -0.5, rise + 1.2), (0.5, 0.5, rise + 1.36))
        roof.add(Geometry.joined([stack, cap]), materials.stone, (1.0 - length / 2, 0.3, 0.0), tint=0.85)
        truss = Builder().include(_window(materials, 0.7), (-0.35, 0.0, 0.35))
        truss.add(box((-0.09, -0.05, 1.4), (0.09, 0, rise), sides="WES"), materials.timber)
        collar = span / 2 * (1 - 1.3 / rise)
        truss.add(box((-collar, -0.05, 1.22), (collar, 0, 1.4), sides="SBT"), materials.timber)
        parts = truss.parts()
        return roof.include(parts, (length / 2, 0.0, 0.0), 90.0).include(parts, (-length / 2, 0.0, 0.0), 270.0).parts()

    def _window_lamps(self) -> list[Lamp]:
        length, span = self.size
        return [
            Lamp(
                ((left + right - length) / 2, -span / 2 - 0.3, (bottom + top) / 2),
                LAMPLIGHT,
                45.0,
                4.0,
                (0.0, -1.0, -0.6),
                (50.0, 100.0),
                group=FixtureGroup.WINDOWS,
            )
            for left, bottom, right, top in self.openings
            if bottom
        ]


@lru_cache(32)
def _bay(materials: Materials, kind: str, width: float, paint: RGB, *, shut: bool, upper: bool) -> tuple[Part, ...]:
    """One storey of wall between two posts: the right post, and what its letter names."""
    foot, head, middle = 0.0 if upper else PLINTH_M, STOREY_M - _TIMBER_M, width / 2
    post = box((width - _TIMBER_M / 2, -0.05, foot), (width + _TIMBER_M / 2, 0, head), sides="WES")
    bay = Builder().add(post, materials.timber)
    if kind == "D":
        half, top = _DOOR_M[0] / 2, _DOOR_M[1]
        hole = ((middle - half, -1, 0), (middle + half, 1, top))
        frame = box((middle - half - 0.14, -0.1, 0), (middle + half + 0.14, 0, top + 0.14), sides="WEST", holes=[hole])
        bay.add(frame, materials.timber)
        bay.add(box((middle - 1, -0.7, 0), (middle + 1, WALL_M, 0.12), sides="WEST"), materials.stone)
        if shut:
            bay.add(quad((middle - half, -0.03, 0), (2 * half, 0, 0), (0, 0, top)), materials.boards, tint=0.8)
    elif kind == "W":
        left, sill = middle - _WINDOW_M / 2, _SILL_M - 0.3 * upper
        if shut:
            bay.include(_window(materials, _WINDOW_M), (left, 0.0, sill))
        for edge in (left - 0.38, left + _WINDOW_M):
            shutter = box((edge, -0.06, sill), (edge + 0.38, 0, sill + _WINDOW_M), sides="WEST")
            bay.add(shutter, props.PAINT, tint=paint)
        bay.add(box((left, -0.26, sill - 0.22), (left + _WINDOW_M, 0, sill), sides="WESBT"), materials.timber)
        if not upper:
            flowers = blob(0.16, 5, 0.2)
            tint = np.where(flowers.normals[:, 2:] > 0.2, (0.9, 0.25, 0.28), (0.25, 0.45, 0.18))
            bay.add(flowers, props.PAINT, (middle, -0.16, sill + 0.02), scale=(3.1, 0.9, 0.9), tint=tint)
    else:
        low, high = (0.1, width - 0.1)[:: 1 if kind == "/" else -1]
        bay.add(beam((low, 0.0, foot), (high, 0.0, head), 0.08, 0.16), materials.timber)
    return bay.parts()


def _window(materials: Materials, side: float) -> tuple[Part, ...]:
    return Builder().add(quad((0, -0.04, 0), (side, 0, 0), (0, 0, side)), materials.window, tile_m=side).parts()
