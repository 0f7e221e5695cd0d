"""The inn: a taproom that sees outside, over a sealed cellar. It is modelled with its door to the south."""

import numpy as np

from envlight import OUTDOORS, Cell, Geometry, Lamp, Mesh, Portal, Scene, Vec3, placements

from ..kit import Box, Builder, beam, box, lathe, opening, planes_of, props
from . import fittings
from .houses import WALL_M, House
from .materials import Materials

TAPROOM, CELLAR = 0, 1
FLOOR_M = 0.12
WORLD_FROM_INN = placements((-15.5, 0.0, 0.0), 90.0)[0].round(6)

_CEILING_M, _CELLAR_FLOOR_M = 3.3, -2.9
_STEP_M = 0.7
_HATCH: Box = ((0.6, 1.4, FLOOR_M), (4.2, 2.6, FLOOR_M))
# Well within the outer walls, because the ground is cut away only under them.
_VAULT: Box = ((-4.2, -2.6, _CELLAR_FLOOR_M), (4.2, 2.6, FLOOR_M))
_FIRELIGHT, _CANDLELIGHT = (0.55, 0.3, 0.09), (0.36, 0.23, 0.08)


def to_world(points: np.ndarray | list[Vec3]) -> np.ndarray:
    return np.asarray(points) @ WORLD_FROM_INN[:, :3].T + WORLD_FROM_INN[:, 3]


