"""What is wrong or odd in the tables."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise

from envlight.contract import format_time
from envlight.hooks import Finding, Severity
from envlight.support.text import listed

from .blending import FALLBACK_LIGHT_ID, SMALLEST_SPHERE_YD
from .tables import Light, Slot, Tables
from .tracks import BANDS, DAY, Track

NORTHREND_NOTE = "3.x keeps Northrend's zone outlines in its executable, so much of this map shows the default light"
_NORTHREND = 571

FAULT, NOTE = Severity.FAULT, Severity.NOTE


def lacks_northrend_outlines(tables: Tables, map_id: int | None) -> bool:
    return map_id == _NORTHREND and not tables.polygons and any(light.map_id == map_id for light in tables.lights)


def findings_in(tables: Tables, map_ids: Collection[int | None] | None) -> Iterator[Finding]:
    """For the lights of these maps, or of all, and the params that they name."""
    lights = [light for light in tables.lights if map_ids is None or light.map_id in map_ids]
    polygons = [polygon for polygon in tables.polygons if map_ids is None or polygon.map_id in map_ids]
    yield from _of_maps(tables, lights)
    for light in lights:
        yield from _of_light(tables, light)
    by_id = {light.id: light for light in tables.lights}
    for polygon in polygons:
        where = f"ZoneLight {polygon.id} {polygon.name}".strip()
        if polygon.light_id not in by_id:
            message = f"it names light {polygon.light_id}, which does not exist, so it is left out"
            yield Finding(FAULT, "missing-light", where, message, "name a row of Light")
        if len(polygon.outline_xy) < 3:
            message = f"it has {len(polygon.outline_xy)} points, so it encloses nothing"
            yield Finding(NOTE, "empty-polygon", where, message, "give it three or more in ZoneLightPoint")
    borrowed = (by_id.get(id_) for id_ in (FALLBACK_LIGHT_ID, *(polygon.light_id for polygon in polygons)))
    used = {params_id for light in (*lights, *borrowed) if light for params_id in light.params_ids}
    for params_id in sorted(used.intersection(tables.params_ids)):
        yield from _of_params(tables, params_id)


def _of_maps(tables: Tables, lights: Sequence[Light]) -> Iterator[Finding]:
    counts = Counter(light.id for light in tables.lights)
    for id_ in sorted({light.id for light in lights if counts[light.id] > 1}):
        yield Finding(FAULT, "duplicate-id", f"light {id_}", f"{counts[id_]} rows have this id", "renumber all but one")
    defaults = defaultdict(list)
    for light in lights:
        defaults[light.map_id] += [light.id] if light.centre is None else []
    for map_id, ids in sorted(defaults.items()):
        where = f"map {map_id}"
        if len(ids) > 1:
            message = f"lights {_listed(ids)} are all at (0, 0, 0), and only the last is its default"
            yield Finding(NOTE, "several-defaults", where, message, "move or remove the others")
        if not ids and FALLBACK_LIGHT_ID not in counts:
            message = "it has no default light, and there is no light 1 to stand in"
            yield Finding(FAULT, "no-default", where, message, "add a light at (0, 0, 0)")
        if lacks_northrend_outlines(tables, map_id):
            fix = "put ZoneLight.dbc and ZoneLightPoint.dbc from 4.x beside the tables"
            yield Finding(NOTE, "no-outlines", where, NORTHREND_NOTE, fix)


def _of_light(tables: Tables, light: Light) -> Iterator[Finding]:
    where = f"light {light.id} (map {light.map_id})"
    for slot, params_id in zip(Slot, light.params_ids, strict=True):
        if params_id not in tables.params_ids and (params_id or slot is Slot.CLEAR):
            outcome = "the light is left out" if slot is Slot.CLEAR else "the clear slot stands in"
            message = f"its {slot.name.lower()} slot names params {params_id}, which has no bands, so {outcome}"
            # The game's own tables have spheres and slots that lead nowhere, but no such default light.
            severity = FAULT if slot is Slot.CLEAR and light.centre is None else NOTE
            yield Finding(severity, "missing-params", where, message, "add the bands, or name other params")
    if light.centre and light.outer_yd < SMALLEST_SPHERE_YD:
        message = f"its outer radius is {light.outer_yd:.3g} yd, and the game skips those under 3"
        yield Finding(NOTE, "tiny-sphere", where, message, "widen it, unless it serves only a polygon or a script")
    elif light.centre and light.inner_yd > light.outer_yd:
        message = f"its inner radius, {light.inner_yd:.4g} yd, is past its outer one, so it does not fade"
        yield Finding(FAULT, "swapped-radii", where, message, "swap the radii")


def _of_params(tables: Tables, params_id: int) -> Iterator[Finding]:
    """One finding for each fault, naming the bands that have it."""
    bands_with = defaultdict(list)
    for band, track in zip(BANDS, tables.tracks_of(params_id), strict=True):
        for oddity in _of_track(track, in_order=tables.keys_in_order):
            bands_with[oddity].append(band)
    for (severity, kind, message, fix), bands in bands_with.items():
        yield Finding(severity, kind, f"params {params_id} ({_listed(bands)})", message, fix)


def _of_track(track: Track, *, in_order: bool) -> Iterator[tuple[Severity, str, str, str]]:
    times = [time for time, _ in track.stored]
    if outside := [time for time in times if not 0 <= time <= DAY]:
        message = f"a key at {outside[0]} half-minutes is outside the day; it counts as {_clock(outside[0])}"
        yield FAULT, "key-outside-day", message, f"keep key times from 0 to {DAY - 1}"
    # The game walks keys as a ring, so a list that only starts late is in order.
    if in_order and sum(a > b for a, b in pairwise(times + times[:1])) > 1:
        message = "its keys are out of order; they are sorted here, but the game takes them as stored"
        yield NOTE, "unsorted-keys", message, "sort the keys by time"
    if steps := track.steps():
        message = f"two keys at {_clock(min(steps))} differ, so the value jumps there"
        yield FAULT, "duplicate-keys", message, "move or remove one"
    elif repeats := [time for time, count in Counter(times).items() if count > 1]:
        yield NOTE, "duplicate-keys", f"the key at {_clock(repeats[0])} is repeated", "remove one"


def _clock(time: float) -> str:
    return format_time(time % DAY / DAY)


def _listed(items: Sequence[object]) -> str:
    """A fourth name is as short as "and 1 more"."""
    return listed(items, 4 if len(items) == 4 else 3)
