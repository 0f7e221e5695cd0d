"""The cell path: rooms, each with its burn-in, scissored to the portals through which it is seen."""

import numpy as np
import wgpu

from envlight.lighting import BurnIn
from envlight.scene import Scene
from envlight.scene.geometry import squared_lengths

from .device import buffer_with
from .drawlist import Batch, DrawList
from .materials import Materials
from .meshes import GpuMesh, has_long_edges
from .sight import Sight
from .style import Kind, Path


class CellPath:
    """A room is uploaded, and burned, when it is first seen."""

    def __init__(self, scene: Scene, materials: Materials) -> None:
        self._layout = layout = scene.layout
        self._materials = materials
        self._centres = layout.bounds.mean(axis=1)
        self._fog_per_pixel = any(
            has_long_edges(cell.parts, bounds, 1 / scene.units_per_metre)
            for cell, bounds in zip(layout.cells, layout.bounds, strict=True)
        )
        used = {part.material for cell in layout.cells for part in cell.parts}
        self.kinds = {Kind.of(material, self._fog_per_pixel) for material in used}
        self._meshes: dict[int, GpuMesh] = {}
        self._burned: dict[int, tuple[np.ndarray | None, wgpu.GPUBuffer]] = {}

    def batches(self, draws: DrawList, sight: Sight, burn_in: BurnIn | None) -> list[Batch]:
        """For the opaque parts of the cells in sight, the eye's first and then by distance. Blended ones are added."""
        cells, lights = sight.cells, draws.lights
        if not len(cells):
            return []
        offsets = self._centres[cells] - sight.view.eye
        distances = squared_lengths(offsets) * (cells != lights.scene.cell_at(sight.view.camera.eye))
        cells = cells[np.argsort(distances, kind="stable")]
        spans = draws.list_lights(lights.for_cells(cells))
        first = draws.add_instances(spans, cells=cells, takes_viewer=lights.viewer_cells[cells])
        draws.stats.cells = len(cells)
        batches = []
        for place, cell in enumerate(cells.tolist()):
            mesh, scissor = self._mesh(cell), sight.view.scissor(sight.rects[cell])
            batches.append(Batch(Path.CELL, mesh, mesh.opaque, first + place, 1, scissor, self._colors(cell, burn_in)))
        draws.blended += [batch._replace(parts=batch.mesh.blended) for batch in batches[::-1] if batch.mesh.blended]
        return batches

    def _mesh(self, cell: int) -> GpuMesh:
        if cell not in self._meshes:
            parts = self._layout.cells[cell].world_parts
            self._meshes[cell] = GpuMesh(self._materials, parts, fog_per_pixel=self._fog_per_pixel)
        return self._meshes[cell]

    def _colors(self, cell: int, burn_in: BurnIn | None) -> wgpu.GPUBuffer:
        """Black without `burn_in`: the modern look lights a room from its lamps themselves."""
        colors, device = burn_in.colors(cell) if burn_in else None, self._materials.device
        if cell not in self._burned:
            black = np.zeros((len(self._layout.cells[cell].world_geometry.positions), 4, 4), np.uint8)
            self._burned[cell] = colors, buffer_with(device, black if colors is None else colors, "VERTEX")
        uploaded, buffer = self._burned[cell]
        if uploaded is not colors and colors is not None and colors.size:
            device.queue.write_buffer(buffer, 0, colors)
            self._burned[cell] = colors, buffer
        return buffer
