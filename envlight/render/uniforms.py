"""Packing a frame: the evaluated sample and the camera, as the shaders' group 0."""

import math

import numpy as np
import wgpu

from envlight.contract import BLACK, Fog, FogMode, Sky
from envlight.contract.pack import MODEL_LIGHTING_DTYPE
from envlight.lighting import LitBy
from envlight.lighting.records import LOCAL_LIGHT_DTYPE
from envlight.support.errors import UsageError

from .device import empty_buffer, empty_texture
from .drawlist import DrawList
from .layouts import FRAME_DTYPE, LIGHTS_A_ROW, POOL_SLOTS, SHADOWS_DTYPE
from .pipelines import Pipelines
from .view import View

# Every adapter takes uniforms at multiples of 256 bytes.
_SHADOWS_AT, _PACKS_AT, _PACK_STRIDE, _POOL_AT = 512, 768, 768, 3072
PACK_OFFSETS = {lit_by: [index * _PACK_STRIDE] for index, lit_by in enumerate(LitBy)}
"""The dynamic offsets that choose a draw's `ModelLighting`."""
_POOL_DTYPE = np.dtype((LOCAL_LIGHT_DTYPE, POOL_SLOTS + 1))
_BLOCK_DTYPE = np.dtype(
    {
        "names": ["frame", "shadows", *LitBy, "pool"],
        "formats": [FRAME_DTYPE, SHADOWS_DTYPE, *[MODEL_LIGHTING_DTYPE] * len(LitBy), _POOL_DTYPE],
        "offsets": [0, _SHADOWS_AT, *(_PACKS_AT + offset for (offset,) in PACK_OFFSETS.values()), _POOL_AT],
    }
)
_FOG_MODES = {mode: number for number, mode in enumerate(FogMode)}
_NO_FOG = (BLACK, 0, 0, 0, 0, 0, 0)
_STEEPEST_FOG = 1e4


class Uniforms:
    def __init__(self, pipelines: Pipelines, shadow_maps: wgpu.GPUTextureView) -> None:
        self._pipelines, self._shadow_maps = pipelines, shadow_maps
        self._device = pipelines.device
        self._block = np.zeros(1, _BLOCK_DTYPE)
        self._buffer = empty_buffer(self._device, _BLOCK_DTYPE.itemsize, "UNIFORM|COPY_DST")
        self._packs: dict[LitBy, object] = {}
        self._make_table(1)

    def write(self, view: View, draws: DrawList, fog: Fog | None, shadows: np.ndarray | None) -> None:
        lights = draws.lights
        block, environment, scale = self._block, lights.environment, lights.scene.units_per_metre
        water, sky = environment.water, environment.sky or Sky()
        right, up, forward = view.rows.tolist()
        with np.errstate(over="ignore"):
            block["frame"] = (
                *(
                    right,
                    view.near,
                    up,
                    lights.omni_core,
                    forward,
                    scale,
                    view.camera.eye,
                    water.ripple_s if water else 0,
                ),
                environment.dimmers.by_group,
                (*water.color, water.opacity) if water else (0, 0, 0, -1),
                *(sky.color_at(2.0), environment.weather.rain, sky.color_at(50.0), view.size_px),
                _packed_fog(fog, view.camera.eye[2]) if fog else _NO_FOG,
                lights.rules.live_falloff.in_units(scale),
                lights.viewer[0],
            )
            if shadows is not None:
                block["shadows"] = shadows
            if len(draws.pool):
                block["pool"][0, : len(draws.pool)] = lights.scaled_records(draws.pool)
            if self._packs != lights.packs:
                for lit_by, pack in lights.packs.items():
                    block[lit_by] = pack.packed()
                self._packs = dict(lights.packs)
        # The integers among them are small, and so read as finite floats.
        if not (np.isfinite(block.view(np.float32)).all() and abs(environment.exposure) < 1e30):
            raise UsageError("the sample holds a value that is not a finite number; `envlight check` finds where")
        self._device.queue.write_buffer(self._buffer, 0, block.view(np.uint8))
        # A new texture holds the dark light already.
        if len(table := draws.light_table()) > 1:
            self._write_table(table)

    def _write_table(self, table: np.ndarray) -> None:
        rows = -(-len(table) // LIGHTS_A_ROW)
        if rows > self._table.height:
            self._make_table(rows + rows // 2)
        if rows > 1:
            table = np.concatenate([table, np.zeros(rows * LIGHTS_A_ROW - len(table), table.dtype)])
        size = (4 * min(len(table), LIGHTS_A_ROW), rows, 1)
        layout = {"bytes_per_row": size[0] * 16}
        self._device.queue.write_texture({"texture": self._table}, table.view(np.uint8), layout, size)

    def _make_table(self, rows: int) -> None:
        # A texture, since a uniform buffer ends at 1,024 lights and storage buffers are slow in software.
        self._table = empty_texture(self._device, (4 * LIGHTS_A_ROW, rows), "rgba32float", "TEXTURE_BINDING|COPY_DST")
        self.bind_group = self._pipelines.bind_group(
            "frame",
            {"buffer": self._buffer, "offset": 0, "size": FRAME_DTYPE.itemsize},
            {"buffer": self._buffer, "offset": _PACKS_AT, "size": MODEL_LIGHTING_DTYPE.itemsize},
            {"buffer": self._buffer, "offset": _SHADOWS_AT, "size": SHADOWS_DTYPE.itemsize},
            self._shadow_maps,
            self._pipelines.sampler(mag_filter="linear", min_filter="linear", compare="less-equal"),
            {"buffer": self._buffer, "offset": _POOL_AT, "size": _POOL_DTYPE.itemsize},
            self._table.create_view(),
        )


def _packed_fog(fog: Fog, eye_z: float) -> tuple[object, ...]:
    span, density, by_distance = fog.end - fog.start, fog.density, fog.by_distance
    slope = 1 / span if abs(span) > 1 / _STEEPEST_FOG else _STEEPEST_FOG
    offset = -fog.start * slope
    if fog.mode is FogMode.HEIGHT:
        slope, offset = (slope * fog.ramp, offset * fog.ramp) if fog.ramp > 0 and span else (0, 1)
        density, by_distance = density * math.exp(min(fog.falloff * (fog.height - eye_z), 20)), True
    return fog.color, _FOG_MODES[fog.mode], slope, offset, density, fog.falloff, by_distance
