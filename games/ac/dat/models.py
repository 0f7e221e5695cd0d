"""GfxObj, a single mesh, and Setup, which poses several and holds the game's lights."""

from enum import IntEnum
from typing import NamedTuple

from envlight.support import limits

from ..day import Rgb8
from .container import Kind
from .reader import FRAME_BYTES, IDENTITY, Frame, Reader
from .shapes import Shape, Tree, checked_shape, read_polygons, read_tree, read_vertices

_HAS_PHYSICS, _HAS_DRAWING, _HAS_DETAIL_LEVELS = 1, 2, 8
_HAS_PARENTS, _HAS_SCALES = 1, 2
_RESTING_POSES = (101, 0)
_REPLACE_PART_HOOK = 5
_HOOK_TYPES_BY_BYTES = {
    0: (0, 4, 17),
    4: (1, 2, 6, 14, 15, 16, 18, 25),
    8: (12, 19, 23),
    12: (8, 10, 20, 22, 24),
    16: (7, 9, 11, 21),
    28: (3,),
    40: (13, 26),
}
_HOOK_BYTES = {kind: size for size, kinds in _HOOK_TYPES_BY_BYTES.items() for kind in kinds}


class GfxObj(NamedTuple):
    surfaces: tuple[int, ...]
    shape: Shape


class LightKind(IntEnum):
    POINT = 0
    DIRECTIONAL = 1
    SPOT = 2


class SetupLight(NamedTuple):
    kind: int
    frame: Frame
    color: Rgb8
    intensity: float
    falloff_m: float
    cone_deg: float
    """Uninitialised memory in the game's own lights, which are all points."""


class SetupPart(NamedTuple):
    model: int
    frame: Frame
    scale: tuple[float, ...]


class Setup(NamedTuple):
    parts: tuple[SetupPart, ...]
    lights: tuple[SetupLight, ...]


def _gfx_obj(reader: Reader) -> GfxObj:
    _, flags = reader.take("II")
    surfaces = reader.array("I", reader.packed_count(4))
    vertices, polygons = read_vertices(reader), {}
    if flags & _HAS_PHYSICS:
        read_polygons(reader, reader.packed_count(1))
        read_tree(reader, Tree.PHYSICS)
    reader.skip(12)
    if flags & _HAS_DRAWING:
        polygons = read_polygons(reader, reader.packed_count(1))
        read_tree(reader, Tree.DRAWING)
    reader.skip(4 if flags & _HAS_DETAIL_LEVELS else 0)
    return GfxObj(surfaces, checked_shape(reader, vertices, polygons))


def _setup(reader: Reader) -> Setup:
    _, flags = reader.take("II")
    models = reader.array("I", reader.count(4))
    # Parts are posed in the object's space, whatever their parents.
    reader.skip(4 * len(models) if flags & _HAS_PARENTS else 0)
    scales = [reader.take_finite("3f") if flags & _HAS_SCALES else (1.0, 1.0, 1.0) for _ in models]
    for _ in ("holding locations", "connection points"):
        reader.skip_items(8 + FRAME_BYTES)
    poses = {}
    for _ in range(reader.count(8 + FRAME_BYTES * len(models))):
        if (key := reader.u32()) in _RESTING_POSES:
            poses[key] = [reader.frame() for _ in models]
        else:
            reader.skip(FRAME_BYTES * len(models))
        reader.items(_skip_hook, 8)
    reader.skip_items(20)
    reader.skip_items(16)
    reader.skip(48)
    lights = reader.items(_light, 48)
    if len(lights) > limits.AC_SETUP_LIGHTS:
        raise reader.fault(f"its {len(lights):,} lights are past the limit of {limits.AC_SETUP_LIGHTS}")
    reader.skip(20)
    frames = next((poses[key] for key in _RESTING_POSES if key in poses), [IDENTITY] * len(models))
    return Setup(tuple(map(SetupPart, models, frames, scales, strict=True)), lights)


def _light(reader: Reader) -> SetupLight:
    kind, frame, color = reader.u32(), reader.frame(), reader.color()
    (intensity, falloff_m), (cone_deg,) = reader.take_finite("2f"), reader.take("f")
    return SetupLight(kind, frame, color, intensity, falloff_m, cone_deg)


def _skip_hook(reader: Reader) -> None:
    kind, _ = reader.take("Ii")
    if kind == _REPLACE_PART_HOOK:
        _, packed_id = reader.take("BH")
        reader.skip(2 if packed_id & 0x8000 else 0)
    elif kind in _HOOK_BYTES:
        reader.skip(_HOOK_BYTES[kind])
    else:
        raise reader.fault(f"an animation hook before byte {reader.offset:,} has the unknown type {kind}")
    reader.align()


GFX_OBJ = Kind("GfxObj", _gfx_obj)
SETUP = Kind("Setup", _setup)
