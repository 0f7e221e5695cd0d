"""Tiles as a scene, in yards, at their own place on the map."""

from collections.abc import Iterator

import numpy as np

from envlight.contract import Vec3
from envlight.scene import Blend, Camera, Geometry, Material, Part, Scene, Texture, Wrap, height_field
from envlight.support.progress import track

from ..common.standins import furnish
from .adt import CELL_YD, CHUNKS, VERTICES, Tile
from .frames import HALF_MAP_YD, TILE_YD, YARDS_PER_METRE
from .land import Land
from .liquids import Liquid, Sheet, sheets_of
from .paint import GRASS, companion_of, ground_picture

_WATER = Material("water", (0.2, 0.4, 0.5, 0.75), blend=Blend.ALPHA, double_sided=True, water=True)
_LIQUIDS = {
    Liquid.RIVER: _WATER,
    Liquid.OCEAN: _WATER,
    Liquid.MAGMA: Material("magma", (0.3, 0.08, 0.02, 1.0), emissive=(0.85, 0.3, 0.04), double_sided=True),
    Liquid.SLIME: Material("slime", (0.3, 0.55, 0.1, 1.0), luminosity=0.4, double_sided=True),
}
_EYE_HEIGHT_YD = 2.0
# Low, so that the sky bands show.
_PITCH_DEG = 9.0
# A placed model; its position is in yards from the map's north-west corner.
_PLACEMENT = np.dtype({"names": ["east", "south"], "formats": ["<f4", "<f4"], "offsets": [8, 16], "itemsize": 36})
_DISTRICTS = 5

# A chunk stores its vertices 17 at a time: the 9 on a line between cells, then the middles of the 8 cells south of it.
_ROW, _IN_ROW = np.divmod(np.arange(VERTICES), 17)
_CELLS_SOUTH = _ROW + 0.5 * (_IN_ROW > 8)
_CELLS_EAST = np.where(_IN_ROW > 8, _IN_ROW - 8.5, _IN_ROW)
_CELL_ROW, _CELL_COLUMN = np.divmod(np.arange(64), 8)
_FANS = (17 * _CELL_ROW + 9 + _CELL_COLUMN)[:, None, None] + np.array([(0, -9, 8), (0, 8, 9), (0, 9, -8), (0, -8, -9)])
_HOLE_BIT = 4 * (_CELL_ROW // 2) + _CELL_COLUMN // 2


def build_scene(land: Land, fog_end_yd: float, start: Vec3 | None) -> Scene:
    """With stand-ins, and a camera that looks at them, or that stands at `start`."""
    parts, files, ground_triangles = [], [], 0
    for path in track(land.paths, "Reading tiles"):
        tile = land.tile if path == land.tile.path else Tile(path)
        ground = _ground(tile)
        parts += [ground, *_liquids(tile)]
        files += filter(None, (path, companion_of(tile)))
        ground_triangles += len(ground.geometry.triangles)
    ground_height = float(np.median(parts[0].geometry.positions[:, 2]))
    scene = Scene(terrain=parts, units_per_metre=YARDS_PER_METRE, ground_height=ground_height)
    scene.files = files
    scene.notes["ground_triangles"] = ground_triangles
    furnish(scene, fog_end=fog_end_yd, pitch_deg=_PITCH_DEG, focus_xy=_busiest_place(land.tile))
    if start and scene.camera:
        points = parts[0].geometry.positions
        below = points[np.argmin(np.abs(points[:, :2] - start[:2]).sum(axis=1))]
        eye = (start[0], start[1], max(start[2], float(below[2])) + _EYE_HEIGHT_YD)
        scene.camera = Camera(eye, scene.camera.target, scene.camera.fov_deg)
    return scene


def _busiest_place(tile: Tile) -> tuple[float, float]:
    """Among the most of the tile's own models. The emptiest level ground is often land that no player sees."""
    block = tile.block(b"MDDF")
    models = np.frombuffer(block, _PLACEMENT, len(block) // _PLACEMENT.itemsize)
    with np.errstate(invalid="ignore"):
        points = np.stack([models["east"] - HALF_MAP_YD, HALF_MAP_YD - models["south"]], axis=1)
    points = points[(np.abs(points - tile.middle[:2]) < 0.4 * TILE_YD).all(axis=1)]
    if not len(points):
        return tile.middle[:2]
    districts = (points // (TILE_YD / _DISTRICTS)) @ (1, 1j)
    found, counts = np.unique(districts, return_counts=True)
    x, y = np.median(points[districts == found[counts.argmax()]], axis=0)
    return (float(x), float(y))


def _ground(tile: Tile) -> Part:
    row, column = np.divmod(np.arange(CHUNKS * CHUNKS)[:, None], CHUNKS)
    east, south = (8 * column + _CELLS_EAST) * CELL_YD, (8 * row + _CELLS_SOUTH) * CELL_YD
    up = np.array([chunk.heights for chunk in tile.chunks]) + [[chunk.corner[2]] for chunk in tile.chunks]
    positions = np.stack([tile.corner_xy[0] + east, tile.corner_xy[1] - south, up], axis=-1)
    stored = np.frombuffer(b"".join(chunk.normals for chunk in tile.chunks), np.int8).reshape(-1, 3)
    normals = np.where(stored.any(axis=1, keepdims=True), stored[:, [1, 0, 2]] * np.float32((-1, 1, 1)), (0, 0, 1))
    solid = np.array([[chunk.holes] for chunk in tile.chunks]) >> _HOLE_BIT & 1 == 0
    triangles = (_FANS + VERTICES * np.arange(CHUNKS * CHUNKS)[:, None, None, None])[solid]
    if (picture := ground_picture(tile)) is None:
        steep = np.clip((0.86 - normals[:, 2:] / np.linalg.norm(normals, axis=1, keepdims=True)) / 0.16, 0, 1)
        colors = (1 - steep) * GRASS + steep * (0.52, 0.50, 0.48)
        return Part(Geometry.of(positions, triangles, normals, colors=colors), Material("ground"))
    uvs = np.stack([east, south], axis=-1).reshape(-1, 2) / TILE_YD
    material = Material("ground", texture=Texture(picture, (Wrap.CLAMP, Wrap.CLAMP)))
    return Part(Geometry.of(positions, triangles, normals, uvs), material)


def _liquids(tile: Tile) -> Iterator[Part]:
    sheets = sheets_of(tile)
    for material in dict.fromkeys(_LIQUIDS.values()):
        if pieces := [_surface(tile, sheet) for sheet in sheets if _LIQUIDS[sheet.liquid] is material]:
            joined = Geometry.joined(pieces)
            yield Part(joined.subset(joined.triangles), material)


def _surface(tile: Tile, sheet: Sheet) -> Geometry:
    (row, column), (rows, columns) = sheet.first_cell, sheet.shape
    south_west = (tile.corner_xy[0] + column * CELL_YD, tile.corner_xy[1] - (row + rows) * CELL_YD)
    heights = np.reshape(sheet.heights, (rows + 1, columns + 1))[::-1]
    level = np.broadcast_to((0, 0, 1), (*heights.shape, 3))
    return height_field(heights, CELL_YD, south_west, normals=level, keep=np.reshape(sheet.shown, sheet.shape)[::-1])
