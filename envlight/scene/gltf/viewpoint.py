"""Where to start looking at a scene."""

import math
from dataclasses import replace

import numpy as np

from envlight.support import limits

from ..camera import Camera
from ..cells import OUTDOORS
from ..geometry import normalised
from ..mesh import as_vec3
from ..scene import Scene
from .conventions import forward_of
from .document import Document
from .nodes import NodeTree

_EYE_HEIGHT_M = 1.6
_INDOOR_FOV_DEG = 70.0
# A picture's half-diagonal over its half-height, at 16:9.
_DIAGONAL = 2.04
_STEEP = 0.99
# From farther off than this, the games' fog hides a scene.
_FARTHEST_M = 100.0
_BLENDER_STARTUP_EYE = (7.3589, -6.9258, 4.9583)


def first_camera(scene: Scene, document: Document, tree: NodeTree) -> Camera | None:
    cameras = sorted((camera, index) for index in tree.shown if (camera := tree.nodes[index].camera) is not None)
    # A few are enough to try, and each looks at the whole scene.
    for camera, index in cameras[:16]:
        lens = document.item(document.root.cameras, camera, "camera").perspective
        if lens and (usable := _authored_camera(scene, tree.world[index], lens.yfov)):
            return usable
    return _indoor_camera(scene) or _nearer_camera(scene)


def _authored_camera(scene: Scene, world: np.ndarray, yfov_rad: float) -> Camera | None:
    """The camera on a node, unless it is degenerate, was never placed or looks away from everything."""
    eye, forward, fov_deg = world[:3, 3], normalised(forward_of(world)), math.degrees(yfov_rad)
    if not (np.abs(eye).max() < limits.COORDINATE / 4 and np.linalg.norm(forward) > 0.5 and 0.01 <= fov_deg <= 179):
        return None
    if math.dist(eye, _BLENDER_STARTUP_EYE) < 1e-3:
        return None
    if abs(forward[2]) > _STEEP:
        # Our cameras have no roll, so one that looks down leans toward the top of its picture instead.
        lean = normalised(world[:2, 2]) * max(math.hypot(*forward[:2]), 1e-3)
        forward = normalised(np.array([*lean * -np.sign(forward[2]), forward[2]]))
    low, high = scene.bounds.astype(np.float64)
    toward, radius = (low + high) / 2 - eye, math.dist(low, high) / 2
    if (distance := float(np.linalg.norm(toward))) > radius:
        off_axis = math.acos(np.clip(toward @ forward / distance, -1, 1)) - math.asin(radius / distance)
        if off_axis > math.atan(math.tan(yfov_rad / 2) * _DIAGONAL):
            return None
    # The target is what an orbit turns about, so it lies as deep as the scene's middle.
    depth = min(max(float(toward @ forward), radius / 4, 0.01), limits.COORDINATE / 2)
    return Camera(as_vec3(eye), as_vec3(eye + forward * depth), fov_deg)


def _indoor_camera(scene: Scene) -> Camera | None:
    """For a scene that is all rooms: a view across the one with most lights, or else the largest."""
    layout = scene.layout
    if not layout.cells or scene.terrain or (scene.objects.cell[scene.objects.ids] == OUTDOORS).any():
        return None
    homes = scene.lights.cell[scene.lights.ids]
    lights = np.bincount(homes[homes != OUTDOORS], minlength=len(layout.cells))
    sizes = (layout.bounds[:, 1] - layout.bounds[:, 0]).astype(np.float64)
    cell = np.lexsort((sizes.prod(axis=1), lights))[-1]
    steps = np.linspace(0.12, 0.88, 7)
    fractions = np.array([(x, y, 0) for y in steps for x in steps])
    points = layout.bounds[cell, 0] + fractions * sizes[cell] + (0, 0, min(_EYE_HEIGHT_M, sizes[cell, 2] * 0.6))
    inside = points[layout.locate(points.astype(np.float32)) == cell]
    if len(inside) < 2:
        return None
    middle = inside.mean(axis=0)
    distances = np.linalg.norm(inside - middle, axis=1).round(3)
    if not distances.any():
        return None
    return Camera(as_vec3(inside[distances.argmax()]), as_vec3(middle - (0, 0, 0.1 * distances.max())), _INDOOR_FOV_DEG)


def _nearer_camera(scene: Scene) -> Camera | None:
    """For a scene too large to see whole through fog: the same view, from nearer."""
    whole, (low, high) = Camera.framing(scene.bounds), scene.bounds.astype(np.float64)
    way = np.subtract(whole.eye, whole.target)
    # Of the way out from the middle, the part that stays within a margin around the scene.
    part = float((((high - low) / 2 + _FARTHEST_M) / np.abs(way)).min())
    return replace(whole, eye=as_vec3(whole.target + way * part)) if part < 1 else None
