"""What both formats hold of a model's lights. Colours are R, G, B here, whatever their order in the file."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from typing import NamedTuple

from envlight.contract import ORIGIN, LightType, Vec3
from envlight.support import limits
from envlight.support.errors import InputError

type Value = tuple[float, ...]

_VERSIONS = range(800, 1801)


class Interpolation(IntEnum):
    """Numbered as in MDX, and named as in MDL."""

    DontInterp = 0
    Linear = 1
    Hermite = 2
    Bezier = 3

    @property
    def has_tangents(self) -> bool:
        return self >= Interpolation.Hermite


class Channel(StrEnum):
    """What a track can animate, under its MDL name."""

    TRANSLATION = "Translation"
    ROTATION = "Rotation"
    SCALING = "Scaling"
    RANGE = "AttenuationEnd"
    COLOR = "Color"
    INTENSITY = "Intensity"
    AMBIENT = "AmbColor"
    AMBIENT_INTENSITY = "AmbIntensity"
    VISIBILITY = "Visibility"


DEFAULTS: Mapping[Channel, Value] = {
    Channel.TRANSLATION: (0.0, 0.0, 0.0),
    Channel.ROTATION: (0.0, 0.0, 0.0, 1.0),
    Channel.SCALING: (1.0, 1.0, 1.0),
    Channel.RANGE: (0.0,),
    Channel.COLOR: (1.0, 1.0, 1.0),
    Channel.INTENSITY: (0.0,),
    Channel.AMBIENT: (1.0, 1.0, 1.0),
    Channel.AMBIENT_INTENSITY: (0.0,),
    Channel.VISIBILITY: (1.0,),
}


def swap_if_colour(channel: Channel, value: Sequence[float]) -> Value:
    """Between R, G, B and the B, G, R of MDX tracks and of everything in MDL."""
    return tuple(value[::-1] if channel in (Channel.COLOR, Channel.AMBIENT) else value)


class Key(NamedTuple):
    frame: float
    value: Value
    in_tangent: Value = ()
    out_tangent: Value = ()


@dataclass(frozen=True, slots=True)
class Track:
    interpolation: Interpolation
    keys: Sequence[Key]
    """In the file's order."""
    global_id: int = -1
    """The global sequence that drives it in place of the day; negative for none."""


@dataclass(slots=True, eq=False)
class Node:
    name: str
    object_id: int = 0
    parent_id: int = -1
    tracks: dict[Channel, Track] = field(default_factory=dict)
    statics: dict[Channel, Value] = field(default_factory=dict)
    type: LightType = LightType.OMNI
    pivot: Vec3 = ORIGIN

    def static(self, channel: Channel) -> Value:
        return self.statics.get(channel, DEFAULTS[channel])


class Interval(NamedTuple):
    name: str
    start_ms: int
    end_ms: int


@dataclass(frozen=True, slots=True)
class Model:
    where: str
    """What messages call it."""
    format: str
    version: int
    sequences: Sequence[Interval]
    global_durations_ms: Sequence[int]
    lights: Sequence[Sequence[Node]]
    """Each light, followed by its ancestors."""


def require_version(where: str, version: int) -> int:
    if version not in _VERSIONS:
        raise InputError(where, f"model version {version} is not supported; {_VERSIONS[0]} to {_VERSIONS[-1]} are")
    return version


def with_ancestors(
    where: str, lights: Sequence[Node], find: Callable[[int], Node | None], pivot_of: Callable[[int], Vec3]
) -> list[list[Node]]:
    """Each light's chain of checked nodes. `find` reads a node by id, so that bones which carry no light go unread."""
    known = {light.object_id: light for light in reversed(lights)}
    chains = []
    for light in lights:
        chain = [light]
        while (parent_id := chain[-1].parent_id) >= 0 and (parent := known.get(parent_id) or find(parent_id)):
            known[parent_id] = parent
            chain.append(parent)
            if len(chain) > limits.NESTING:
                cause = "form a loop" if chain.count(parent) > 1 else f"go deeper than the limit of {limits.NESTING}"
                raise InputError(where, f"the parents of the light {light.name!r} {cause}")
        chains.append(chain)
    for node in dict.fromkeys([*lights, *known.values()]):
        node.pivot = pivot_of(node.object_id)
        _require_numbers(where, node)
    return chains


def _require_numbers(where: str, node: Node) -> None:
    named: list[tuple[str, Sequence[float]]] = [("pivot", node.pivot), *node.statics.items()]
    named += [(name, [x for key in t.keys for part in key[1:] for x in part]) for name, t in node.tracks.items()]
    for name, numbers in named:
        if (bad := next((x for x in numbers if not abs(x) <= limits.COORDINATE), None)) is not None:
            expected = f"a number within ±{limits.COORDINATE:g}"
            raise InputError(where, f"the {name} of {node.name!r} holds {bad:g}, which is not {expected}")
