"""Narrow houses. Each stands on the origin, with the middle of its front there and facing south."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from envlight import RGB, Material, Mesh, Vec3

from ..kit import Builder, box, polygon, quad
from .gables import WALL_TILE_M, Top, corniced, gabled, rise_of
from .glazing import JOINERY, Pane, pane
from .materials import PAINT, RED_BRICK, TRIM
from .plants import flower_box

DEPTH = 10.0
_GROUND_FLOOR = 3.5
_STOREY = 2.75
_BAY = 1.9


class Style(NamedTuple):
    bays: int
    upper_floors: int
    top: Top
    wall: Material
    tint: RGB
    roof: Material
    paint: RGB
    """Of the door, the shutters and a shop's front."""
    shop: bool = False
    awning: RGB | None = None
    shutters: bool = False


class Window(NamedTuple):
    kind: Pane
    sill: Vec3
    width: float
    height: float
    yaw_deg: float


@dataclass(frozen=True)
class House:
    mesh: Mesh
    width: float
    windows: tuple[Window, ...]


def build_house(style: Style, seed: int) -> House:
    return _Builder(style, np.random.default_rng(seed)).house()


class _Builder:
    def __init__(self, style: Style, rng: np.random.Generator) -> None:
        self._style, self._rng = style, rng
        spacing = _BAY + 0.4 * style.shutters
        self._width = style.bays * spacing + 0.7
        self._eaves = _GROUND_FLOOR + style.upper_floors * _STOREY + rng.uniform(0.1, 0.7)
        self._bays_x = ((np.arange(style.bays) - (style.bays - 1) / 2) * spacing).tolist()
        self._shapes = Builder()
        self._windows: list[Window] = []

    def house(self) -> House:
        self._walls()
        if self._style.shop:
            self._shop()
        else:
            self._doorstep()
        self._upper_floors()
        self._top()
        return House(self._shapes.mesh("house"), self._width, tuple(self._windows))

    def _walls(self) -> None:
        style, half = self._style, self._width / 2
        for sides, step in (("S", 2.2), ("WEN", 7.0)):
            walls = box((-half, 0, 0), (half, DEPTH, self._eaves), step, sides)
            # The street shades and stains the foot of a wall.
            shade = np.interp(walls.positions[:, 2:], (0, 5), (0.8, 1))
            self._shapes.add(walls, style.wall, tint=shade * style.tint, tile_m=WALL_TILE_M)
        self._paint((-half, -0.04, 0), (half, 0, 0.55), (0.3, 0.3, 0.31), "ST")
        self._paint((half - 0.12, -0.12, 0), (half - 0.02, 0, self._eaves), (0.24, 0.26, 0.28), "WES")

    def _doorstep(self) -> None:
        door_x = self._bays_x[self._rng.integers(len(self._bays_x))]
        for x in self._bays_x:
            if x != door_x:
                self._front_window(Pane.SASH, x, 1.0, 1.95)
        self._paint((door_x - 0.7, -0.08, 0), (door_x + 0.7, 0, 3.0), TRIM, "WES")
        self._paint((door_x - 0.82, -0.28, 3.0), (door_x + 0.82, 0, 3.14), TRIM)
        self._shapes.add(pane(Pane.DOOR, door_x, 0.36, 1.04, 2.4, -0.1), JOINERY, tint=self._style.paint, tile_m=1)
        for out, top in ((0.9, 0.18), (0.55, 0.36)):
            self._paint((door_x - 0.85, -out, 0), (door_x + 0.85, 0, top), (0.56, 0.56, 0.55), "WEST")

    def _shop(self) -> None:
        style, half = self._style, self._width / 2 - 0.25
        self._paint((-half, -0.12, 0), (half, 0, 3.25), style.paint, "WES")
        self._paint((-half - 0.08, -0.3, 3.25), (half + 0.08, 0, 3.42), TRIM)
        for x in self._bays_x[1:]:
            self._window(Pane.SHOP, (x, -0.14, 0.7), 1.65, 2.0)
        self._window(Pane.SHOP, (self._bays_x[0], -0.14, 0.2), 1.0, 2.5)
        if style.awning:
            count = 2 * round(half / 0.42) + 1
            for index, x in enumerate(np.linspace(-half, half, count, endpoint=False)):
                color, across = TRIM if index % 2 else style.awning, (2 * half / count, 0, 0)
                cloth = quad((x, -1.6, 2.6), across, (0, 1.48, 0.62))
                for shape in (cloth, cloth.flipped(), quad((x, -1.6, 2.38), across, (0, 0, 0.22))):
                    self._shapes.add(shape, PAINT, tint=color)
            for x in (-half, half):
                cheek = polygon([(x, -1.6, 2.6), (x, -0.12, 2.6), (x, -0.12, 3.22)])
                self._shapes.add(cheek, PAINT, tint=style.awning).add(cheek.flipped(), PAINT, tint=style.awning)

    def _upper_floors(self) -> None:
        style, rng, half = self._style, self._rng, self._width / 2
        kinds = [Pane.SASH] if rng.random() < 0.35 else [Pane.CROSS, Pane.CURTAINED, Pane.CURTAINED, Pane.BLIND]
        banded, flowers = rng.random() < 0.5, flower_box(int(rng.integers(8)))
        for floor in range(style.upper_floors):
            z, height = _GROUND_FLOOR + floor * _STOREY + 0.6, 1.9 - 0.14 * floor
            if banded:
                self._paint((-half, -0.06, z - 0.5), (half, 0, z - 0.34), TRIM, "SB")
            for x in self._bays_x:
                self._front_window(kinds[rng.integers(len(kinds))], x, z, height)
                if floor == 0 and style.shutters:
                    self._shapes.include(flowers, (x, -0.08, z - 0.1))
            self._other_sides(kinds[0], z, height)
        self._other_sides(Pane.SASH, 1.0, 1.95)

    def _other_sides(self, kind: Pane, z: float, height: float) -> None:
        for x in self._bays_x:
            self._window(kind, (x, DEPTH + 0.03, z), 1.15, height, 180.0)
        for side in (-1, 1):
            for y in (2.0, DEPTH / 2, DEPTH - 2.0):
                self._window(kind, (side * (self._width / 2 + 0.03), y, z), 1.15, height, 90.0 * side)

    def _top(self) -> None:
        style, width, eaves = self._style, self._width, self._eaves
        if style.top is Top.CORNICE:
            dormers_x = [-width / 4, width / 4] if style.bays > 2 else [0.0]
            top, ridge = corniced(width, DEPTH, style.wall, style.tint, style.roof, dormers_x), 0.45 * DEPTH
            for x in dormers_x:
                self._window(Pane.CROSS, (x, 0.58, eaves + 0.8), 0.95, 1.15)
        else:
            top, ridge = gabled(style.top, width, DEPTH, style.wall, style.tint, style.roof), rise_of(width)
            self._front_window(Pane.CROSS, 0.0, eaves + 0.35, min(1.5, 0.4 * ridge), 0.95)
        self._shapes.include(top.parts(), (0, 0, eaves))
        x, y, z = self._rng.choice([-0.3, 0.3]) * width, self._rng.uniform(3.5, 6.5), eaves + ridge + 0.5
        self._shapes.add(box((x - 0.35, y - 0.5, eaves), (x + 0.35, y + 0.5, z), sides="WESN"), RED_BRICK, tint=0.85)
        self._paint((x - 0.42, y - 0.57, z), (x + 0.42, y + 0.57, z + 0.14), (0.6, 0.58, 0.55), "WESNT")
        self._paint((x - 0.12, y - 0.3, z), (x + 0.12, y + 0.3, z + 0.55), (0.62, 0.34, 0.22), "WESNT")

    def _front_window(self, kind: Pane, x: float, z: float, height: float, width: float = 1.15) -> None:
        self._window(kind, (x, -0.05, z), width, height)
        self._paint((x - width / 2 - 0.08, -0.17, z - 0.1), (x + width / 2 + 0.08, 0, z), TRIM)
        self._paint((x - width / 2 - 0.05, -0.1, z + height), (x + width / 2 + 0.05, 0, z + height + 0.13), TRIM, "SB")
        for side in (-1, 1) if self._style.shutters else ():
            leaf = pane(Pane.SHUTTER, x + side * (width / 2 + 0.25), z, 0.48, height, -0.06)
            self._shapes.add(leaf, JOINERY, tint=self._style.paint, tile_m=1)

    def _window(self, kind: Pane, sill: Vec3, width: float, height: float, yaw_deg: float = 0.0) -> None:
        self._shapes.add(pane(kind, 0, 0, width, height), JOINERY, sill, yaw_deg, tile_m=1)
        self._windows.append(Window(kind, sill, width, height, yaw_deg))

    def _paint(self, low: Vec3, high: Vec3, color: RGB, sides: str = "WESBT") -> None:
        self._shapes.add(box(low, high, sides=sides), PAINT, tint=color)
