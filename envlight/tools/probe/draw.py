"""The draw that a probed place belongs to, and the lights that the renderer gives it."""

from dataclasses import dataclass

import numpy as np

from envlight.lighting import FrameLights, LitBy
from envlight.lighting.lists import NO_IDS
from envlight.scene import OUTDOORS, Material


@dataclass(frozen=True, slots=True)
class Draw:
    lit_by: LitBy
    cell: int
    object: int | None
    material: Material
    burned: np.ndarray
    live: np.ndarray
    takes_viewer: bool

    @classmethod
    def of(cls, lights: FrameLights, cell: int, object_id: int | None, material: Material, points: np.ndarray) -> Draw:
        """`points` stand for a piece of terrain, since every light that touches one is given to it."""
        table, burned, takes_viewer = lights.scene.objects, NO_IDS, lights.viewer_cells[cell]
        rows = np.array([object_id or 0])
        if cell == OUTDOORS:
            lit_by = LitBy.TERRAIN if object_id is None else LitBy.ENTITY
            low, high = points.min(axis=0, keepdims=True), points.max(axis=0, keepdims=True)
            box = (
                ((low + high) / 2, (high - low) / 2)
                if object_id is None
                else (table.centre[rows], table.half_extent[rows])
            )
            return cls(
                lit_by, cell, object_id, material, burned, lights.for_outdoors(*box, lit_by)[0], bool(takes_viewer)
            )
        if object_id is None:
            lists = lights.for_cells(np.array([cell]))
            burned = NO_IDS if lights.per_pixel else lights.plan.burned_into(cell)
        else:
            lists, (takes_viewer,) = lights.for_indoor_objects(rows)
        return cls(LitBy.INTERIOR, cell, object_id, material, burned, lists[0], bool(takes_viewer))

    @property
    def is_cell_geometry(self) -> bool:
        return self.cell != OUTDOORS and self.object is None
