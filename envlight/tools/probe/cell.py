"""A cell's lights, and what its pool makes of them."""

from dataclasses import dataclass

import numpy as np

from envlight.contract import Environment, Vec3
from envlight.lighting import plan_for
from envlight.scene import Scene
from envlight.scene.mesh import as_vec3


@dataclass(frozen=True, slots=True)
class CellLight:
    light: str
    cell: str | None
    """Where it is."""
    position: Vec3
    static: bool
    burned: bool
    """Into this cell's vertices."""
    pooled: bool


@dataclass(frozen=True, slots=True)
class CellReport:
    cell: str
    sealed: bool
    registered: int
    """Lights that are in the cell and switched on."""
    reaching: int
    """Those, and the ones that get in from other cells. Each is either pooled or dropped."""
    pooled: int
    dropped: int
    """By the pool's caps. A dropped static light is still burned in, unless one pool serves every cell."""
    lights: list[CellLight]
    """Dynamic and then static, each in the order of the pool."""


def probe_cell(scene: Scene, environment: Environment, cell_name: str, *, player: Vec3 | None = None) -> CellReport:
    """`player` matters only where one pool serves every cell; by default the player is in this one."""
    layout, table, plan = scene.layout, scene.lights, plan_for(scene, environment.rules)
    cell = layout.index_of(cell_name)
    plan.update(as_vec3(layout.bounds[cell].mean(axis=0) if player is None else player))
    burned = {*plan.burned_into(cell).tolist()}
    pooled = {*plan.dynamic_pool[cell].tolist(), *plan.static_pool[cell].tolist()}
    lights = [
        CellLight(
            table.label(light),
            layout.name_of(table.cell[light]),
            as_vec3(table.position[light]),
            bool(table.static[light]),
            light in burned,
            light in pooled,
        )
        for light in (*plan.dynamic[cell].tolist(), *plan.static[cell].tolist())
    ]
    registered = int(np.count_nonzero(table.alive & table.on & (table.cell == cell)))
    name, sealed = layout.cells[cell].name, layout.cells[cell].sealed
    return CellReport(name, sealed, registered, len(lights), len(pooled), len(lights) - len(pooled), lights)
