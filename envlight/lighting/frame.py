"""The lights of each draw in one frame. The renderer and `probe` both ask here, so they cannot disagree."""

from enum import StrEnum
from functools import cached_property

import numpy as np

from envlight.contract import EnvironLight, Environment, LightType, Look, PoolScope, Vec3
from envlight.contract.pack import SLOT_COUNT, ModelLighting, lighting_from_environ
from envlight.scene import OUTDOORS, Camera
from envlight.scene.boxgrid import BoxGrid, centres_and_half_extents
from envlight.scene.geometry import squared_lengths
from envlight.scene.mesh import as_vec3
from envlight.scene.ragged import rank_in_run

from .lists import NO_IDS, LightLists
from .plan import LightPlan
from .pool import LightPool, wanted_lights
from .records import LOCAL_LIGHT_DTYPE, viewer_record
from .shading import OMNI_CORE

# The client's slack in the sphere test, in square metres.
_SPHERE_SLACK_M2 = 0.0002
# Past this many pairs, a grid finds those that touch sooner than trying them all.
_ALL_PAIRS_LIMIT = 400_000


class LitBy(StrEnum):
    """Which of the environment's lights a draw reads. This is Gate A."""

    TERRAIN = "terrain"
    ENTITY = "entity"
    INTERIOR = "interior"


class FrameLights:
    def __init__(
        self,
        plan: LightPlan,
        environment: Environment,
        camera: Camera | None,
        *,
        player: Vec3 | None = None,
        pool: LightPool | None = None,
        look: Look = Look.CLASSIC,
        aspect: float = 16 / 9,
    ) -> None:
        self.plan, self.scene, self.rules = plan, plan.scene, plan.rules
        self.environment = environment = environment.with_fallbacks()
        self.per_pixel = look is Look.MODERN
        self.records = plan.burning if self.per_pixel else plan.live
        """For the lights that are not burned in."""
        self.packs = {
            LitBy.TERRAIN: _pack(environment.terrain_light),
            LitBy.ENTITY: _pack(environment.entity_light, *environment.fill_lights),
            LitBy.INTERIOR: _pack(environment.interior_light),
        }
        self.omni_core = OMNI_CORE * self.scene.units_per_metre / environment.units_per_metre
        self._camera, self._pool, self._aspect = camera, pool, aspect
        self._stands_at = (camera or self.scene.default_camera).eye if player is None else as_vec3(player)
        self._has_player = player is not None
        plan.update(self._stands_at)

    @cached_property
    def viewer(self) -> np.ndarray:
        """One record: the viewer light, or darkness."""
        if (viewer := self.rules.viewer_light) is None:
            return np.zeros(1, LOCAL_LIGHT_DTYPE)
        (x, y, z), scale = self._stands_at, self.scene.units_per_metre
        return viewer_record(
            viewer, (x, y, z + viewer.height_m * scale * self._has_player), self.rules.live_falloff, scale
        )

    @cached_property
    def viewer_cells(self) -> np.ndarray:
        """Whether the viewer light reaches each cell, and last the outdoors."""
        reached = np.zeros(len(self.scene.layout.cells) + 1, bool)
        if self.rules.viewer_light is not None:
            cell = self.scene.cell_at(self._stands_at)
            if self.rules.pool.scope is PoolScope.PLAYER:
                reached[:] = True
            elif len(reached) > 1:
                reach = 1 / np.maximum(self.viewer["inverse_reach"], 1e-9)
                reached[self.plan.reach.pairs(self.viewer["position"], np.array([cell]), reach)[1]] = True
            reached[OUTDOORS] = self.rules.outdoor_lights and cell == OUTDOORS
        return reached

    @cached_property
    def outdoor_pool(self) -> tuple[np.ndarray, np.ndarray]:
        """Ids, and how far each has faded in."""
        if not (self.rules.outdoor_lights and len(self.plan.outdoors)):
            return NO_IDS, np.zeros(0)
        if self._pool is not None:
            self._pool.follow(self.scene)
            return self._pool.lights, self._pool.levels
        ids = wanted_lights(self.scene, self.rules, self._camera, self._aspect)
        return ids, np.ones(len(ids))

    @cached_property
    def levels(self) -> np.ndarray:
        """For every light, what scales it now: its group's dimmer, and its fade."""
        levels = np.array(self.environment.dimmers.by_group, np.float32)[self.scene.lights.group]
        ids, fades = self.outdoor_pool
        levels[ids] *= fades
        return levels

    @cached_property
    def shining_pool(self) -> np.ndarray:
        """Those of the outdoor pool that give any light."""
        pool = self.outdoor_pool[0]
        return pool[self.levels[pool] > 0] if len(pool) else pool

    def scaled_records(self, ids: np.ndarray) -> np.ndarray:
        records, levels = self.records.rows[ids], self.levels[ids, None]
        records["color"] *= levels
        records["ambient"] *= levels
        return records

    def for_cells(self, cells: np.ndarray) -> LightLists:
        """The lights of cell geometry that are not burned in."""
        row, ids = self.plan.dynamic_pool.pairs(cells)
        if self.per_pixel:
            static_row, static_ids = self.plan.wall_static.pairs(cells)
            row, ids = np.concatenate([row, static_row]), np.concatenate([ids, static_ids])
        if len(ids):
            touching = self._touch_boxes(ids, *centres_and_half_extents(self.scene.layout.bounds[cells[row]]))
            order = np.flatnonzero(touching)[np.argsort(row[touching], kind="stable")]
            row, ids = row[order], ids[order]
        return LightLists.from_sorted(row, ids, len(cells))

    def for_indoor_objects(self, objects: np.ndarray) -> tuple[LightLists, np.ndarray]:
        """Each object's lights from its cell's pool, dynamic first; and whether it takes the viewer light."""
        table = self.scene.objects
        cells, centres, radii = table.cell[objects], table.centre[objects], table.radius[objects]
        row, ids = (self.plan.wall_static if self.per_pixel else self.plan.static_pool).pairs(cells)
        if len(self.plan.dynamic_pool.ids):
            dynamic_row, dynamic_ids = self.plan.dynamic_pool.pairs(cells)
            row, ids = np.concatenate([dynamic_row, row]), np.concatenate([dynamic_ids, ids])
        offsets = self.scene.lights.position[ids] - centres[row]
        touching = np.flatnonzero(self._in_sphere(offsets, self.object_reach(ids) + radii[row]))
        order = touching[np.argsort(row[touching], kind="stable")]
        row, ids = row[order], ids[order]
        takes_viewer = self._take_viewer(cells, centres, radii)
        if not self.per_pixel:
            reserved = self.rules.viewer_light is not None
            if self.rules.pool.scope is PoolScope.PLAYER:
                reserved = takes_viewer[row]
            fits = rank_in_run(row) < SLOT_COUNT - self.packs[LitBy.INTERIOR].count - reserved
            row, ids = row[fits], ids[fits]
        return LightLists.from_sorted(row, ids, len(objects)), takes_viewer

    def for_outdoors(self, centres: np.ndarray, half_extents: np.ndarray, lit_by: LitBy) -> LightLists:
        row, place = self.outdoor_pairs(centres, half_extents, lit_by)
        order = np.argsort(row, kind="stable")
        return LightLists.from_sorted(row[order], self.shining_pool[place[order]], len(centres))

    def outdoor_pairs(
        self, centres: np.ndarray, half_extents: np.ndarray, lit_by: LitBy
    ) -> tuple[np.ndarray, np.ndarray]:
        """(box, place in `shining_pool`). Terrain takes every light that touches it, an object the nearest that fit."""
        pool = self.shining_pool
        if not (len(pool) and len(centres)):
            return NO_IDS, NO_IDS
        positions, reach = self.scene.lights.position[pool], self.records.reach[pool]
        row, place = _near_pairs(positions, reach, centres, half_extents)
        offsets = positions.take(place, axis=0) - centres.take(row, axis=0)
        outside = np.maximum(np.abs(offsets) - half_extents.take(row, axis=0), 0)
        kept = self._in_sphere(outside, reach.take(place))
        slots = SLOT_COUNT - self.packs[lit_by].count - (self.rules.viewer_light is not None)
        if lit_by is LitBy.ENTITY and not self.per_pixel and len(pool) > slots:
            crowded = np.flatnonzero(kept & (np.bincount(row, kept).take(row) > slots))
            if len(crowded):
                faintness = np.linalg.norm(offsets[crowded], axis=1) / (
                    (reach * self.levels[pool])[place[crowded]] + 1e-9
                )
                crowded = crowded[np.lexsort((faintness, row[crowded]))]
                kept[crowded] = rank_in_run(row[crowded]) < slots
        return row[kept], place[kept]

    def object_reach(self, ids: np.ndarray) -> np.ndarray:
        """The radius of each light in the sphere test."""
        falloff = self.records.falloff
        return self.records.reach[ids] * (falloff.object_reach / falloff.reach if falloff.object_reach else 1)

    def _take_viewer(self, cells: np.ndarray, centres: np.ndarray, radii: np.ndarray) -> np.ndarray:
        if (viewer := self.rules.viewer_light) is None:
            return np.zeros(len(cells), bool)
        falloff = self.rules.live_falloff
        factor = falloff.reach if self.per_pixel else falloff.object_reach or falloff.reach
        reach = viewer.range_m * self.scene.units_per_metre * factor
        return self.viewer_cells[cells] & self._in_sphere(centres - self.viewer["position"], radii + reach)

    def _in_sphere(self, offsets: np.ndarray, radii: np.ndarray) -> np.ndarray:
        slack = _SPHERE_SLACK_M2 * self.scene.units_per_metre**2
        return squared_lengths(offsets) < radii * radii + slack

    def _touch_boxes(self, ids: np.ndarray, centres: np.ndarray, half_extents: np.ndarray) -> np.ndarray:
        outside = np.maximum(np.abs(self.scene.lights.position[ids] - centres) - half_extents, 0)
        return self._in_sphere(outside, self.records.reach[ids]) & (self.levels[ids] > 0)


