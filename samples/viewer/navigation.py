"""Moving the camera: flying, orbiting and walking."""

import math
from dataclasses import replace
from enum import StrEnum

import numpy as np

from envlight import OUTDOORS, Camera, Scene, Vec3

from .walking import Walker

_STEEPEST_RAD = math.radians(89.5)
_WALK_M_PER_S = 3.0
_ZOOM_PER_STEP = 0.87
_SPEED_PER_STEP = 1.25
# Well inside what a camera accepts, whatever is added to it.
_FARTHEST = 1e8


class Mode(StrEnum):
    FLY = "fly"
    ORBIT = "orbit"
    WALK = "walk"


class Rig:
    """Holds the camera. Its target is what an orbit turns about."""

    def __init__(self, scene: Scene) -> None:
        self.mode = Mode.FLY
        self.enter(scene)
        self.go_home()

    def enter(self, scene: Scene) -> None:
        """Take up another scene, and stay where we are."""
        self._scene, self.walker = scene, Walker(scene)

    def go_home(self) -> None:
        scene = self._scene
        self.camera = scene.default_camera
        across_m = math.dist(*scene.bounds.tolist()) / scene.units_per_metre or 10.0
        self.fly_m_per_s = min(across_m / 6, 15.0 if scene.cell_at(self.camera.eye) == OUTDOORS else 5.0)
        self.set_mode(self.mode)

    def set_mode(self, mode: Mode, focus: Vec3 | None = None) -> None:
        """`focus` is what the camera is looking at, if it sees anything there."""
        self.mode, before = mode, self.camera
        if mode is Mode.ORBIT and focus is not None:
            self._place(np.array(before.eye), np.subtract(focus, before.eye))
        elif mode is Mode.WALK:
            eye = self.walker.set_down(np.array(before.eye), np.array(focus or before.target))
            fell = before.eye[2] - eye[2] > self.walker.eye_height
            self._place(eye, np.cross((0, 0, 1), before.axes[0]) * self._distance if fell else self._sight)

    @property
    def feet(self) -> Vec3:
        x, y, z = self.camera.eye
        return x, y, z - self.walker.eye_height

    @property
    def turn_gain(self) -> float:
        """A drag turns by this many times the angle that it covers on the screen."""
        return 3.5 if self.mode is Mode.ORBIT else 1.5

    def turn(self, right_rad: float, up_rad: float) -> None:
        right, _, forward = self.camera.axes
        yaw = math.atan2(right[0], -right[1]) - right_rad
        pitch = min(max(math.asin(min(max(forward[2], -1), 1)) + up_rad, -_STEEPEST_RAD), _STEEPEST_RAD)
        sight = np.array([math.cos(yaw) * math.cos(pitch), math.sin(yaw) * math.cos(pitch), math.sin(pitch)])
        sight *= self._distance
        self._place(self.camera.target - sight if self.mode is Mode.ORBIT else np.array(self.camera.eye), sight)

    def pan(self, right_rad: float, up_rad: float) -> None:
        """Slide across the view, so that the target seems to move by these angles."""
        if self.mode is not Mode.WALK:
            right, up, _ = np.array(self.camera.axes)
            self._place(self.camera.eye + (right * right_rad + up * up_rad) * self._distance, self._sight)

    def wheel(self, steps: float) -> None:
        if self.mode is Mode.ORBIT:
            sight = self._sight * _ZOOM_PER_STEP**steps
            self._place(self.camera.target - sight, sight)
        elif self.mode is Mode.FLY:
            self.fly_m_per_s = min(max(self.fly_m_per_s * _SPEED_PER_STEP**steps, 0.01), 10_000)

    def set_fov(self, fov_deg: float) -> None:
        self.camera = replace(self.camera, fov_deg=fov_deg)

    def move(self, push: Vec3, dt_s: float) -> None:
        """`push` is to the right, forward and up, in multiples of the ordinary speed."""
        if not (any(push) or (self.mode is Mode.WALK and self.walker.unsteady)):
            return
        right, _, forward = self.camera.axes
        ahead = forward if self.mode is Mode.FLY else np.cross((0, 0, 1), right)
        step = np.array(push) @ np.array([right, ahead, (0, 0, 1)]) * dt_s * self._scene.units_per_metre
        eye = np.array(self.camera.eye)
        if self.mode is Mode.WALK:
            self._place(self.walker.walk(eye, step[:2] * _WALK_M_PER_S, dt_s), self._sight)
        else:
            self._place(eye + step * self.fly_m_per_s, self._sight)

    @property
    def _sight(self) -> np.ndarray:
        return np.subtract(self.camera.target, self.camera.eye)

    @property
    def _distance(self) -> float:
        return math.dist(self.camera.target, self.camera.eye)

    def _place(self, eye: np.ndarray, sight: np.ndarray) -> None:
        length = np.linalg.norm(sight)
        if np.abs(eye).max() + length < _FARTHEST and length > 1e-3 * self._scene.units_per_metre:
            self.camera = Camera(tuple(eye), tuple(eye + sight), self.camera.fov_deg)
