"""Landblocks, the cells in them, and the Environments that hold the cells' shapes."""

from typing import NamedTuple

from .container import Kind
from .reader import FRAME_BYTES, Frame, Placed, Reader
from .shapes import Plane, Shape, Tree, checked_shape, read_polygons, read_tree, read_vertices

# The low half of an id in the cell dat; the high half is the landblock.
FIRST_CELL, LAST_CELL, INFO, LAND = 0x0100, 0xFFFD, 0xFFFE, 0xFFFF
OUTSIDE = 0xFFFF
"""What a portal to the outdoors leads to."""
POINTS_A_SIDE = 9

_SEEN_OUTSIDE, _HAS_OBJECTS, _HAS_RESTRICTION = 1, 2, 8
_SEEN_FROM_FRONT = 2
_SURFACES, _ENVIRONMENTS = 0x08000000, 0x0D000000


class CellShape(NamedTuple):
    shape: Shape
    planes: tuple[Plane, ...]
    """The cell is on the positive side of them all."""
    drawn: bool


class CellPortal(NamedTuple):
    flags: int
    polygon: int
    other_cell: int
    other_portal: int

    @property
    def seen_from_front(self) -> bool:
        """Whether the polygon faces the cell that lists it."""
        return bool(self.flags & _SEEN_FROM_FRONT)


class EnvCell(NamedTuple):
    seen_outside: bool
    surfaces: tuple[int, ...]
    environment: int
    shape_key: int
    frame: Frame
    portals: tuple[CellPortal, ...]
    visible: tuple[int, ...]
    objects: tuple[Placed, ...]


class LandBlock(NamedTuple):
    """Both grids have the index 9 x + y."""

    terrain: tuple[int, ...]
    heights: bytes


class Door(NamedTuple):
    cell: int
    visible: tuple[int, ...]


class Building(NamedTuple):
    shell: Placed
    doors: tuple[Door, ...]


class LandBlockInfo(NamedTuple):
    objects: tuple[Placed, ...] = ()
    buildings: tuple[Building, ...] = ()


def _environment(reader: Reader) -> dict[int, CellShape]:
    reader.skip(4)
    return dict(reader.items(lambda reader: (reader.u32(), _cell_shape(reader)), 32))


def _cell_shape(reader: Reader) -> CellShape:
    polygon_count, physics_count, portal_count = reader.take("III")
    shape = checked_shape(reader, read_vertices(reader), read_polygons(reader, polygon_count))
    reader.skip(2 * reader.checked(portal_count, 2))
    reader.align()
    planes = read_tree(reader, Tree.CELL)
    read_polygons(reader, physics_count)
    read_tree(reader, Tree.PHYSICS)
    if drawn := bool(reader.u32()):
        read_tree(reader, Tree.DRAWING)
    reader.align()
    return CellShape(shape, tuple(planes), drawn)


def _env_cell(reader: Reader) -> EnvCell:
    flags, surface_count, portal_count, visible_count = reader.take("4xI4xBBH")
    surfaces = tuple(_SURFACES + number for number in reader.array("H", surface_count))
    environment, shape_key = reader.take("HH")
    frame = reader.frame()
    portals = tuple(CellPortal(*reader.take("4H")) for _ in range(portal_count))
    visible = reader.array("H", visible_count)
    objects = reader.placed_items() if flags & _HAS_OBJECTS else ()
    reader.skip(4 if flags & _HAS_RESTRICTION else 0)
    seen_outside = bool(flags & _SEEN_OUTSIDE)
    return EnvCell(seen_outside, surfaces, _ENVIRONMENTS + environment, shape_key, frame, portals, visible, objects)


def _land_block(reader: Reader) -> LandBlock:
    reader.skip(8)
    block = LandBlock(reader.array("H", POINTS_A_SIDE**2), reader.raw(POINTS_A_SIDE**2))
    reader.align()
    return block


def _land_block_info(reader: Reader) -> LandBlockInfo:
    # The count of cells is wrong in some of the game's landblocks, so the directory is asked instead.
    reader.skip(8)
    objects = reader.placed_items()
    building_count, has_restrictions = reader.take("HH")
    buildings = tuple(_building(reader) for _ in range(reader.checked(building_count, 12 + FRAME_BYTES)))
    if has_restrictions & 1:
        reader.skip(8 * reader.take("HH")[0])
    return LandBlockInfo(objects, buildings)


def _building(reader: Reader) -> Building:
    shell = reader.placed()
    reader.skip(4)
    return Building(shell, reader.items(_door, 8))


def _door(reader: Reader) -> Door:
    _, cell, _, count = reader.take("4H")
    door = Door(cell, reader.array("H", count))
    reader.align()
    return door


ENVIRONMENT = Kind("Environment", _environment)
ENV_CELL = Kind("EnvCell", _env_cell)
LAND_BLOCK = Kind("LandBlock", _land_block)
LAND_BLOCK_INFO = Kind("LandBlockInfo", _land_block_info)
