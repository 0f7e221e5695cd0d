"""The object path: one instanced draw for each mesh and level of detail."""

from itertools import pairwise

import numpy as np

from envlight.lighting import LitBy
from envlight.scene import OUTDOORS, Scene
from envlight.scene.ragged import run_starts

from .bank import MeshBank
from .detail import OBJECT_BUDGET, Detail, typical_light
from .drawlist import Batch, DrawList
from .materials import Materials
from .sight import Sight
from .style import Path
from .view import View

# Blended objects are sorted exactly up to this many, and in so many slices of depth beyond, to keep the draws few.
_DEPTH_SLICES = 96
# The bits of a draw's key: mirrored, the level, indoors, and then the mesh.
_LEVEL_SHIFT, _INDOORS_SHIFT, _MESH_SHIFT = 1, 4, 5


class ObjectPath:
    def __init__(self, scene: Scene, materials: Materials) -> None:
        self._scene = scene
        self.bank = MeshBank(materials, keeps_borders=False)
        self._population = None

    def follow(self) -> None:
        if self._population == (table := self._scene.objects).population:
            return
        shown, largest_scales = table.mesh[table.alive], np.zeros(len(table.meshes), np.float32)
        np.maximum.at(largest_scales, shown, table.scale[table.alive])
        copies = np.bincount(shown, minlength=len(table.meshes))
        self.bank.follow(table.meshes, copies, largest_scales / self._scene.units_per_metre)
        self._population = table.population

    def batches(self, draws: DrawList, sight: Sight, detail: Detail) -> tuple[list[Batch], list[Batch]]:
        """For the opaque parts of the objects in the eye's cell, and of the rest. Blended ones are added to `draws`."""
        table, view = self._scene.objects, sight.view
        if not len(ids := sight.objects()):
            return [], []
        draws.stats.objects = len(ids)
        cells = table.cell.take(ids)
        centres, meshes, indoors = table.centre.take(ids, axis=0), table.mesh.take(ids), cells != OUTDOORS
        spans, takes_viewer = self._lights(draws, ids, centres, indoors)
        depths = np.maximum(view.depths(centres), 0)
        keys = meshes << _MESH_SHIFT | indoors.view(np.uint8) << _INDOORS_SHIFT | table.mirrored.take(ids)
        if not (detail is Detail.FULL or indoors.all()):
            # Indoors nothing is far, and a change of level would change the static light on an object.
            nearest = (depths - table.radius.take(ids)) * ~indoors
            keys |= self._levels(detail, draws, view, ids, centres, nearest, spans[:, 1] > 0) << _LEVEL_SHIFT

        def drawn(order: np.ndarray, runs: np.ndarray, part_list: str) -> list[Batch]:
            rows = ids.take(order)
            transforms, glow = table.transform.take(rows, axis=0), table.glow.take(rows)
            first = draws.add_instances(
                spans.take(order, axis=0),
                transforms,
                cells.take(order),
                takes_viewer.take(order),
                glow,
                table.scale.take(rows),
            )
            return self._batches(
                view, keys[order[runs]].tolist(), [*(first + runs).tolist(), first + len(order)], part_list
            )

        elsewhere = cells != self._scene.cell_at(view.camera.eye)
        grouped = keys << 1 | elsewhere
        order = _by_key_and_depth(grouped, depths)
        runs = run_starts(grouped.take(order))
        batches, leaders = drawn(order, runs, "opaque"), order[runs]
        near_to_far = [batches[run] for run in np.lexsort((depths[leaders], elsewhere[leaders])).tolist()]

        if self.bank.needs_sorting.any() and len(rows := np.flatnonzero(self.bank.needs_sorting[meshes])):
            rows = rows[np.argsort(-depths[rows], kind="stable")]
            sliced = (np.arange(len(rows)) * _DEPTH_SLICES // len(rows)) << 32 | keys[rows]
            order = np.argsort(sliced, kind="stable")
            draws.blended += drawn(rows[order], run_starts(keys[rows[order]]), "blended")
        draws.blended += [b._replace(parts=b.mesh.blended) for b in batches if b.mesh.only_adds]
        here = len(runs) - int(np.count_nonzero(elsewhere[leaders]))
        return near_to_far[:here], near_to_far[here:]

    def _batches(self, view: View, keys: list[int], edges: list[int], part_list: str) -> list[Batch]:
        batches, screen = [], view.scissor()
        for key, (first, end) in zip(keys, pairwise(edges), strict=True):
            mesh = self.bank.uploaded(key >> _MESH_SHIFT, key >> _LEVEL_SHIFT & 7, bool(key & 1))
            path = Path.INDOOR_OBJECT if key >> _INDOORS_SHIFT & 1 else Path.OUTDOOR_OBJECT
            batches.append(Batch(path, mesh, getattr(mesh, part_list), first, end - first, screen))
        return batches

    def _levels(
        self,
        detail: Detail,
        draws: DrawList,
        view: View,
        ids: np.ndarray,
        centres: np.ndarray,
        nearest: np.ndarray,
        lit: np.ndarray,
    ) -> np.ndarray:
        table, lights = self._scene.objects, draws.lights
        scales = np.maximum(table.scale.take(ids), 1e-9)

        def screens_per_area(some: slice) -> np.ndarray:
            # On average a shape shows a quarter of its surface, and toward the horizon others hide part of that.
            depths = np.maximum(view.depths(centres[some]), view.near)
            unhidden = np.minimum(0.15 + 2.3 * np.abs(centres[some, 2] - view.eye[2]) / depths, 1)
            return view.screens_per_area(depths) * np.square(scales[some] / 2) * unhidden

        allowed, budget = (
            view.allowed_errors(centres, nearest) / scales,
            OBJECT_BUDGET / typical_light(lights.environment.entity_light),
        )
        return self.bank.choose_levels(
            detail, table.mesh.take(ids), allowed, lit & (not lights.per_pixel), screens_per_area, budget
        )

    def _lights(
        self, draws: DrawList, ids: np.ndarray, centres: np.ndarray, indoors: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each object's lights, as the shaders take them, and whether it takes the viewer light."""
        table, lights = self._scene.objects, draws.lights
        takes_viewer, inside = np.full(len(ids), lights.viewer_cells[OUTDOORS]), indoors.nonzero()[0]
        if len(inside) < len(ids) and len(lights.shining_pool):
            spans = draws.list_outdoor_lights(centres, table.half_extent.take(ids, axis=0), LitBy.ENTITY)
        else:
            spans = np.zeros((len(ids), 2), np.uint32)
        if len(inside):
            lists, takes_viewer[inside] = lights.for_indoor_objects(ids[inside])
            spans[inside] = draws.list_lights(lists)
        return spans, takes_viewer


def _by_key_and_depth(keys: np.ndarray, depths: np.ndarray) -> np.ndarray:
    """The order. numpy sorts integers of up to 16 bits by radix, several times as quickly as others."""
    # A float that is not negative sorts as its bits do, and the top 16 tell depths apart to under 1%.
    order = (depths.view(np.uint32) >> 16).astype(np.uint16).argsort(kind="stable")
    return order.take(keys.astype(np.min_scalar_type(keys.max())).take(order).argsort(kind="stable"))
