"""Findings about a scene's rooms, portals and local lights, under a game's rules."""

from collections.abc import Iterator

import numpy as np

from envlight.contract import Environment, PoolScope
from envlight.hooks import Finding, Severity
from envlight.lighting import LightPlan
from envlight.scene import OUTDOORS, Scene
from envlight.support.progress import track

_NAMED_LIGHTS = 4


def scene_findings(scene: Scene, sample: Environment) -> Iterator[Finding]:
    yield from _loose_portals(scene)
    plan = LightPlan(scene, sample.rules)
    shining = (scene.lights.color * scene.lights.intensity[:, None] + scene.lights.ambient).max(axis=1) > 0
    lit_by_game = sample.interior_light.valid and max(sample.interior_light.light_rgb) > 0
    for cell in track(range(len(scene.layout.cells)), "Checking rooms"):
        if not (lit_by_game or _is_lit(plan, cell, shining)):
            yield _dark_room(scene, cell)
        yield from _dropped_lights(plan, cell)
    pool = sample.rules.pool
    if pool.scope is PoolScope.PLAYER and scene.layout.cells:
        # From outside, the lights of every building compete for the one pool.
        x, y, _ = scene.layout.origins.mean(axis=0).tolist()
        plan.update(player=(x, y, float(scene.layout.bounds[:, 1, 2].max()) + scene.units_per_metre))
        yield from _dropped_lights(plan, OUTDOORS)
    outdoors = len(plan.outdoors) if sample.rules.outdoor_lights and pool.scope is PoolScope.VIEW else 0
    if pool.view_budget is not None and outdoors > pool.view_budget:
        message = f"{outdoors:,} lights share a pool of {pool.view_budget}; the rest glow, but light nothing near them"
        fix = "nothing, if the pool's choice by the camera looks right; otherwise use fewer lights, or the modern look"
        yield Finding(Severity.NOTE, "dropped-lights", "outdoors", message, fix)


def _is_lit(plan: LightPlan, cell: int, shining: np.ndarray) -> bool:
    """Whether a light that the portals let in is also near enough to touch the room."""
    scene = plan.scene
    low, high = scene.layout.bounds[cell]
    for lists, records in ((plan.static, plan.burning), (plan.dynamic, plan.live)):
        ids = lists[cell]
        position = scene.lights.position[ids]
        distance = np.linalg.norm(position - np.clip(position, low, high), axis=1)
        if (shining[ids] & (distance < records.reach[ids])).any():
            return True
    return False


def _dark_room(scene: Scene, cell: int) -> Finding:
    lights, layout = scene.lights, scene.layout
    if len(own := np.flatnonzero(lights.alive & (lights.cell == cell))):
        cause = f"its own lights ({_named(scene, own)}) are off, black or without range"
        fix = "switch one on, or give it a colour, an intensity and a range"
    elif layout.exits.counts[cell] or layout.cells[cell].visible:
        cause, fix = "no light is in it, and none next door reaches it", "add a light, or lengthen a neighbour's range"
    else:
        cause, fix = "no light is in it, and no portal leads into it", "add a light, or a portal to a lit room"
    if layout.sealed[cell]:
        return Finding(Severity.FAULT, "dark-room", _room(scene, cell), f"it has only the ambient: {cause}", fix)
    return Finding(Severity.NOTE, "dark-room", _room(scene, cell), f"it has only the outdoor ambient: {cause}", fix)


def _dropped_lights(plan: LightPlan, cell: int) -> Iterator[Finding]:
    scene = plan.scene
    # Static lights are burned into the walls whatever the cap, unless one pool serves every room.
    only_objects = plan.rules.pool.scope is not PoolScope.PLAYER
    kinds = (("static", plan.static, plan.static_pool), ("moving", plan.dynamic, plan.dynamic_pool))
    for kind, reaching, pooled in kinds:
        if (count := reaching.counts[cell]) > (kept := pooled.counts[cell]):
            mild = kind == "static" and only_objects
            effect = "still light the walls, but no object" if mild else "light nothing here"
            yield Finding(
                Severity.NOTE if mild else Severity.FAULT,
                "dropped-lights",
                _room(scene, cell),
                f"{count} {kind} lights reach it and its pool keeps {kept}; "
                f"the farthest {count - kept} ({_named(scene, reaching[cell][kept:])}) {effect}",
                "merge or remove lights, shorten their ranges, or split the room",
            )


def _loose_portals(scene: Scene) -> Iterator[Finding]:
    layout = scene.layout
    for index, (front, back) in enumerate(layout.portal_cells.tolist()):
        room = max(front, back)
        fix = "move it into a doorway, flat between the two rooms, or remove it"
        if front == back:
            message = "no room is on either side of it" if room == OUTDOORS else "both its sides are in one room"
            message += "" if room == OUTDOORS else f", {layout.name_of(room)}"
        elif OUTDOORS in (front, back) and layout.sealed[room]:
            message = f"the sealed room {layout.name_of(room)} is on one side of it, and no room on the other"
            fix = "bring the next room up to the doorway; if it leads outside, the room is not a sealed one"
        else:
            continue
        where = f"portal {layout.portals[index].name or index} at {_point(layout.portal_corners[index].mean(axis=0))}"
        yield Finding(Severity.FAULT, "loose-portal", where, f"it joins nothing: {message}", fix)


def _room(scene: Scene, cell: int) -> str:
    if cell == OUTDOORS:
        return "the one pool of all buildings"
    return f"cell {scene.layout.name_of(cell)} at {_point(scene.layout.bounds[cell].mean(axis=0))}"


def _named(scene: Scene, ids: np.ndarray) -> str:
    return ", ".join(map(scene.lights.label, ids[:_NAMED_LIGHTS])) + (", ..." if len(ids) > _NAMED_LIGHTS else "")


def _point(point: np.ndarray) -> str:
    """As `probe --at` takes it."""
    return ",".join(f"{round(value, 2) + 0:g}" for value in point.tolist())
