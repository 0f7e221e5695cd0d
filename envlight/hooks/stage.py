"""A source together with the scene that it lights."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from envlight.contract import Conditions, Environment, Vec3, parse_time, scaled, wrap_phase
from envlight.support.errors import InputError, UsageError, did_you_mean

from . import registry
from .opening import locate
from .options import parse_path, resolve_options

if TYPE_CHECKING:
    from envlight.scene import Camera, Mesh, Scene

DEFAULT_SAMPLE = "village"


class Stage:
    """An open source and its scene, which is loaded only when something asks for it."""

    def __init__(
        self,
        source: str | PathLike[str],
        options: Mapping[str, Any] | Iterable[str] = (),
        *,
        scene: str | PathLike[str] | Scene | None = None,
    ) -> None:
        """Open a file or folder, a preset or a sample. `scene` is a glTF file, a map, a sample or a `Scene`."""
        located = locate(source)
        self.name = str(source)
        self.hook = located.hook
        self.options = resolve_options(self.hook.options, options)
        self.source = self.hook.open(located.target, self.options)
        self._sample = located.sample
        self._chosen_scene = scene
        self._files = [located.target] if isinstance(located.target, Path) else []
        self._scene_stage: Stage | None = None

    @property
    def start_phase(self) -> float:
        """The time to show when the user names none. A time that the source's options set wins over a sample's."""
        own_phase = self.source.start_phase
        if self._sample is None or self._sample.start_phase is None or own_phase != type(self.source).start_phase:
            return own_phase
        return self._sample.start_phase

    @property
    def files(self) -> list[Path]:
        """Every file and folder read so far."""
        return list(dict.fromkeys([*self._files, *self.source.files]))

    @cached_property
    def given_scene(self) -> Scene | None:
        """The chosen scene, the sample's or the source's own; None for a source without geometry."""
        if isinstance(self._chosen_scene, str | PathLike):
            return self._with_lights(self._load_scene(self._chosen_scene))
        if self._chosen_scene is not None:
            return self._chosen_scene
        scene = self.source.scene() or (self._sample.build() if self._sample else None)
        return scene and self._with_lights(scene)

    @property
    def has_own_scene(self) -> bool:
        """Whether `given_scene` is the source's own geometry."""
        return self._chosen_scene is None and self._sample is None and self.given_scene is not None

    @cached_property
    def scene(self) -> Scene:
        """What to draw: `given_scene`, or else the village."""
        return self.given_scene or self._with_lights(self._load_scene(DEFAULT_SAMPLE))

    @cached_property
    def sky_meshes(self) -> Mapping[str, Mesh]:
        return self.source.sky_meshes()

    def conditions(
        self,
        time: str | float | None = None,
        camera: Camera | None = None,
        player: Vec3 | None = None,
        *,
        day: int = 0,
        elapsed_s: float = 0.0,
    ) -> Conditions:
        """`time` is `HH:MM` or a phase. The camera gives the position; the player's cell, or its own, the shelter."""
        phase = self.start_phase if time is None else parse_time(time) if isinstance(time, str) else wrap_phase(time)
        if camera is None:
            if player is None:
                return Conditions(phase, day, elapsed_s=elapsed_s)
            eye = player
        else:
            eye = camera.eye
        position = scaled(eye, self.source.units_per_metre / self.scene.units_per_metre)
        return Conditions(phase, day, position, self.scene.shelter_at(eye if player is None else player), elapsed_s)

    def evaluate(
        self,
        time: str | float | None = None,
        camera: Camera | None = None,
        player: Vec3 | None = None,
        *,
        day: int = 0,
        elapsed_s: float = 0.0,
    ) -> Environment:
        """The sample under `conditions` with the same arguments."""
        return self.source.evaluate(self.conditions(time, camera, player, day=day, elapsed_s=elapsed_s))

    def close(self) -> None:
        self.source.close()
        if self._scene_stage:
            self._scene_stage.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _with_lights(self, scene: Scene) -> Scene:
        """Only for scenes loaded here: the caller's own may have been through another stage."""
        self.source.place_lights(scene)
        return scene

    def _load_scene(self, name: str | PathLike[str]) -> Scene:
        if isinstance(name, str) and (sample := registry.find_sample(name.strip().lower())):
            return sample.build()
        path = parse_path(name)
        if not (path.suffix or path.exists()):
            raise UsageError(
                f"the scene {name!r} is no file or sample; {did_you_mean(str(name), registry.sample_names())}"
            )
        if path.suffix.lower() in (".gltf", ".glb"):
            from envlight.scene.gltf import load_gltf

            scene = load_gltf(path)
        else:
            self._scene_stage = owner = Stage(path)
            if (scene := owner.source.scene()) is None:
                raise InputError(path, "it holds no geometry, so it can be the source but not the scene")
            scene.files = list(dict.fromkeys([*scene.files, *owner.files]))
        self._files += scene.files
        return scene
