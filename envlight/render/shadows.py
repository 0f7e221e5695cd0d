"""The sun's shadow maps. Each is kept from frame to frame, and drawn again only where something has moved."""

from itertools import pairwise

import numpy as np
import wgpu

from envlight.contract import LightType
from envlight.scene import OUTDOORS, Camera, Scene
from envlight.scene.ragged import run_starts

from .bank import MeshBank
from .device import empty_buffer, empty_texture
from .drawlist import Batch, DrawList
from .layouts import SHADOW_MAPS, SHADOWS_DTYPE
from .pipelines import DEPTH_FORMAT, Pipelines, Recipe
from .style import Effort, Kind, Path
from .sunmaps import BORDER_PX, Bearing, Casters, bearings_around, map_from_world
from .terrain import TerrainPath
from .view import Scissor

_UNIFORM_STRIDE = 256


def shadow_texture(device: wgpu.GPUDevice, side_px: int) -> wgpu.GPUTexture:
    return empty_texture(device, (side_px, side_px, SHADOW_MAPS), DEPTH_FORMAT, "RENDER_ATTACHMENT|TEXTURE_BINDING")


class Shadows:
    def __init__(
        self, scene: Scene, pipelines: Pipelines, effort: Effort, terrain: TerrainPath, object_bank: MeshBank
    ) -> None:
        self._scene, self._pipelines, self._effort = scene, pipelines, effort
        self._terrain, self._object_bank = terrain, object_bank
        self._casters = Casters(scene)
        self.texture = shadow_texture(pipelines.device, effort.shadow_side_px)
        self._views = [
            self.texture.create_view(dimension="2d", base_array_layer=layer, array_layer_count=1)
            for layer in range(SHADOW_MAPS)
        ]
        self._matrices = empty_buffer(pipelines.device, SHADOW_MAPS * _UNIFORM_STRIDE, "UNIFORM|COPY_DST")
        self._bind_group = pipelines.bind_group("caster", {"buffer": self._matrices, "offset": 0, "size": 48})
        self._eraser = pipelines.get(
            Recipe("caster", "eraser_vertex", None, "", depth_compare="always", writes_depth=True)
        )
        self._record = np.zeros((), SHADOWS_DTYPE)
        self._drawn: list[object] = [None] * SHADOW_MAPS
        self._seen = None, np.zeros((0, 19), np.float32), []
        self._jobs: list[tuple[int, object, Scissor, list[Batch]]] = []

    def prepare_pipelines(self) -> None:
        self._caster_pipelines = {
            (path, kind): self._pipelines.get(self._recipe(path, kind))
            for path, bank in ((Path.TERRAIN, self._terrain.bank), (Path.OUTDOOR_OBJECT, self._object_bank))
            for kind in bank.kinds
            if not kind.water and (kind.masked or not kind.blended)
        }

    def update(self, draws: DrawList, camera: Camera, sees_outdoors: bool) -> np.ndarray:
        """Plan what must be drawn again, and return the shaders' record."""
        self._jobs = []
        sun, side_px = draws.lights.environment.terrain_light, self._effort.shadow_side_px
        if not (
            sees_outdoors
            and sun.type is LightType.DIRECTIONAL
            and any(sun.light_rgb)
            and np.isfinite(sun.direction).all()
        ):
            return np.zeros((), SHADOWS_DTYPE)
        disc, stirred = self._casters.disc_for(camera), self._stirred_boxes()
        corners: list[tuple[Bearing, float]] = bearings_around(sun.direction)
        for layer, (bearing, _) in enumerate(corners):
            key = bearing, disc.map_centre_xy, disc.map_radius, disc.heights
            rows = self._record["map_from_world"][layer]
            if self._drawn[layer] != key:
                rows[:] = map_from_world(bearing, disc, side_px)
                self._pipelines.device.queue.write_buffer(self._matrices, layer * _UNIFORM_STRIDE, rows)
                self._plan(draws, layer, key, np.array([(0.0, 0.0), (1.0, 1.0)]))
            elif len(stirred):
                low, high = _projected(rows, stirred[:, :3], stirred[:, 3:])
                self._plan(draws, layer, key, np.array([low.min(axis=0), high.max(axis=0)]))
        self._record["weights"] = [weight for _, weight in corners]
        texel = 2 * disc.map_radius / side_px
        self._record["normal_offset"] = texel * (0.4 + 0.5 * self._effort.shadow_taps)
        self._record["centre"], self._record["per_radius"] = disc.centre_xy, 1 / disc.radius
        self._record["texel"] = 1 / side_px
        return self._record

    def record(self, encoder: wgpu.GPUCommandEncoder, instances: wgpu.GPUBuffer) -> None:
        for layer, key, scissor, batches in self._jobs:
            is_whole = scissor[2] == scissor[3] == self._effort.shadow_side_px - 2 * BORDER_PX
            loading = {"depth_load_op": "clear", "depth_clear_value": 1.0} if is_whole else {"depth_load_op": "load"}
            attachment = {"view": self._views[layer], "depth_store_op": "store", **loading}
            drawing = encoder.begin_render_pass(color_attachments=[], depth_stencil_attachment=attachment)
            drawing.set_scissor_rect(*scissor)
            if not is_whole:
                drawing.set_pipeline(self._eraser)
                drawing.draw(3)
            drawing.set_bind_group(0, self._bind_group, [layer * _UNIFORM_STRIDE])
            drawing.set_vertex_buffer(1, instances)
            for batch in batches:
                drawing.set_vertex_buffer(0, batch.mesh.vertices)
                drawing.set_index_buffer(batch.mesh.indices, "uint32")
                for part in batch.parts:
                    if pipeline := self._caster_pipelines.get((batch.path, part.kind)):
                        drawing.set_pipeline(pipeline)
                        drawing.set_bind_group(1, part.material.bind_group)
                        drawing.draw_indexed(
                            part.index_count, batch.instance_count, part.first_index, 0, batch.first_instance
                        )
            drawing.end()
            self._drawn[layer] = key

    def _plan(self, draws: DrawList, layer: int, key: object, uv_bounds: np.ndarray) -> None:
        side_px, objects, ground = self._effort.shadow_side_px, self._scene.objects, self._terrain.ground
        low, high = np.clip(uv_bounds * side_px + ((-1,), (2,)), BORDER_PX, side_px - BORDER_PX).astype(np.int64)
        if (low == high).any():
            return
        # Until it is recorded: a frame that fails in between must not leave a stale map behind.
        self._drawn[layer] = None
        scissor: Scissor = (int(low[0]), int(low[1]), int(high[0] - low[0]), int(high[1] - low[1]))

        def touching(centres: np.ndarray, half_extents: np.ndarray) -> np.ndarray:
            first, last = _projected(self._record["map_from_world"][layer], centres, half_extents)
            return ((first * side_px <= high) & (last * side_px >= low)).all(axis=1)

        first = draws.add_instances(np.zeros((1, 2), np.uint32))
        meshes = map(
            self._terrain.bank.uploaded, np.flatnonzero(touching(ground.centres, ground.half_extents)).tolist()
        )
        batches = [Batch(Path.TERRAIN, mesh, mesh.parts, first, 1, scissor) for mesh in meshes]
        ids = np.flatnonzero(objects.alive & (objects.cell == OUTDOORS) & touching(objects.centre, objects.half_extent))
        ids = ids[np.argsort(objects.mesh[ids], kind="stable")]
        first = draws.add_instances(np.zeros((len(ids), 2), np.uint32), objects.transform[ids])
        for start, end in pairwise([*run_starts(objects.mesh[ids]).tolist(), len(ids)]):
            mesh = self._object_bank.uploaded(int(objects.mesh[ids[start]]))
            batches.append(Batch(Path.OUTDOOR_OBJECT, mesh, mesh.parts, first + start, end - start, scissor))
        self._jobs.append((layer, key, scissor, batches))

    def _stirred_boxes(self) -> np.ndarray:
        """The centres and half extents (n, 6) of the casters that have changed: where they were, and where they are."""
        objects, (version, before, meshes) = self._scene.objects, self._seen
        if version == objects.version:
            return before[:0]
        columns = [objects.centre, objects.half_extent, objects.transform.reshape(-1, 12), objects.mesh + 1]
        now = np.column_stack(columns).astype(np.float32) * (objects.alive & (objects.cell == OUTDOORS))[:, None]
        before = np.pad(before, ((0, len(now) - len(before)), (0, 0)))
        replaced = np.ones(len(objects.meshes) + 1, bool)
        replaced[: len(meshes) + 1] = [
            False,
            *(old is not new for old, new in zip(meshes, objects.meshes, strict=False)),
        ]
        changed = (now != before).any(axis=1) | replaced[now[:, -1].astype(np.int64)]
        self._seen = objects.version, now, list(objects.meshes)
        both = np.concatenate([before[changed], now[changed]])
        return both[both[:, -1] > 0, :6]

    def _recipe(self, path: Path, kind: Kind) -> Recipe:
        return Recipe(
            "caster",
            "caster_vertex",
            "caster_fragment" if kind.masked else None,
            "caster material",
            "vertex instance",
            constants=(("TEXTURED", kind.textured), ("MASKED", True)) if kind.masked else (),
            depth_compare="less",
            writes_depth=True,
            slope_bias=0.6 + 0.5 * self._effort.shadow_taps,
            # A hill's far side casts all of its shadow, and then no level of detail can shadow itself.
            cull="front" if path is Path.TERRAIN else "none",
        )


def _projected(rows: np.ndarray, centres: np.ndarray, half_extents: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The least and the greatest u and v of each box."""
    middle, spread = centres @ rows[:2, :3].T + rows[:2, 3], half_extents @ np.abs(rows[:2, :3]).T
    return middle - spread, middle + spread
