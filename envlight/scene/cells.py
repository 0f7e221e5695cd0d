"""Rooms and the portals between them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from envlight.contract import Vec3

from .geometry import Geometry
from .mesh import Part, bounds_of

OUTDOORS = -1
"""The cell index of everything that is in no cell."""
SEVERAL = -2
"""Stands for more than one cell."""


@dataclass(frozen=True, eq=False)
class Cell:
    """A room's inner surfaces. Scenes refer to a cell by its index, and users by its name."""

    name: str
    parts: tuple[Part, ...]
    sealed: bool = False
    """It does not see outside."""
    transform: np.ndarray | None = None
    """World from cell, (3, 4), so that rooms of one shape can share their geometry."""
    planes: np.ndarray | None = None
    """World planes (n, 4) of a convex room: N.p + d >= 0 inside. Without them, its surfaces decide."""
    extent: np.ndarray | None = None
    """World [min, max], for a room that is larger than its drawn surfaces."""
    visible: tuple[int, ...] | None = None
    """A stored list of the other cells whose lights reach this one. Without it, the portals decide."""
    origin: Vec3 | None = None
    """Where its pool is ranked from; by default, the middle of its floor."""

    @cached_property
    def world_parts(self) -> tuple[Part, ...]:
        """The parts in world space. A double-sided one gets back faces of its own, to be lit apart."""
        parts = []
        for part in self.parts:
            geometry = part.geometry if self.transform is None else part.geometry.transformed(self.transform)
            if part.material.double_sided:
                geometry = Geometry.joined([geometry, geometry.flipped()])
            parts.append(Part(geometry, part.material))
        return tuple(parts)

    @cached_property
    def world_geometry(self) -> Geometry:
        """The `world_parts`, one after another."""
        return Geometry.joined([part.geometry for part in self.world_parts] or [Geometry.of([], [])])

    @property
    def bounds(self) -> np.ndarray:
        if self.extent is not None:
            return self.extent
        return bounds_of(self.parts if self.transform is None else self.world_parts)


@dataclass(frozen=True, eq=False)
class Portal:
    """The invisible outline of a doorway. Give each doorway once."""

    polygon: np.ndarray
    """World points (n, 3), in order around its edge."""
    cells: tuple[int, int] | None = None
    """The cell from which the points run counter-clockwise, then the other. Without them, the scene looks."""
    name: str = ""
