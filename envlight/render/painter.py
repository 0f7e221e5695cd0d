"""A scene on the adapter under one set of settings, and the order in which a frame is drawn."""

from collections.abc import Mapping, Sequence

import wgpu

from envlight.contract import Fog
from envlight.lighting import BurnIn, FrameLights, LitBy
from envlight.scene import OUTDOORS, Mesh, Scene

from .cells import CellPath
from .detail import Detail
from .device import is_software
from .drawlist import DrawList, Stats
from .fixtures import FixturePath
from .materials import Materials
from .objects import ObjectPath
from .outlines import OutlinePath, Zone
from .packing import PACKINGS
from .pipelines import pipelines_of
from .portals import PortalWalk
from .readback import PICTURE_FORMAT
from .recorder import Recorder
from .settings import Settings, Show
from .shadows import Shadows, shadow_texture
from .sight import Sight
from .sky import SkyPath
from .stream import Stream
from .style import Path, Style, effort_for
from .targets import Targets
from .terrain import TerrainPath
from .uniforms import PACK_OFFSETS, Uniforms
from .view import Scissor, View

_LIGHT_ALONE = (Show.LIGHT, Show.SUN, Show.BURN, Show.HEAT)


class Painter:
    def __init__(
        self, scene: Scene, sky_meshes: Mapping[str, Mesh], settings: Settings, device: wgpu.GPUDevice
    ) -> None:
        self._scene, self.sky_meshes, self.settings = scene, sky_meshes, settings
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
        self._recorder = Recorder(pipelines)
        self._is_software = is_software(device.adapter)
        self._prepared: tuple[Style, int] | None = None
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
        is_read_back: bool,
    ) -> tuple[Stats, wgpu.GPUTexture]:
        """Also returns the texture that has the picture, which for one that `is_read_back` need not be `target`."""
        scene, settings, environment = self._scene, self.settings, lights.environment
        self._objects.follow()
        targets = self._prepare(target.texture, lights, is_read_back)
        sight = Sight(scene, view, self._walk.rects(view), culling=settings.culling)
        shows_all = settings.show not in _LIGHT_ALONE
        fog = environment.fog_in_units(scene.units_per_metre, scene.ground_height) if shows_all else None
        background = self._sky.update(
            environment.sky if sight.sees_sky and shows_all else None, environment, scene, sight
        )
        if OUTDOORS in sight.rects:
            self._cull_outdoors(sight, fog)

        draws = DrawList(lights)
        detail = Detail.FULL if settings.full_detail else Detail.SETTLED if is_read_back else Detail.GROWING
        ground = self._terrain.batches(draws, sight, detail)
        rooms = self._cells.batches(draws, sight, None if self.effort else burn_in)
        near_objects, far_objects = self._objects.batches(draws, sight, detail)
        # Near to far, so that the depth test spares most hidden pixels: the eye's room hides much of what lies beyond.
        own_room = scene.cell_at(view.camera.eye) != OUTDOORS
        draws.opaque = [*near_objects, *rooms[:own_room], *far_objects, *rooms[own_room:], *ground]
        # An outdoor object may poke into a room from which the outdoors cannot be seen.
        in_the_sun = OUTDOORS in sight.rects or any(batch.path is Path.OUTDOOR_OBJECT for batch in far_objects)
        shadows = self._shadows.update(draws, view.camera, in_the_sun) if self._shadows else None
        self._fixtures.update(lights, sight if shows_all else None)
        self._outlines.update(lights, sight, zones)

        self._uniforms.write(view, draws, fog, shadows)
        instances = self._instances.write(draws.instances())
        if self._shadows:
            self._shadows.record(encoder, instances)
        self._recorder.begin_frame(self._uniforms.bind_group, instances, draws.stats)
        self._record_opaque(drawing := targets.begin(encoder, target, background), draws, sight)
        if draws.blended or self._sky.has_layers or self._fixtures.count or self._outlines.vertex_count:
            self._record_blended(drawing := targets.blending(encoder, drawing), draws, sight)
        drawing.end()
        return draws.stats, targets.finish(encoder, target, environment.exposure, is_read_back=is_read_back)

    def _cull_outdoors(self, sight: Sight, fog: Fog | None) -> None:
        if self.settings.culling:
            sight.horizon = self._terrain.ground.horizon
            # An additive surface shows through any fog, and only what stands before it can hide it.
            if fog and not self._has_unfogged:
                sight.lose_in(fog, lambda: self._sky.slope_coloured(fog.color))

    def _prepare(self, texture: wgpu.GPUTexture, lights: FrameLights, is_read_back: bool) -> Targets:
        """Make every pipeline that this scene can need, so that no later frame has to."""
        # Water leaves a mark in the alpha channel, which the caller's own target must not keep.
        direct = not (
            self.effort or texture.format.endswith("-srgb") or (not is_read_back and self._fixtures.has_water)
        )
        color_format = texture.format if direct else self.effort.hdr_format if self.effort else PICTURE_FORMAT
        can_copy = not direct or bool(texture.usage & wgpu.TextureUsage.COPY_DST)
        packs_pixels = self._is_software and color_format in PACKINGS and can_copy
        style = Style.of(self.effort, self.settings.show, color_format, packs_pixels, lights)
        object_kinds = self._objects.bank.kinds
        if self._prepared != (style, len(object_kinds)):
            kinds = {
                Path.TERRAIN: self._terrain.bank.kinds,
                Path.CELL: self._cells.kinds,
                Path.OUTDOOR_OBJECT: object_kinds,
                Path.INDOOR_OBJECT: object_kinds if self._scene.layout.cells else (),
            }
            self._recorder.prepare_pipelines(style, kinds)
            self._has_unfogged = any(kind.adds for path in Path for kind in kinds[path])
            for path in (self._sky, self._fixtures, self._outlines):
                path.prepare_pipelines(style)
            if self._shadows:
                self._shadows.prepare_pipelines()
            self._prepared = style, len(object_kinds)
        size_px = texture.width, texture.height
        if self._targets is None or self._targets[0] != (color_format, size_px, direct, packs_pixels):
            self._targets = None  # Their memory goes first.
            targets = Targets(self._pipelines, style, size_px, direct=direct)
            self._targets = (color_format, size_px, direct, packs_pixels), targets
        return self._targets[1]

    def _record_opaque(self, drawing: wgpu.GPURenderPassEncoder, draws: DrawList, sight: Sight) -> None:
        self._recorder.record_depth(drawing, draws.opaque)
        self._recorder.record(drawing, draws.opaque)
        if self._sky.has_bands:
            self._confine(drawing, sight.view.scissor(sight.rects[OUTDOORS]))
            self._sky.record_bands(drawing)

    def _record_blended(self, drawing: wgpu.GPURenderPassEncoder, draws: DrawList, sight: Sight) -> None:
        if self._sky.has_layers:
            self._confine(drawing, sight.view.scissor(sight.rects[OUTDOORS]))
            self._sky.record_layers(drawing, over_land=False)
        self._recorder.record(drawing, draws.blended)
        self._confine(drawing, sight.view.scissor())
        self._fixtures.record(drawing)
        self._outlines.record(drawing)
        if self._sky.has_layers:
            drawing.set_scissor_rect(*sight.view.scissor(sight.rects[OUTDOORS]))
            self._sky.record_layers(drawing, over_land=True)

    def _confine(self, drawing: wgpu.GPURenderPassEncoder, scissor: Scissor) -> None:
        drawing.set_scissor_rect(*scissor)
        drawing.set_bind_group(0, self._uniforms.bind_group, PACK_OFFSETS[LitBy.ENTITY])
