"""Why each nearby light adds nothing."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np

from envlight.contract import FixtureGroup, PoolScope
from envlight.contract.pack import SLOT_COUNT
from envlight.lighting import FrameLights, LitBy
from envlight.lighting.records import reach_of
from envlight.scene import OUTDOORS

from .draw import Draw

# A light is nearby within so many times its reach, or else within so many metres.
_NEARBY_REACHES, _NEARBY_M = 1.5, 8.0
_MOST_LISTED = 64


@dataclass(frozen=True, slots=True)
class Rejection:
    light: str
    reason: str


def rejections(lights: FrameLights, draw: Draw, point: np.ndarray, shining: Collection[int]) -> Iterator[Rejection]:
    """The sun and the viewer light, and then the local lights, nearest first."""
    scene, table = lights.scene, lights.scene.lights
    if draw.lit_by is LitBy.INTERIOR and not lights.packs[LitBy.INTERIOR].count:
        yield Rejection("sun", "this is in a cell, which reads interior_light, and that has no direct light")
    if lights.rules.viewer_light and not draw.takes_viewer:
        yield Rejection("viewer light", _viewer_reason(lights, draw))
    ids = table.ids
    distances = np.linalg.norm(table.position[ids] - point, axis=1)
    is_burned = table.static[ids] & draw.is_cell_geometry
    reach = np.where(
        is_burned, reach_of(scene, ids, lights.rules.burn_falloff), reach_of(scene, ids, lights.records.falloff)
    )
    nearby = distances <= np.maximum(reach * _NEARBY_REACHES, _NEARBY_M * scene.units_per_metre)
    nearby = np.where(table.directional[ids], table.cell[ids] == draw.cell, nearby) & ~np.isin(ids, list(shining))
    for row in np.flatnonzero(nearby)[np.argsort(distances[nearby], kind="stable")][:_MOST_LISTED]:
        light = int(ids[row])
        reason = _state_reason(lights, draw, light) or _place_reason(lights, draw, light)
        if not reason and distances[row] > reach[row]:
            reason = f"out of range: it is {distances[row]:.3g} away, and reaches {reach[row]:.3g}"
        yield Rejection(table.label(light), reason or _choice_reason(lights, draw, light, point))


def _viewer_reason(lights: FrameLights, draw: Draw) -> str:
    if draw.cell == OUTDOORS and not lights.rules.outdoor_lights:
        return "under these rules nothing outdoors takes a local light"
    return "out of range" if lights.viewer_cells[draw.cell] else "it does not reach here from the player's cell"


def _state_reason(lights: FrameLights, draw: Draw, light: int) -> str | None:
    table = lights.scene.lights
    group = FixtureGroup(table.group[light])
    if draw.material.unlit:
        return "the material is unlit"
    if not table.on[light]:
        return "it is switched off"
    if not lights.environment.dimmers.by_group[group]:
        return f"the dimmer for {group.name.lower()} is at 0"
    if not (table.intensity[light] * table.color[light]).any() and not table.ambient[light].any():
        return "it is black, or its intensity is 0"
    return None


def _place_reason(lights: FrameLights, draw: Draw, light: int) -> str | None:
    """Whether it can get here at all."""
    layout, plan, home = lights.scene.layout, lights.plan, int(lights.scene.lights.cell[light])
    if draw.cell == OUTDOORS:
        if not lights.rules.outdoor_lights:
            return "under these rules nothing outdoors takes a local light"
        if lights.scene.lights.directional[light]:
            return "a directional light counts only inside a cell"
        return None if home == OUTDOORS else f"it is in cell {layout.name_of(home)}, and lights nothing outdoors"
    if home == OUTDOORS:
        return "it is outdoors, and lights no cell"
    if light in plan.static[draw.cell] or light in plan.dynamic[draw.cell]:
        return None
    where = f"it is in cell {layout.name_of(home)}"
    if lights.rules.pool.scope is PoolScope.PLAYER:
        return f"{where}, which the player's cell does not gather lights from"
    if layout.cells[draw.cell].visible is not None:
        return f"{where}, which is not on this cell's list of visible cells"
    return f"{where}, and no chain of portals lets it in within its range"


def _choice_reason(lights: FrameLights, draw: Draw, light: int, point: np.ndarray) -> str:
    """It is in range, so either it was not chosen or it is turned away."""
    plan, table, pool = lights.plan, lights.scene.lights, lights.rules.pool
    if light in draw.live or light in draw.burned:
        record = lights.records.rows[light]
        toward = table.position[light] - point
        in_cone = record["spot_axis"] @ toward / max(np.linalg.norm(toward), 1e-9) + record["spot_offset"] > 0
        return (
            "the surface faces away from it, or has no vertex in its range" if in_cone else "this is outside its cone"
        )
    if draw.cell == OUTDOORS:
        if light not in lights.outdoor_pool[0]:
            return f"it is not among the {pool.view_budget} lights of the outdoor pool"
        if not lights.levels[light]:
            return "it has not begun to fade in"
    elif light not in (plan.static_pool if table.static[light] else plan.dynamic_pool)[draw.cell]:
        kind, budget = ("static", pool.static_budget) if table.static[light] else ("dynamic", pool.dynamic_budget)
        return f"the pool's cap of {budget} {kind} lights dropped it"
    if draw.object is None:
        return "it is at the very edge of its range"
    objects = lights.scene.objects
    gap = np.linalg.norm(table.position[light] - objects.centre[draw.object]) - objects.radius[draw.object]
    if draw.cell != OUTDOORS and gap >= lights.object_reach(np.array([light]))[0]:
        return "it fails the sphere test: its range does not touch the object's sphere"
    return f"the object's {SLOT_COUNT} slots are full"
