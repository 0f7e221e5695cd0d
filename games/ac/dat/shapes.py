"""What models and rooms share: vertices, polygons and BSP trees."""

from enum import Enum, IntEnum, auto
from typing import NamedTuple

from .reader import Reader

type Plane = tuple[float, float, float, float]

_NO_FRONT_UVS, _NO_BACK_UVS = 0x4, 0x8
_POLYGON_BYTES = 12
_SPHERE_BYTES = 16
_PLANE_BYTES = 16
# Tags are stored backwards.
_LEAF, _PORTAL = b"FAEL", b"TROP"
_POSITIVE_CHILD = {tag[::-1] for tag in (b"BPnn", b"BPIn", b"BPIN", b"BPnN", b"PORT")}
_NEGATIVE_CHILD = {tag[::-1] for tag in (b"BpIN", b"BpnN", b"BPIN", b"BPnN", b"PORT")}


class Sides(IntEnum):
    FRONT = 0
    BOTH_ALIKE = 1
    BOTH = 2


class Vertex(NamedTuple):
    position: tuple[float, ...]
    normal: tuple[float, ...]
    uvs: tuple[float, ...]
    """u and v, in turn."""


class Polygon(NamedTuple):
    stippling: int
    sides: int
    front_surface: int
    back_surface: int
    vertex_keys: tuple[int, ...]
    front_uvs: bytes
    """For each corner, which of its vertex's UVs. Empty for the first of each."""
    back_uvs: bytes


class Shape(NamedTuple):
    vertices: dict[int, Vertex]
    polygons: dict[int, Polygon]


class Tree(Enum):
    CELL = auto()
    PHYSICS = auto()
    DRAWING = auto()


def read_vertices(reader: Reader) -> dict[int, Vertex]:
    if (kind := reader.u32()) != 1:
        raise reader.fault(f"its vertices are of type {kind}; only type 1 is known")
    vertices = {}
    for _ in range(reader.count(28)):
        key, uv_count = reader.take("HH")
        vertices[key] = Vertex(reader.take_finite("3f"), reader.take("3f"), reader.array("f", 2 * uv_count))
    return vertices


def read_polygons(reader: Reader, count: int) -> dict[int, Polygon]:
    polygons = {}
    for _ in range(reader.checked(count, _POLYGON_BYTES)):
        key, corners, stippling, sides, front, back = reader.take("HBBihh")
        keys = reader.array("H", corners)
        front_uvs = b"" if stippling & _NO_FRONT_UVS else reader.raw(corners)
        back_uvs = reader.raw(corners) if sides == Sides.BOTH and not stippling & _NO_BACK_UVS else b""
        polygons[key] = Polygon(stippling, sides, front, back, keys, front_uvs, back_uvs)
    return polygons


def checked_shape(reader: Reader, vertices: dict[int, Vertex], polygons: dict[int, Polygon]) -> Shape:
    if unknown := {key for polygon in polygons.values() for key in polygon.vertex_keys} - vertices.keys():
        raise reader.fault(f"a polygon names vertex {min(unknown)}, which it does not have")
    return Shape(vertices, polygons)


def read_tree(reader: Reader, tree: Tree) -> list[Plane]:
    """Step over a tree of any depth. Of a cell tree, return the planes along the chain of positive children."""
    planes: list[Plane] = []
    on_chain = tree is Tree.CELL
    # None is a node to read; a tag is what follows that node's children.
    pending: list[bytes | None] = [None]
    while pending:
        if (tag := pending.pop()) is not None:
            _skip_tail(reader, tree, tag)
        elif (tag := reader.raw(4)) == _LEAF:
            on_chain = False
            reader.skip(4)
            if tree is Tree.PHYSICS:
                reader.skip(4 + _SPHERE_BYTES)
                reader.skip_items(2)
        else:
            if on_chain:
                planes.append(reader.take_finite("4f"))
                on_chain = tag in _POSITIVE_CHILD
            else:
                reader.skip(_PLANE_BYTES)
            pending += [tag, *[None] * ((tag in _POSITIVE_CHILD) + (tag in _NEGATIVE_CHILD))]
    return planes


def _skip_tail(reader: Reader, tree: Tree, tag: bytes) -> None:
    if tree is Tree.DRAWING:
        reader.skip(_SPHERE_BYTES)
        polygon_count, portal_count = reader.u32(), reader.u32() if tag == _PORTAL else 0
        reader.skip(2 * polygon_count + 4 * portal_count)
    elif tree is Tree.PHYSICS and tag != _PORTAL:
        reader.skip(_SPHERE_BYTES)
