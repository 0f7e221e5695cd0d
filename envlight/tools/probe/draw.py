"""The draw that a probed place belongs to, and the lights that the renderer gives it."""

from dataclasses import dataclass

import numpy as np

from envlight.lighting import FrameLights, LitBy
from envlight.lighting.lists import NO_IDS
from envlight.scene import OUTDOORS, Material
from envlight.scene.boxgrid import centres_and_half_extents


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
        if cell == OUTDOORS and object_id is None:
            lit_by, box = LitBy.TERRAIN, np.array([(points.min(axis=0), points.max(axis=0))])
            lists = lights.for_outdoors(*centres_and_half_extents(box), lit_by)
        elif cell == OUTDOORS:
            lit_by, lists = LitBy.ENTITY, lights.for_outdoors(table.centre[rows], table.half_extent[rows], LitBy.ENTITY)
        elif object_id is None:
            lit_by, lists = LitBy.INTERIOR, lights.for_cells(np.array([cell]))
            burned = NO_IDS if lights.per_pixel else lights.plan.burned_into(cell)
        else:
            lit_by, (lists, (takes_viewer,)) = LitBy.INTERIOR, lights.for_indoor_objects(rows)
        return cls(lit_by, cell, object_id, material, burned, lists[0], bool(takes_viewer))

    @property
    def is_cell_geometry(self) -> bool:
        return self.cell != OUTDOORS and self.object is None
