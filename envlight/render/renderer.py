"""The renderer. A picture that is read back depends only on the scene, the camera and the sample."""

from collections.abc import Mapping, Sequence
from typing import Self

import wgpu

from envlight.contract import Environment, Look, Vec3
from envlight.lighting import BurnIn, FrameLights, LightPool, plan_for
from envlight.scene import Camera, Mesh, Scene
from envlight.support.errors import UsageError

from .device import open_device
from .drawlist import Stats
from .image import Image
from .outlines import Zone
from .painter import Painter
from .readback import PendingImage, Readback, checked_size
from .settings import Settings
from .view import View

DEFAULT_SIZE_PX = (1280, 720)


class Renderer:
    """Draws one scene, whose objects and lights may change between frames.

    `settings` and `sky_meshes` may be replaced between frames too.
    """

    def __init__(
        self,
        scene: Scene,
        sky_meshes: Mapping[str, Mesh] | None = None,
        settings: Settings | None = None,
        device: wgpu.GPUDevice | None = None,
    ) -> None:
        self.scene = scene
        self.sky_meshes = sky_meshes or {}
        self.settings = settings or Settings()
        self.device = device or open_device()
        self.stats = Stats()
        self._closed = False
        self._painter: Painter | None = None
        self._burn_in: BurnIn | None = None
        self._readback: Readback | None = None

    @property
    def adapter(self) -> str:
        return self.device.adapter.summary

    def render(
        self,
        camera: Camera,
        environment: Environment,
        size: tuple[int, int] = DEFAULT_SIZE_PX,
        *,
        player: Vec3 | None = None,
        pool: LightPool | None = None,
        zones: Sequence[Zone] = (),
    ) -> Image:
        """One picture. Without a `pool`, the outdoor lights are settled. `zones` are for `Show.ZONES`."""
        readback = self._readback_of(size)
        return readback.read(*self._encode(readback.view, camera, environment, player, pool, zones, is_read_back=True))

    def submit(
        self,
        camera: Camera,
        environment: Environment,
        size: tuple[int, int] = DEFAULT_SIZE_PX,
        *,
        player: Vec3 | None = None,
        pool: LightPool | None = None,
        zones: Sequence[Zone] = (),
    ) -> PendingImage:
        """Start a picture and return at once, so that the adapter draws while the caller works."""
        readback = self._readback_of(size)
        return readback.submit(
            *self._encode(readback.view, camera, environment, player, pool, zones, is_read_back=True)
        )

    def draw(
        self,
        texture: wgpu.GPUTexture,
        camera: Camera,
        environment: Environment,
        *,
        player: Vec3 | None = None,
        pool: LightPool | None = None,
        zones: Sequence[Zone] = (),
    ) -> None:
        """Draw into a colour target of `device`, such as a canvas's. An sRGB one ends up with the same bytes.

        On a software adapter it is quicker if the target also has the usage `COPY_DST`.
        """
        self._require_open()
        if texture.sample_count != 1 or not texture.usage & wgpu.TextureUsage.RENDER_ATTACHMENT:
            raise UsageError("the target must be a texture with one sample and the usage RENDER_ATTACHMENT")
        encoder, _ = self._encode(texture.create_view(), camera, environment, player, pool, zones, is_read_back=False)
        self.device.queue.submit([encoder.finish()])

    def close(self) -> None:
        """Let go of all that it holds on the adapter. Pictures that were submitted can still be read."""
        self._closed = True
        self._painter = self._burn_in = self._readback = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _require_open(self) -> None:
        if self._closed:
            raise UsageError("this renderer is closed; make a new one")

    def _readback_of(self, size: tuple[int, int]) -> Readback:
        self._require_open()
        if self._readback is None or self._readback.size_px != tuple(size):
            self._readback = Readback(self.device, checked_size(size))
        return self._readback

    def _encode(
        self,
        target: wgpu.GPUTextureView,
        camera: Camera,
        environment: Environment,
        player: Vec3 | None,
        pool: LightPool | None,
        zones: Sequence[Zone],
        *,
        is_read_back: bool,
    ) -> tuple[wgpu.GPUCommandEncoder, wgpu.GPUTexture]:
        if not (
            self._painter and self._painter.settings == self.settings and self._painter.sky_meshes is self.sky_meshes
        ):
            self._painter = None  # Its memory goes first.
            self._painter = Painter(self.scene, self.sky_meshes, self.settings, self.device)
        if self._burn_in is None or self._burn_in.plan.rules != environment.rules:
            self._burn_in = BurnIn(plan_for(self.scene, environment.rules))
        painter, burn_in = self._painter, self._burn_in
        view = View(camera, (target.texture.width, target.texture.height), self.scene.units_per_metre)
        look = Look.MODERN if painter.effort else Look.CLASSIC
        lights = FrameLights(burn_in.plan, environment, camera, player=player, pool=pool, look=look, aspect=view.aspect)
        encoder = self.device.create_command_encoder()
        self.stats, drawn = painter.paint(encoder, target, view, lights, burn_in, zones, is_read_back=is_read_back)
        return encoder, drawn
