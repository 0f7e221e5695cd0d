"""The tables of clients 1.9 to 4.x, where each band of each params id is a row with its own keys."""

import math
import struct
from collections.abc import Iterable, Sequence

from envlight.support import limits
from envlight.support.errors import InputError

from .frames import HALF_MAP_YD, INCHES_PER_YARD, from_inches
from .shelf import Shelf
from .tables import CONTINENTS, Extras, Light, MapRow, Polygon, Tables, polygons_of
from .tracks import COLOR_BANDS, FLOAT_BANDS, Track, unpacked
from .wdbc import CSV_ROUTE, Wdbc

_KEYS = 16
_FLOAT_ROWS = 6
# This map is one building with no terrain, so its lights count from the origin, not from the map's corner.
_DIRE_MAUL = 429
# Map.dbc of 3.3.5 has this many fields, one of which is the minute at which the map's clock stands.
_PINNING_MAP_FIELDS, _PINNED_MINUTE_FIELD = 66, 62


def read_dbc(shelf: Shelf) -> Tables:
    def optional(table: str) -> Wdbc | None:
        found = shelf.dbc(table)
        return found and Wdbc(*found)

    def needed(table: str) -> Wdbc:
        if found := optional(table):
            return found
        if table == "LightIntBand" and shelf.dbc("LightData"):
            raise InputError(shelf.path, f"LightData.dbc is from a client after 4.x; {CSV_ROUTE}")
        wanted = "Light.dbc, LightIntBand.dbc and LightFloatBand.dbc must be together"
        raise InputError(shelf.path, f"it has no {table}.dbc; {wanted}")

    light_table = needed("Light")
    colors, floats = _Bands(needed("LightIntBand"), "I"), _Bands(needed("LightFloatBand"), "f")
    lights = _lights(light_table)
    for row_id in floats.row_of:
        if (row_id - 1) % _FLOAT_ROWS in FLOAT_BANDS.values():
            _require_finite(floats.table, row_id, floats.keys(row_id)[1])

    def tracks_of(params_id: int) -> list[Track]:
        color_keys = (colors.keys(len(COLOR_BANDS) * (params_id - 1) + 1 + band) for band in range(len(COLOR_BANDS)))
        float_keys = (floats.keys(_FLOAT_ROWS * (params_id - 1) + 1 + band) for band in FLOAT_BANDS.values())
        return [
            *(Track(zip(times, map(unpacked, values), strict=True), 3) for times, values in color_keys),
            *(Track(zip(times, zip(values), strict=True)) for times, values in float_keys),
        ]

    params, skyboxes = optional("LightParams"), optional("LightSkybox")
    zones = optional("ZoneLight")
    points = zones and optional("ZoneLightPoint")
    return Tables(
        f"DBC, {_clients(light_table, params)}",
        lights,
        {row_id // len(COLOR_BANDS) + 1 for row_id in colors.row_of if row_id % len(COLOR_BANDS) == 1},
        tracks_of,
        _extras(params) if params else {},
        {id_: skyboxes.text(name) for id_, name in skyboxes.rows("II")} if skyboxes else {},
        _polygons(zones, points) if zones else (),
        CONTINENTS | _maps(optional("Map")),
        keys_in_order=True,
        files=shelf.files,
    )


class _Bands:
    def __init__(self, table: Wdbc, value_format: str) -> None:
        table.require_fields("a band table", 2 + 2 * _KEYS)
        self.table = table
        self._layout = struct.Struct(f"<II{_KEYS}i{_KEYS}{value_format}")
        self.row_of = {}
        for number, (row_id, count) in enumerate(table.rows("II")):
            if count > _KEYS:
                raise InputError(table.where, f"row {row_id} counts {count:,} keys, but a row holds {_KEYS}")
            self.row_of[row_id] = number

    def keys(self, row_id: int) -> tuple[Sequence[int], Sequence]:
        """Times and values. What lies past the count is left over from earlier edits."""
        if row_id not in self.row_of:
            return (), ()
        row = self.table.row(self.row_of[row_id], self._layout)
        return row[2 : 2 + row[1]], row[2 + _KEYS : 2 + _KEYS + row[1]]


def _lights(table: Wdbc) -> list[Light]:
    table.require_fields("Light.dbc", 12, 15)
    limits.require_within(table.where, "rows", table.count, limits.LIGHT_ZONES)
    lights = []
    for row in table.rows("Ii5f5I"):
        (id_, map_id), stored, (inner, outer) = row[:2], row[2:5], row[5:7]
        _require_finite(table, id_, row[2:7])
        centre = from_inches(stored, 0.0 if map_id == _DIRE_MAUL else HALF_MAP_YD) if any(stored) else None
        lights.append(Light(id_, map_id, centre, inner / INCHES_PER_YARD, outer / INCHES_PER_YARD, row[7:]))
    return lights


def _extras(table: Wdbc) -> dict[int, Extras]:
    table.require_fields("LightParams.dbc", 9, 10)
    extras = {}
    for id_, skybox_id, *alphas in table.rows("I4xI8x4f"):
        _require_finite(table, id_, alphas)
        extras[id_] = Extras(skybox_id, alphas)
    return extras


def _polygons(zones: Wdbc, points: Wdbc | None) -> list[Polygon]:
    if points is None:
        raise InputError(zones.where, "its outlines are in ZoneLightPoint.dbc, which is not beside it")
    for table in (zones, points):
        limits.require_within(table.where, "rows", table.count, limits.LIGHT_ZONES)
    for id_, *place in points.rows("I4xff"):
        _require_finite(points, id_, place)
    rows = ((id_, zones.text(name), map_id, light_id) for id_, name, map_id, light_id in zones.rows("IIiI"))
    return polygons_of(rows, points.rows("4xIffi"))


def _maps(table: Wdbc | None) -> dict[int, MapRow]:
    if table is None:
        return {}
    if table.fields != _PINNING_MAP_FIELDS:
        return {id_: MapRow(table.text(name)) for id_, name in table.rows("iI")}
    rows = table.rows(f"iI{4 * (_PINNED_MINUTE_FIELD - 2)}xi")
    return {id_: MapRow(table.text(name), minute / 1440 % 1 if minute >= 0 else None) for id_, name, minute in rows}


def _clients(lights: Wdbc, params: Wdbc | None) -> str:
    if lights.fields == 12:
        return "1.9 to 2.4.3"
    return {9: "3.x", 10: "4.x"}[params.fields] if params and params.fields in (9, 10) else "3.x or 4.x"


def _require_finite(table: Wdbc, row_id: int, values: Iterable[float]) -> None:
    if not math.isfinite(sum(values)):
        raise InputError(table.where, f"row {row_id} holds a number that is not finite")
