"""A world to light: fixed ground and rooms, with objects and lights that change in bulk."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from envlight.contract import Shelter, Vec3
from envlight.support.errors import UsageError

from .camera import Camera
from .cells import OUTDOORS, Cell, Portal
from .geometry import finite_array
from .layout import Layout
from .lights import NO_OWNER, Lights
from .mesh import Lamp, Mesh, Part, as_vec3, bounds_of
from .objects import Objects
from .table import as_index, one_each
from .transforms import as_placements


class Scene:
    def __init__(
        self,
        *,
        terrain: Sequence[Part] = (),
        cells: Sequence[Cell] = (),
        portals: Sequence[Portal] = (),
        units_per_metre: float = 1.0,
        ground_height: float = 0.0,
        camera: Camera | None = None,
    ) -> None:
        self.terrain = tuple(part for part in terrain if len(part.geometry.triangles))
        """In world space, lit by `terrain_light`."""
        self.layout = Layout(cells, portals, units_per_metre)
        self.objects = Objects()
        self.lights = Lights()
        self.units_per_metre = units_per_metre
        self.ground_height = ground_height
        self.camera = camera
        """Where its author would start."""
        self.animate: Callable[[float], None] | None = None
        """Puts whatever moves where it is at so many elapsed seconds."""
        self.files: list[Path] = []
        """What it was read from."""
        self.notes: dict[str, Any] = {}
        """What the loader has to say, such as the number of missing models. `info` shows it."""
        self.derived: dict[type, Any] = {}
        """What the layers above have worked out from it, by type, kept for as long as it is."""

    def add_objects(
        self, mesh: Mesh, where: ArrayLike, *, cells: ArrayLike | None = None, keys: ArrayLike = 0
    ) -> np.ndarray:
        """Place `mesh`, with its lamps, at positions (n, 3) or matrices (n, 3, 4), and return the objects' ids.

        Each is in the cell around it, unless `cells` says which. `keys` name fixtures across a rebuild.
        """
        transforms = as_placements(where)
        cells = None if cells is None else self._checked_cells(cells, len(transforms))
        one_each(keys, (len(transforms),), "keys")
        ids = self._add_unlit([mesh], [transforms], cells)
        self._add_lamps(mesh, ids, cells, keys)
        return ids

    def add_meshes(self, places: Mapping[Mesh, ArrayLike]) -> dict[Mesh, np.ndarray]:
        """`add_objects` for each mesh, but far quicker for thousands of them."""
        if not places:
            return {}
        transforms = [as_placements(where) for where in places.values()]
        ends = np.cumsum([len(each) for each in transforms])
        ids = dict(zip(places, np.split(self._add_unlit(list(places), transforms, None), ends[:-1]), strict=True))
        for mesh, own in ids.items():
            self._add_lamps(mesh, own, None, 0)
        return ids

    def move_objects(self, ids: ArrayLike, where: ArrayLike, *, cells: ArrayLike | None = None) -> None:
        """Give objects new positions (n, 3) or matrices. The lights that they carry follow, and become dynamic."""
        rows = self.objects.checked(ids)
        cells = None if cells is None else self._checked_cells(cells, len(rows))
        if np.shape(where)[-1:] == (3,):
            self.objects.set_positions(
                rows, one_each(finite_array(where, "positions").reshape(-1, 3), (len(rows), 3), "positions")
            )
        else:
            self.objects.set_transforms(rows, one_each(as_placements(where), (len(rows), 3, 4), "matrices"))
        self._place(rows, cells)
        if len(carried := self.lights_of(rows)):
            before = self.lights.position[carried], self.lights.direction[carried]
            self.lights.follow_owners(carried, self.objects.transform[self.lights.owner[carried]])
            stirred = (self.lights.position[carried] != before[0]) | (self.lights.direction[carried] != before[1])
            self._set_moving(carried[stirred.any(axis=1)], with_owner=cells is not None)

    def remove_objects(self, ids: ArrayLike) -> None:
        """Remove objects, and the lights that they carry."""
        rows = self.objects.checked(ids)
        self.remove_lights(self.lights_of(rows))
        self.objects.alive[rows] = False
        self.objects.touch()

    def add_lights(
        self,
        positions: ArrayLike,
        lamp: Lamp = Lamp(),  # noqa: B008 (frozen)
        *,
        owners: ArrayLike | None = None,
        cells: ArrayLike | None = None,
        static: ArrayLike = True,
        keys: ArrayLike = 0,
        names: str | Sequence[str] = "",
        **columns: ArrayLike,
    ) -> np.ndarray:
        """Add lights like `lamp` and return their ids. `columns` set its fields, with one value or one a light.

        With `owners`, positions and directions are in each owner's space. A light is static until it moves.
        """
        points = finite_array(positions, "positions").reshape(-1, 3)
        carriers = None if owners is None else self.objects.checked(owners)
        count = len(points) if carriers is None or len(carriers) == 1 else len(carriers)
        given_cells = None if cells is None else self._checked_cells(cells, count)
        labels = (
            one_each(static, (count,), "static"),
            one_each(keys, (count,), "keys"),
            one_each(names, (count,), "names"),
        )
        lights = self.lights
        ids = lights.add(count, lamp, {**columns, "position": points})
        lights.owner[ids] = NO_OWNER if carriers is None else carriers
        if carriers is not None:
            lights.follow_owners(ids, self.objects.transform[lights.owner[ids]])
        lights.cell[ids] = self._cells_of_lights(ids) if given_cells is None else given_cells
        lights.static[ids], lights.key[ids], lights.name[ids] = labels
        lights.changed(static=bool(np.any(static)))
        return ids

    def move_lights(self, ids: ArrayLike, positions: ArrayLike) -> None:
        """Move lights that no object carries. Those that do move become dynamic."""
        rows = self.lights.checked(ids)
        if (self.lights.owner[rows] != NO_OWNER).any():
            raise UsageError("a carried light moves with its object; use move_objects")
        points = one_each(finite_array(positions, "positions").reshape(-1, 3), (len(rows), 3), "positions")
        stirred = (self.lights.position[rows] != points).any(axis=1)
        self.lights.position[rows] = self.lights.anchor[rows] = points
        self._set_moving(rows[stirred])

    def set_lights(self, ids: ArrayLike, **columns: ArrayLike) -> None:
        """Change lights' `color`, `intensity`, `range` and the like. A static one is burned in again."""
        self.lights.edit(self.lights.checked(ids), columns)

    def settle_lights(self, ids: ArrayLike) -> None:
        """Make lights that have been put down static again."""
        self.lights.static[self.lights.checked(ids)] = True
        self.lights.changed(static=True)

    def switch_lights(self, ids: ArrayLike, on: ArrayLike) -> None:
        """Switch lights. An object glows while any of its lights is on."""
        lights, rows = self.lights, self.lights.checked(ids)
        lights.on[rows] = one_each(on, rows.shape, "switches")
        lights.changed(static=bool(lights.static[rows].any()))
        if len(owners := lights.owner[rows][lights.owner[rows] != NO_OWNER]):
            self.objects.glow[owners] = np.isin(owners, lights.owner[lights.alive & lights.on])
            self.objects.touch()

    def remove_lights(self, ids: ArrayLike) -> None:
        if len(rows := self.lights.checked(ids)):
            self.lights.alive[rows] = False
            self.lights.changed(static=bool(self.lights.static[rows].any()))

    def lights_of(self, objects: ArrayLike) -> np.ndarray:
        """The ids of the lights that these objects carry."""
        if not (self.lights.owner != NO_OWNER).any():
            return np.zeros(0, np.int64)
        # One spare entry at the end, which is what NO_OWNER indexes.
        wanted = np.zeros(len(self.objects.alive) + 1, bool)
        wanted[as_index(np.asarray(objects, np.int64).ravel())] = True
        return np.flatnonzero(self.lights.alive & wanted[self.lights.owner])

    def cell_at(self, point: Vec3) -> int:
        """The index of the cell around `point`, or `OUTDOORS`."""
        if not self.layout.cells:
            return OUTDOORS
        return self.layout.locate_one(as_vec3(point))

    def shelter_at(self, point: Vec3) -> Shelter:
        if (cell := self.cell_at(point)) == OUTDOORS:
            return Shelter.OUTDOOR
        return Shelter.SEALED if self.layout.sealed[cell] else Shelter.OPEN

    @cached_property
    def terrain_bounds(self) -> np.ndarray | None:
        return bounds_of(self.terrain) if self.terrain else None

    @property
    def bounds(self) -> np.ndarray:
        """[min, max] of everything that is drawn; zero for an empty scene."""
        shown = self.objects.ids[self.objects.radius[self.objects.ids] > 0]
        ground = [] if self.terrain_bounds is None else [self.terrain_bounds[None]]
        boxes = np.concatenate([self.objects.bounds_of(shown), self.layout.bounds, *ground])
        return np.array([boxes[:, 0].min(axis=0), boxes[:, 1].max(axis=0)]) if len(boxes) else np.zeros((2, 3))

    @property
    def triangle_count(self) -> int:
        fixed = [*self.terrain, *(part for cell in self.layout.cells for part in cell.parts)]
        per_mesh = np.array([mesh.triangle_count for mesh in self.objects.meshes], np.int64)
        instanced = int(per_mesh[self.objects.mesh[self.objects.alive]].sum())
        return instanced + sum(len(part.geometry.triangles) for part in fixed)

    @property
    def default_camera(self) -> Camera:
        return self.camera or Camera.framing(self.bounds)

    def _add_unlit(self, meshes: list[Mesh], transforms: list[np.ndarray], cells: ArrayLike | None) -> np.ndarray:
        objects = self.objects
        shown = np.repeat(objects.indices_of(meshes), [len(each) for each in transforms])
        ids = objects.allocate(len(shown))
        objects.mesh[ids], objects.glow[ids] = shown, 1
        objects.set_transforms(ids, np.concatenate(transforms))
        objects.cell[ids] = objects.other_cell[ids] = OUTDOORS
        self._place(ids, cells)
        return ids

    def _add_lamps(self, mesh: Mesh, ids: np.ndarray, cells: ArrayLike | None, keys: ArrayLike) -> None:
        for lamp in mesh.lamps:
            self.add_lights(lamp.position, lamp, owners=ids, cells=cells, keys=keys, names=mesh.name)

    def _checked_cells(self, cells: ArrayLike, count: int) -> np.ndarray:
        indices = one_each(np.asarray(cells, np.int32), (count,), "cells")
        if indices.size and not OUTDOORS <= indices.min() <= indices.max() < len(self.layout.cells):
            raise UsageError(f"a cell index runs from {OUTDOORS} (outdoors) to {len(self.layout.cells) - 1}")
        return indices

    def _place(self, ids: np.ndarray, cells: ArrayLike | None) -> None:
        if self.layout.cells:
            objects = self.objects
            objects.cell[ids] = self._cells_around(ids) if cells is None else cells
            objects.other_cell[ids] = self.layout.poked_into(objects.bounds_of(ids), objects.cell[ids])

    def _cells_around(self, ids: np.ndarray) -> np.ndarray:
        cells = self.layout.locate(self.objects.centre[ids])
        if len(inside := np.flatnonzero(cells != OUTDOORS)):
            # A building's shell has its centre in the room too, but it stands around it and no lower.
            own, room = self.objects.bounds_of(ids[inside]), self.layout.bounds[cells[inside]]
            past_low, past_high = room[:, 0] - own[:, 0], own[:, 1] - room[:, 1]
            slack = -self.layout.tolerance
            around = (past_low[:, :2] >= slack).all(axis=1) & (past_high >= slack).all(axis=1)
            tall = own[:, 1, 2] - own[:, 0, 2] > (room[:, 1, 2] - room[:, 0, 2]) / 2
            cells[inside[around & tall]] = OUTDOORS
        return cells

    def _cells_of_lights(self, ids: np.ndarray) -> np.ndarray:
        """The cell around each. One that its owner holds through a wall or ceiling stays in the owner's."""
        cells, owners = self.layout.locate(self.lights.position[ids]), self.lights.owner[ids]
        held = np.flatnonzero(owners != NO_OWNER)
        held = held[self.objects.cell[owners[held]] != OUTDOORS]
        cells[held] = self.objects.cell[owners[held]]
        return cells

    def _set_moving(self, ids: np.ndarray, *, with_owner: bool = False) -> None:
        if len(ids):
            lights = self.lights
            lights.cell[ids] = self.objects.cell[lights.owner[ids]] if with_owner else self._cells_of_lights(ids)
            lights.changed(static=bool(lights.static[ids].any()))
            lights.static[ids] = False
