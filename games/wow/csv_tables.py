"""CSV exports of later clients, where a row of LightData holds every band of one params id at one time."""

import logging
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from envlight.support import limits
from envlight.support.errors import InputError
from envlight.support.spreadsheet import Sheet, read_sheet

from .frames import HALF_MAP_YD, INCHES_PER_YARD, from_gps, from_inches
from .shelf import Folder
from .tables import CONTINENTS, Extras, Light, MapRow, Polygon, Slot, Tables, polygons_of
from .tracks import BANDS, COLOR_BANDS, FLOAT_BANDS, Track, unpacked

_CENTRE = [f"GameCoords_{axis}" for axis in range(3)]
_SLOTS = [f"LightParamsID_{slot}" for slot in range(8)]
_ALPHAS = ["WaterShallowAlpha", "WaterDeepAlpha", "OceanShallowAlpha", "OceanDeepAlpha"]
_NEEDED_BANDS = ("DirectColor", "AmbientColor", "SkyFogColor", "FogEnd", "FogScaler")
# The columns of build 7.1.0, whose export heads them Unknown0, Unknown1 and so on.
_UNNAMED = {
    "Light": ["ID", *_CENTRE, "GameFalloffStart", "GameFalloffEnd", "ContinentID", *_SLOTS],
    "LightData": [
        *("ID", *(COLOR_BANDS[band] for band in (*range(8), 9, 10, 12, 11, *range(13, 18), 8)), *FLOAT_BANDS),
        *(*[""] * 12, "LightParamID", "Time"),
    ],
    "LightParams": ["ID", "Glow", *_ALPHAS, "", "", "", "LightSkyboxID", "", "", ""],
    "LightSkybox": ["ID", "Name", ""],
    "ZoneLight": ["ID", "Name", "MapID", "LightID"],
    "ZoneLightPoint": ["ID", "Pos_0", "Pos_1", "ZoneLightID", "PointOrder"],
}
# Later clients leave FogEnd at 0 and fog by density, out to a far clip of at least 1000 yards.
_UNSET_FOG_END_IN = 1000.0 * INCHES_PER_YARD
_FLOAT32_MAX = 3.403e38

_log = logging.getLogger("envlight")


def read_csv(folder: Folder) -> Tables:
    def optional(table: str, telling: str = "ID") -> _Export | None:
        path = folder.find(table, "csv")
        return _Export(path, table, telling) if path else None

    def needed(table: str, partner: str, telling: str = "ID") -> _Export:
        if found := optional(table, telling):
            return found
        raise InputError(folder.path, f"it has no {table}.csv, which {partner}.csv needs beside it")

    lights = _lights(needed("Light", "LightData"))
    keys = _Keys(needed("LightData", "Light", "LightParamID"))
    params, skyboxes = optional("LightParams"), optional("LightSkybox")
    zones, maps = optional("ZoneLight"), optional("Map")
    return Tables(
        "CSV with LightData",
        lights,
        keys.rows_of.keys(),
        keys.tracks_of,
        _extras(params) if params else {},
        skyboxes.texts_by_id("Name") if skyboxes else {},
        _polygons(zones, needed("ZoneLightPoint", "ZoneLight", "ZoneLightID")) if zones else (),
        CONTINENTS | {id_: MapRow(name) for id_, name in (maps.texts_by_id("Directory") if maps else {}).items()},
        files=folder.files,
    )


