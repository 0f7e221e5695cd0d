"""Which terrain textures a square shows, and through which alpha maps."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..dat.region import AlphaMap, Region

ROAD = 32
"""The terrain type that roads are painted with."""
_ALL_CORNERS = 15
# A road through three corners is laid as two straight ones.
_ROAD_PAIRS = {14: (6, 12), 13: (9, 12), 11: (9, 3), 7: (3, 6)}

type Square = tuple[int, ...]
"""The terrain words of its corners: SW, SE, NE, NW, which masks number 1, 2, 4 and 8."""


class Layer(NamedTuple):
    type: int
    alpha_map: int
    """A SurfaceTexture that is 0 where this layer shows."""
    quarter_turns: int


def layers_of(square: Square, region: Region) -> tuple[int, tuple[Layer, ...]]:
    """The type at the bottom, and what lies over it."""
    roads, types = [word & 3 for word in square], [word >> 2 & 31 for word in square]
    road_mask = sum(1 << corner for corner, road in enumerate(roads) if road)
    if road_mask == _ALL_CORNERS:
        return ROAD, ()
    code = 1 << 28 | sum(roads[corner] << 26 - 2 * corner | types[corner] << 15 - 5 * corner for corner in range(4))
    chance = (1379576222 * code - 1372186442) & 0xFFFFFFFF
    base = next((kind for kind in types if types.count(kind) > 1), types[0])
    layers = []
    for kind, mask in _overlays(types, base):
        maps = region.corner_maps if mask.bit_count() == 1 else region.side_maps
        layers += _fitted(kind, mask, _from_pick(maps, chance)[:1])
    for mask in _ROAD_PAIRS.get(road_mask, [road_mask] if road_mask else []):
        layers += _fitted(ROAD, mask, _from_pick(region.road_maps, chance))
    return base, tuple(layers)


def _overlays(types: Sequence[int], base: int) -> Iterator[tuple[int, int]]:
    corner = 0
    while corner < 4:
        kind = types[corner]
        width = 2 if corner < 3 and types[corner + 1] == kind else 1
        if kind != base:
            yield kind, (1 << width) - 1 << corner
        corner += width


def _from_pick(maps: Sequence[AlphaMap], chance: int) -> list[AlphaMap]:
    pick = chance * len(maps) >> 32
    return [*maps[pick:], *maps[:pick]]


def _fitted(kind: int, mask: int, maps: Sequence[AlphaMap]) -> list[Layer]:
    """With the first of `maps` that turns to cover `mask`, if any does."""
    for corners, texture in maps:
        for turns in range(4):
            if (corners << turns | corners >> 4 - turns) & _ALL_CORNERS == mask:
                return [Layer(kind, texture, turns)]
    return []
