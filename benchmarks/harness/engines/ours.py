"""envlight, through its public API, and the raster floor."""

from typing import Any

from envlight import Renderer, Settings, open_device
from envlight.render.floor import RasterFloor

from ...workloads import SIZE_PX, Workload
from . import Engine


class Envlight(Engine):
    def __init__(self, workload: Workload, **settings: Any) -> None:
        self._workload = workload
        self._renderer = Renderer(workload.scene, settings=Settings(**settings))
        self.adapter = self._renderer.adapter

    def draw(self, view: int) -> Any:
        self._workload.move(view)
        return self._renderer.render(self._workload.cameras[view], self._workload.environment, SIZE_PX)


class Floor(Engine):
    """One full-screen textured, depth-tested triangle."""

    def __init__(self, _: Workload) -> None:
        device = open_device()
        self._floor = RasterFloor(device, SIZE_PX)
        self.adapter = device.adapter.summary

    def draw(self, view: int) -> Any:
        return self._floor.render()
