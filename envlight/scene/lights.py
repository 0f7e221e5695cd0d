"""Local lights."""

from collections.abc import Collection
from dataclasses import fields
from typing import Any, ClassVar

import numpy as np

from envlight.contract import FixtureGroup
from envlight.support import limits
from envlight.support.errors import UsageError

from .cells import OUTDOORS
from .geometry import finite_array, normalised
from .mesh import Lamp
from .table import Table, one_each

NO_OWNER = -1
_EDITABLE = ("color", "intensity", "range", "cone_deg", "ambient", "group", "halo_radius")


class Lights(Table):
    """The columns are those of `Lamp`, in world space, and the ones described below."""

    COLUMNS: ClassVar = {
        "position": (np.float32, (3,)),
        "direction": (np.float32, (3,)),
        "color": (np.float32, (3,)),
        "intensity": (np.float32, ()),
        "range": (np.float32, ()),
        "cone_deg": (np.float32, (2,)),
        "directional": (bool, ()),
        "ambient": (np.float32, (3,)),
        "group": (np.uint8, ()),
        "halo_radius": (np.float32, ()),
        "owner": (np.int32, ()),
        "local_position": (np.float32, (3,)),
        "local_direction": (np.float32, (3,)),
        "anchor": (np.float32, (3,)),
        "cell": (np.int32, ()),
        "static": (bool, ()),
        "on": (bool, ()),
        "key": (np.int64, ()),
        "serial": (np.int64, ()),
        "edits": (np.int64, ()),
        "name": (object, ()),
    }
    LIMIT = limits.LIGHTS

    position: np.ndarray
    direction: np.ndarray
    color: np.ndarray
    intensity: np.ndarray
    range: np.ndarray
    cone_deg: np.ndarray
    directional: np.ndarray
    ambient: np.ndarray
    group: np.ndarray
    halo_radius: np.ndarray
    owner: np.ndarray
    """The object that carries it, or `NO_OWNER`."""
    local_position: np.ndarray
    """In the owner's space."""
    local_direction: np.ndarray
    anchor: np.ndarray
    """The owner's origin, or its own place: pools rank by it."""
    cell: np.ndarray
    static: np.ndarray
    on: np.ndarray
    key: np.ndarray
    """Its identity across a rebuild, as the caller gave it."""
    serial: np.ndarray
    """Counts up as lights are added, so it tells a new light from the one that had its row."""
    edits: np.ndarray
    """Counts up as its looks are changed."""
    name: np.ndarray

    def __init__(self) -> None:
        super().__init__()
        self._added = 0
        self.has_spots = self.has_directional_or_ambient = False
        """Whether such a light was ever added. The shaders leave out what no light has needed."""
        self.static_version = self.version
        """Changes whenever a static light does, or a light becomes static or stops being so."""

    def changed(self, *, static: bool) -> None:
        self.touch()
        if static:
            self.static_version = self.version

    @property
    def shine_outdoors(self) -> np.ndarray:
        """For each row, whether it is a light that can light the outdoors now."""
        return self.alive & self.on & (self.cell == OUTDOORS) & ~self.directional

    def add(self, count: int, lamp: Lamp, columns: dict[str, Any]) -> np.ndarray:
        """Rows like `lamp`, but for `columns`. The scene then places them."""
        values = {field.name: getattr(lamp, field.name) for field in fields(Lamp)}
        checked = self._checked_values(count, values | columns, values.keys())
        ids = self.allocate(count)
        self._assign(ids, checked)
        self.local_position[ids] = self.anchor[ids] = self.position[ids]
        self.local_direction[ids] = self.direction[ids] = normalised(self.direction[ids])
        self.on[ids] = True
        self.serial[ids] = self._added + np.arange(count)
        self._added += count
        return ids

    def edit(self, ids: np.ndarray, columns: dict[str, Any]) -> None:
        self._assign(ids, self._checked_values(len(ids), columns, _EDITABLE))
        self.edits[ids] += 1
        self.changed(static=bool(self.static[ids].any()))

    def _checked_values(self, count: int, columns: dict[str, Any], known: Collection[str]) -> dict[str, np.ndarray]:
        if unknown := columns.keys() - {*known}:
            raise UsageError(f"a light has no {', '.join(sorted(unknown))} to set; it has {', '.join(known)}")
        checked = {
            name: one_each(finite_array(value, f"a light's {name}"), (count, *self.COLUMNS[name][1]), name)
            for name, value in columns.items()
        }
        if np.any(checked.get("range", 0) < 0) or not np.isin(checked.get("group", 0), list(FixtureGroup)).all():
            raise UsageError("a light's range must not be negative, and its group must be a FixtureGroup")
        return checked

    def _assign(self, ids: np.ndarray, checked: dict[str, np.ndarray]) -> None:
        for name, array in checked.items():
            getattr(self, name)[ids] = array
        self.has_spots |= bool(self.direction[ids].any())
        self.has_directional_or_ambient |= bool(self.directional[ids].any() or self.ambient[ids].any())

    def follow_owners(self, ids: np.ndarray, owner_transforms: np.ndarray) -> None:
        linear, origins = owner_transforms[:, :, :3], owner_transforms[:, :, 3]
        self.position[ids] = np.einsum("nij,nj->ni", linear, self.local_position[ids]) + origins
        self.direction[ids] = normalised(np.einsum("nij,nj->ni", linear, self.local_direction[ids]))
        self.anchor[ids] = origins

    def label(self, light: int) -> str:
        return f"{self.name[light] or 'light'} #{light}"
