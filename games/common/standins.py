"""A hamlet, some woods and a camera for bare terrain, so that `entity_light` shows beside `terrain_light`."""

import math
from collections.abc import Sequence

import numpy as np

from envlight.scene import Camera, Geometry, Scene, placements
from envlight.scene.geometry import area_normals

from . import props

_GRID_CELLS = 128
_SPOT_COUNT = 20_000
_TREE_COUNT = 420
_FOV_DEG = 50.0
# In the stand-ins' own metres.
_HAMLET_RADIUS_M = 26.0
_FARTHEST_VIEW_M = 85.0
_NEAREST_VIEW_M = 12.0


def furnish(
    scene: Scene,
    *,
    water: Sequence[Geometry] = (),
    fog_end: float | None = None,
    pitch_deg: float = 16.0,
    size: float = 1.0,
    focus_xy: tuple[float, float] | None = None,
) -> None:
    """Add stand-ins on level, dry terrain, and give the scene a camera that looks at them. Equal scenes get equal ones.

    Terrain parts with a water material are water, and so is `water`, which is not in the terrain. `fog_end`, in the
    scene's units, keeps the camera near enough to see. The camera looks down by `pitch_deg`, or more where hills are in
    the way. `size` scales the stand-ins from life size. The hamlet stands near `focus_xy`, by default the middle.
    """
    land = [part.geometry for part in scene.terrain if not part.material.water]
    if not land or scene.terrain_bounds is None:
        return
    metre = scene.units_per_metre * size
    wet = [*water, *(part.geometry for part in scene.terrain if part.material.water)]
    relief = _Relief(scene.terrain_bounds, land, wet)
    random = np.random.default_rng(1)
    spots, upness = _random_spots(Geometry.joined(land), random)
    if not len(spots):
        return
    dry = spots[:, 2] > relief.at(relief.water, spots) + 0.2 * metre
    level = spots[dry & (upness > 0.97)]
    centre = _hamlet_site(level if len(level) else spots, relief, metre, focus_xy)
    distance = max(min(_FARTHEST_VIEW_M * metre, 0.3 * (fog_end or math.inf), relief.side / 2), _NEAREST_VIEW_M * metre)
    scene.camera = _camera_on(centre + np.array([0, 0, 4 * metre]), relief, distance, pitch_deg)
    _add_hamlet(scene, level, centre, metre, random)
    _add_woods(scene, spots[dry & (upness > 0.86)], scene.camera, metre, random)
    scene.notes["stand_ins"] = len(scene.objects)


class _Relief:
    """The top of the land and of the water in each square of a coarse grid; -inf where there is none."""

    def __init__(self, bounds: np.ndarray, land: Sequence[Geometry], water: Sequence[Geometry]) -> None:
        self.low_xy = bounds[0, :2].astype(np.float64)
        self.middle_xy = bounds[:, :2].mean(axis=0, dtype=np.float64)
        self.side = max(float((bounds[1, :2] - bounds[0, :2]).max()), 1e-6)
        self.land, self.water = self._tops(land), self._tops(water)

    def squares(self, points: np.ndarray) -> np.ndarray:
        return np.clip((points[..., :2] - self.low_xy) * (_GRID_CELLS / self.side), 0, _GRID_CELLS - 1).astype(np.intp)

    def at(self, grid: np.ndarray, points: np.ndarray) -> np.ndarray:
        squares = self.squares(points)
        return grid[squares[..., 0], squares[..., 1]]

    def covers(self, points: np.ndarray) -> np.ndarray:
        within = ((points[..., :2] >= self.low_xy) & (points[..., :2] <= self.low_xy + self.side)).all(axis=-1)
        return within & np.isfinite(self.at(self.land, points))

    def _tops(self, pieces: Sequence[Geometry]) -> np.ndarray:
        tops = np.full((_GRID_CELLS, _GRID_CELLS), -np.inf)
        for piece in pieces:
            corners = piece.positions[piece.triangles.T]
            low, high = self.squares(corners.min(axis=0)), self.squares(corners.max(axis=0))
            top = corners[..., 2].max(axis=0).astype(np.float64)
            for x in (low[:, 0], high[:, 0]):
                for y in (low[:, 1], high[:, 1]):
                    np.maximum.at(tops.ravel(), x * _GRID_CELLS + y, top)
            for wide in np.flatnonzero((high - low > 1).any(axis=1)):
                block = tops[low[wide, 0] : high[wide, 0] + 1, low[wide, 1] : high[wide, 1] + 1]
                np.maximum(block, top[wide], out=block)
        return tops


