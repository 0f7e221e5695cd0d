"""The sky path: the gradient, and the source's own meshes over it."""

import math
from collections.abc import Mapping
from itertools import pairwise

import numpy as np
import wgpu

from envlight.contract import BLACK, RGB, Environment, Sky, SkyLayer, SkyStop, lerp3
from envlight.scene import Mesh, Scene
from envlight.scene.geometry import finite_array, normalised
from envlight.support.errors import UsageError, did_you_mean

from .materials import Materials
from .meshes import GpuMesh, with_back_faces
from .pipelines import Mixing, Pipelines, Recipe
from .sight import Sight
from .stream import Stream
from .style import Kind, Style

# A band is a cone, so its colour runs evenly along a chord. Over this angle, that is as good as along the arc.
_BAND_DEG = 10
BAND_SEGMENTS = 48


class SkyPath:
    def __init__(self, meshes: Mapping[str, Mesh], pipelines: Pipelines, materials: Materials) -> None:
        self._meshes, self._pipelines, self._materials = meshes, pipelines, materials
        self._kinds = {Kind.of(part.material) for mesh in meshes.values() for part in mesh.parts}
        self._uploads: dict[str, GpuMesh] = {}
        self._band_stream, self._layer_stream = Stream(pipelines.device), Stream(pipelines.device)
        self._gradient: tuple[tuple[SkyStop, ...], bool] | None = None
        self._band_count = 0
        self._layers: list[SkyLayer] = []
        self._placements = np.zeros((0, 3, 4), np.float32)

    def prepare_pipelines(self, style: Style) -> None:
        bands = style.recipe(
            "sky", "band_vertex", "band_fragment", {}, groups="frame", buffers="band", topology="triangle-strip"
        )
        self._band_pipeline = self._pipelines.get(bands)
        self._layer_pipelines = {kind: self._pipelines.get(_layer_recipe(style, kind)) for kind in self._kinds}

    def update(self, sky: Sky | None, environment: Environment, scene: Scene, sight: Sight) -> RGB:
        """Returns the colour to clear to, which spares the band below the lowest stop."""
        self._sky = sky = sky or Sky()
        if self._gradient != (sky.gradient, sky.fogged):
            bands = finite_array(_bands(sky), "the sky's gradient")
            self._band_stream.write(bands)
            self._gradient, self._band_count = (sky.gradient, sky.fogged), len(bands)
        self._layers = [layer for layer in sky.layers if layer.opacity > 0]
        if self._layers:
            eye_height_m = (sight.view.camera.eye[2] - scene.ground_height) / scene.units_per_metre
            eye_height_m += environment.ground_height / environment.units_per_metre
            records = finite_array(
                [_record_of(layer, eye_height_m, sky.fogged, sight) for layer in self._layers], "sky layers"
            )
            self._layer_stream.write(records)
            self._placements = records[:, :12].reshape(-1, 3, 4)
        return sky.color_at(-90)

    def slope_coloured(self, color: RGB) -> float:
        """The slope up to which the sky shows nothing but `color`."""
        stops = self._sky.gradient or (SkyStop(0, BLACK),)
        differing = next((i for i, stop in enumerate(stops) if math.dist(stop.color, color) > 1e-3), len(stops))
        if differing == 0:
            return -1e9
        lowest_sine = 1.0 if differing == len(stops) else math.sin(math.radians(stops[differing - 1].elevation_deg))
        for layer, placement in zip(self._layers, self._placements, strict=False):
            for part in () if layer.over_land else self._mesh_named(layer.mesh).parts:
                directions = normalised(part.geometry.positions @ placement[:, :3].T + placement[:, 3])
                # Below the horizon, an edge dips lower than its ends do.
                lowest = directions[:, 2].min(initial=1)
                lowest_sine = min(lowest_sine, lowest if lowest >= 0 else -1)
        return lowest_sine / max(math.sqrt(1 - lowest_sine**2), 1e-9)

    @property
    def has_bands(self) -> bool:
        return self._band_count > 0

    @property
    def has_layers(self) -> bool:
        return bool(self._layers)

    def record_bands(self, drawing: wgpu.GPURenderPassEncoder) -> None:
        drawing.set_pipeline(self._band_pipeline)
        drawing.set_vertex_buffer(0, self._band_stream.buffer)
        drawing.draw(2 * (BAND_SEGMENTS + 1), self._band_count)

    def record_layers(self, drawing: wgpu.GPURenderPassEncoder, *, over_land: bool) -> None:
        for index, layer in enumerate(self._layers):
            if layer.over_land != over_land:
                continue
            if (mesh := self._uploads.get(layer.mesh)) is None:
                parts = with_back_faces(self._mesh_named(layer.mesh).parts)
                self._uploads[layer.mesh] = mesh = GpuMesh(self._materials, parts)
            drawing.set_vertex_buffer(0, mesh.vertices)
            drawing.set_vertex_buffer(1, self._layer_stream.buffer)
            drawing.set_index_buffer(mesh.indices, "uint32")
            for part in mesh.parts:
                drawing.set_pipeline(self._layer_pipelines[part.kind])
                drawing.set_bind_group(1, part.material.bind_group)
                drawing.draw_indexed(part.index_count, 1, part.first_index, 0, index)

    def _mesh_named(self, name: str) -> Mesh:
        if name not in self._meshes:
            raise UsageError(
                f"the sky names the mesh {name!r}, which is not among the renderer's sky meshes; "
                f"pass it the source's sky_meshes() ({did_you_mean(name, self._meshes)})"
            )
        return self._meshes[name]


def _layer_recipe(style: Style, kind: Kind) -> Recipe:
    details = {"groups": "frame material", "buffers": "vertex layer", "mixing": Mixing.OVER, "cull": "back"}
    return style.recipe("sky", "layer_vertex", "layer_fragment", kind.constants, **details)


def _bands(sky: Sky) -> list[tuple[float, ...]]:
    stops = sky.gradient or (SkyStop(0, BLACK),)
    padded = [SkyStop(-90, stops[0].color), *stops, SkyStop(90, stops[-1].color)]
    bands = []
    for below, above in pairwise(padded):
        low, high = max(below.elevation_deg, -90), min(above.elevation_deg, 90)
        is_cleared = below.color == above.color == stops[0].color and not sky.fogged
        if is_cleared or not high > low:
            continue
        count = math.ceil((high - low) / (_BAND_DEG if below.color != above.color else 45))
        elevations = [low + (high - low) * step / count for step in range(count + 1)]
        span = above.elevation_deg - below.elevation_deg
        edges = [
            (*lerp3(below.color, above.color, (e - below.elevation_deg) / span), math.radians(e)) for e in elevations
        ]
        bands += [(*lower, *upper, sky.fogged) for lower, upper in pairwise(edges)]
    return bands


def _record_of(layer: SkyLayer, eye_height_m: float, fogged: bool, sight: Sight) -> tuple[float, ...]:
    (row_x, row_y, row_z), (x, y, z) = layer.rotation, layer.offset_m
    placement = (*row_x, x, *row_y, y, *row_z, z if layer.follows_height else z - eye_height_m)
    looks = (*layer.tint, layer.luminosity, *layer.sun_tint, min(layer.opacity, 1), *layer.scroll_uv)
    return (*placement, *looks, fogged, sight.depth_past_shelter if layer.over_land else 0)
