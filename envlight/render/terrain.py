"""The terrain path: the ground, in chunks that are culled, lit and simplified apart."""

from functools import cached_property

import numpy as np

from envlight.lighting import LitBy
from envlight.scene import OUTDOORS, Blend, Geometry, Mesh, Part, Scene, merged_by_material
from envlight.scene.boxgrid import centres_and_half_extents

from .bank import MeshBank
from .detail import TERRAIN_BUDGET, Detail, typical_light
from .drawlist import Batch, DrawList
from .horizon import Horizon
from .materials import Materials
from .sight import Sight
from .style import Path

# Fewer, and borders keep a chunk from getting much simpler; more, and too much is drawn that is out of sight.
_CHUNK_TRIANGLES = 1300
# Past this many chunks, the draws cost more than the triangles that they save.
_MOST_CHUNKS = 400
_FLAT_M = 1.0


class Ground:
    """All that follows from a scene's terrain alone."""

    def __init__(self, scene: Scene) -> None:
        parts = merged_by_material(scene.terrain)
        size = max(_CHUNK_TRIANGLES, 2 * sum(len(part.geometry.triangles) for part in parts) // _MOST_CHUNKS)
        pieces = [(layer, piece) for layer, part in enumerate(parts) for piece in _split(part.geometry, size)]
        self.chunks = [Mesh((Part(piece, parts[layer].material),)) for layer, piece in pieces]
        self.layers = np.array([layer for layer, _ in pieces], np.int64)
        boxes = np.array([chunk.bounds for chunk in self.chunks], np.float32).reshape(-1, 2, 3)
        self.centres, self.half_extents = centres_and_half_extents(boxes)
        # Blended layers lie exactly on the ground below them, which would not hold if each were simplified.
        self.can_simplify = all(part.material.blend is Blend.OPAQUE or part.material.water for part in parts)
        self._terrain, self._bounds, self._units_per_metre = parts, scene.terrain_bounds, scene.units_per_metre

    @cached_property
    def horizon(self) -> Horizon | None:
        if self._bounds is None or self._bounds[1, 2] - self._bounds[0, 2] < _FLAT_M * self._units_per_metre:
            return None
        return Horizon(self._terrain, self._bounds)


class TerrainPath:
    def __init__(self, scene: Scene, materials: Materials) -> None:
        if Ground not in scene.derived:
            scene.derived[Ground] = Ground(scene)
        self.ground: Ground = scene.derived[Ground]
        self.bank = MeshBank(materials, keeps_borders=True)
        once = np.ones(len(self.ground.chunks))
        self.bank.follow(self.ground.chunks, once, once / scene.units_per_metre)

    def batches(self, draws: DrawList, sight: Sight, detail: Detail) -> list[Batch]:
        """For the opaque chunks in sight, near to far. Blended ones are added to `draws`."""
        ground, view = self.ground, sight.view
        if OUTDOORS not in sight.rects or not ground.chunks:
            return []
        chunks = sight.outdoor_boxes(ground.centres, ground.half_extents)
        chunks = chunks[np.argsort(np.linalg.norm(ground.centres[chunks] - view.eye, axis=1), kind="stable")]
        centres, half_extents = ground.centres[chunks], ground.half_extents[chunks]
        spans = draws.list_outdoor_lights(centres, half_extents, LitBy.TERRAIN)
        first = draws.add_instances(spans, takes_viewer=draws.lights.viewer_cells[OUTDOORS])
        levels = np.zeros(len(chunks), np.int64)
        if ground.can_simplify and detail is not Detail.FULL:
            allowed = view.allowed_errors(centres, view.nearest_depths(centres, half_extents))
            lamp_lit, depths = (spans[:, 1] > 0) & (not draws.lights.per_pixel), view.depths(centres)
            facing = np.minimum(
                (np.abs(centres[:, 2] - view.eye[2]) + half_extents[:, 2]) / np.maximum(depths, view.near), 1
            )
            budget = TERRAIN_BUDGET / typical_light(draws.lights.environment.terrain_light)
            levels = self.bank.choose_levels(
                detail, chunks, allowed, lamp_lit, lambda some: (view.screens_per_area(depths) * facing)[some], budget
            )

        scissor, opaque, blended = view.scissor(sight.rects[OUTDOORS]), [], []
        for place, (chunk, level) in enumerate(zip(chunks.tolist(), levels.tolist(), strict=True)):
            mesh = self.bank.uploaded(chunk, level)
            batch = Batch(Path.TERRAIN, mesh, mesh.parts, first + place, 1, scissor)
            if mesh.blended:
                blended.append((mesh.parts[0].kind.water, ground.layers[chunk], -place, batch))
            else:
                opaque.append(batch)
        draws.blended += [batch for *_, batch in sorted(blended)]
        return opaque


def _split(geometry: Geometry, size: int) -> list[Geometry]:
    """Halved across the longer side, again and again, until no piece has more than `size` triangles."""
    a, b, c = geometry.positions[:, :2][geometry.triangles.T]
    # The two triangles of a square share a box, so a grid is cut along its lines.
    middles = (np.minimum(np.minimum(a, b), c) + np.maximum(np.maximum(a, b), c)).T.copy()
    pieces, waiting = [], [np.arange(len(a))]
    while waiting:
        faces = waiting.pop()
        if len(faces) <= size:
            pieces.append(geometry.subset(geometry.triangles[faces]))
            continue
        places = middles.take(faces, axis=1)
        along = places[np.ptp(places, axis=1).argmax()]
        before = along < np.partition(along, len(along) // 2)[len(along) // 2]
        if before.sum() < len(faces) // 4:
            before = np.arange(len(faces)) < len(faces) // 2
        waiting += [faces[before], faces[~before]]
    return pieces
