"""A stage with a renderer: the shortest way from a source to a picture."""

import logging
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from envlight.contract import Environment, Vec3
from envlight.hooks import Stage, Zone
from envlight.lighting import LightPool
from envlight.render.image import Image
from envlight.render.readback import PendingImage
from envlight.render.renderer import DEFAULT_SIZE_PX, Renderer
from envlight.render.settings import Settings, Show
from envlight.scene import Camera

if TYPE_CHECKING:
    import wgpu


class Viewport:
    """Each frame moves the scene to `elapsed_s`, evaluates the source for the camera and the player, and draws."""

    def __init__(self, stage: Stage, settings: Settings | None = None, device: wgpu.GPUDevice | None = None) -> None:
        """Without `settings`, the look is the source's own."""
        self.stage = stage
        self.renderer = Renderer(stage.scene, stage.sky_meshes, settings or Settings(stage.source.look), device)
        self.environment: Environment | None = None
        """The sample of the last frame."""

    def render(
        self,
        time: str | float | None = None,
        camera: Camera | None = None,
        size: tuple[int, int] = DEFAULT_SIZE_PX,
        *,
        player: Vec3 | None = None,
        day: int = 0,
        elapsed_s: float = 0.0,
        pool: LightPool | None = None,
    ) -> Image:
        """`time` is `HH:MM` or a phase."""
        return self.renderer.render(size=size, pool=pool, **self._frame(time, camera, player, day, elapsed_s))

    def submit(
        self,
        time: str | float | None = None,
        camera: Camera | None = None,
        size: tuple[int, int] = DEFAULT_SIZE_PX,
        *,
        player: Vec3 | None = None,
        day: int = 0,
        elapsed_s: float = 0.0,
        pool: LightPool | None = None,
    ) -> PendingImage:
        return self.renderer.submit(size=size, pool=pool, **self._frame(time, camera, player, day, elapsed_s))

    def draw(
        self,
        texture: wgpu.GPUTexture,
        time: str | float | None = None,
        camera: Camera | None = None,
        *,
        player: Vec3 | None = None,
        day: int = 0,
        elapsed_s: float = 0.0,
        pool: LightPool | None = None,
    ) -> None:
        self.renderer.draw(texture, pool=pool, **self._frame(time, camera, player, day, elapsed_s))

    def close(self) -> None:
        """Close the renderer. The stage stays open."""
        self.renderer.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @cached_property
    def _zones(self) -> Sequence[Zone]:
        if not (zones := self.stage.source.zones()):
            logging.getLogger("envlight").warning("%s has no zones to show", self.stage.name)
        return zones

    def _frame(
        self, time: str | float | None, camera: Camera | None, player: Vec3 | None, day: int, elapsed_s: float
    ) -> dict[str, Any]:
        scene = self.stage.scene
        camera = camera or scene.default_camera
        if scene.animate:
            scene.animate(elapsed_s)
        self.environment = self.stage.evaluate(time, camera, player, day=day, elapsed_s=elapsed_s)
        zones = self._zones if self.renderer.settings.show is Show.ZONES else ()
        return {"camera": camera, "environment": self.environment, "player": player, "zones": zones}
