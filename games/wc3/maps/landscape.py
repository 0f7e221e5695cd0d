"""A map's ground, cliffs and water as a scene."""

from dataclasses import replace

import numpy as np

from envlight.contract import ORIGIN, FogMode
from envlight.scene import Blend, Geometry, Material, Mesh, Part, Scene, height_field

from ...common.standins import furnish
from ..rules import UNITS_PER_METRE
from .cliffs import cliffs
from .contents import MapContents
from .paint import ground_texture
from .palette import cliff_color, water_color
from .points import Points, corners
from .w3e import TILE

# The game's buildings are small beside its tiles.
_STAND_IN_SIZE = 0.6
_CAMERA_PITCH_DEG = 28.0
_CLEAREST_WATER, _MURKIEST_WATER, _MURKY_DEPTH = 0.35, 0.9, 160.0


def build_scene(contents: MapContents) -> Scene:
    ground, points = contents.ground, Points(contents.ground)
    is_cliff = np.ptp(corners(points.level), axis=2) > 0
    flats = height_field(points.height, TILE, ground.origin_xy, normals=points.normals, keep=~is_cliff)
    rims, faces = cliffs(points, is_cliff)
    land = Geometry.joined([flats, rims])
    size = np.array([ground.columns - 1, ground.rows - 1]) * TILE
    uvs = ((land.positions[:, :2] - ground.origin_xy) / size * (1, -1) + (0, 1)).astype(np.float32)
    terrain = [
        Part(replace(land, uvs=uvs), Material("ground", texture=ground_texture(ground, points))),
        Part(faces, Material("cliff", (*cliff_color(ground.tileset), 1.0))),
    ]
    scene = Scene(terrain=terrain, units_per_metre=UNITS_PER_METRE, ground_height=float(np.median(points.height)))
    water = _water(points)
    start_xy = contents.script.start_xy if contents.script else None
    furnish(
        scene,
        fog_end=_sight(contents),
        pitch_deg=_CAMERA_PITCH_DEG,
        size=_STAND_IN_SIZE,
        focus_xy=start_xy,
        water=[water],
    )
    if len(water.triangles):
        # An object, because the game lights water with the unit model.
        color = (*water_color(ground.tileset, contents.info.water_tint), 1.0)
        material = Material("water", color, blend=Blend.ALPHA, water=True, gloss=0.8)
        scene.add_objects(Mesh((Part(water, material),), "water"), ORIGIN)
    return scene


def _water(points: Points) -> Geometry:
    """On tiles with any wet corner; clearer where it is shallow."""
    depth = np.clip((points.water_height - points.height) / _MURKY_DEPTH, 0, 1)
    colors = np.ones((*depth.shape, 4), np.float32)
    colors[..., 3] = _CLEAREST_WATER + (_MURKIEST_WATER - _CLEAREST_WATER) * depth
    up = np.broadcast_to(np.array([0, 0, 1], np.float32), (*depth.shape, 3))
    keep = corners(points.wet).any(axis=2)
    sheet = height_field(points.water_height, TILE, points.origin_xy, normals=up, colors=colors, keep=keep)
    return sheet.subset(sheet.triangles)


def _sight(contents: MapContents) -> float | None:
    """How far one can see through the fog."""
    if (fog := contents.fog) is None:
        return None
    if fog.mode is FogMode.LINEAR:
        # The stand-ins keep to a third of this, and the game's own camera to where the fog starts.
        return max(fog.end, 2.5 * fog.start)
    return 2 / fog.density if fog.density else None
