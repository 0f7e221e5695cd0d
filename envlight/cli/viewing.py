"""The options of every command that looks at a scene."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from cyclopts import Group, Parameter

import envlight
from envlight.contract import Look
from envlight.render.settings import Quality, Settings, Show

from .arguments import GameOptions, Point, SceneName, one_of, parse_number, typed

if TYPE_CHECKING:
    from envlight import Camera, Scene, Stage


@Parameter(name="*", group=Group("Scene and camera", sort_key=1))
@dataclass(frozen=True, kw_only=True)
class View:
    options: GameOptions = ()
    scene: SceneName = None
    eye: Annotated[Point, Parameter(help="Where the camera is, in the scene's units. The scene has a default.")] = None
    target: Annotated[Point, Parameter(help="What the camera looks at.")] = None
    fov: Annotated[float | None, typed(parse_number, "DEGREES", help="The vertical field of view.")] = None
    player: Annotated[Point, Parameter(help="Where the player stands. With no player, the eye's cell counts.")] = None
    look: Annotated[Look | None, one_of(Look, help="The source has a default.")] = None

    def open(self, source: str) -> Stage:
        if self.eye and self.target:
            # A camera that cannot be is refused before a large scene is loaded.
            envlight.Camera(self.eye, self.target, 60.0 if self.fov is None else self.fov)
        return envlight.Stage(source, self.options, scene=self.scene)

    def camera_for(self, stage: Stage) -> Camera | None:
        """None leaves it to the tool, which can then refuse a bad output before any scene is loaded."""
        return None if (self.eye, self.target, self.fov) == (None, None, None) else self.camera_in(stage.scene)

    def camera_in(self, scene: Scene) -> Camera:
        """The scene's own camera, but for what was typed."""
        default = scene.default_camera
        fov_deg = default.fov_deg if self.fov is None else self.fov
        return envlight.Camera(self.eye or default.eye, self.target or default.target, fov_deg)


ChosenQuality = Annotated[Quality | None, one_of(Quality, help="Of the modern look. The default suits the adapter.")]
FullDetail = Annotated[
    bool | None, Parameter(negative="--no-full-detail", help="No levels of detail. Only `render` has it on by default.")
]
Shown = Annotated[Show, one_of(Show, help="The lit picture, or a debug view.")]


@Parameter(name="*", group=Group("Drawing", sort_key=2))
@dataclass(frozen=True, kw_only=True)
class Drawing:
    quality: ChosenQuality = None
    show: Shown = Show.LIT
    full_detail: FullDetail = None

    def settings(self, stage: Stage, view: View, *, still: bool = False) -> Settings:
        """For a `still`, levels of detail take longer to build than they save."""
        full_detail = still if self.full_detail is None else self.full_detail
        return Settings(view.look or stage.source.look, self.quality, self.show, full_detail=full_detail)
