"""The hub: sealed, torch-lit rooms on two floors around a fountain."""

from collections import defaultdict
from itertools import pairwise

import numpy as np

from envlight import Camera, Mesh, Part, Scene, UsageError, Vec3, placements

from ..kit import Builder
from . import furniture
from .materials import Materials
from .plan import FOUNTAIN, STEPS, STOREY_M, Room, Slot, lay_out
from .rooms import DOOR_HALF_M, FOUNTAIN_WALL_M, LANDING_M, STAIR_HALF_M, cell_of, portal_of

FOUNTAIN_FIXTURES = 13
EYE_HEIGHT_M = 1.7

_FACING_DEG = {"S": 0.0, "E": 90.0, "N": 180.0, "W": 270.0}
# The stretches of wall beside the doors, each far from the one before it.
_BAYS = (("S", -1), ("N", 1), ("E", -1), ("W", 1), ("N", -1), ("S", 1), ("W", -1), ("E", 1))
_CORNERS = ((1, 1, 135.0), (-1, 1, 225.0), (-1, -1, 315.0), (1, -1, 45.0))
_PIECES_A_ROOM = 4


def build(rooms: int = 200, fixtures: int = 463) -> Scene:
    """The fountain room keeps its own fixtures, and the other rooms share the rest."""
    if fixtures < (least := FOUNTAIN_FIXTURES + rooms - 1):
        raise UsageError(f"{rooms} rooms need at least {least} fixtures, not {fixtures}")
    plan, doors = lay_out(rooms)
    materials = Materials()
    scene = Scene(
        cells=[
            cell_of(plan[0], materials, _fountain_masonry(materials)),
            *(cell_of(room, materials) for room in plan[1:]),
        ],
        portals=[portal_of(door) for door in doors],
        camera=Camera((-1.9, -6.7, 1.9), (0.1, 0.0, 2.3)),
    )
    furnisher = _Furnisher(materials)
    furnisher.furnish_fountain()
    each, spare = divmod(fixtures - FOUNTAIN_FIXTURES, rooms - 1)
    for cell, room in enumerate(plan[1:], 1):
        furnisher.furnish(cell, room, each + (cell <= spare))
    for mesh, rows in furnisher.placed.items():
        table = np.array(rows)
        scene.add_objects(mesh, placements(table[:, :3], table[:, 3]), cells=table[:, 4])
    return scene


def walk(frames: int) -> list[Camera]:
    """Evenly spaced views on a walk through ten rooms: from the fountain, down a stair and under it again."""
    stair = Slot(1, 1, 0)
    x, y, _ = stair.centre
    half_flight = stair.size[1] / 2 - LANDING_M
    below = [(1, 2), (0, 2), (0, 1), (0, 0), (-1, 0), (-2, 0), (-3, 0)]
    corners = [(4.0, 0.0, 0.0), Slot(1, 0, 0).centre, (x, y - half_flight, 0.0), (x, y + half_flight, -STOREY_M)]
    points = np.add([*corners, *(Slot(column, row, 1).centre for column, row in below)], (0, 0, EYE_HEIGHT_M))
    marks = np.cumsum([0, *(np.linalg.norm(b - a) for a, b in pairwise(points))])
    look_ahead_m = 3.0
    along = np.linspace(0, marks[-1] - look_ahead_m, frames)[:, None] + (0, look_ahead_m)
    views = np.stack([np.interp(along, marks, axis) for axis in points.T], axis=-1)
    return [Camera(eye, target) for eye, target in views]


def _fountain_masonry(materials: Materials) -> tuple[Part, ...]:
    column, archway = furniture.column(materials, FOUNTAIN_WALL_M + 2).parts, furniture.archway(materials).parts
    masonry = Builder()
    for (x, y, _), (side, yaw_deg) in zip(_CORNERS, _FACING_DEG.items(), strict=True):
        masonry.include(column, (5.2 * x, 5.2 * y, 0.0)).include(archway, FOUNTAIN.door(side), yaw_deg)
    return masonry.parts()


class _Furnisher:
    """Gathers the places of each mesh, so that the scene takes them in bulk."""

    def __init__(self, materials: Materials) -> None:
        self.placed: dict[Mesh, list[tuple[float, ...]]] = defaultdict(list)
        """Rows of x, y, z, yaw and cell."""
        self._materials = materials
        self._torch, self._brazier = furniture.wall_torch(), furniture.brazier()
        self._crystal, self._archway = furniture.crystal(materials), furniture.archway(materials)
        self._pieces = furniture.furnishings(materials)

    def furnish_fountain(self) -> None:
        self._put(furniture.fountain(self._materials), FOUNTAIN.centre, 0.0, 0)
        banner = self._pieces[0][-1]
        for side, yaw_deg in _FACING_DEG.items():
            for hand in (-1, 1):
                self._put(self._torch, _by_wall(FOUNTAIN, side, hand * 3.0), yaw_deg, 0)
                x, y, _ = _by_wall(FOUNTAIN, side, hand * 6.2)
                self._put(banner, (x, y, 1.0), yaw_deg, 0)
        for x, y, yaw_deg in _CORNERS:
            self._put(self._brazier, (8.4 * x, 8.4 * y, 0.0), yaw_deg, 0)

    def furnish(self, cell: int, room: Room, fixtures: int) -> None:
        slot = room.slot
        for side in sorted(room.doors):
            level = slot._replace(floor=1) if room.is_stair and side == "N" else slot
            self._put(self._archway, level.door(side), _FACING_DEG[side], cell)
        if room.is_stair:
            self._light_stair(cell, slot, fixtures)
            return
        first = int(slot.chance("bay") * 4) * 2
        accent = self._crystal if slot.floor and slot.chance("cold") < 0.6 else self._brazier
        for index in range(fixtures):
            lap, bay = divmod(index, len(_BAYS))
            mesh = accent if index == 1 and slot.chance("accent") < 0.5 else self._torch
            self._put_in_bay(mesh, slot, first + bay, (0.5 + 0.382 * lap) % 1, cell)
        pieces = self._pieces[slot.floor]
        for bay in range(len(_BAYS) - _PIECES_A_ROOM, len(_BAYS)):
            self._put_in_bay(pieces[int(slot.chance(f"piece{bay}") * len(pieces))], slot, first + bay, 0.5, cell)

    def _light_stair(self, cell: int, slot: Slot, fixtures: int) -> None:
        (x, y, _), flight = slot.centre, slot.size[1] - 2 * LANDING_M
        for index in range(fixtures):
            side, down = "WE"[index % 2], (index + 0.5) / fixtures
            at = (x + STEPS[side][0] * STAIR_HALF_M, y + (down - 0.5) * flight, -STOREY_M * down)
            self._put(self._torch, at, _FACING_DEG[side], cell)

    def _put_in_bay(self, mesh: Mesh, slot: Slot, bay: int, fraction: float, cell: int) -> None:
        side, hand = _BAYS[bay % len(_BAYS)]
        near, far = DOOR_HALF_M + 0.7, slot.size[side in "WE"] / 2 - 0.3
        self._put(mesh, _by_wall(slot, side, hand * (near + (far - near) * fraction)), _FACING_DEG[side], cell)

    def _put(self, mesh: Mesh, at: Vec3, yaw_deg: float, cell: int) -> None:
        self.placed[mesh].append((*at, yaw_deg, cell))


def _by_wall(slot: Slot, side: str, offset_m: float) -> Vec3:
    """The foot of a wall, so far east or north of its middle."""
    x, y, z = slot.door(side)
    return (x, y + offset_m, z) if side in "WE" else (x + offset_m, y, z)
