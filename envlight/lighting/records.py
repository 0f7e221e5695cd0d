"""Local lights in the one form that the shaders and the CPU shading both read."""

import math

import numpy as np

from envlight.contract import Falloff, Vec3, ViewerLight
from envlight.scene import Scene

# The layout of LocalLight in wgsl/contract.wgsl; a test holds them equal.
LOCAL_LIGHT_DTYPE = np.dtype(
    [
        ("position", "<f4", 3),
        ("inverse_reach", "<f4"),
        ("color", "<f4", 3),
        ("intensity", "<f4"),
        ("spot_axis", "<f4", 3),
        ("spot_offset", "<f4"),
        ("ambient", "<f4", 3),
        ("is_point", "<f4"),
    ]
)
# A rangeless light ends where it could no longer change a pixel.
_FAINTEST = 0.5 / 255


def reach_of(scene: Scene, ids: np.ndarray, falloff: Falloff) -> np.ndarray:
    """How far each light shines under `falloff`, in the scene's units."""
    lights = scene.lights
    if math.isfinite(falloff.reach):
        reach = lights.range[ids] * falloff.reach
    else:
        peak = np.abs(lights.color[ids] * lights.intensity[ids, None]) + np.abs(lights.ambient[ids])
        a, b, c = falloff.divisor
        excess = np.maximum(peak.max(axis=1).astype(np.float64) * falloff.gain / _FAINTEST - a, 0)
        reach = 2 * excess / np.maximum(b + np.sqrt(b * b + 4 * c * excess), 1e-9) * scene.units_per_metre
    return np.where(lights.directional[ids], np.inf, reach).astype(np.float32)


def viewer_record(viewer: ViewerLight, position: Vec3, falloff: Falloff, units_per_metre: float) -> np.ndarray:
    reach = viewer.range_m * units_per_metre * falloff.reach
    row = (position, 1 / max(reach, 1e-6), viewer.color, viewer.intensity, (0, 0, 0), 1, (0, 0, 0), 1)
    return np.array([row], LOCAL_LIGHT_DTYPE)


class LightRecords:
    """A record for every row of the scene's lights, under one curve. When only lights move, only those are redone."""

    def __init__(self, scene: Scene, falloff: Falloff) -> None:
        self._scene = scene
        self.falloff = falloff
        self.rows = np.zeros(0, LOCAL_LIGHT_DTYPE)
        self.reach = np.zeros(0, np.float32)

    def refresh(self, ids: np.ndarray) -> None:
        lights = self._scene.lights
        if extra := len(lights.alive) - len(self.rows):
            self.rows = np.concatenate([self.rows, np.zeros(extra, LOCAL_LIGHT_DTYPE)])
            self.reach = np.concatenate([self.reach, np.zeros(extra, np.float32)])
        if not len(ids):
            return
        self.reach[ids] = reach = reach_of(self._scene, ids, self.falloff)
        parallel, direction = lights.directional[ids], lights.direction[ids]
        cos_inner, cos_outer = np.cos(np.radians(lights.cone_deg[ids])).T
        is_spot = (cos_outer > -0.9999) & ~parallel & direction.any(axis=1)
        steepness = is_spot / np.maximum(cos_inner - cos_outer, 1e-3)
        rows = np.empty(len(ids), LOCAL_LIGHT_DTYPE)
        rows["position"] = np.where(parallel[:, None], -direction, lights.position[ids])
        rows["is_point"] = ~parallel
        rows["color"], rows["intensity"], rows["ambient"] = (
            lights.color[ids],
            lights.intensity[ids],
            lights.ambient[ids],
        )
        rows["spot_axis"] = -direction * steepness[:, None]
        rows["spot_offset"] = np.where(is_spot, -cos_outer * steepness, 1)
        rows["inverse_reach"] = 1 / np.maximum(reach, 1e-6)
        self.rows[ids] = rows
