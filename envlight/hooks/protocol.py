"""What a game supplies: a `Hook`, which opens a `Source`. All but a few methods are optional."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from envlight.contract import Conditions, Environment, Look, Vec3

from .options import Option, Options

if TYPE_CHECKING:
    from envlight.scene import Mesh, Scene


class Severity(StrEnum):
    NOTE = "note"
    """Odd, but authentic or harmless."""
    FAULT = "fault"


@dataclass(frozen=True, slots=True)
class Finding:
    severity: Severity
    kind: str
    """A short slug, such as `unsorted-keys`."""
    where: str
    message: str
    fix: str


@dataclass(frozen=True, slots=True)
class Jump:
    """A span of the day in which the game itself changes abruptly. It wraps if it ends before it starts."""

    start_phase: float
    end_phase: float
    reason: str


@dataclass(frozen=True, slots=True)
class Zone:
    """A place with light of its own, in the game's units: two spheres, or an outline on the ground."""

    name: str
    centre: Vec3
    inner_radius: float = 0.0
    outer_radius: float = 0.0
    outline_xy: tuple[tuple[float, float], ...] = ()


class Source(ABC):
    """Opened data. Opening is quick: geometry waits until `scene` is called."""

    files: Sequence[Path] = ()
    """Every file and folder that it has read. The viewer watches them, and no command writes over them."""
    start_phase: float = 0.5
    """The time to show when the user names none."""
    day_length_s: float = 86400.0
    """Real seconds to a day in the game."""
    look: Look = Look.CLASSIC
    units_per_metre: float = 1.0
    """As in its samples."""

    @abstractmethod
    def evaluate(self, conditions: Conditions) -> Environment:
        """The sample. Equal conditions give equal samples."""

    def describe(self) -> dict[str, Any]:
        """What it holds, as values that JSON can carry."""
        return {}

    def scene(self) -> Scene | None:
        """Its own geometry, if it has any, loaded anew."""
        return None

    def place_lights(self, scene: Scene) -> None:  # noqa: B027 (optional)
        """Add the lights that its options ask for to a newly loaded scene, its own or another."""

    def sky_meshes(self) -> Mapping[str, Mesh]:
        """The meshes that the layers of its skies name."""
        return {}

    def explain(self, conditions: Conditions) -> dict[str, Any]:
        """Why the sample is what it is (keyframes, weights, what is missing), as values that JSON can carry."""
        return {}

    def zones(self) -> Sequence[Zone]:
        return ()

    def findings(self) -> Sequence[Finding]:
        """What is wrong or odd in the authored data, beyond what its samples show."""
        return ()

    def jumps(self) -> Sequence[Jump]:
        return ()

    def close(self) -> None:  # noqa: B027 (optional)
        """Let go of any file that it holds open."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


type Day = Callable[[float], Environment]
"""The outdoor sample at a phase."""


class Hook(ABC):
    """A game. Register an instance in the entry-point group `envlight.games`, under its `name`.

    Every command imports the hooks and asks each about the path, so keep both quick.
    """

    name: str
    title: str
    presets: Mapping[str, str] = {}
    """Sources that need no file, each with a line about it."""
    options: Sequence[Option] = ()
    export_suffix: str | None = None
    """The suffix of the files that `write_day` and `starter` make, such as `.toml`."""

    def recognises(self, path: Path, head: bytes) -> bool:
        """Whether this game's file or folder is at `path`. `head` is a file's first 4 KiB, and empty for a folder."""
        return False

    @abstractmethod
    def open(self, target: Path | str, options: Options) -> Source:
        """Open a path, or the preset with this name. Raise `InputError` for data that cannot be used."""

    def write_day(self, day: Day, output: Path) -> Mapping[Path, bytes]:
        """The files that hold any game's `day` in this game's format: `output`, or several named after it."""
        raise NotImplementedError

    def options_to_read(self, paths: Sequence[Path]) -> Mapping[str, Any]:
        """The options with which the first of the files that `write_day` made opens as the whole day."""
        return {}

    def starter(self) -> str | None:
        """A commented file for a newcomer to edit, if the format is written by hand."""
        return None


@dataclass(frozen=True, slots=True)
class Sample:
    """A preset with a scene. Register one in the entry-point group `envlight.samples`."""

    summary: str
    preset: str
    build: Callable[[], Scene]
    start_phase: float | None = None
