"""What the Light tables hold, whichever format they came in."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from envlight.contract import Vec3

from .tracks import Params, Track


class Slot(IntEnum):
    CLEAR = 0
    UNDERWATER = 1
    STORM = 2
    UNDERWATER_STORM = 3
    DEAD = 4


class Light(NamedTuple):
    id: int
    map_id: int
    centre: Vec3 | None
    """In the project's axes. None for a map's default light."""
    inner_yd: float
    outer_yd: float
    params_ids: Sequence[int]
    """By `Slot`."""


class Polygon(NamedTuple):
    id: int
    name: str
    map_id: int
    light_id: int
    outline_xy: tuple[tuple[float, float], ...]


class Extras(NamedTuple):
    """A row of `LightParams`. The defaults are its commonest values, for sets that lack the table."""

    skybox_id: int = 0
    water_alphas: Sequence[float] = (0.5, 1.0, 0.75, 1.0)
    """River and then ocean, shallow and then deep."""


class MapRow(NamedTuple):
    name: str
    """Of the folder that holds its tiles."""
    pinned_phase: float | None = None


CONTINENTS = {0: MapRow("Azeroth"), 1: MapRow("Kalimdor"), 530: MapRow("Expansion01"), 571: MapRow("Northrend")}


@dataclass
class Tables:
    kind: str = "none"
    lights: Sequence[Light] = ()
    params_ids: Collection[int] = ()
    """Those that can be used."""
    tracks_of: Callable[[int], Sequence[Track]] = lambda _: ()
    extras: Mapping[int, Extras] = field(default_factory=dict)
    skyboxes: Mapping[int, str] = field(default_factory=dict)
    polygons: Sequence[Polygon] = ()
    maps: Mapping[int, MapRow] = field(default_factory=CONTINENTS.copy)
    keys_in_order: bool = False
    """Whether the format expects keys to be stored by time."""
    files: Sequence[Path] = ()
    _params: dict[int, Params] = field(default_factory=dict, init=False)

    def params(self, params_id: int) -> Params:
        """Built on first use: a place needs a few of the thousand."""
        if (params := self._params.get(params_id)) is None:
            alphas = self.extras.get(params_id, Extras()).water_alphas
            params = self._params[params_id] = Params(self.tracks_of(params_id), alphas)
        return params

    def params_id_for(self, light: Light, slot: Slot) -> int | None:
        """An unset or broken slot falls back to the clear one."""
        return next((id_ for id_ in (light.params_ids[slot], light.params_ids[0]) if id_ in self.params_ids), None)


def polygons_of(
    rows: Iterable[tuple[int, str, int, int]], points: Iterable[tuple[int, float, float, int]]
) -> list[Polygon]:
    """`rows` are id, name, map and light; `points` are the row's id, the game's X and Y, and the order."""
    outlines = defaultdict(list)
    for owner, north, west, _ in sorted(points, key=lambda point: point[3]):
        outlines[owner].append((-west, north))
    return [Polygon(*row, tuple(outlines.pop(row[0], ()))) for row in rows]
