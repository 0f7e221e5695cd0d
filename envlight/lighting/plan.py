"""What reaches each cell, and what each cell's pool keeps of it."""

import numpy as np

from envlight.contract import LightRules, PoolScope, Vec3
from envlight.scene import OUTDOORS, Scene
from envlight.scene.geometry import squared_lengths
from envlight.scene.mesh import as_vec3

from .lists import NO_IDS, LightLists
from .reach import Reach
from .records import LightRecords


def plan_for(scene: Scene, rules: LightRules) -> LightPlan:
    """The scene's plan, which its renderers and probes share, so that asking why costs next to nothing."""
    plan = scene.derived.get(LightPlan)
    if plan is None or plan.rules != rules:
        scene.derived[LightPlan] = plan = LightPlan(scene, rules)
    return plan


class LightPlan:
    """Follows a scene's lights, redoing only what a change touches. It holds no history: results never depend on it.

    Lists have a row for each cell, and an empty last one that `OUTDOORS` indexes.
    """

    def __init__(self, scene: Scene, rules: LightRules) -> None:
        self.scene = scene
        self.rules = rules
        self.reach = Reach(scene.layout)
        self.live = LightRecords(scene, rules.live_falloff)
        same = rules.burn_falloff == rules.live_falloff
        self.burning = self.live if same else LightRecords(scene, rules.burn_falloff)
        self._rows = len(scene.layout.cells) + 1
        self.revisions = np.zeros(self._rows, np.int64)
        """For each cell, a number that changes when its static lights may have."""
        self._static_pairs = NO_IDS, NO_IDS
        self._static_state = np.zeros((0, 9))
        self._dynamic_state: list[bytes] = []
        self._versions = 0, 0
        self._player: tuple[int, Vec3] | None = None
        self._own_static = self._own_dynamic = LightLists.shared(NO_IDS, self._rows)
        self._publish(self._own_static, self._own_dynamic)
        self.outdoors = NO_IDS
        """The lights that are on and can light the outdoors."""
        self.update()

    def update(self, player: Vec3 | None = None) -> None:
        """Catch up with the scene. `player` matters only to a pool of scope `PLAYER`."""
        lights = self.scene.lights
        if self._versions != (lights.version, lights.static_version):
            lit = lights.alive & lights.on
            if self._versions[1] != lights.static_version:
                self._update_static(lit & lights.static)
            moving = np.flatnonzero(lit & ~lights.static)
            self._refresh(moving)
            # With no cells there is nothing to reach, and lights that have not moved reach what they did.
            state = [
                column[moving].tobytes()
                for column in (lights.serial, lights.position, lights.anchor, lights.cell, self.live.reach)
            ]
            if self._rows > 1 and state != self._dynamic_state:
                self._own_dynamic, self._dynamic_state = self._ranked(*self._reached_by(moving, self.live)), state
            self._publish(self._own_static, self._own_dynamic)
            self.outdoors = np.flatnonzero(lights.shine_outdoors)
            self._versions, self._player = (lights.version, lights.static_version), None
        if self.rules.pool.scope is PoolScope.PLAYER and player is not None:
            cell = self.scene.cell_at(player)
            where = cell, player if cell == OUTDOORS else as_vec3(self.scene.layout.origins[cell])
            if where != self._player:
                self._player = where
                self._gather_around_player(*where)

    @property
    def wall_static(self) -> LightLists:
        """The static lights of each cell's own surfaces. Only a pool that serves every cell caps them."""
        return self.static_pool if self.rules.pool.scope is PoolScope.PLAYER else self.static

    def burned_into(self, cell: int) -> np.ndarray:
        """The static lights that are baked into a cell's vertices."""
        ids = self.wall_static[cell]
        if self.rules.pool.scope is not PoolScope.PLAYER and self.scene.layout.cells[cell].visible is None:
            return ids  # Portals let in only what is in range.
        position, (low, high) = self.scene.lights.position[ids], self.scene.layout.bounds[cell]
        outside = np.maximum(np.maximum(low - position, position - high), 0)
        return ids[squared_lengths(outside) < np.square(self.burning.reach[ids])]

    def _publish(self, static: LightLists, dynamic: LightLists) -> None:
        pool = self.rules.pool
        reserved = self.rules.viewer_light is not None
        self.static, self.dynamic = static, dynamic
        """Every light that reaches each cell, in the order of its pool."""
        self.static_pool = static.capped(pool.static_budget)
        self.dynamic_pool = dynamic.capped(None if pool.dynamic_budget is None else pool.dynamic_budget - reserved)

    def _refresh(self, ids: np.ndarray) -> None:
        for records in {self.live, self.burning}:
            records.refresh(ids)

    def _update_static(self, is_static: np.ndarray) -> None:
        lights = self.scene.lights
        state = (
            np.column_stack([lights.serial + 1, lights.edits, lights.cell, lights.position, lights.direction])
            * is_static[:, None]
        )
        changed = state.any(axis=1)
        known = len(self._static_state)
        changed[:known] = (state[:known] != self._static_state).any(axis=1)
        self._static_state = state
        fresh = np.flatnonzero(changed & is_static)
        self._refresh(fresh)
        (old_ids, old_cells), (new_ids, new_cells) = self._static_pairs, self._reached_by(fresh, self.burning)
        stale = changed[old_ids]
        self.revisions[old_cells[stale]] += 1
        self.revisions[new_cells] += 1
        self._static_pairs = np.concatenate([old_ids[~stale], new_ids]), np.concatenate([old_cells[~stale], new_cells])
        self._own_static = self._ranked(*self._static_pairs)

    def _reached_by(self, ids: np.ndarray, records: LightRecords) -> tuple[np.ndarray, np.ndarray]:
        lights = self.scene.lights
        # Nothing casts shadows, so a lamp in the street would shine through the wall as well as the door.
        ids = ids[lights.cell[ids] != OUTDOORS]
        if not len(ids):
            return NO_IDS, NO_IDS
        which, cells = self.reach.pairs(lights.position[ids], lights.cell[ids], records.reach[ids])
        return ids[which], cells

    def _ranked(self, ids: np.ndarray, cells: np.ndarray) -> LightLists:
        order = np.lexsort((*self._rank_keys(ids, self.scene.layout.origins.take(cells, axis=0)), cells))
        return LightLists.from_sorted(cells[order], ids[order], self._rows)

    def _rank_keys(self, ids: np.ndarray, origins: np.ndarray | Vec3) -> tuple[np.ndarray, np.ndarray]:
        """Nearest owner first, directional lights before all, and ties in the order of their coming."""
        lights = self.scene.lights
        offsets = lights.anchor.take(ids, axis=0) - origins
        return lights.serial[ids], squared_lengths(offsets) * ~lights.directional[ids]

    def _gather_around_player(self, cell: int, origin: Vec3) -> None:
        lights, sealed = self.scene.lights, self.scene.layout.sealed
        ids = np.concatenate([self._own_static[cell], self._own_dynamic[cell]])
        if cell == OUTDOORS or not sealed[cell]:
            in_buildings = lights.alive & lights.on & ~np.append(sealed, True)[lights.cell]
            ids = np.union1d(ids, np.flatnonzero(in_buildings))
        ids = ids[np.lexsort(self._rank_keys(ids, origin))]
        is_static = lights.static[ids]
        self._publish(LightLists.shared(ids[is_static], self._rows), LightLists.shared(ids[~is_static], self._rows))
        self.revisions += 1
