"""A scene on the adapter under one set of settings, and the order in which a frame is drawn."""

from collections.abc import Mapping, Sequence

import wgpu

from envlight.contract import Fog
from envlight.lighting import BurnIn, FrameLights, LitBy
from envlight.scene import OUTDOORS, Mesh, Scene

from .cells import CellPath
from .drawlist import Batch, DrawList, Stats
from .fixtures import FixturePath
from .materials import Materials
from .objects import ObjectPath
from .outlines import OutlinePath, Zone
from .overlap import Overlap
from .pipelines import pipelines_of
from .portals import PortalWalk
from .post import Targets
from .readback import PICTURE_FORMAT
from .settings import Settings, Show
from .shadows import Shadows, shadow_texture
from .sight import Sight
from .sky import SkyPath
from .stream import Stream
from .style import Kind, Path, Style, effort_for
from .terrain import TerrainPath
from .uniforms import PACK_OFFSETS, Uniforms
from .view import View

_LIGHT_ALONE = (Show.LIGHT, Show.SUN, Show.BURN, Show.HEAT)


class Painter:
    def __init__(
        self, scene: Scene, sky_meshes: Mapping[str, Mesh], settings: Settings, device: wgpu.GPUDevice
    ) -> None:
        self._scene, self._settings = scene, settings
        self._pipelines = pipelines = pipelines_of(device)
        self.effort = effort = effort_for(settings, device)
        materials = Materials(pipelines, effort)
        self._walk = PortalWalk(scene)
        self._terrain = TerrainPath(scene, materials)
        self._cells = CellPath(scene, materials)
        self._objects = ObjectPath(scene, materials)
        self._sky = SkyPath(sky_meshes, pipelines, materials)
        self._fixtures = FixturePath(scene, self._terrain.ground, pipelines)
        self._outlines = OutlinePath(pipelines)
        self._shadows = Shadows(scene, pipelines, effort, self._terrain, self._objects.bank) if effort else None
        shadow_maps = self._shadows.texture if self._shadows else shadow_texture(device, 1)
        self._uniforms = Uniforms(pipelines, shadow_maps.create_view(dimension="2d-array"))
        self._instances = Stream(device)
        self._overlap = Overlap(device)
        self._prepared: tuple[Style, int] | None = None
        self._surface_pipelines: dict[tuple[Path, Kind], wgpu.GPURenderPipeline] = {}
        self._has_unfogged = False
        self._targets: tuple[object, Targets] | None = None

    def paint(
        self,
        encoder: wgpu.GPUCommandEncoder,
        target: wgpu.GPUTextureView,
        view: View,
        lights: FrameLights,
        burn_in: BurnIn,
        zones: Sequence[Zone],
        *,
        keeps_alpha: bool,
    ) -> Stats:
        """With `keeps_alpha`, the target is left opaque throughout."""
        scene, settings, environment = self._scene, self._settings, lights.environment
        self._objects.follow()
        targets = self._prepare(target.texture, lights, keeps_alpha)
        sight = Sight(scene, view, self._walk.rects(view), culling=settings.culling)
        shows_all = settings.show not in _LIGHT_ALONE
        fog = environment.fog_in_units(scene.units_per_metre, scene.ground_height) if shows_all else None
        background = self._sky.update(
            environment.sky if sight.sees_sky and shows_all else None, environment, scene, sight
        )
        if OUTDOORS in sight.rects:
            self._cull_outdoors(sight, fog)

        draws = DrawList(lights)
        self._terrain.add(draws, sight, full_detail=settings.full_detail)
        ground = draws.opaque
        rooms = self._cells.batches(draws, sight, None if self.effort else burn_in)
        near_objects, far_objects = self._objects.batches(draws, sight, full_detail=settings.full_detail)
        # Near to far, so that the depth test spares most hidden pixels: the eye's room hides much of what lies beyond.
        own_room = scene.cell_at(view.camera.eye) != OUTDOORS
        draws.opaque = [*near_objects, *rooms[:own_room], *far_objects, *rooms[own_room:], *ground]
        shadows = (
            self._shadows.update(draws, view.camera, OUTDOORS in sight.rects or bool(far_objects))
            if self._shadows
            else None
        )
        self._fixtures.update(lights, sight if shows_all else None)
        self._outlines.update(lights, sight, zones)

        self._uniforms.write(view, draws, fog, shadows)
        instances = self._instances.write(draws.instances())
        if self._shadows:
            self._shadows.record(encoder, instances)
        self._record_scene(targets.begin(encoder, target, background), draws, sight)
        targets.finish(encoder, target, environment.exposure)
        return draws.stats

    def _cull_outdoors(self, sight: Sight, fog: Fog | None) -> None:
        if self._settings.culling:
            sight.horizon = self._terrain.ground.horizon
            # An additive surface shows through any fog, and only what stands before it can hide it.
            if fog and not self._has_unfogged:
                sight.lose_in(fog, lambda: self._sky.slope_coloured(fog.color))

    def _prepare(self, texture: wgpu.GPUTexture, lights: FrameLights, keeps_alpha: bool) -> Targets:
        """Make every pipeline that this scene can need, so that no later frame has to."""
        direct = not (self.effort or texture.format.endswith("-srgb") or (keeps_alpha and self._fixtures.has_water))
        color_format = texture.format if direct else self.effort.hdr_format if self.effort else PICTURE_FORMAT
        style = Style.of(self.effort, self._settings.show, color_format, lights)
        object_kinds = self._objects.bank.kinds
        if self._prepared != (style, len(object_kinds)):
            kinds = {
                Path.TERRAIN: self._terrain.bank.kinds,
                Path.CELL: self._cells.kinds,
                Path.OUTDOOR_OBJECT: object_kinds,
                Path.INDOOR_OBJECT: object_kinds if self._scene.layout.cells else (),
            }
            self._surface_pipelines = {
                (path, kind): self._pipelines.get(style.surface_recipe(path, kind))
                for path in Path
                for kind in kinds[path]
            }
            self._has_unfogged = any(kind.adds for _, kind in self._surface_pipelines)
            for path in (self._sky, self._fixtures, self._outlines):
                path.prepare_pipelines(style)
            if self._shadows:
                self._shadows.prepare_pipelines()
            self._prepared = style, len(object_kinds)
        size_px = texture.width, texture.height
        if self._targets is None or self._targets[0] != (color_format, size_px, direct):
            self._targets = (color_format, size_px, direct), Targets(self._pipelines, style, size_px, direct=direct)
        return self._targets[1]

    def _record_scene(self, drawing: wgpu.GPURenderPassEncoder, draws: DrawList, sight: Sight) -> None:
        def over(scissor: tuple[int, int, int, int]) -> None:
            drawing.set_scissor_rect(*scissor)
            drawing.set_bind_group(0, self._uniforms.bind_group, PACK_OFFSETS[LitBy.ENTITY])

        self._overlap.begin_pass()
        self._record_batches(drawing, draws.opaque, draws.stats)
        if sight.sees_sky:
            over(sight.view.scissor(sight.rects[OUTDOORS]))
            self._sky.record(drawing, over_land=False)
        self._record_batches(drawing, draws.blended, draws.stats)
        over(sight.view.scissor())
        self._fixtures.record_streaks(drawing)
        self._fixtures.record_halos(drawing)
        self._outlines.record(drawing)
        if sight.sees_sky:
            over(sight.view.scissor(sight.rects[OUTDOORS]))
            self._sky.record(drawing, over_land=True)
        drawing.end()

    def _record_batches(self, drawing: wgpu.GPURenderPassEncoder, batches: list[Batch], stats: Stats) -> None:
        """State is set only when it changes."""
        if not batches:
            return
        drawing.set_vertex_buffer(1, self._instances.buffer)
        last_path = last_kind = last_scissor = last_material = None
        for path, mesh, parts, first_instance, instance_count, scissor, burned in batches:
            if not parts:
                continue
            if path is not last_path:
                drawing.set_bind_group(0, self._uniforms.bind_group, PACK_OFFSETS[path.lit_by])
                last_path, last_kind = path, None
            if scissor != last_scissor:
                drawing.set_scissor_rect(*(last_scissor := scissor))
            drawing.set_vertex_buffer(0, mesh.vertices)
            drawing.set_index_buffer(mesh.indices, "uint32")
            if burned:
                drawing.set_vertex_buffer(2, burned)
            for kind, material, first_index, index_count in parts:
                if stats.triangles > self._overlap.due_triangles:
                    self._overlap.hand_over(drawing, stats.triangles)
                if kind != last_kind:
                    drawing.set_pipeline(self._surface_pipelines[path, (last_kind := kind)])
                if material is not last_material:
                    drawing.set_bind_group(1, (last_material := material).bind_group)
                drawing.draw_indexed(index_count, instance_count, first_index, 0, first_instance)
                stats.triangles += index_count // 3 * instance_count
            stats.draws += len(parts)
