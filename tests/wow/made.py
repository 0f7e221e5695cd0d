"""Writers for the game's formats, so that tests need none of its files."""

import struct

import envlight

HALF_MAP = 51200 / 3
TILE = 1600 / 3
CELL = 25 / 6
COLOR_COLUMNS = [
    *("DirectColor", "AmbientColor", "SkyTopColor", "SkyMiddleColor", "SkyBand1Color", "SkyBand2Color"),
    *("SkySmogColor", "SkyFogColor", "ShadowOpacity", "SunColor", "CloudSunColor", "CloudLayer1AmbientColor"),
    *("CloudEmissiveColor", "CloudLayer2AmbientColor", "OceanCloseColor", "OceanFarColor", "RiverCloseColor"),
    "RiverFarColor",
]
FLOAT_COLUMNS = {"FogEnd": 0, "FogScaler": 1, "CloudDensity": 3}


def wdbc(layout, rows, strings=b"\0"):
    size = struct.calcsize(f"<{layout}")
    body = b"".join(struct.pack(f"<{layout}", *row) for row in rows)
    return struct.pack("<4s4I", b"WDBC", len(rows), size // 4, size, len(strings)) + body + strings


def band_row(row_id, keys, leftover):
    spare = 16 - len(keys)
    return (row_id, len(keys), *(t for t, _ in keys), *[1000] * spare, *(v for _, v in keys), *[leftover] * spare)


class Made:
    """A set of tables. Places are in the game's axes, in yards. A band is one value, or (time, value) pairs."""

    def __init__(self):
        self.lights, self.bands, self.polygons = [], {}, []

    def params(self, id_, **bands):
        bands = {"FogEnd": 18000.0, "FogScaler": 0.25} | bands
        self.bands[id_] = {name: keys if isinstance(keys, list) else [(0, keys)] for name, keys in bands.items()}
        return self

    def light(self, id_, *slots, at=None, radii=(0, 0), map_id=0):
        self.lights.append((id_, map_id, at, radii, [*slots, *[0] * (8 - len(slots))]))
        return self

    def red(self, id_, level, **place):
        """A light with params of its own, whose colour's red byte is `level`."""
        return self.params(id_, DirectColor=level << 16).light(id_, id_, **place)

    def polygon(self, light_id, outline, map_id=0):
        self.polygons.append((len(self.polygons) + 1, map_id, light_id, outline))
        return self

    def dbc_files(self, slots=8):
        def stored(at):
            return (0, 0, 0) if at is None else (36 * (HALF_MAP - at[1]), 36 * at[2], 36 * (HALF_MAP - at[0]))

        lights = [(i, m, *stored(at), 36 * r[0], 36 * r[1], *ids[:slots]) for i, m, at, r, ids in self.lights]
        # Last row first: rows are found by id, not by place.
        sets = sorted(self.bands.items(), reverse=True)
        colors = [
            band_row(18 * id_ - 17 + band, bands.get(name, []), 0xABCDEF)
            for id_, bands in sets
            for band, name in enumerate(COLOR_COLUMNS)
        ]
        floats = [
            band_row(6 * id_ - 5 + band, bands.get(name, []), float("nan"))
            for id_, bands in sets
            for name, band in FLOAT_COLUMNS.items()
        ]
        files = {
            "Light.dbc": wdbc(f"Ii5f{slots}I", lights),
            "LightIntBand.dbc": wdbc("II16i16I", colors),
            "LightFloatBand.dbc": wdbc("II16i16f", floats),
            "LightParams.dbc": wdbc("4I5f", [(id_, 0, 0, 0, 0.6, 0.2, 0.4, 0.7, 0.9) for id_ in self.bands]),
        }
        if self.polygons:
            files["ZoneLight.dbc"] = wdbc("4I", [(i, 1, m, light) for i, m, light, _ in self.polygons], b"\0Vale\0")
            files["ZoneLightPoint.dbc"] = wdbc("IIffI", self._points())
        return files

    def csv_tables(self):
        """Rows of cells, with a header. The bands of one params id must share their key times, or be constant."""
        lights = [["ID", "GameCoords[0]", "GameCoords[1]", "GameCoords[2]", "GameFalloffStart", "GameFalloffEnd"]]
        lights[0] += ["ContinentID", *(f"LightParamsID[{slot}]" for slot in range(8))]
        lights += [[i, *(at or (0, 0, 0)), *radii, m, *ids] for i, m, at, radii, ids in self.lights]
        names = [*reversed(COLOR_COLUMNS), *FLOAT_COLUMNS]
        data = [["ID", "LightParamID", "Time", *names]]
        for id_, bands in self.bands.items():
            columns = [dict(bands.get(name, [(0, 0)])) for name in names]
            for time in sorted({time for column in columns for time in column}, reverse=True):
                data.append([len(data), id_, time, *(column.get(time, column.get(0)) for column in columns)])
        tables = {"Light.csv": lights, "LightData.csv": data}
        if self.polygons:
            zones = [[i, "Vale", m, light] for i, m, light, _ in self.polygons]
            tables["ZoneLight.csv"] = [["ID", "Name", "MapID", "LightID"], *zones]
            tables["ZoneLightPoint.csv"] = [["ID", "ZoneLightID", "Pos_0", "Pos_1", "PointOrder"], *self._points()]
        return tables

    def csv_files(self):
        return {name: csv_text(rows).encode() for name, rows in self.csv_tables().items()}

    def _points(self):
        points = [(id_, *xy, order) for id_, *_, outline in self.polygons for order, xy in enumerate(outline, 1)]
        return [(number, *point) for number, point in enumerate(points[1::2] + points[::2])]


def csv_text(rows, delimiter=",", end="\n"):
    return "".join(delimiter.join(map(str, row)) + end for row in rows)


def saved(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def under(phase=0.5, gps=None):
    return envlight.Conditions(phase, position=gps and (-gps[1], gps[0], gps[2]))


def sample(path, phase=0.5, at=None, **options):
    return envlight.Stage(path, options).source.evaluate(under(phase, at))


def in_bytes(color):
    return [255 * channel for channel in color]


def small_world():
    """A day with two keys, a sphere and a polygon."""
    made = Made().params(
        12,
        DirectColor=[(0, 0x102030), (1440, 0xF08000)],
        AmbientColor=0x606878,
        SkyTopColor=0x001F49,
        SkyMiddleColor=0x3CA0D0,
        SkyFogColor=0x4D788F,
        SunColor=0xFFF7DE,
        RiverCloseColor=0x204060,
        RiverFarColor=0x002040,
        OceanCloseColor=0x0000FF,
        OceanFarColor=0x0000FF,
        FogEnd=[(0, 9000.5), (1440, 18000.0)],
    )
    made.light(1, 12).red(2, 200, at=(-500.25, 64.5, 0), radii=(100.5, 300))
    return made.red(3, 90, at=(9000, 0, 0), radii=(5, 9)).polygon(3, [(0, 0), (400.5, 0), (400, 400), (0, 400)])


def block(tag, payload, size=None):
    return tag[::-1] + struct.pack("<I", len(payload) if size is None else size) + payload


def adt(tile=(32, 48), height=lambda north, west: 10.0, normal=(0, 0, 127), chunks=None, before=b""):
    """`chunks` gives a (row, column) its `flags`, `holes`, `layers`, `maps` and `liquid`."""
    parts = [block(b"MVER", struct.pack("<I", 18)), block(b"MHDR", bytes(64)), before]
    offsets = [(r + half, c + half) for r in range(9) for half in (0, 0.5) for c in range(8 if half else 9)][:145]
    for row, column in (divmod(number, 16) for number in range(256)):
        own = (chunks or {}).get((row, column), {})
        north, west = (32 - tile[1]) * TILE - 8 * CELL * row, (32 - tile[0]) * TILE - 8 * CELL * column
        heights = [height(north - r * CELL, west - c * CELL) - 3 for r, c in offsets]
        inner = {
            0x18: block(b"MCNR", struct.pack("3b", *normal) * 145 + bytes(13), 435),
            0x14: block(b"MCVT", struct.pack("<145f", *heights)),
            0x1C: block(b"MCLY", b"".join(struct.pack("<4I", *layer, 0) for layer in own.get("layers", ()))),
            0x24: block(b"MCAL", own.get("maps", b"")),
            0x60: block(b"MCLQ", own.get("liquid", b""), 0),
        }
        chunk = bytearray(128)
        struct.pack_into("<4I", chunk, 0, own.get("flags", 0), column, row, len(own.get("layers", ())))
        struct.pack_into("<H", chunk, 0x3C, own.get("holes", 0))
        struct.pack_into("<3f", chunk, 0x68, north, west, 3)
        for field, data in inner.items():
            struct.pack_into("<I", chunk, field, len(chunk) + 8)
            if field in (0x24, 0x60):
                struct.pack_into("<I", chunk, field + 4, len(data))
            chunk += data
        parts.append(block(b"MCNK", bytes(chunk)))
    return b"".join(parts)


def mh2o(number, liquid_type, level, rectangle=(0, 0, 8, 8), mask=b""):
    """One level sheet, in the chunk with this number."""
    table = bytearray(256 * 12)
    struct.pack_into("<II", table, 12 * number, len(table), 1)
    instance = struct.pack("<HHff4BII", liquid_type, 0, level, level, *rectangle, len(table) + 24 if mask else 0, 0)
    return block(b"MH2O", bytes(table) + instance + mask)
