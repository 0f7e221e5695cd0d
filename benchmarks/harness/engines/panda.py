"""Panda3D on its fixed-function path, which is its fastest: flattened nodes, frustum culling, near to far."""

import os
from functools import cache
from typing import Any

import numpy as np
from panda3d import core

from envlight import OUTDOORS, EnvironLight, FogMode
from envlight.lighting import LightPlan

from ...workloads import SIZE_PX, Workload
from . import Engine
from .flatten import Batch, PointLights, background, burned, far_plane, flattened, visible_rooms
from .panda_nodes import Nodes

_SLOTS = 8


class Panda(Engine):
    """Each node's lights are chosen for every frame before the clock starts.

    `helped` gives it, for free, static light burned into vertex colours and the rooms that envlight finds visible.
    `rasterise=False` picks Mesa's no-op driver, since llvmpipe would shade vertices on the thread that is timed.
    """

    def __init__(self, workload: Workload, *, helped: bool = False, rasterise: bool = True) -> None:
        if not rasterise:
            os.environ["GALLIUM_NOOP"] = "1"
        self._workload, self._is_burned, self._rasterises = workload, helped, rasterise
        self._environment = workload.environment.with_fallbacks()
        self._root, self._nodes = core.NodePath("root"), Nodes(workload)
        self._open_buffer()
        self._lights = PointLights(workload)
        self._lamps = [self._lamp(index) for index in range(len(self._lights.moving))]
        self._moving_lamps = [lamp for lamp, moves in zip(self._lamps, self._lights.moving, strict=True) if moves]
        self._lamp_paths = workload.lights.positions.tolist()
        self._light_set = cache(self._light_set)

        batches = flattened(workload)
        if helped:
            plan, ambient = (
                LightPlan(workload.scene, self._environment.rules),
                self._environment.interior_light.ambient_rgb,
            )
            batches = [burned(batch, plan, ambient) for batch in batches]
        nodes = [self._root.attach_new_node(self._nodes.of(batch.mesh, burned=self._is_burned)) for batch in batches]
        self._light_changes = self._choose_lights(batches, nodes)
        self._shown = [[nodes[room] for room in rooms] for rooms in visible_rooms(workload)] if helped else []
        if helped:
            self._root.find_all_matches("+GeomNode").stash()
        self._movers = self._add_movers()
        self._mover_paths = workload.objects.positions.tolist()

    def draw(self, view: int) -> Any:
        camera = self._workload.cameras[view]
        self._camera.set_pos(*camera.eye)
        self._camera.look_at(*camera.target)
        for lamp, (x, y, z) in zip(self._moving_lamps, self._lamp_paths[view], strict=True):
            lamp.set_pos(x, y, z)
        for mover, (x, y, z) in zip(self._movers, self._mover_paths[view], strict=True):
            mover.set_pos(x, y, z)
        for node, lights in self._light_changes[view]:
            node.set_attrib(lights)
        if self._shown:
            for node in self._shown[view - 1]:
                node.stash()
            for node in self._shown[view]:
                node.unstash()
        self._engine.render_frame()
        return memoryview(self._pixels.get_ram_image())

    def picture(self, pixels: Any) -> np.ndarray | None:
        if not self._rasterises:
            return None
        return np.frombuffer(pixels, np.uint8).reshape(SIZE_PX[1], SIZE_PX[0], -1)[::-1, :, 2::-1]

    def _open_buffer(self) -> None:
        core.load_prc_file_data("", "textures-power-2 none\nsync-video 0\nnotify-level error")
        pipes = core.GraphicsPipeSelection.get_global_ptr()
        pipe = pipes.make_module_pipe("p3headlessgl") or pipes.make_default_pipe()
        wanted = core.FrameBufferProperties()
        wanted.set_rgba_bits(8, 8, 8, 8)
        wanted.set_depth_bits(24)
        self._engine, self._pixels = core.GraphicsEngine.get_global_ptr(), core.Texture()
        size = core.WindowProperties.size(*SIZE_PX)
        buffer = self._engine.make_output(pipe, "frame", 0, wanted, size, core.GraphicsPipe.BF_refuse_window)
        buffer.add_render_texture(self._pixels, core.GraphicsOutput.RTM_copy_ram)
        buffer.set_clear_color_active(True)
        buffer.set_clear_color((*background(self._workload), 1))
        self.adapter = buffer.get_gsg().driver_renderer

        lens, far, scene = core.PerspectiveLens(), far_plane(self._workload), self._workload.scene
        lens.set_aspect_ratio(SIZE_PX[0] / SIZE_PX[1])
        lens.set_min_fov(self._workload.cameras[0].fov_deg)
        lens.set_near_far(far / 3000, far)
        self._camera = self._root.attach_new_node(core.Camera("camera", lens))
        buffer.make_display_region().set_camera(self._camera)
        bins = core.CullBinManager.get_global_ptr()
        bins.set_bin_type("opaque", bins.BT_front_to_back)
        self._root.set_attrib(core.RescaleNormalAttrib.make_default())
        fog = self._environment.fog_in_units(scene.units_per_metre, scene.ground_height)
        if fog and fog.mode is FogMode.LINEAR:
            haze = core.Fog("fog")
            haze.set_color(*fog.color)
            haze.set_linear_range(fog.start, fog.end)
            self._root.set_fog(haze)

    def _lamp(self, index: int) -> core.NodePath:
        lights, lamp = self._lights, core.PointLight(f"lamp {index}")
        metre = self._workload.scene.units_per_metre
        a, b, c = lights.falloff.divisor
        lamp.color = (*lights.colors[index], 1)
        lamp.attenuation = tuple(
            np.array([max(a, lights.falloff.floor), b / metre, c / metre**2]) / lights.strengths[index]
        )
        node = self._root.attach_new_node(lamp)
        node.set_pos(*lights.positions[0, index])
        return node

    def _light_set(self, sample: EnvironLight, lamps: tuple[int, ...] = ()) -> core.RenderAttrib:
        if lamps:
            chosen = self._light_set(sample, ())
            for lamp in lamps:
                chosen = chosen.add_on_light(self._lamps[lamp])
            return chosen
        ambient, sun = core.AmbientLight("ambient"), core.DirectionalLight("sun")
        # Burned colours stand in for the material's ambient, so they need all of it.
        ambient.color = (1, 1, 1, 1) if self._is_burned else (*sample.ambient_rgb, 1)
        sun.color, sun.direction = (*sample.light_rgb, 1), tuple(-axis for axis in sample.direction)
        chosen = core.LightAttrib.make().add_on_light(self._root.attach_new_node(ambient))
        return chosen.add_on_light(self._root.attach_new_node(sun)) if any(sample.light_rgb) else chosen

    def _lights_of(self, batch: Batch, view: int) -> core.RenderAttrib:
        sample = self._environment.terrain_light if batch.cell == OUTDOORS else self._environment.interior_light
        among = self._lights.moving if self._is_burned else True
        return self._light_set(sample, self._lights.nearest(batch, view, _SLOTS - any(sample.light_rgb), among))

    def _choose_lights(self, batches: list[Batch], nodes: list[core.NodePath]) -> list[list[tuple[Any, Any]]]:
        """For each view, the nodes whose lights differ from those of the view before."""
        changes: list[list[tuple[Any, Any]]] = [[] for _ in self._workload.cameras]
        for batch, node in zip(batches, nodes, strict=True):
            sets = [self._lights_of(batch, view) for view in range(len(changes))]
            node.set_attrib(sets[0])
            for view, lights in enumerate(sets):
                if lights != sets[view - 1]:
                    changes[view].append((node, lights))
        return changes

    def _add_movers(self) -> list[core.NodePath]:
        """A node an object. They share the sun and seven lamps, so that nothing is chosen for each."""
        objects, crowd = self._workload.scene.objects, self._root.attach_new_node("movers")
        crowd.set_attrib(self._light_set(self._environment.entity_light, tuple(range(len(self._lamps)))[: _SLOTS - 1]))
        shapes, movers = cache(self._nodes.of), []
        for row in self._workload.objects.ids:
            mover = crowd.attach_new_node(shapes(objects.meshes[objects.mesh[row]]).make_copy())
            mover.set_pos(*objects.transform[row, :, 3])
            mover.set_scale(objects.scale[row])
            movers.append(mover)
        return movers