def _near_pairs(
    positions: np.ndarray, reach: np.ndarray, centres: np.ndarray, half_extents: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """(box, light), for at least every pair that touches."""
    low, high = positions - reach[:, None], positions + reach[:, None]
    if len(positions) * len(centres) > _ALL_PAIRS_LIMIT:
        boxes = np.stack([centres - half_extents, centres + half_extents], axis=1)
        row, light = BoxGrid(np.stack([low, high], axis=1)).overlapping(boxes)
        return np.divmod(np.unique(row * len(positions) + light), len(positions))
    (x, y, _), (half_x, half_y, _) = centres.T, half_extents.T
    near = (x + half_x >= low[:, :1]) & (x - half_x <= high[:, :1])
    near &= (y + half_y >= low[:, 1:2]) & (y - half_y <= high[:, 1:2])
    light, row = np.divmod(near.ravel().nonzero()[0], len(centres))
    return row, light


def takes_a_slot(sample: EnvironLight) -> bool:
    """A sample with no direct light does not: it is only the scene ambient."""
    return sample.type is not LightType.DIRECTIONAL or any(sample.light_rgb)


def _pack(sample: EnvironLight, *fills: EnvironLight) -> ModelLighting:
    if not takes_a_slot(sample):
        return ModelLighting(lighting_from_environ(*fills).slots, sample.ambient_rgb)
    return lighting_from_environ(sample, *fills)
