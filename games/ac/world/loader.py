"""A dungeon, or the land around a landblock, as a scene."""

from collections.abc import Sequence

from envlight.scene import OUTDOORS, Material, Part, Scene
from envlight.support.errors import InputError, UsageError
from envlight.support.progress import track

from ..dat.container import Dat
from ..dat.places import FIRST_CELL, INFO, LAND, LAND_BLOCK, LAND_BLOCK_INFO, LAST_CELL, LandBlock, LandBlockInfo
from ..dat.region import Region
from .gathering import CellRecords
from .grid import SQUARES_A_SIDE, around, in_scene
from .land import ground_of, heights_of
from .models import Instance, Models
from .painting import Painter
from .rooms import Rooms
from .viewpoint import camera_in, camera_over, liveliest_cell

# Where the game's portals put a player in the Town Network, Holtburg Redoubt and the Training Academy.
_ARRIVAL_CELLS = {0x0007: 0x00070143, 0x0163: 0x016301AC, 0x8603: 0x860301AD}


class Loader:
    def __init__(self, dat: Dat, models: Models, region: Region, place: int) -> None:
        """`place` is a landblock, or any id within one. The landblock's south-west corner is the origin."""
        self._dat, self._models, self._region = dat, models, region
        self._origin, low_half = (place, LAND) if place <= 0xFFFF else divmod(place, 0x10000)
        self._square = low_half - 1 if 0 < low_half <= SQUARES_A_SIDE**2 else None
        self._start = place if FIRST_CELL <= low_half <= LAST_CELL else None
        if low_half >= INFO and (arrival := _ARRIVAL_CELLS.get(self._origin)) and arrival in dat:
            self._start = arrival
        self._records = CellRecords(dat)

    def load(self, radius: int) -> Scene:
        dat, name = self._dat, f"0x{self._origin:04X}"
        cell_ids = list(dat.ids(self._origin << 16 | FIRST_CELL, self._origin << 16 | LAST_CELL))
        block = LAND_BLOCK.read(dat, self._origin << 16 | LAND)
        if not (block or cell_ids):
            raise UsageError(f"{dat.path} has no landblock {name}; envlight info lists those that it has")
        if self._start is not None and self._start not in cell_ids:
            raise UsageError(f"{dat.path} has no cell 0x{self._start:08X}")
        buildings = self._info(self._origin).buildings
        self._records.add_rooms_of(buildings, self._origin)
        if self._start is None:
            is_dungeon = block and cell_ids and self._square is None and not (any(block.heights) or buildings)
        else:
            is_dungeon = self._start not in self._records.by_id
        try:
            scene = self._land(block, radius) if block and not is_dungeon else self._dungeon(cell_ids)
        except UsageError as error:
            raise InputError(dat.path, f"landblock {name}: {error}") from error
        scene.files = [self._models.portal.path, dat.path]
        scene.notes = {"landblock": name, **scene.notes, **self._models.missing.notes}
        return scene

    def _dungeon(self, cell_ids: Sequence[int]) -> Scene:
        """A dungeon may overlap the land and the buildings of its own landblock, so it is loaded apart from them."""
        in_buildings, self._records = self._records.by_id, CellRecords(self._dat)
        for number in track(cell_ids, "Reading cells"):
            if number not in in_buildings:
                self._records.add(number)
        scene = self._scene([], [])
        scene.notes["kind"] = "dungeon"
        return scene

    def _land(self, middle: LandBlock, radius: int) -> Scene:
        painter, terrain, instances = Painter(self._region, self._models.materials), [], []
        for landblock, ring in track(around(self._origin, radius).items(), "Loading landblocks"):
            if (block := LAND_BLOCK.read(self._dat, landblock << 16 | LAND)) is None:
                continue
            material = Material(f"landblock 0x{landblock:04X}", texture=painter.texture_of(block, ring))
            terrain.append(Part(ground_of(landblock, block, self._region, self._origin), material))
            objects, buildings = self._info(landblock)
            for is_shell, placed in ((False, objects), (True, [building.shell for building in buildings])):
                for model, frame in placed:
                    instances.append(Instance(model, in_scene(frame, landblock, self._origin), OUTDOORS, is_shell))
            self._records.add_rooms_of(buildings, landblock)
        scene, heights_m = self._scene(terrain, instances), heights_of(middle, self._region)
        scene.camera = scene.camera or camera_over(scene, heights_m, self._square)
        scene.ground_height = float(heights_m.mean())
        scene.notes |= {"kind": "land", "landblocks": len(terrain)}
        return scene

    def _scene(self, terrain: Sequence[Part], outdoor_instances: Sequence[Instance]) -> Scene:
        """With its camera, if that starts in a room."""
        rooms = Rooms(self._records.by_id, self._models, self._origin)
        scene = Scene(terrain=terrain, cells=rooms.cells, portals=rooms.portals)
        self._models.place(scene, [*rooms.instances, *outdoor_instances])
        if self._start is not None or not terrain:
            if not rooms.cells or (self._start is not None and self._start not in rooms.indices):
                raise UsageError("the portal dat lacks the shape of the cell to start in; are the dats of one version?")
            scene.camera = camera_in(
                scene, liveliest_cell(scene) if self._start is None else rooms.indices[self._start]
            )
        return scene

    def _info(self, landblock: int) -> LandBlockInfo:
        return LAND_BLOCK_INFO.read(self._dat, landblock << 16 | INFO) or LandBlockInfo()
