"""Recording batches of surfaces."""

from collections.abc import Iterable, Mapping

import wgpu

from envlight.lighting import LitBy

from .drawlist import Batch, Stats
from .overlap import Overlap
from .pipelines import Pipelines
from .style import Kind, Path, Style
from .uniforms import PACK_OFFSETS


class Recorder:
    def __init__(self, pipelines: Pipelines) -> None:
        self._pipelines = pipelines
        self._overlap = Overlap(pipelines.device)
        self._by_path: dict[Path, dict[Kind, wgpu.GPURenderPipeline]] = {}

    def prepare_pipelines(self, style: Style, kinds: Mapping[Path, Iterable[Kind]]) -> None:
        self._depth_pipeline = self._pipelines.get(style.depth_recipe()) if style.effort else None
        self._by_path = {
            path: {kind: self._pipelines.get(style.surface_recipe(path, kind)) for kind in kinds[path]} for path in Path
        }

    def begin_frame(self, frame_group: wgpu.GPUBindGroup, instances: wgpu.GPUBuffer, stats: Stats) -> None:
        self._frame_group, self._instances, self._stats = frame_group, instances, stats
        self._overlap.begin_frame()

    def record_depth(self, drawing: wgpu.GPURenderPassEncoder, batches: list[Batch]) -> None:
        """In the modern look, of what is solid outdoors. Rooms need none: their portals put them in order."""
        if self._depth_pipeline is None:
            return
        drawing.set_pipeline(self._depth_pipeline)
        drawing.set_bind_group(0, self._frame_group, PACK_OFFSETS[LitBy.ENTITY])
        drawing.set_vertex_buffer(1, self._instances)
        for batch in batches:
            if batch.path.lit_by is LitBy.INTERIOR or not batch.parts:
                continue
            drawing.set_scissor_rect(*batch.scissor)
            drawing.set_vertex_buffer(0, batch.mesh.vertices)
            drawing.set_index_buffer(batch.mesh.indices, "uint32")
            for first_index, index_count in batch.mesh.solid_spans:
                self._overlap.before_draw(drawing, index_count // 3 * batch.instance_count)
                drawing.draw_indexed(index_count, batch.instance_count, first_index, 0, batch.first_instance)

    def record(self, drawing: wgpu.GPURenderPassEncoder, batches: list[Batch]) -> None:
        """State is set only when it changes."""
        if not batches:
            return
        drawing.set_vertex_buffer(1, self._instances)
        overlap, draws, triangles = self._overlap, 0, self._stats.triangles
        last_path = last_pipeline = last_scissor = last_material = last_mesh = None
        pipelines: dict[Kind, wgpu.GPURenderPipeline] = {}
        for path, mesh, parts, first_instance, instance_count, scissor, burned in batches:
            if not parts:
                continue
            if path is not last_path:
                drawing.set_bind_group(0, self._frame_group, PACK_OFFSETS[path.lit_by])
                last_path, pipelines = path, self._by_path[path]
            if scissor != last_scissor:
                drawing.set_scissor_rect(*(last_scissor := scissor))
            if mesh is not last_mesh:
                drawing.set_vertex_buffer(0, (last_mesh := mesh).vertices)
                drawing.set_index_buffer(mesh.indices, "uint32")
            if burned:
                drawing.set_vertex_buffer(2, burned)
            for kind, material, first_index, index_count in parts:
                overlap.before_draw(drawing, count := index_count // 3 * instance_count)
                if (pipeline := pipelines[kind]) is not last_pipeline:
                    drawing.set_pipeline(last_pipeline := pipeline)
                if material is not last_material:
                    drawing.set_bind_group(1, (last_material := material).bind_group)
                drawing.draw_indexed(index_count, instance_count, first_index, 0, first_instance)
                triangles += count
            draws += len(parts)
        self._stats.draws += draws
        self._stats.triangles = triangles
