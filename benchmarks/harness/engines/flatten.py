"""What a peer's user does ahead of time: flatten objects into rooms and tiles, burn light in, and choose lights."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from envlight import OUTDOORS, RGB, Falloff, FogMode, Material, Mesh, Part, Scene, merged_by_material
from envlight.lighting import LightPlan
from envlight.lighting.shading import local_strengths
from envlight.render.portals import PortalWalk
from envlight.render.view import View

from ...workloads import SIZE_PX, Workload

TILES_A_SIDE = 12


@dataclass(frozen=True, eq=False)
class Batch:
    """A room or a tile of ground, with the objects in it, in world space."""

    mesh: Mesh
    cell: int

    @cached_property
    def centre(self) -> np.ndarray:
        return self.mesh.bounds.mean(axis=0)

    def distances_to(self, points: np.ndarray) -> np.ndarray:
        low, high = self.mesh.bounds
        return np.linalg.norm(points - points.clip(low, high), axis=-1)


def flattened(workload: Workload) -> list[Batch]:
    """Everything but the objects that move."""
    scene, objects = workload.scene, workload.scene.objects
    low, high = scene.bounds[:, :2]

    def tiles_at(points: np.ndarray) -> np.ndarray:
        steps = ((points[:, :2] - low) / (high - low + 1e-3) * TILES_A_SIDE).astype(int)
        return steps @ (1, TILES_A_SIDE)

    groups = defaultdict(list, {(index, 0): [*cell.world_parts] for index, cell in enumerate(scene.layout.cells)})
    for part in scene.terrain:
        triangles = part.geometry.triangles
        tiles = tiles_at(part.geometry.positions[triangles].mean(axis=1))
        for tile in np.unique(tiles).tolist():
            groups[OUTDOORS, tile].append(Part(part.geometry.subset(triangles[tiles == tile]), part.material))
    still = np.setdiff1d(objects.ids, workload.objects.ids)
    for row, tile in zip(still.tolist(), tiles_at(objects.centre[still]).tolist(), strict=True):
        cell, parts = int(objects.cell[row]), objects.meshes[objects.mesh[row]].parts
        placed = [Part(part.geometry.transformed(objects.transform[row]), part.material) for part in parts]
        groups[cell, tile if cell == OUTDOORS else 0] += placed
    return [Batch(Mesh(merged_by_material(parts)), cell) for (cell, _), parts in groups.items() if parts]


def burned(batch: Batch, plan: LightPlan, ambient: RGB) -> Batch:
    """A room with its ambient and static light in its vertex colours."""
    records, parts = plan.burning.rows[plan.burned_into(batch.cell)], []
    for part in batch.mesh.parts:
        shape, colors = part.geometry, part.geometry.colors.copy()
        direct, _ = local_strengths(
            records, plan.burning.falloff, plan.scene.units_per_metre, shape.positions, shape.normals
        )
        colors[:, :3] = colors[:, :3] * np.minimum(direct.T @ records["color"] + ambient, 1)
        parts.append(Part(replace(shape, colors=colors), part.material))
    return Batch(Mesh(tuple(parts)), batch.cell)


def visible_rooms(workload: Workload) -> list[list[int]]:
    """For each view, the rooms that envlight's portal walk keeps."""
    scene, walk = workload.scene, PortalWalk(workload.scene)
    return [sorted(walk.rects(View(camera, SIZE_PX, scene.units_per_metre))) for camera in workload.cameras]


class PointLights:
    """The scene's point lights that shine in this environment, as arrays."""

    def __init__(self, workload: Workload) -> None:
        scene, environment = workload.scene, workload.environment
        lights, rules = scene.lights, environment.rules
        levels = np.array(environment.dimmers.by_group)[lights.group]
        shining = lights.alive & lights.on & ~lights.directional & (levels > 0)
        ids = np.flatnonzero(shining & ((lights.cell != OUTDOORS) | rules.outdoor_lights))
        self.outdoors = lights.cell[ids] == OUTDOORS
        self.moving = np.isin(ids, workload.lights.ids)
        self.positions = np.tile(lights.position[ids], (len(workload.cameras), 1, 1))
        """(views, lights, 3)"""
        self.positions[:, self.moving] = workload.lights.positions[: len(workload.cameras)]
        self.falloff: Falloff = rules.burn_falloff
        self.reach = lights.range[ids] * self.falloff.reach
        self.colors = lights.color[ids]
        self.strengths = (lights.intensity * levels)[ids] * self.falloff.gain

    def nearest(self, batch: Batch, view: int, count: int, among: np.ndarray | bool = True) -> tuple[int, ...]:
        """Of those in range, the moving ones first."""
        among = among & (self.outdoors == (batch.cell == OUTDOORS))
        near = np.flatnonzero((batch.distances_to(self.positions[view]) < self.reach) & among)
        distances = np.linalg.norm(self.positions[view, near] - batch.centre, axis=1)
        return tuple(sorted(near[np.lexsort((distances, ~self.moving[near]))[:count]].tolist()))


def far_plane(workload: Workload) -> float:
    """Where linear fog closes, or else past everything."""
    scene = workload.scene
    fog = workload.environment.fog_in_units(scene.units_per_metre, scene.ground_height)
    farthest = _diagonal(scene) + max(
        np.linalg.norm(camera.eye - scene.bounds.mean(axis=0)) for camera in workload.cameras
    )
    return float(min(fog.end, farthest) if fog and fog.mode is FogMode.LINEAR else farthest)


def background(workload: Workload) -> RGB:
    sky = workload.environment.sky
    return sky.gradient[0].color if sky and sky.gradient else (0.0, 0.0, 0.0)


def glow_of(material: Material, workload: Workload) -> np.ndarray:
    return np.minimum(np.multiply(material.emissive, workload.environment.dimmers.by_group[material.group]), 1)


def _diagonal(scene: Scene) -> float:
    return float(np.linalg.norm(np.ptp(scene.bounds, axis=0)))
