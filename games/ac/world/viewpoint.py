"""Where the camera starts."""

import numpy as np

from envlight.scene import OUTDOORS, Camera, Scene
from envlight.scene.geometry import normalised
from envlight.scene.mesh import as_vec3

from .grid import LANDBLOCK_M, SQUARE_M, SQUARES_A_SIDE

_EYE_HEIGHT_M = 1.7
# Above the roofs of a town, so that the eye is in no house.
_OUTDOOR_BACK_M, _OUTDOOR_UP_M = 26.0, 10.0
_SOUTH_EAST = np.array([0.6, -0.8, 0.0])


def liveliest_cell(scene: Scene) -> int:
    """A room with a way out and a light, and then with the most ways out."""
    layout = scene.layout
    exits = layout.exits.counts[:-1]
    lit = np.isin(np.arange(len(exits)), scene.lights.cell[scene.lights.ids])
    return int(np.lexsort((-exits, ~lit, exits == 0))[0])


def camera_in(scene: Scene, cell: int) -> Camera:
    """At eye height and a little back from the middle, facing between its first doorway and its first light."""
    layout, lights = scene.layout, scene.lights
    middle = _standing_at(scene, cell, layout.bounds[cell].mean(axis=0))
    doors = layout.portal_corners[(layout.portal_cells == cell).any(axis=1)].mean(axis=1)
    sights = np.concatenate([doors[:1], lights.position[lights.alive & (lights.cell == cell)][:1]])
    offsets = (sights - middle) * (1, 1, 0)
    ahead = offsets.mean(axis=0) if len(offsets) else np.zeros(3)
    if np.linalg.norm(ahead) < 0.5:
        ahead = offsets[0] if len(offsets) and np.linalg.norm(offsets[0]) > 0.5 else np.array([0.0, 1.0, 0.0])
    back = as_vec3(_standing_at(scene, cell, middle - ahead))
    eye = back if scene.cell_at(back) == cell and layout.locate(np.array([back - ahead / 4]))[0] == cell else middle
    return Camera(as_vec3(eye), as_vec3(eye + ahead))


def camera_over(scene: Scene, heights_m: np.ndarray, square: int | None) -> Camera:
    """Toward an outdoor `square` (8 x + y), or else the door nearest the middle of the landblock, or its middle."""
    layout = scene.layout
    place = (
        np.full(2, LANDBLOCK_M / 2) if square is None else (np.array(divmod(square, SQUARES_A_SIDE)) + 0.5) * SQUARE_M
    )
    target, back = np.append(place, ground_under(heights_m, place)), _SOUTH_EAST
    doors = np.flatnonzero((layout.portal_cells == OUTDOORS).any(axis=1))
    centres = layout.portal_corners[doors].mean(axis=1)
    distances = np.abs(centres[:, :2] - place).max(axis=1)
    if square is None and (distances <= LANDBLOCK_M / 2).any():
        door, target = doors[distances.argmin()], centres[distances.argmin()]
        x, y, _ = layout.portal_normals[door] * (1 if layout.portal_cells[door, 0] == OUTDOORS else -1)
        back = normalised(np.array([x + y / 2, y - x / 2, 0.0])) if abs(x) + abs(y) > 0.1 else back
    eye = target + back * _OUTDOOR_BACK_M
    eye[2] = max(target[2] + _OUTDOOR_UP_M, ground_under(heights_m, eye) + _OUTDOOR_UP_M / 2)
    return Camera(as_vec3(eye), as_vec3(np.add(target, (0, 0, _OUTDOOR_UP_M / 2))))


def ground_under(heights_m: np.ndarray, place: np.ndarray) -> float:
    """The highest corner of the square there."""
    x, y = np.clip(place[:2] // SQUARE_M, 0, SQUARES_A_SIDE - 1).astype(int)
    return float(heights_m[y : y + 2, x : x + 2].max())


def _standing_at(scene: Scene, cell: int, place: np.ndarray) -> np.ndarray:
    """Eye height over the floor there, which may be a ramp; in a low room, half way up."""
    floor, ceiling = scene.layout.bounds[cell, :, 2]
    if (planes := scene.layout.cells[cell].planes) is not None:
        level = planes[np.abs(planes[:, 2]) > 0.05]
        heights = -(level[:, :2] @ place[:2] + level[:, 3]) / level[:, 2]
        floor, ceiling = heights[level[:, 2] > 0].max(initial=floor), heights[level[:, 2] < 0].min(initial=ceiling)
    return np.array([*place[:2], min(floor + _EYE_HEIGHT_M, (floor + ceiling) / 2)])