class _Export:
    """A table's columns by name. The header is the first row that has the `telling` one, or unnamed ones."""

    def __init__(self, path: Path, table: str, telling: str) -> None:
        def is_header(cells: Sequence[str]) -> bool:
            return len(cells) > 1 and (telling.lower() in cells or _is_unnamed(cells))

        most_rows = limits.TABLE_ROWS if table == "LightData" else limits.LIGHT_ZONES
        sheet = read_sheet(path, is_header, f"one with a column named {telling}", most_rows)
        header = [re.sub(r"\[(\d+)]$", r"_\1", heading) for heading in sheet.header]
        if _is_unnamed(header):
            if len(header) != len(_UNNAMED.get(table, header)):
                cause = (
                    f"its {len(header)} columns have no names, and only build 7.1.0's {len(_UNNAMED[table])} are known"
                )
                raise InputError(path, f"{cause}; export it with column names")
            header = _UNNAMED.get(table, header)
        self.sheet: Sheet = replace(sheet, header=header)

    def __contains__(self, name: str) -> bool:
        return self.sheet.find(name) is not None

    def integers(self, name: str, absent: int | None = None) -> list[int]:
        if absent is not None and name not in self:
            return [absent] * len(self.sheet.rows)
        return self.sheet.integers(self._column(name))

    def floats(self, name: str) -> list[float]:
        values = self.sheet.numbers(column := self._column(name))
        if (largest := max(values, key=abs, default=0.0)) and abs(largest) > _FLOAT32_MAX:
            raise self.sheet.error(values.index(largest), column, "is too large for the game's tables")
        return values

    def texts(self, name: str) -> list[str]:
        return self.sheet.texts(self._column(name)) if name in self else [""] * len(self.sheet.rows)

    def texts_by_id(self, name: str) -> dict[int, str]:
        return {id_: text for id_, text in zip(self.integers("ID"), self.texts(name), strict=True) if text}

    def _column(self, name: str) -> int:
        if (column := self.sheet.find(name)) is None:
            raise InputError(self.sheet.path, f"it has no column named {name}")
        return column


class _Keys:
    def __init__(self, table: _Export) -> None:
        rows_of = defaultdict(list)
        for row, params_id in enumerate(table.integers("LightParamID")):
            rows_of[params_id].append(row)
        # An unset slot holds 0, and must not find rows that belong to nothing.
        self.rows_of = {params_id: rows for params_id, rows in rows_of.items() if params_id}
        self._times = table.integers("Time")
        present = [band for band in BANDS if band in _NEEDED_BANDS or band in table]
        self._colors = {band: table.integers(band) for band in present if band in COLOR_BANDS}
        self._floats = {band: table.floats(band) for band in present if band in FLOAT_BANDS}
        self._floats["FogEnd"] = [end or _UNSET_FOG_END_IN for end in self._floats["FogEnd"]]
        if absent := [band for band in BANDS if band not in present and band != "ShadowOpacity"]:
            _log.warning("%s: these columns are missing, and count as zero: %s", table.sheet.path, ", ".join(absent))

    def tracks_of(self, params_id: int) -> list[Track]:
        keys = [(self._times[row], row) for row in self.rows_of[params_id]]
        colors, floats = map(self._colors.get, COLOR_BANDS), map(self._floats.get, FLOAT_BANDS)
        return [
            *(Track([(time, unpacked(column[row])) for time, row in keys] if column else (), 3) for column in colors),
            *(Track([(time, (column[row],)) for time, row in keys] if column else ()) for column in floats),
        ]


def _is_unnamed(header: Sequence[str]) -> bool:
    return len(header) > 1 and all(heading.lower().startswith("unknown") for heading in header[1:])


def _lights(table: _Export) -> list[Light]:
    stored = list(zip(*map(table.floats, _CENTRE), strict=True))
    placed = [max(map(abs, centre)) for centre in stored if any(centre)]
    # Exports of the first LightData clients may keep the DBC's inches, which in yards would be far off the map.
    in_inches = 2 * sum(farthest > 2 * HALF_MAP_YD for farthest in placed) > len(placed)
    convert, per_yard = (from_inches, INCHES_PER_YARD) if in_inches else (from_gps, 1)
    centres = [convert((a, b, c)) if a or b or c else None for a, b, c in stored]
    radii = ([radius / per_yard for radius in table.floats(name)] for name in ("GameFalloffStart", "GameFalloffEnd"))
    slots = zip(*(table.integers(_SLOTS[slot], 0 if slot else None) for slot in Slot), strict=True)
    return list(map(Light, table.integers("ID"), table.integers("ContinentID"), centres, *radii, slots, strict=True))


def _extras(table: _Export) -> dict[int, Extras]:
    ids, skybox_ids = table.integers("ID"), table.integers("LightSkyboxID", 0)
    alphas = [zip(*map(table.floats, _ALPHAS), strict=True)] if all(name in table for name in _ALPHAS) else []
    return dict(zip(ids, map(Extras, skybox_ids, *alphas, strict=True), strict=True))


def _polygons(zones: _Export, points: _Export) -> list[Polygon]:
    rows = zones.integers("ID"), zones.texts("Name"), zones.integers("MapID"), zones.integers("LightID")
    corners = points.integers("ZoneLightID"), points.floats("Pos_0"), points.floats("Pos_1")
    return polygons_of(zip(*rows, strict=True), zip(*corners, points.integers("PointOrder"), strict=True))
