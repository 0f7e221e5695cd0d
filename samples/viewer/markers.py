"""Marks over the picture: the parked player, the probed point, and a red edge while something is wrong."""

from collections.abc import Iterator

import numpy as np
import wgpu

from envlight import RGB, Vec3

from .window import SURFACE_FORMAT, Pixel
from .workbench import Workbench

_SHADER = """
struct Stroke {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) ends_px: vec4f,
    @location(1) @interpolate(flat) color_and_radius_px: vec4f,
}

@vertex
fn vertex(
    @builtin(vertex_index) corner: u32,
    @location(0) ends_px: vec4f,
    @location(1) style: vec4f,
    @location(2) size_px: vec2f,
) -> Stroke {
    let margin = style.w + 1;
    let low = min(ends_px.xy, ends_px.zw) - margin;
    let high = max(ends_px.xy, ends_px.zw) + margin;
    let at_px = mix(low, high, vec2f(f32(corner & 1), f32(corner >> 1)));
    return Stroke(vec4f((at_px / size_px * 2 - 1) * vec2f(1, -1), 0, 1), ends_px, style);
}

@fragment
fn fragment(stroke: Stroke) -> @location(0) vec4f {
    let along = stroke.ends_px.zw - stroke.ends_px.xy;
    let offset = stroke.position.xy - stroke.ends_px.xy;
    let distance_px = length(offset - along * saturate(dot(offset, along) / max(dot(along, along), 1e-6)));
    let coverage = saturate(stroke.color_and_radius_px.w + 0.5 - distance_px);
    return vec4f(stroke.color_and_radius_px.rgb, 1) * coverage;
}
"""
_STROKE = np.dtype([("ends_px", "4f4"), ("style", "4f4"), ("size_px", "2f4")])
_MOST_STROKES = 128
PLAYER_COLOR, PROBE_COLOR, ERROR_COLOR, _INK = (0.2, 0.8, 1.0), (1.0, 0.8, 0.2), (1.0, 0.2, 0.2), (0.0, 0.0, 0.0)

type _Stroke = tuple[Pixel, Pixel, RGB, float]


class Markers:
    """They are never hidden by walls, and are in no screenshot."""

    def __init__(self, device: wgpu.GPUDevice) -> None:
        self._device = device
        shader, over = device.create_shader_module(code=_SHADER), {"dst_factor": "one-minus-src-alpha"}
        attributes = [
            {"format": f"float32x{width}", "offset": 16 * location, "shader_location": location}
            for location, width in enumerate((4, 4, 2))
        ]
        layout = {"array_stride": _STROKE.itemsize, "step_mode": "instance", "attributes": attributes}
        self._pipeline = device.create_render_pipeline(
            layout="auto",
            vertex={"module": shader, "buffers": [layout]},
            primitive={"topology": "triangle-strip"},
            fragment={
                "module": shader,
                "targets": [{"format": SURFACE_FORMAT, "blend": {"color": over, "alpha": over}}],
            },
        )
        self._buffer = device.create_buffer(size=_MOST_STROKES * _STROKE.itemsize, usage="VERTEX|COPY_DST")

    def draw(self, render_pass: wgpu.GPURenderPassEncoder, bench: Workbench, probed: Vec3 | None, scale: float) -> None:
        marks = [*_player(bench), *_crosshair(bench, probed, scale)]
        # A dark rim sets the marks off from any ground.
        strokes = [*((a, b, _INK, radius + 1) for a, b, _, radius in marks), *marks, *_error_edge(bench)]
        if strokes:
            rows = [((*a, *b), (*color, radius * scale), bench.size_px) for a, b, color, radius in strokes]
            self._device.queue.write_buffer(self._buffer, 0, np.array(rows, _STROKE).view(np.uint8))
            render_pass.set_pipeline(self._pipeline)
            render_pass.set_vertex_buffer(0, self._buffer)
            render_pass.draw(4, len(rows))


def _on_screen(bench: Workbench, points: np.ndarray) -> list[Pixel]:
    """Nothing, unless all are well in front of the eye."""
    (width, height), near = bench.size_px, bench.rig.camera.near(bench.scene.units_per_metre)
    matrix = bench.rig.camera.clip_from_world(width / height, near)
    x, y, _, depth = (points @ matrix[:, :3].T + matrix[:, 3]).T
    if depth.min() < near:
        return []
    return list(zip((1 + x / depth) * width / 2, (1 - y / depth) * height / 2, strict=True))


def _player(bench: Workbench) -> Iterator[_Stroke]:
    """A ring on the floor, and a pin as tall as a person."""
    if bench.parked is None:
        return
    angles = np.linspace(0, 2 * np.pi, 25)
    shape_m = np.vstack([(0, 0, 0), (0, 0, 1.7), 0.4 * np.column_stack([np.cos(angles), np.sin(angles), 0 * angles])])
    if pixels := _on_screen(bench, bench.parked + shape_m * bench.scene.units_per_metre):
        feet, head, *ring = pixels
        yield from ((a, b, PLAYER_COLOR, 1.25) for a, b in zip([feet, *ring[1:]], [head, *ring[:-1]], strict=True))
        yield head, head, PLAYER_COLOR, 7.0


def _crosshair(bench: Workbench, point: Vec3 | None, scale: float) -> Iterator[_Stroke]:
    for x, y in _on_screen(bench, np.array([point])) if point else ():
        for dx, dy in ((scale, 0), (-scale, 0), (0, scale), (0, -scale)):
            yield (x + 5 * dx, y + 5 * dy), (x + 12 * dx, y + 12 * dy), PROBE_COLOR, 1.0


def _error_edge(bench: Workbench) -> Iterator[_Stroke]:
    width, height = bench.size_px
    corners = [(0, 0), (width, 0), (width, height), (0, height)] if bench.error else []
    return ((corners[side - 1], corner, ERROR_COLOR, 4.0) for side, corner in enumerate(corners))
