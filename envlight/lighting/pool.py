"""The outdoor pool: the few lights, of hundreds, that light the geometry."""

import numpy as np

from envlight.contract import Environment, LightRules, unit
from envlight.scene import Camera, Scene
from envlight.scene.geometry import squared_lengths
from envlight.scene.mesh import as_vec3
from envlight.support import limits

from .lists import NO_IDS
from .records import reach_of

# What a light is still worth when none of its reach is on the screen, should there be slots to spare.
_UNSEEN_WEIGHT = 1e-4


def wanted_lights(scene: Scene, rules: LightRules, camera: Camera | None, aspect: float) -> np.ndarray:
    """The settled pool: the outdoor lights that cover most of the screen, nearest to where the camera looks."""
    lights = scene.lights
    if not rules.outdoor_lights:
        return NO_IDS
    ids = np.flatnonzero(lights.shine_outdoors)
    budget = rules.pool.outdoor_budget
    if budget is None or len(ids) <= budget:
        return ids
    camera = camera or scene.default_camera
    reach, positions = reach_of(scene, ids, rules.live_falloff), lights.position[ids]
    offsets = positions - camera.eye
    squared = squared_lengths(offsets) + 1e-12
    coverage = reach**2 / (squared + reach**2)
    focus = np.square(0.55 + 0.45 * (offsets @ camera.axes[2]) / np.sqrt(squared))
    planes = camera.side_planes(aspect)
    on_screen = (positions @ planes[:, :3].T + planes[:, 3]).min(axis=1) > -reach
    brightness = np.sqrt(np.abs(lights.intensity[ids] * lights.color[ids].max(axis=1)))
    scores = coverage * focus * brightness * np.where(on_screen, 1, _UNSEEN_WEIGHT)
    # Ties go by place, not by id, since a rebuild hands the same lamps other ids.
    return ids[np.lexsort((*positions.T, -scores))[:budget]]


class LightPool:
    """The pool in motion: ranked a few times a second, with lights fading in and out. It starts settled."""

    def __init__(self) -> None:
        self.lights = NO_IDS
        """Ids, those that are fading out included."""
        self.levels = np.zeros(0)
        self.wanted = np.zeros(0, bool)
        """False for a light that is on its way out."""
        self._rising = np.zeros(0, bool)
        self.refused = 0
        """How often a wanted light has found no slot."""
        self._scene: Scene | None = None
        self._camera: Camera | None = None
        self._since_rank_s = 0.0
        self._serials = NO_IDS
        self._identities = np.zeros((0, 8), np.int64)

    def advance(
        self, scene: Scene, environment: Environment, camera: Camera, dt_s: float, aspect: float = 16 / 9
    ) -> None:
        rules, before, self._camera = environment.rules, self._camera, camera
        if before is None:
            ids = wanted_lights(scene, rules, camera, aspect)
            self._hold(scene, ids, np.ones(len(ids)), np.ones(len(ids), bool), np.ones(len(ids), bool))
            return
        self.follow(scene)
        self._since_rank_s += dt_s
        if self._since_rank_s >= (interval_s := rules.pool.rank_interval_s):
            self._since_rank_s %= max(interval_s, 1e-9)
            budget = rules.pool.outdoor_budget
            self._admit(scene, wanted_lights(scene, rules, camera, aspect), budget)
            # A full pool takes a slot back the moment that it is lost, so its light must begin to fade before.
            if camera != before and dt_s > 0:
                ahead = _extrapolated(before, camera, interval_s / dt_s)
                self._rising = self.wanted & np.isin(self.lights, wanted_lights(scene, rules, ahead, aspect))
        step = dt_s / rules.pool.fade_s if rules.pool.fade_s > 0 else 1.0
        self.levels = np.clip(self.levels + np.where(self._rising, step, -step), 0, 1)
        self._keep(scene, self.lights, self.wanted | (self.levels > 0))

    def follow(self, scene: Scene) -> None:
        """Find the pool's lights again after the scene has changed. Those whose fixtures are gone leave at once."""
        lights = scene.lights
        can_light = lights.shine_outdoors
        ids = self.lights.copy()
        same = np.zeros(len(ids), bool)
        if scene is self._scene:
            same = can_light[ids] & (lights.serial[ids] == self._serials)
        if not same.all():
            can_light[ids[same]] = False
            ids[~same] = self._rebuilt_as(scene, self._identities[~same], np.flatnonzero(can_light))
            self._keep(scene, ids, ids >= 0)

    def _rebuilt_as(self, scene: Scene, lost: np.ndarray, candidates: np.ndarray) -> np.ndarray:
        """For each lost light, the candidate with the same identity, position, colour and range, or -1."""
        _, kind = np.unique(np.concatenate([lost, _identities_of(scene, candidates)]), axis=0, return_inverse=True)
        by_kind = np.full(len(kind), -1)
        by_kind[kind[len(lost) :]] = candidates
        heirs = np.full(len(lost), -1)
        # Of lost twins, only one can inherit.
        first = np.unique(kind[: len(lost)], return_index=True)[1]
        heirs[first] = by_kind[kind[first]]
        return heirs

    def _admit(self, scene: Scene, wanted_ids: np.ndarray, budget: int | None) -> None:
        wanted = np.isin(self.lights, wanted_ids)
        newcomers = wanted_ids[~np.isin(wanted_ids, self.lights)]
        kept = np.ones(len(wanted), bool)
        if budget is not None:
            kept[self._taken_back(np.flatnonzero(~wanted), len(wanted) + len(newcomers) - budget)] = False
            room = max(budget - int(kept.sum()), 0)
            self.refused += len(newcomers[room:])
            newcomers = newcomers[:room]
        levels = np.concatenate([self.levels[kept], np.zeros(len(newcomers))])
        wanted = np.concatenate([wanted[kept], np.ones(len(newcomers), bool)])
        self._hold(scene, np.concatenate([self.lights[kept], newcomers]), levels, wanted, wanted)

    def _taken_back(self, outgoing: np.ndarray, shortfall: int) -> np.ndarray:
        """The slots to free: those of the dimmest outgoing lights."""
        return outgoing[np.argsort(self.levels[outgoing], kind="stable")[: max(shortfall, 0)]]

    def _keep(self, scene: Scene, ids: np.ndarray, kept: np.ndarray) -> None:
        self._hold(scene, ids[kept], self.levels[kept], self.wanted[kept], self._rising[kept])

    def _hold(self, scene: Scene, ids: np.ndarray, levels: np.ndarray, wanted: np.ndarray, rising: np.ndarray) -> None:
        self._scene, self.lights, self.levels, self.wanted, self._rising = scene, ids, levels, wanted, rising
        self._serials, self._identities = scene.lights.serial[ids], _identities_of(scene, ids)


def _extrapolated(before: Camera, now: Camera, steps: float) -> Camera:
    """Where the camera will be, if it goes on for so many steps as it went in the last."""
    eye, forward = np.array([now.eye, now.axes[2]]) * (1 + steps) - np.array([before.eye, before.axes[2]]) * steps
    eye = np.clip(eye, -limits.COORDINATE / 2, limits.COORDINATE / 2)
    return Camera(as_vec3(eye), as_vec3(eye + unit(as_vec3(forward))), now.fov_deg)


def _identities_of(scene: Scene, ids: np.ndarray) -> np.ndarray:
    lights = scene.lights
    looks = np.column_stack([lights.position[ids], lights.color[ids], lights.range[ids]]) + np.float32(0)
    return np.column_stack([lights.key[ids], looks.view(np.int32)])
