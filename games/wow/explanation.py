"""Which lights apply at a position, and with what weight."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from envlight.contract import Conditions, wrap_phase

from .blending import Applied, shares
from .findings import NORTHREND_NOTE, lacks_northrend_outlines
from .frames import tile_at, to_gps
from .tables import Extras
from .tracks import DAY

if TYPE_CHECKING:
    from .source import WowSource


def explanation(source: WowSource, conditions: Conditions) -> dict[str, Any]:
    """`weight` is that of a light's own blend; `share` is what the later blends leave of it."""
    position, lights = source.place(conditions), source.lights
    applied = lights.over_base(position) if position else []
    base_share, parts = shares(applied)
    rows = [_row(source, step, share) for step, share in zip(applied, parts, strict=True)]
    if lights.base:
        kind = "default" if lights.has_default else "fallback"
        rows.insert(0, _row(source, Applied(lights.base, 1.0), base_share) | {"kind": kind})
    else:
        rows.insert(0, {"light": None, "kind": "synthesized", "weight": 1.0, "share": base_share})
    place = {"gps": list(to_gps(position)), "tile": list(tile_at(position))} if position else {}
    return {
        "map": source.map_id,
        **place,
        "half_minutes": wrap_phase(conditions.phase) * DAY,
        "slots": {slot.name.lower(): weight for slot, weight in source.slots.items()},
        "lights": rows,
        "notes": list(_notes(source, placed=position is not None)),
    }


def _row(source: WowSource, step: Applied, share: float) -> dict[str, Any]:
    light, tables, params_ids = step.light, source.tables, list(source.params_ids(step.light))
    row = {"light": light.id, "kind": "sphere", "weight": step.weight, "share": share, "params": params_ids}
    if step.polygon:
        row |= {"kind": "polygon", "zone": step.polygon.name or str(step.polygon.id)}
    elif step.distance_yd is not None:
        row |= {"distance": step.distance_yd, "radii": [light.inner_yd, light.outer_yd]}
    if skybox_id := tables.extras.get(params_ids[-1], Extras()).skybox_id:
        row["skybox"] = tables.skyboxes.get(skybox_id, str(skybox_id))
    return row


def _notes(source: WowSource, *, placed: bool) -> Iterator[str]:
    tables, lights = source.tables, source.lights
    if not tables.files:
        yield "there are no Light tables, so the sun is synthesized; name their folder with -O data=FOLDER"
    elif lights.base is None:
        yield "the map has no default light and the tables have no light 1, so the sun is synthesized"
    elif not lights.has_default:
        yield "the map has no default light, so light 1 stands in, as in the game"
    if not placed and (lights.spheres or lights.polygons):
        yield "with no position, only the default light applies; give one with --at or -O gps=X,Y,Z"
    if lacks_northrend_outlines(tables, source.map_id):
        yield NORTHREND_NOTE
