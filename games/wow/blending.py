"""Which of a map's lights apply at a position, in the client's order, and with what weights."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cmp_to_key
from itertools import pairwise
from typing import NamedTuple

from envlight.contract import Vec3

from .frames import HALF_MAP_YD
from .tables import Light, Polygon, Slot, Tables

SMALLEST_SPHERE_YD = 3.0
POLYGON_FADE_YD = 50.0
"""A polygon's light fades from this far inside its edge to this far outside."""
FALLBACK_LIGHT_ID = 1
_MOST_POLYGONS = 5
_SAME_CENTRE_YD = 1 / 3
# The map is cut into strips from west to east. One holds the few spheres and edges that a position needs.
_STRIPS = 128

type _Edge = tuple[float, float, float, float, float]
"""x and y of its start and of its end, and its squared length."""


class Applied(NamedTuple):
    """One step of the blend: result = lerp(result, light, weight)."""

    light: Light
    weight: float
    distance_yd: float | None = None
    """To a sphere's centre."""
    polygon: Polygon | None = None


class MapLights:
    def __init__(self, tables: Tables, map_id: int | None, slots: Sequence[Slot]) -> None:
        """The lights of a map that have params for each of `slots`."""

        def usable(light: Light) -> bool:
            return all(tables.params_id_for(light, slot) is not None for slot in slots)

        by_id = {light.id: light for light in tables.lights if usable(light)}
        own = [light for light in tables.lights if light.map_id == map_id]
        self.left_out = [light for light in own if not usable(light)]
        defaults = [light for light in own if light.centre is None and usable(light)]
        self.has_default = bool(defaults)
        self.base = defaults[-1] if defaults else by_id.get(FALLBACK_LIGHT_ID)
        self.spheres = [
            (light.centre, light)
            for light in own
            if light.centre and light.outer_yd >= SMALLEST_SPHERE_YD and usable(light)
        ]
        self.polygons = [
            (polygon, by_id[polygon.light_id])
            for polygon in tables.polygons
            if polygon.map_id == map_id and polygon.light_id in by_id and len(polygon.outline_xy) >= 3
        ]
        self._spheres_in: list[list[tuple[Vec3, float, Light]]] = [[] for _ in range(_STRIPS)]
        self._edges_in: list[list[tuple[float, float, list[_Edge], Polygon, Light]]] = [[] for _ in range(_STRIPS)]
        for centre, light in self.spheres:
            entry = (centre, light.outer_yd, light)
            for strip in _strips(centre[1], centre[1], light.outer_yd):
                self._spheres_in[strip].append(entry)
        for polygon, light in self.polygons:
            self._add_polygon(polygon, light)

    @property
    def lights(self) -> list[Light]:
        """Each that applies somewhere."""
        placed = [light for _, light in (*self.polygons, *self.spheres)]
        return [self.base, *placed] if self.base else placed

    def over_base(self, position: Vec3) -> list[Applied]:
        """Polygons in table order, and then spheres from the farthest centre to the nearest."""
        x, y, _ = position
        if not math.isfinite(sum(position)):
            return []
        strip = _strip(y)
        applied = [
            Applied(light, weight, None, polygon)
            for west, east, edges, polygon, light in self._edges_in[strip]
            if west < x < east and (weight := _polygon_weight(edges, x, y))
        ][:_MOST_POLYGONS]
        near = [
            (distance, centre, light)
            for centre, outer_yd, light in self._spheres_in[strip]
            if (distance := math.dist(centre, position)) < outer_yd
        ]
        for distance, _, light in sorted(near, key=_SPHERE_ORDER):
            inner, outer = light.inner_yd, light.outer_yd
            applied.append(Applied(light, 1.0 if distance <= inner else (outer - distance) / (outer - inner), distance))
        return applied

    def _add_polygon(self, polygon: Polygon, light: Light) -> None:
        edges_in = defaultdict(list)
        for (ax, ay), (bx, by) in pairwise((*polygon.outline_xy, polygon.outline_xy[0])):
            if squared := (bx - ax) ** 2 + (by - ay) ** 2:
                edge = (ax, ay, bx, by, squared)
                for strip in _strips(min(ay, by), max(ay, by), POLYGON_FADE_YD):
                    edges_in[strip].append(edge)
        for strip, edges in edges_in.items():
            xs = [x for edge in edges for x in (edge[0], edge[2])]
            self._edges_in[strip].append((min(xs) - POLYGON_FADE_YD, max(xs) + POLYGON_FADE_YD, edges, polygon, light))


def shares(applied: Sequence[Applied]) -> tuple[float, list[float]]:
    """What the successive blends leave of the base, and of each light."""
    left, parts = 1.0, []
    for step in reversed(applied):
        parts.append(left * step.weight)
        left *= 1 - step.weight
    return left, parts[::-1]


def _strip(y: float) -> int:
    return min(max(int((y / HALF_MAP_YD + 1) * (_STRIPS / 2)), 0), _STRIPS - 1)


def _strips(south: float, north: float, margin: float) -> range:
    return range(_strip(south - margin), _strip(north + margin) + 1)


def _polygon_weight(edges: Sequence[_Edge], x: float, y: float) -> float:
    inside, nearest = False, POLYGON_FADE_YD
    for ax, ay, bx, by, squared in edges:
        dx, dy, px, py = bx - ax, by - ay, x - ax, y - ay
        # An odd number of edges lies east of a point that is inside.
        if (ay > y) != (by > y) and px < py * dx / dy:
            inside = not inside
        along = (px * dx + py * dy) / squared
        along = 0.0 if along < 0 else 1.0 if along > 1 else along
        if (distance := math.hypot(px - along * dx, py - along * dy)) < nearest:
            nearest = distance
    return 0.5 + (nearest if inside else -nearest) / (2 * POLYGON_FADE_YD)


def _sphere_order(a: tuple[float, Vec3, Light], b: tuple[float, Vec3, Light]) -> int:
    """The farther first; of two with one centre, the one with the larger inner radius."""
    lead = a[2].inner_yd - b[2].inner_yd if math.dist(a[1], b[1]) <= _SAME_CENTRE_YD else a[0] - b[0]
    return (lead < 0) - (lead > 0)


_SPHERE_ORDER = cmp_to_key(_sphere_order)
