"""The fixture path: a halo for every lit fixture in sight, and a streak on the water for those beside it."""

import numpy as np
import wgpu

from envlight.lighting import FrameLights
from envlight.scene import OUTDOORS, Mesh, Scene

from .pipelines import Mixing, Pipelines
from .sight import Sight
from .stream import Stream
from .style import Style
from .terrain import Ground

# How far from the water's edge a fixture may stand, in multiples of its height above it, and still show in it.
_BANK_HEIGHTS = 4.0
_BATCH_PAIRS = 1 << 20


class FixturePath:
    def __init__(self, scene: Scene, ground: Ground, pipelines: Pipelines) -> None:
        self._scene, self._pipelines = scene, pipelines
        self._stream = Stream(pipelines.device)
        ponds = [chunk.bounds for chunk in ground.chunks if chunk.parts[0].material.water]
        self._ground_water = np.array(ponds, np.float32).reshape(-1, 2, 3)
        self._meshes: list[Mesh] = []
        self._wet_meshes = np.zeros(0, bool)
        self._levels: tuple[bytes, np.ndarray] = b"", np.zeros(0, np.float32)
        self._halo_count = self.count = 0

    def prepare_pipelines(self, style: Style) -> None:
        def pipeline(name: str, mixing: Mixing) -> wgpu.GPURenderPipeline:
            details = {"groups": "frame", "buffers": "fixture", "mixing": mixing, "topology": "triangle-strip"}
            return self._pipelines.get(style.recipe("fixtures", f"{name}_vertex", f"{name}_fragment", {}, **details))

        self._halo_pipeline = pipeline("halo", Mixing.OVER)
        self._streak_pipeline = pipeline("streak", Mixing.ADD_ON_WATER)

    def update(self, lights: FrameLights, sight: Sight | None) -> None:
        """With no `sight`, nothing is drawn."""
        self._halo_count = self.count = 0
        table, dimmers = self._scene.lights, lights.environment.dimmers
        if sight is None or not len(ids := np.flatnonzero(table.halo_radius > 0)):
            return
        ids = ids[table.alive[ids] & table.on[ids] & ~table.directional[ids]]
        levels = np.array(dimmers.by_group, np.float32)[table.group[ids]]
        shown = (levels > 0) & sight.in_seen_cells(table.cell[ids])
        if not shown.any():
            return
        records = np.empty((len(ids), 16), np.float32)
        spots = lights.records.rows[ids]
        records[:, :3], records[:, 3] = table.position[ids], table.halo_radius[ids]
        records[:, 4:7], records[:, 7] = table.color[ids] * levels[:, None], 0
        records[:, 8:11], records[:, 11] = spots["spot_axis"], spots["spot_offset"]
        records[:, 12:] = sight.rects_of(table.cell[ids])
        halos, streaks = records[shown & (dimmers.glow > 0)], records[:0]
        halos[:, 4:7] *= dimmers.glow
        if dimmers.reflection > 0 and OUTDOORS in sight.rects and len(water := self._water_boxes()):
            records[:, 7] = self._water_levels(records[:, :3], water)
            streaks = records[shown & (table.cell[ids] == OUTDOORS) & ~np.isnan(records[:, 7])]
            streaks[:, 4:7] *= dimmers.reflection
        self._halo_count, self.count = len(halos), len(halos) + len(streaks)
        self._stream.write(np.concatenate([halos, streaks]))

    @property
    def has_water(self) -> bool:
        return len(self._water_boxes()) > 0

    def record(self, drawing: wgpu.GPURenderPassEncoder) -> None:
        drawing.set_vertex_buffer(0, self._stream.buffer)
        for pipeline, first, end in (
            (self._streak_pipeline, self._halo_count, self.count),
            (self._halo_pipeline, 0, self._halo_count),
        ):
            if first < end:
                drawing.set_pipeline(pipeline)
                drawing.draw(4, end - first, 0, first)

    def _water_boxes(self) -> np.ndarray:
        objects = self._scene.objects
        if self._meshes != objects.meshes:
            self._meshes = list(objects.meshes)
            self._wet_meshes = np.array(
                [any(part.material.water for part in mesh.parts) for mesh in self._meshes], bool
            )
        boxes = [self._ground_water]
        for index in np.flatnonzero(self._wet_meshes).tolist():
            ids = np.flatnonzero(objects.alive & (objects.mesh == index) & (objects.cell == OUTDOORS))
            surface = next(part for part in self._meshes[index].parts if part.material.water).geometry.positions[:1]
            boxes.append(objects.bounds_of(ids))
            boxes[-1][:, :, 2] = objects.transform[ids, 2, :3] @ surface.T + objects.transform[ids, 2, 3:]
        return np.concatenate(boxes)

    def _water_levels(self, positions: np.ndarray, water: np.ndarray) -> np.ndarray:
        """For each fixture, the height of the nearest water below it; NaN if there is none."""
        if self._levels[0] != (key := positions.tobytes() + water.tobytes()):
            levels = []
            for batch in np.array_split(positions[:, None], len(positions) * len(water) // _BATCH_PAIRS + 1):
                gaps = np.linalg.norm(
                    np.maximum(np.maximum(water[:, 0] - batch, batch - water[:, 1]), 0)[..., :2], axis=2
                )
                gaps[gaps >= (batch[..., 2] - water[:, 1, 2]) * _BANK_HEIGHTS] = np.inf
                levels.append(np.where(np.isfinite(gaps.min(axis=1)), water[gaps.argmin(axis=1), 1, 2], np.nan))
            self._levels = key, np.concatenate(levels)
        return self._levels[1]
