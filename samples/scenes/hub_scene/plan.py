"""Where the rooms and doors are. A larger hub only adds rooms around a smaller one."""

import math
import zlib
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from envlight import UsageError, Vec3

STOREY_M = 7.0
MIN_ROOMS = 40
"""Fewer would leave no room for a stair."""
STEPS = {"W": (-1, 0), "E": (1, 0), "S": (0, -1), "N": (0, 1)}
OPPOSITE = dict(zip("WESN", "EWNS", strict=True))

_EXTRA_DOOR_CHANCE = 0.3


class Slot(NamedTuple):
    """A place in the grid, counted from the fountain. Floor 0 is the upper one."""

    column: int
    row: int
    floor: int

    def toward(self, side: str) -> Slot:
        return Slot(self.column + STEPS[side][0], self.row + STEPS[side][1], self.floor)

    def chance(self, purpose: str) -> float:
        """A number in [0, 1) that depends on nothing but the place."""
        return zlib.crc32(str(zlib.crc32(f"{purpose}{self[:]}".encode())).encode()) / 2**32

    @property
    def size(self) -> tuple[float, float]:
        return _width(self.column), _width(self.row)

    @property
    def centre(self) -> Vec3:
        """The middle of its floor."""
        return _middle(self.column), _middle(self.row), -STOREY_M * self.floor

    def door(self, side: str) -> Vec3:
        """The middle of the threshold."""
        (x, y, z), (width, depth), (east, north) = self.centre, self.size, STEPS[side]
        return x + east * width / 2, y + north * depth / 2, z


FOUNTAIN = Slot(0, 0, 0)


@dataclass(slots=True)
class Room:
    slot: Slot
    is_stair: bool = False
    """It fills both floors of its slot, and leads from the upper one in the south to the lower one in the north."""
    doors: set[str] = field(default_factory=set)

    @property
    def name(self) -> str:
        if self.slot == FOUNTAIN:
            return "fountain"
        column, row, floor = self.slot
        kind = "stair" if self.is_stair else "crypt" if floor else "hall"
        return f"{kind}-{'sn'[row >= 0]}{abs(row)}{'we'[column >= 0]}{abs(column)}"


class Door(NamedTuple):
    slot: Slot
    side: str
    """East or north of the slot."""
    rooms: tuple[int, int]
    """The one beyond the door, then the slot's own."""


def lay_out(count: int) -> tuple[list[Room], list[Door]]:
    """`count` rooms, from the fountain outward, and doors enough to reach them all."""
    if count < MIN_ROOMS:
        raise UsageError(f"the hub needs at least {MIN_ROOMS} rooms, not {count}")
    radius = math.sqrt(count / 2 / math.pi)
    span = range(-math.ceil(radius * 1.1) - 2, math.ceil(radius * 1.1) + 3)
    rooms: list[Room] = []
    for column, row in sorted(((c, r) for c in span for r in span), key=lambda place: math.hypot(*place)):
        if column % 4 == row % 4 == 1 and math.hypot(column, row) + 1 < radius:
            rooms.append(Room(Slot(column, row, 0), is_stair=True))
        else:
            rooms += [Room(Slot(column, row, 0)), Room(Slot(column, row, 1))]
    del rooms[count:]

    level = {room.slot: index for index, room in enumerate(rooms) if not room.is_stair}
    joins: dict[tuple[Slot, str], tuple[int, int]] = {}

    def join(index: int, slot: Slot, side: str) -> None:
        other = level[slot.toward(side)]
        rooms[index].doors.add(side)
        rooms[other].doors.add(OPPOSITE[side])
        if side in "EN":
            joins[slot, side] = other, index
        else:
            joins[slot.toward(side), OPPOSITE[side]] = index, other

    for index, room in enumerate(rooms):
        slot = room.slot
        if room.is_stair:
            join(index, slot, "S")
            join(index, slot._replace(floor=1), "N")
            continue
        inward = ["EW"[slot.column > 0]] * (slot.column != 0) + ["NS"[slot.row > 0]] * (slot.row != 0)
        inward = sorted((side for side in inward if slot.toward(side) in level), key=slot.chance)
        for side in inward[: 2 if slot.chance("loop") < _EXTRA_DOOR_CHANCE else 1]:
            join(index, slot, side)
    return rooms, [Door(slot, side, pair) for (slot, side), pair in joins.items()]


def _width(index: int) -> float:
    return (10.0, 12.0, 8.0, 12.0)[index % 4] if index else 18.0


@cache
def _middle(index: int) -> float:
    inward = index - (1 if index > 0 else -1)
    return index and _middle(inward) + math.copysign((_width(index) + _width(inward)) / 2, index)
