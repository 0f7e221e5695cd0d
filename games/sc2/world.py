"""A map's ground as a scene."""

import math
import struct
from dataclasses import replace

import numpy as np

from envlight.scene import Geometry, Material, Part, Scene, Texture, Wrap, height_field
from envlight.scene.geometry import area_normals, normalised, smooth_normals
from envlight.support import limits
from envlight.support.errors import InputError

from ..common.archive import Archive
from ..common.standins import furnish
from .ground import MEMBER, UNITS_PER_METRE, Ground
from .paint import painted_ground

_HEIGHTS = "t3HeightMap"
_HEADER = struct.Struct("<4sIII16x")
_VERSION = 101
# The game draws buildings far smaller than life, and its maps are cut to suit.
_STAND_IN_SIZE = 0.62
_USUAL_SIDE = 96
_PITCH_DEG = 30.0
_VIEW_CELLS = 32.0
# A tier of 2 over one cell is steeper than this, and a ramp is not.
_CLIFF_NORMAL_Z = 0.7
_CLIFF_TINT = (215, 205, 205, 255)


def load_scene(package: Archive, ground: Ground) -> Scene:
    heights = read_heights(package, ground)
    rows, columns = heights.shape
    # Along the diagonal that keeps level, so that a slanting cliff has a straight edge and no teeth.
    split_sw_ne = np.abs(heights[1:, 1:] - heights[:-1, :-1]) < np.abs(heights[1:, :-1] - heights[:-1, 1:])
    geometry = height_field(heights, 1.0, split_sw_ne=split_sw_ne)
    geometry.uvs[:] = geometry.positions[:, :2] / (columns - 1, rows - 1)
    rgba, source = painted_ground(package, ground, np.subtract(heights.shape, 1))
    material = Material("ground", texture=Texture(rgba, (Wrap.CLAMP, Wrap.CLAMP)))
    scene = Scene(
        terrain=[Part(_with_cliff_edges(geometry), material)],
        units_per_metre=UNITS_PER_METRE,
        ground_height=ground.standard_height,
    )
    scene.notes |= {"size_cells": [columns - 1, rows - 1], "ground_colours": source}
    _add_stand_ins(scene, heights)
    return scene


def _add_stand_ins(scene: Scene, heights: np.ndarray) -> None:
    side = max(heights.shape) - 1
    size = _STAND_IN_SIZE * min(side / _USUAL_SIDE, 1.0) ** 0.5
    # A little south of the slopes' middle, so that they stand behind the hamlet, in view.
    y, x = np.nonzero(np.hypot(*np.gradient(heights)) > 0.5)
    focus_xy = (float(x.mean()), float(y.mean()) - 30 * size**2) if len(x) else None
    furnish(scene, pitch_deg=_PITCH_DEG, size=size, focus_xy=focus_xy)
    if camera := scene.camera:
        # Back far enough to take in most of a small map.
        back = np.subtract(camera.eye, camera.target)
        factor = max(min(0.7 * side, _VIEW_CELLS) / math.hypot(*back), 1.0)
        scene.camera = replace(camera, eye=camera.target + back * factor)


def _with_cliff_edges(geometry: Geometry) -> Geometry:
    """The game stands a model at each cliff, so the ground is lit as level right up to it."""
    steep = normalised(area_normals(geometry.positions, geometry.triangles))[:, 2] < _CLIFF_NORMAL_Z
    level = geometry.subset(geometry.triangles[~steep])
    level.normals[:] = smooth_normals(level.positions, level.triangles)
    cliffs = geometry.subset(geometry.triangles[steep]).faceted()
    cliffs.colors[:] = _CLIFF_TINT
    return Geometry.joined([level, cliffs])


def read_heights(package: Archive, ground: Ground) -> np.ndarray:
    """World z at each vertex, indexed [y, x] from the south-west."""
    content, where = package.read(_HEIGHTS), package.where(_HEIGHTS)
    if len(content) < _HEADER.size or not content.startswith(b"HMAP"):
        raise InputError(where, "it does not start with an HMAP header")
    _, version, columns, rows = _HEADER.unpack_from(content)
    if version != _VERSION:
        raise InputError(where, f"version {version} is not supported; only {_VERSION} is")
    limits.require_within(where, "vertices a side", max(columns, rows), limits.SC2_SIDE_VERTICES)
    if min(columns, rows) < 2:
        raise InputError(where, f"{columns} by {rows} vertices make no ground")
    if len(content) != (size := _HEADER.size + 6 * columns * rows):
        raise InputError(where, f"{columns} by {rows} vertices take {size:,} bytes, but it has {len(content):,}")
    # The sculpted ground and the cliff tier are quantised apart, each with the bias.
    records = np.frombuffer(content, "<u2", offset=_HEADER.size).reshape(rows, columns, 3)
    heights = records[..., :2].sum(axis=-1) * ground.quantize_scale - 2 * ground.quantize_bias
    if np.abs(heights).max() > limits.SC2_HEIGHT:
        raise InputError(
            package.where(MEMBER), f"quantizeScale and quantizeBias put the ground past ±{limits.SC2_HEIGHT:,}"
        )
    return heights