def _random_spots(land: Geometry, random: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Points on the land, even in plan, and the z of the normal at each."""
    normals = area_normals(land.positions, land.triangles).astype(np.float64)
    plan_areas = np.maximum(normals[:, 2], 0)
    if not plan_areas.any():
        return np.zeros((0, 3)), np.zeros(0)
    chosen = random.choice(len(normals), _SPOT_COUNT, p=plan_areas / plan_areas.sum())
    shares = random.dirichlet((1, 1, 1), _SPOT_COUNT)
    spots = np.einsum("nc,nck->nk", shares, land.positions[land.triangles[chosen]])
    return spots, normals[chosen, 2] / np.linalg.norm(normals[chosen], axis=1)


def _hamlet_site(spots: np.ndarray, relief: _Relief, metre: float, focus_xy: tuple[float, float] | None) -> np.ndarray:
    """A spot near the focus with much level ground about it."""
    off_focus = np.linalg.norm(spots[:, :2] - (focus_xy or relief.middle_xy), axis=1) / relief.side
    tried = np.concatenate([np.arange(min(len(spots), 150)), np.argsort(off_focus, kind="stable")[:20]])
    # A difference in height counts several times over, so that the hamlet keeps to one terrace.
    points = (spots * (1, 1, 6)).astype(np.float32)
    room = np.array([(((points - points[i]) ** 2).sum(axis=1) < (_HAMLET_RADIUS_M * metre) ** 2).sum() for i in tried])
    return spots[tried[np.argmax(room / room.max() - off_focus[tried] * (6.0 if focus_xy else 1.5))]]


def _camera_on(target: np.ndarray, relief: _Relief, distance: float, pitch_deg: float) -> Camera:
    """From the bearing with a clear line of sight and the most land and some sky beyond, the south winning ties."""
    turn_rad = np.radians(np.arange(0, 360, 15) + 20.0)
    back = np.stack([np.sin(turn_rad), -np.cos(turn_rad), np.zeros_like(turn_rad)], axis=1)
    steps = np.linspace(0.3, 1.05, 16) * distance
    top = np.maximum(relief.land, relief.water)
    rise = (relief.at(top, target + back[:, None] * steps[:, None]) - target[2]) / steps + 0.1
    wanted = math.tan(math.radians(pitch_deg))
    slopes = np.maximum(rise.max(axis=1), wanted)
    past = np.linspace(0, 5 * distance, 24)
    ahead = target - back[:, None] * past[:, None]
    beyond = relief.covers(ahead).mean(axis=1)
    above_eye = np.maximum(relief.at(relief.land, ahead) - target[2] - slopes[:, None] * distance, 0)
    skyline = (above_eye * relief.covers(ahead) / (past + distance)).max(axis=1)
    walled_in = np.maximum(skyline - 0.15, 0)
    on_land = relief.covers(target + back * distance * 0.7)
    best = np.argmax(beyond + on_land - 4 * (slopes - wanted + walled_in) + 0.25 * np.cos(turn_rad))
    return Camera(tuple(target + (back[best] + (0, 0, slopes[best])) * distance), tuple(target), _FOV_DEG)


def _add_hamlet(scene: Scene, spots: np.ndarray, centre: np.ndarray, metre: float, random: np.random.Generator) -> None:
    off_m = np.linalg.norm((spots - centre) * (1, 1, 4), axis=1) / metre
    plots = _spaced(spots[(off_m > 11) & (off_m < 1.15 * _HAMLET_RADIUS_M)], 12 * metre, 7)
    # Doors are on a building's south side, and face the green.
    facing_deg = np.degrees(np.arctan2(centre[1] - plots[:, 1], centre[0] - plots[:, 0])) + 90
    buildings = placements(plots, facing_deg, metre)
    from_eye = np.linalg.norm(plots - scene.default_camera.eye, axis=1)
    is_tower = from_eye == from_eye.max(initial=0)
    people = _spaced(spots[off_m < 7], 2.5 * metre, 5)
    figures = placements(people, random.uniform(0, 360, len(people)), metre)
    for mesh, where in ((props.tower, buildings[is_tower]), (props.hut, buildings[~is_tower]), (props.figure, figures)):
        if len(where):
            scene.add_objects(mesh(), where)


def _add_woods(scene: Scene, spots: np.ndarray, camera: Camera, metre: float, random: np.random.Generator) -> None:
    eye, target = np.array(camera.eye[:2]), np.array(camera.target[:2])
    offsets, sight = spots[:, :2] - target, eye - target
    off_m = np.linalg.norm(offsets, axis=1) / metre
    along = np.clip(offsets @ sight / (sight @ sight), 0, 1)
    off_sight_m = np.linalg.norm(offsets - along[:, None] * sight, axis=1) / metre
    waves = random.normal(0, 1 / (22 * metre), (2, 6))
    grove = np.sin(offsets @ waves + random.uniform(0, 2 * np.pi, 6)).sum(axis=1)
    # Trees thin out with distance, so that a large map spends them where the camera is.
    chance = np.where(grove > 0.8, 1.0, 0.06) / (1 + (off_m / 160) ** 3)
    clear = (off_m > 1.4 * _HAMLET_RADIUS_M) & (off_sight_m > 18)
    wanted = spots[clear & (random.random(len(spots)) < chance)]
    trees = _spaced(wanted, 6 * metre, min(_TREE_COUNT, len(wanted) // 12 + 6))
    where = placements(trees, random.uniform(0, 360, len(trees)), metre * random.uniform(0.75, 1.3, len(trees)))
    if len(trees):
        is_fir = (trees[:, 2] > np.median(trees[:, 2])) ^ (random.random(len(trees)) < 0.2)
        for mesh, rows in ((props.fir, is_fir), (props.oak, ~is_fir)):
            if rows.any():
                scene.add_objects(mesh(), where[rows])


def _spaced(spots: np.ndarray, gap: float, count: int) -> np.ndarray:
    """The first `count` of `spots` that keep `gap` from each other."""
    kept = []
    while len(spots) and len(kept) < count:
        kept.append(spots[0])
        spots = spots[((spots[:, :2] - spots[0, :2]) ** 2).sum(axis=1) > gap * gap]
    return np.array(kept).reshape(-1, 3)
