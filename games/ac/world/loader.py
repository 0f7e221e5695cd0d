"""A dungeon, or the land around a landblock, as a scene."""

from collections.abc import Iterable

from envlight.scene import OUTDOORS, Material, Part, Scene
from envlight.support import limits
from envlight.support.errors import InputError, UsageError
from envlight.support.progress import track

from ..dat.container import Dat
from ..dat.places import (
    ENV_CELL,
    FIRST_CELL,
    INFO,
    LAND,
    LAND_BLOCK,
    LAND_BLOCK_INFO,
    LAST_CELL,
    Building,
    EnvCell,
    LandBlockInfo,
)
from ..dat.region import Region
from .grid import SQUARES_A_SIDE, around, in_scene
from .land import ground_of, heights_of
from .models import Instance, Models
from .painting import Painter
from .rooms import Rooms
from .viewpoint import camera_in, camera_over, liveliest_cell

# Where the game's portals put a player in the Town Network, Holtburg Redoubt and the Training Academy.
_ARRIVAL_CELLS = {0x0007: 0x00070143, 0x0163: 0x016301AC, 0x8603: 0x860301AD}


def load_scene(dat: Dat, models: Models, region: Region, place: int, radius: int) -> Scene:
    """`place` is a landblock, or any id within one. The landblock's south-west corner is the origin."""
    origin, low_half = (place, LAND) if place <= 0xFFFF else divmod(place, 0x10000)
    cell_ids = list(dat.ids(origin << 16 | FIRST_CELL, origin << 16 | LAST_CELL))
    block = LAND_BLOCK.read(dat, origin << 16 | LAND)
    if not (block or cell_ids):
        raise UsageError(f"{dat.path} has no landblock 0x{origin:04X}; envlight info lists those that it has")
    records = {number: record for number in track(cell_ids, "Reading cells") if (record := ENV_CELL.read(dat, number))}
    is_dungeon = not block or (bool(records) and not any(block.heights) and not _info(dat, origin).buildings)
    terrain, outdoor_instances = ([], []) if is_dungeon else _load_land(dat, models, region, origin, radius, records)
    try:
        rooms = Rooms(records, models, origin)
        scene = Scene(terrain=terrain, cells=rooms.cells, portals=rooms.portals)
        models.place(scene, [*rooms.instances, *outdoor_instances])
        if (start := _start_cell(scene, rooms, origin, low_half, is_dungeon=is_dungeon)) is not None:
            scene.camera = camera_in(scene, start)
            scene.ground_height = float(scene.layout.bounds[start, 0, 2])
        elif block and not is_dungeon:
            heights_m = heights_of(block, region)
            scene.camera = camera_over(scene, heights_m, low_half - 1 if 0 < low_half <= SQUARES_A_SIDE**2 else None)
            scene.ground_height = float(heights_m.mean())
    except UsageError as error:
        raise InputError(dat.path, f"landblock 0x{origin:04X}: {error}") from error
    scene.files = [models.portal.path, dat.path]
    kind = {"kind": "dungeon"} if is_dungeon else {"kind": "land", "landblocks": len(terrain)}
    scene.notes = {"landblock": f"0x{origin:04X}", **kind, **models.missing.notes}
    return scene


def _load_land(
    dat: Dat, models: Models, region: Region, origin: int, radius: int, records: dict[int, EnvCell]
) -> tuple[list[Part], list[Instance]]:
    """The ground and what stands on it. The buildings' rooms are added to `records`."""
    painter, terrain, instances = Painter(region, models.materials), [], []
    for landblock, ring in track(around(origin, radius).items(), "Loading landblocks"):
        if (block := LAND_BLOCK.read(dat, landblock << 16 | LAND)) is None:
            continue
        material = Material(f"landblock 0x{landblock:04X}", texture=painter.texture_of(block, ring))
        terrain.append(Part(ground_of(landblock, block, region, origin), material))
        objects, buildings = _info(dat, landblock)
        for is_shell, placed in ((False, objects), (True, [building.shell for building in buildings])):
            instances += [
                Instance(model, in_scene(frame, landblock, origin), OUTDOORS, is_shell) for model, frame in placed
            ]
        _add_rooms_of(buildings, dat, landblock, records)
        limits.require_within(dat.path, f"cells within radius {radius}", len(records), limits.AC_CELLS)
    return terrain, instances


def _add_rooms_of(buildings: Iterable[Building], dat: Dat, landblock: int, records: dict[int, EnvCell]) -> None:
    """Those that show through their doors, and the cellars and attics that those lead to."""
    pending = [cell for building in buildings for door in building.doors for cell in (door.cell, *door.visible)]
    while pending:
        low_half = pending.pop()
        number = landblock << 16 | low_half
        if FIRST_CELL <= low_half <= LAST_CELL and number not in records and (record := ENV_CELL.read(dat, number)):
            records[number] = record
            pending += [portal.other_cell for portal in record.portals]


def _info(dat: Dat, landblock: int) -> LandBlockInfo:
    return LAND_BLOCK_INFO.read(dat, landblock << 16 | INFO) or LandBlockInfo()


def _start_cell(scene: Scene, rooms: Rooms, origin: int, low_half: int, *, is_dungeon: bool) -> int | None:
    if FIRST_CELL <= low_half <= LAST_CELL:
        if (number := origin << 16 | low_half) not in rooms.indices:
            raise UsageError(f"it has no cell 0x{number:08X} that can be loaded")
        return rooms.indices[number]
    if low_half >= INFO and _ARRIVAL_CELLS.get(origin) in rooms.indices:
        return rooms.indices[_ARRIVAL_CELLS[origin]]
    if is_dungeon and not rooms.cells:
        raise UsageError("the portal dat has the shapes of none of its cells; are the two files of one version?")
    return liveliest_cell(scene) if is_dungeon else None
