"""pygfx with flattened meshes, frustum culling done for it, and its supersampling, post-AA and output pass off."""

import math
from functools import cache
from typing import Any

import numpy as np
import pygfx

import envlight.render.device  # noqa: F401 (it silences the software driver's notices)
from envlight import OUTDOORS, Blend, Filter, Material, Part, Texture

from ...workloads import SIZE_PX, Workload
from . import Engine
from .flatten import PointLights, background, far_plane, flattened, glow_of


class Pygfx(Engine):
    """It shades every light at every pixel, so it is given only the `light_count` nearest to the camera."""

    def __init__(self, workload: Workload, light_count: int = 8) -> None:
        self._workload = workload
        self._outdoors = workload.scene.cell_at(workload.cameras[0].eye) == OUTDOORS
        self._material = cache(self._material)
        target = pygfx.Texture(dim=2, size=(*SIZE_PX, 1), format="rgba8unorm")
        self._renderer = pygfx.WgpuRenderer(target, pixel_ratio=1, ppaa="none", enable_events=False)
        self.adapter = self._renderer.device.adapter.summary
        self._scene = pygfx.Scene()
        self._add_sun()
        first, far = workload.cameras[0], far_plane(workload)
        aspect = SIZE_PX[0] / SIZE_PX[1]
        # Its field of view is that of the mean of the picture's width and height.
        fov_deg = 2 * math.degrees(math.atan(math.tan(math.radians(first.fov_deg / 2)) * (1 + aspect) / 2))
        self._camera = pygfx.PerspectiveCamera(fov_deg, aspect, depth_range=(far / 3000, far))
        self._camera.world.reference_up = (0, 0, 1)

        batches = flattened(workload)
        self._groups = [pygfx.Group() for _ in batches]
        for batch, group in zip(batches, self._groups, strict=True):
            # Each needs a place of its own, to be sorted near to far.
            group.local.position = batch.centre
            self._scene.add(group.add(*(self._mesh(part, batch.centre) for part in batch.mesh.parts)))
        boxes = np.array([batch.mesh.bounds for batch in batches])
        self._in_view = []
        for camera in workload.cameras:
            normals, offsets = np.hsplit(camera.side_planes(aspect), [3])
            inside = boxes.mean(axis=1) @ normals.T + np.ptp(boxes, axis=1) / 2 @ np.abs(normals).T + offsets.T
            self._in_view.append((inside >= 0).all(axis=1).tolist())

        self._lights = lights = PointLights(workload)
        distances = np.linalg.norm(lights.positions - np.array([[camera.eye] for camera in workload.cameras]), axis=2)
        usable = np.flatnonzero(lights.outdoors == self._outdoors)
        self._chosen = usable[distances[:, usable].argsort(axis=1)[:, :light_count]]
        self._lamps = [pygfx.PointLight(decay=2) for _ in self._chosen[0]]
        self._scene.add(*self._lamps)

    def draw(self, view: int) -> Any:
        camera, lights = self._workload.cameras[view], self._lights
        self._camera.local.position = camera.eye
        self._camera.look_at(camera.target)
        for group, in_view in zip(self._groups, self._in_view[view], strict=True):
            group.visible = in_view
        for lamp, index in zip(self._lamps, self._chosen[view], strict=True):
            lamp.local.position, lamp.color = lights.positions[view, index], lights.colors[index].tolist()
            lamp.intensity = lights.strengths[index] * self._workload.scene.units_per_metre**2
            lamp.distance = lights.reach[index] if np.isfinite(lights.reach[index]) else 0
        self._renderer.render(self._scene, self._camera, clear=True, flush=False)
        return self._renderer.snapshot()

    def picture(self, pixels: Any) -> np.ndarray:
        """The background is put in here, where it costs nothing."""
        color, alpha = np.dsplit(pixels, [3])
        return (color + np.array(background(self._workload)) * (255 - alpha)).clip(0, 255).astype(np.uint8)

    def _add_sun(self) -> None:
        environment = self._workload.environment.with_fallbacks()
        sample = environment.terrain_light if self._outdoors else environment.interior_light
        # Its Lambert term divides by pi.
        self._scene.add(pygfx.AmbientLight(np.minimum(sample.ambient_rgb, 1).tolist(), math.pi))
        if any(sample.light_rgb):
            sun = pygfx.DirectionalLight(np.minimum(sample.light_rgb, 1).tolist(), math.pi)
            sun.local.position = sample.direction
            self._scene.add(sun)

    def _mesh(self, part: Part, origin: np.ndarray) -> pygfx.Mesh:
        shape = part.geometry
        arrays = {
            "positions": shape.positions - origin,
            "normals": shape.normals,
            "indices": shape.triangles.astype(np.int32),
        }
        if part.material.texture:
            arrays["texcoords"] = shape.uvs
        if (shape.colors < 255).any():
            arrays["colors"] = shape.colors / np.float32(255)
        geometry = pygfx.Geometry(**{name: np.ascontiguousarray(array) for name, array in arrays.items()})
        return pygfx.Mesh(geometry, self._material(part.material))

    def _material(self, material: Material) -> pygfx.Material:
        common = {
            "color": np.minimum(material.color, 1).tolist(),
            "map": material.texture and _map(material.texture),
            "side": "both" if material.double_sided else "front",
            "alpha_test": material.cutoff,
            "alpha_mode": "solid" if material.blend is Blend.OPAQUE else "add" if material.blend.adds else "blend",
        }
        if material.unlit:
            return pygfx.MeshBasicMaterial(**common)
        return pygfx.MeshPhongMaterial(emissive=glow_of(material, self._workload).tolist(), specular="#000", **common)


@cache
def _map(source: Texture) -> pygfx.TextureMap:
    texture = pygfx.Texture(np.ascontiguousarray(source.rgba), dim=2, generate_mipmaps=source.filter is Filter.MIPMAP)
    smoothing = "nearest" if source.filter is Filter.NEAREST else "linear"
    return pygfx.TextureMap(texture, filter=smoothing, mipmap_filter="nearest", wrap="repeat")