class Inn:
    def __init__(self, materials: Materials) -> None:
        self._materials = materials
        self._house = House("WWDWW", "/WW\\", materials.tiles, paint=(0.5, 0.16, 0.13), storeys=2, bay_m=2.4)
        length, span = self._house.size
        self._x, self._y = length / 2 - WALL_M, span / 2 - WALL_M
        self._holes: list[Box] = [
            ((left - length / 2, -self._y, max(bottom, FLOOR_M)), (right - length / 2, -self._y, top))
            for left, bottom, right, top in self._house.openings
        ]
        self.footprint = np.sort(to_world([(-length / 2, -span / 2, 0), (length / 2, span / 2, 0)]), axis=0)

    def cells(self) -> list[Cell]:
        materials = self._materials
        room = (-self._x, -self._y, FLOOR_M), (self._x, self._y, _CEILING_M)
        taproom, cellar = Builder(), Builder()
        for builder, bounds, sides, material, tint in (
            (taproom, room, "WESN", materials.plaster, (0.86, 0.73, 0.55)),
            (taproom, room, "B", materials.boards, 0.85),
            (taproom, room, "T", materials.boards, 0.55),
            (cellar, _VAULT, "WESN", materials.stone, 0.9),
            (cellar, _VAULT, "B", materials.cobbles, 0.8),
            (cellar, _VAULT, "T", materials.boards, 0.55),
        ):
            surface = box(*bounds, _STEP_M, sides, [*self._holes, _HATCH], inward=True)
            builder.add(surface, material, tint=_corner_shade(surface, bounds) * tint)
        self._frame_taproom(taproom)
        self._add_stair(cellar)
        return [
            Cell(name, builder.parts(), name == "cellar", WORLD_FROM_INN, planes_of(*np.sort(to_world([*bounds]), 0)))
            for name, builder, bounds in (("inn", taproom, room), ("cellar", cellar, _VAULT))
        ]

    def portals(self) -> list[Portal]:
        doors = [Portal(to_world(opening(hole)), (TAPROOM, OUTDOORS)) for hole in self._holes]
        return [*doors, Portal(to_world(opening(_HATCH)), (TAPROOM, CELLAR), "hatch")]

    def furnish(self, scene: Scene) -> None:
        materials, x, y = self._materials, self._x, self._y

        def put(mesh: Mesh, cell: int, *places: tuple[float, float, float]) -> None:
            """Each place is an x, a y and a yaw."""
            z = {OUTDOORS: 0.0, TAPROOM: FLOOR_M, CELLAR: _CELLAR_FLOOR_M}[cell]
            at = to_world([(east, north, z) for east, north, _ in places])
            scene.add_objects(mesh, placements(at, [yaw_deg + 90 for *_, yaw_deg in places]), cells=cell)

        barrel, crate = props.barrel(materials.boards), props.crate(materials.boards)
        put(self._house.mesh(materials, "inn", hollow=True), OUTDOORS, (0, 0, 0))
        put(fittings.inn_sign(materials), OUTDOORS, (1.2, -y - WALL_M, 180))
        put(barrel, OUTDOORS, (5.2, -y - 1, 0), (4.3, -y - 1.1, 40))
        put(props.trestle(materials.boards, 2.0, 0.4, 0.48), OUTDOORS, (-3.6, -y - 0.9, 0))

        put(self._hearth(), TAPROOM, (-x, 0.3, 270))
        put(self._table(), TAPROOM, (-3.2, -2.6, 90), (3.4, -2.4, 90), (-2.6, 2.9, 0))
        put(self._bar(), TAPROOM, (x - 1.7, -0.0, 90))
        put(props.shelves(materials.boards), TAPROOM, (1.8, y, 180))
        put(barrel, TAPROOM, (x - 0.5, y - 0.6, 0), (x - 0.5, y - 1.5, 30), (-x + 0.6, -y + 0.6, 0))
        torch = props.wall_torch(Lamp((0.0, 0.55, 2.5), _FIRELIGHT, 100.0, 3.1, halo_radius=0.5))
        put(torch, TAPROOM, (x, 0.0, 90), (-0.6, y, 180))

        # Out of the hatch's range, or they would wash up through the taproom's floor.
        put(torch, CELLAR, (-1.7, _VAULT[0][1], 0), (-3.5, _VAULT[1][1], 180))
        put(
            barrel, CELLAR, *((-3.6, north, 50 * north) for north in (-2, -1.1, -0.2, 0.7)), (-2.7, -2, 0), (3.5, -2, 0)
        )
        put(crate, CELLAR, (-3.5, 1.95, 0), (1.2, -2.0, 8), (2.3, -1.9, -14))

    def _frame_taproom(self, room: Builder) -> None:
        """Joists, posts, window bars, and a rail around the hatch."""
        timber, x, y = self._materials.timber, self._x, self._y
        for east in (-3.6, -1.2, 1.2, 3.6):
            room.add(box((east - 0.12, -y, _CEILING_M - 0.26), (east + 0.12, y, _CEILING_M), 1.0, "WEB"), timber)
            for north, sides in ((-y, "WEN"), (y - 0.1, "WES")):
                room.add(box((east - 0.1, north, FLOOR_M), (east + 0.1, north + 0.1, _CEILING_M), 1.0, sides), timber)
        skirting = box(
            (0.03 - x, 0.03 - y, FLOOR_M),
            (x - 0.03, y - 0.03, 1.0),
            _STEP_M,
            "WESN",
            [((low[0], -2 * y, low[2]), (high[0], 0, high[2])) for low, high in self._holes],
            inward=True,
        )
        room.add(skirting, self._materials.boards, tint=0.62)
        for (left, _, bottom), (right, _, top) in self._holes:
            if bottom > FLOOR_M:
                across, up = (left + right) / 2, (bottom + top) / 2
                room.add(box((across - 0.03, -y, bottom), (across + 0.03, 0.05 - y, top)), timber)
                room.add(box((left, -y, up - 0.03), (right, 0.05 - y, up + 0.03)), timber)
        (west, south, _), (east, north, _) = _HATCH
        for side in (south, north):
            room.add(beam((west, side, 1.05), (east, side, 1.05), 0.09, step=1.0), timber)
            for along in np.linspace(west, east, 5):
                room.add(beam((along, side, FLOOR_M), (along, side, 1.05), 0.07), timber)

    def _add_stair(self, cellar: Builder) -> None:
        """It goes down westward from the east end of the hatch."""
        (_, south, top), (east, north, _) = _HATCH
        steps, going = 14, 0.29
        for step in range(1, steps):
            z = top + (_CELLAR_FLOOR_M - top) * step / steps
            tread = box(
                (east - going * step, south, _CELLAR_FLOOR_M), (east - going * (step - 1), north, z), 1.0, "WST"
            )
            cellar.add(tread, self._materials.boards, tint=np.where(tread.normals[:, 2:] > 0, 1.0, 0.6))

    def _hearth(self) -> Mesh:
        stone, height = self._materials.stone, _CEILING_M - FLOOR_M
        mouth = (-0.75, 0.05, 0.0), (0.75, 0.8, 1.25)
        hearth = Builder().add(box((-1.25, 0, 0), (1.25, 0.8, height), 0.7, "WEN", [mouth]), stone, tint=0.8)
        hearth.add(box(*mouth, sides="WEST", inward=True), stone, tint=0.25)
        hearth.add(box((-1.25, 0.05, 0), (1.25, 1.3, 0.05), 0.7, "WENT"), stone, tint=0.6)
        hearth.add(box((-1.35, 0.8, 1.4), (1.35, 1.0, 1.56)), self._materials.timber)
        for east, size in ((-0.3, 0.7), (0.05, 0.95), (0.35, 0.6)):
            hearth.include(props.flame(size), (east, 0.5, 0.14))
        hearth.add(beam((-0.55, 0.6, 0.12), (0.55, 0.55, 0.12), 0.16), self._materials.timber, tint=0.5)
        return hearth.mesh("hearth", Lamp((0.0, 1.3, 0.9), _FIRELIGHT, 180.0, 3.6))

    def _table(self) -> Mesh:
        table = Builder().include(props.table_with_benches(self._materials.boards).parts)
        table.add(lathe([(0.03, 0.78), (0.03, 0.98), (0, 0.98)], 5), props.PAINT, tint=(0.95, 0.9, 0.75))
        table.include(props.flame(0.14), (0.0, 0.0, 0.98))
        return table.mesh("table", Lamp((0.0, 0.0, 1.6), _CANDLELIGHT, 80.0, 2.0))

    def _bar(self) -> Mesh:
        boards = self._materials.boards
        bar = Builder().add(box((-0.9, -0.3, 0), (1.1, 0.3, 1.05), 1.0, "WESN"), boards, tint=0.7)
        bar.add(box((-1.0, -0.38, 1.05), (1.2, 0.38, 1.13), 1.0), self._materials.timber)
        return bar.mesh("bar")


def _corner_shade(surface: Geometry, bounds: Box) -> np.ndarray:
    """Darker where two sides of a room meet."""
    to_sides = np.minimum(surface.positions - bounds[0], bounds[1] - surface.positions)
    return np.interp(np.sort(to_sides, axis=1)[:, 1:2], (0, 0.9), (0.68, 1))
