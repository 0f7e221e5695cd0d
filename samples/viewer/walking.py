"""Walking: floors carry, stairs lift and walls stop."""

import math
from collections.abc import Iterable

import numpy as np

from envlight import OUTDOORS, Blend, Part, Scene, ray_distances

_EYE_HEIGHT_M = 1.65
_STEP_HEIGHT_M = 0.55
_RADIUS_M = 0.3
_STRIDE_M = 0.25
_CLIMB_M_PER_S, _FALL_M_PER_S = 5.0, 9.0
# Triangles are gathered this far around, and again once half of that has been walked.
_GATHER_M = 5.0
_DOWN = np.array([0.0, 0.0, -1.0])
_NO_TRIANGLES = np.zeros((0, 3, 3))


class Walker:
    def __init__(self, scene: Scene) -> None:
        self._scene, self._metre = scene, scene.units_per_metre
        self.eye_height = _EYE_HEIGHT_M * self._metre
        self.unsteady = False
        """Whether it is still climbing or falling."""
        self._centre = np.full(2, np.inf)
        self._land = self._rooms = _NO_TRIANGLES
        self._objects: dict[tuple[int, bytes], np.ndarray] = {}

    def floor_under(self, point: np.ndarray) -> float | None:
        """The height of the first solid surface below `point`."""
        hit = _first_hit(point, _DOWN, self._solids_around(point))
        return None if hit is None else float(point[2] - hit[0])

    def set_down(self, eye: np.ndarray, focus: np.ndarray) -> np.ndarray:
        """An eye that stands under this one or, if there is nothing there, on what it looks at."""
        for x, y, z in (eye, focus + (0, 0, self.eye_height)):  # noqa: RUF005 (arrays)
            if (floor := self.floor_under(np.array([x, y, z]))) is not None:
                return np.array([x, y, floor + self.eye_height])
        return eye

    def walk(self, eye: np.ndarray, step_xy: np.ndarray, dt_s: float) -> np.ndarray:
        strides = math.ceil(np.linalg.norm(step_xy) / (_STRIDE_M * self._metre)) or 1
        for _ in range(strides):
            eye = self._stride(eye, np.array([*step_xy / strides, 0]), dt_s / strides)
        return eye

    def _stride(self, eye: np.ndarray, step: np.ndarray, dt_s: float) -> np.ndarray:
        knee = eye + _DOWN * (self.eye_height - _STEP_HEIGHT_M * self._metre)
        step = self._kept_clear((knee, eye), step)
        if (floor := self.floor_under(knee + step)) is None:
            # At the edge of the world, stop. Where there never was a floor, glide.
            self.unsteady = False
            return eye + step if self.floor_under(knee) is None else eye
        rise = floor + self.eye_height - eye[2]
        # Never slower than the stride, or a run up a slope would sink into it.
        most = max((_CLIMB_M_PER_S if rise > 0 else _FALL_M_PER_S) * self._metre * dt_s, np.linalg.norm(step))
        self.unsteady = bool(abs(rise) > most)
        return eye + step - _DOWN * np.clip(rise, -most, most)

    def _kept_clear(self, points: Iterable[np.ndarray], step: np.ndarray) -> np.ndarray:
        """`step`, less what would bring it too near a wall. So it slides along them."""
        if (length := float(np.linalg.norm(step))) == 0:
            return step
        ahead, radius = step / length, _RADIUS_M * self._metre
        side = np.cross(ahead, _DOWN)
        walls = []
        for point in points:
            solids = self._solids_around(point)
            for feeler in (ahead, side, -side):
                if (hit := _first_hit(point, feeler, solids)) and hit[0] < length + 3 * radius:
                    normal = hit[1] * (1, 1, 0) / np.linalg.norm(hit[1][:2])
                    walls.append((normal, max(hit[0] * -(normal @ feeler) - radius, 0)))
        for normal, room in walls:
            step = step - normal * min(step @ normal + room, 0)
        # In a sharp corner, sliding along one wall leads into the other.
        return step * all(step @ normal + room > -1e-6 * radius for normal, room in walls)

    def _solids_around(self, point: np.ndarray) -> np.ndarray:
        """Corners (n, 3, 3)."""
        scene, reach = self._scene, _GATHER_M * self._metre
        if np.abs(point[:2] - self._centre).max() > reach / 2:
            self._centre, self._objects = point[:2].copy(), {}
            rooms = [scene.layout.cells[cell] for cell in np.flatnonzero(self._near(scene.layout.bounds))]
            self._land = self._corners_of(scene.terrain)
            self._rooms = self._corners_of(part for room in rooms for part in room.world_parts)
        table, earlier, self._objects = scene.objects, self._objects, {}
        for row in table.ids[self._near(table.bounds_of(table.ids))]:
            mesh, transform = table.mesh[row], table.transform[row]
            key = int(mesh), transform.tobytes()
            known = earlier.get(key)
            self._objects[key] = self._corners_of(table.meshes[mesh].parts, transform) if known is None else known
        # The land runs on under houses, and would close their cellar stairs.
        land = self._land if scene.cell_at(tuple(point)) == OUTDOORS else _NO_TRIANGLES
        return np.concatenate([land, self._rooms, *self._objects.values()])

    def _near(self, boxes: np.ndarray) -> np.ndarray:
        reach = _GATHER_M * self._metre
        return ((boxes[:, 0, :2] < self._centre + reach) & (boxes[:, 1, :2] > self._centre - reach)).all(axis=1)

    def _corners_of(self, parts: Iterable[Part], transform: np.ndarray | None = None) -> np.ndarray:
        """Those of the nearby triangles. Leaves, glass, flames and water are not solid."""
        found, reach = [_NO_TRIANGLES], _GATHER_M * self._metre
        for part in parts:
            material, points, triangles = part.material, part.geometry.positions, part.geometry.triangles
            if material.blend is Blend.OPAQUE and not (material.cutoff or material.water):
                points = points if transform is None else points @ transform[:, :3].T + transform[:, 3]
                x, y = (points[:, :2] - self._centre).T
                # A triangle is far if all its corners lie past the same side of the square.
                sides = np.packbits([x < -reach, x > reach, y < -reach, y > reach], axis=0)[0][triangles]
                found.append(points[triangles[(sides[:, 0] & sides[:, 1] & sides[:, 2]) == 0]])
                if material.double_sided or (transform is not None and np.linalg.det(transform[:, :3]) < 0):
                    found.append(found[-1][:, ::-1])
        return np.concatenate(found)


def _first_hit(origin: np.ndarray, direction: np.ndarray, corners: np.ndarray) -> tuple[float, np.ndarray] | None:
    """Its distance and its normal."""
    distances = ray_distances(corners, origin, direction)
    if np.isinf(distances).all():
        return None
    a, b, c = corners[distances.argmin()]
    return float(distances.min()), np.cross(b - a, c - a)
