"""The benchmark town: 73,728 triangles of ground, 2,000 objects, a sun and 16 moving lights."""

from pathlib import Path

import numpy as np

from envlight import Camera, EnvironLight, Environment, Lamp, Sky, SkyStop, height_field, load_gltf, unit

from .glb import Glb
from .workload import OUT, STILL, Motion, Workload, circling, turn

_SIDE_M = 192
_MOVING_LIGHTS = 16
# From here, the frustum keeps 71 of the ground's 144 squares of 16 m on average, and 867 objects.
_CAMERA = Camera((0.0, -35.0, 14.0), (0.0, 0.0, 0.0))


def write(objects: int = 2000) -> Path:
    rng, glb = np.random.default_rng(0), Glb()
    half = _SIDE_M / 2
    lines = np.linspace(-half, half, _SIDE_M + 1)
    glb.node(glb.mesh(height_field(_height_at(*np.meshgrid(lines, lines)), 1.0, (-half, -half)), 4.0), role="terrain")
    x, y = rng.uniform(2 - half, half - 2, (2, objects))
    glb.scatter(glb.props(), np.column_stack([x, y, _height_at(x, y) - 0.1]), rng.uniform(0.6, 1.2, objects))
    return glb.save(OUT / f"town-{objects}.glb")


def load(path: Path, *, objects_move: bool = False) -> Workload:
    scene, rng = load_gltf(path), np.random.default_rng(1)
    paths = circling(rng.uniform((-25, -25, 0), (25, 25, 0), (_MOVING_LIGHTS, 3)), 5.0, rng)
    paths[..., 2] = _height_at(paths[..., 0], paths[..., 1]) + 3
    colors = rng.uniform(0.2, 1, (_MOVING_LIGHTS, 3))
    moving = scene.add_lights(paths[0], Lamp(intensity=130.0, range=8.0), static=False, color=colors)
    ids = scene.objects.ids
    objects = Motion(ids, circling(scene.objects.transform[ids, :, 3], 0.5, rng)) if objects_move else STILL
    environment = Environment(
        EnvironLight.directional(unit((-0.5, -0.4, 0.5)), (1.0, 0.8, 0.55), 0.55, (0.6, 0.7, 1.0), 0.3),
        sky=Sky((SkyStop(0.0, (0.36, 0.45, 0.65)),)),
    )
    return Workload(scene, environment, turn(_CAMERA, _CAMERA.target), Motion(moving, paths), objects)


def _height_at(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    return 2.5 * np.sin(x / 17) * np.cos(y / 23) + 0.8 * np.sin(x / 6 + y / 7) + 0.2 * np.sin(x / 2.3) * np.sin(y / 1.9)
