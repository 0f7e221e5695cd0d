"""The rooms' surfaces. Each is convex, and closed but for its doors."""

from dataclasses import replace
from functools import cache, lru_cache

import numpy as np

from envlight import Cell, Geometry, Part, Portal, Vec3, merged_by_material, placements

from ..kit import Box, Builder, box, opening, planes_of
from .materials import Materials
from .plan import FOUNTAIN, STEPS, STOREY_M, Door, Room

DOOR_HALF_M = 1.25
DOOR_HEIGHT_M = 3.0
WALL_M = 4.0
FOUNTAIN_WALL_M = 6.0
STAIR_HALF_M = 2.5
LANDING_M = 1.0

_STEP_M = 1.9
_MASONRY_TILE_M = 2.5
_RISERS = 28


def portal_of(door: Door) -> Portal:
    return Portal(opening(_doorway(door.slot.door(door.side), door.side)), door.rooms)


def cell_of(room: Room, materials: Materials, masonry: tuple[Part, ...] = ()) -> Cell:
    """`masonry` is built into the room, and so takes burn-in. It is drawn first, since it hides the walls."""
    slot = room.slot
    if room.is_stair:
        parts, planes = _stairwell(slot.size[1], materials)
    else:
        wall_m = FOUNTAIN_WALL_M if slot == FOUNTAIN else WALL_M
        shell, floor, plugs, planes = _vault(*slot.size, wall_m)
        shut = [plug for side, plug in plugs.items() if side not in room.doors]
        paving = materials.cobbles if slot.floor else materials.flags
        parts = Part(Geometry.joined([shell, *shut]), materials.walls[slot.floor]), Part(floor, paving)
    planes = np.column_stack([planes[:, :3], planes[:, 3] - planes[:, :3] @ slot.centre])
    return Cell(
        room.name,
        merged_by_material([*masonry, *parts]),
        sealed=True,
        transform=placements(slot.centre)[0],
        planes=planes,
    )


def _doorway(threshold: Vec3, side: str) -> Box:
    x, y, z = threshold
    east, north = (0, DOOR_HALF_M) if side in "WE" else (DOOR_HALF_M, 0)
    return (x - east, y - north, z), (x + east, y + north, z + DOOR_HEIGHT_M)


@cache
def _vault(width: float, depth: float, wall_m: float) -> tuple[Geometry, Geometry, dict[str, Geometry], np.ndarray]:
    """The walls and barrel vault with four doors, the floor, a plug for each door, and the room's planes."""
    low, high = (-width / 2, -depth / 2, 0.0), (width / 2, depth / 2, wall_m)
    doors = {side: _doorway((east * high[0], north * high[1], 0.0), side) for side, (east, north) in STEPS.items()}
    shell, floor = (box(low, high, _STEP_M, sides, [*doors.values()], inward=True) for sides in ("WESNT", "B"))
    shell, planes = _arched(shell, axis=int(depth < width))
    plugs = {side: _weathered(box(*door, _STEP_M, side, inward=True), high) for side, door in doors.items()}
    return _weathered(shell, high), _weathered(floor, high), plugs, np.concatenate([planes, planes_of(low, high)[:-1]])


@lru_cache(4)
def _stairwell(depth: float, materials: Materials) -> tuple[tuple[Part, ...], np.ndarray]:
    """A shaft whose floor is one straight flight."""
    x, y = STAIR_HALF_M, depth / 2
    low, high = (-x, -y, -STOREY_M), (x, y, WALL_M)
    doors = [_doorway((0.0, -y, 0.0), "S"), _doorway((0.0, y, -STOREY_M), "N")]
    shell, planes = _arched(box(low, high, _STEP_M, holes=doors, inward=True), axis=0)
    well = Builder().add(_weathered(shell, high), materials.walls[0], tile_m=1.0)
    edges = np.linspace(LANDING_M - y, y - LANDING_M, _RISERS)
    for step, (back, front) in enumerate(zip([-y, *edges], edges, strict=False)):
        top, bottom = -STOREY_M * step / _RISERS, -STOREY_M * (step + 1) / _RISERS
        for side, tint in (("T", 0.95), ("N", 0.6)):
            tread = box((-x, back, bottom), (x, front, top), _STEP_M, side)
            well.add(tread, materials.trim, tint=tint * (1 - 0.15 * (step % 2)))
    return well.parts(), np.concatenate([planes, planes_of(low, high)[:-1]])


def _arched(room: Geometry, axis: int) -> tuple[Geometry, np.ndarray]:
    """A box with its top bent up across `axis`, and the planes of that vault."""
    positions, normals, uvs = room.positions.copy(), room.normals.copy(), room.uvs.copy()
    half, top = positions[:, axis].max(), positions[:, 2].max()
    rise, across = min(0.45 * half, 2.6), positions[:, axis] / half
    lift = rise * (1 - np.abs(across) ** 2.5) * (positions[:, 2] == top)
    ceiling = normals[:, 2] < 0
    positions[:, 2] += lift
    uvs[~ceiling, 1] -= lift[~ceiling]
    # The courses of the vault run along it.
    uvs[ceiling] = positions[ceiling][:, [1 - axis, axis]] * (1, 1.1)
    normals[ceiling, axis] = (-2.5 * rise / half * across * np.abs(across) ** 0.5)[ceiling]
    arched = Geometry.of(positions, room.triangles, normals, uvs)

    section = np.unique(positions[ceiling][:, [axis, 2]], axis=0)
    inward = np.diff(section, axis=0)[:, ::-1] * (1, -1)
    inward /= np.linalg.norm(inward, axis=1, keepdims=True)
    planes = np.zeros((len(inward), 4))
    planes[:, [axis, 2]], planes[:, 3] = inward, -(inward * section[1:]).sum(axis=1)
    return arched, planes


def _weathered(surface: Geometry, high: Vec3) -> Geometry:
    """With its texture laid on, soot under the vault and grime in the corners."""
    x, y, z = surface.positions.T
    to_edges = np.sort([high[0] - np.abs(x), high[1] - np.abs(y), np.abs(z)], axis=0)
    corners = np.interp(to_edges[1], (0, 1.2), (0.62, 1))
    soot = np.interp(z, (high[2] - 1.2, high[2] + 1.6), (1, 0.5))
    colors = surface.colors.copy()
    colors[:, :3] = (255 * corners * soot)[:, None]
    return replace(surface, uvs=surface.uvs / np.float32(_MASONRY_TILE_M), colors=colors)
