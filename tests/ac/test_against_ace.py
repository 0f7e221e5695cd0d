"""Every record of a pair of dats, against what ACEmulator's reader makes of it."""

import hashlib
import json
import struct
from contextlib import closing

import numpy as np
import pytest

from envlight.games.ac.dat.container import Dat
from envlight.games.ac.dat.models import GFX_OBJ, SETUP
from envlight.games.ac.dat.places import ENV_CELL, ENVIRONMENT, LAND_BLOCK, LAND_BLOCK_INFO
from envlight.games.ac.dat.region import REGION
from envlight.games.ac.dat.surfaces import PALETTE, SURFACE, SURFACE_TEXTURE, TEXTURE
from envlight.games.ac.day import DayGroup
from envlight.games.ac.gametime import Calendar


def plain(value):
    """Nested lists, with every float as the float32 that it stands for."""
    match value:
        case DayGroup():
            return plain([value.name, value.objects, value.keyframes, value.chance])
        case Calendar():
            return plain([getattr(value, name) for name in value.__slots__])
        case dict():
            return {int(key): plain(item) for key, item in value.items()}
        case tuple() | list() | bytes():
            return list(map(plain, value))
        case float():
            return float(np.float32(value))
    return value


def fields(value, names):
    return [value[name] for name in names.split()]


def rgb(argb):
    return [argb >> 16 & 255, argb >> 8 & 255, argb & 255]


def frame(value):
    return [*value["Origin"], *fields(value["Orientation"], "w x y z")]


def placed(items):
    return [[item["Id"], frame(item["Frame"])] for item in items]


def shape(value):
    def polygon(p):
        # ACE copies the front to the back of a polygon that is alike on both sides, where the file has none.
        back_surface, back_uvs = (-1, []) if p["SidesType"] == 1 else fields(p, "NegSurface NegUVIndices")
        return [
            *fields(p, "Stippling SidesType PosSurface"),
            back_surface,
            *fields(p, "VertexIds PosUVIndices"),
            back_uvs,
        ]

    vertices = {
        key: [vertex["Origin"], vertex["Normal"], [c for uv in vertex["UVs"] for c in fields(uv, "U V")]]
        for key, vertex in value["VertexArray"]["Vertices"].items()
    }
    return [vertices, {key: polygon(p) for key, p in value["Polygons"].items()}]


def setup(value):
    poses, count = value["PlacementFrames"], len(value["Parts"])
    pose = poses.get("101", poses.get("0"))
    frames = map(frame, pose["AnimFrame"]["Frames"]) if pose else [[0, 0, 0, 1, 0, 0, 0]] * count
    lights = [
        [
            int(key),
            frame(light["ViewerSpaceLocation"]),
            rgb(light["Color"]),
            *fields(light, "Intensity Falloff ConeAngle"),
        ]
        for key, light in value["Lights"].items()
    ]
    return [list(zip(value["Parts"], frames, value["DefaultScale"] or [[1, 1, 1]] * count, strict=True)), lights]


def environment(value):
    def planes(node):
        plane = node.get("SplittingPlane")
        return [[*plane["N"], plane["D"]], *planes(node.get("PosNode", {}))] if plane else []

    return {
        key: [shape(cell), planes(cell["CellBSP"]["RootNode"]), bool(cell.get("DrawingBSP", {}).get("RootNode"))]
        for key, cell in value["Cells"].items()
    }


def env_cell(value):
    portals = [fields(portal, "Flags PolygonId OtherCellId OtherPortalId") for portal in value["CellPortals"]]
    head = fields(value, "SeenOutside Surfaces EnvironmentId CellStructure")
    return [*head, frame(value["Position"]), portals, value["VisibleCells"], placed(value["StaticObjects"])]


def land_block_info(value):
    buildings = [
        [[one["ModelId"], frame(one["Frame"])], [fields(door, "OtherCellId StabList") for door in one["Portals"]]]
        for one in value["Buildings"]
    ]
    return [placed(value["Objects"]), buildings]


def region(value):
    def keyframe(key):
        names = "Begin DirBright DirHeading DirPitch DirColor AmbBright AmbColor MinWorldFog MaxWorldFog WorldFogColor"
        replaced = "ObjectIndex GFXObjId Rotate Transparent Luminosity MaxBright"
        values = [rgb(key[name]) if name.endswith("Color") else key[name] for name in names.split()]
        return [*values, key["WorldFog"], [fields(entry, replaced) for entry in key["SkyObjReplace"]]]

    def group(one):
        names = "BeginTime EndTime BeginAngle EndAngle TexVelocityX TexVelocityY DefaultGFXObjectId DefaultPESObjectId"
        objects = [fields(body, names + " Properties") for body in one["SkyObjects"]]
        return [one["DayName"], objects, list(map(keyframe, one["SkyTime"])), one["ChanceOfOccur"]]

    time, merge = value["GameTime"], value["TerrainInfo"]["LandSurfaces"]["TexMerge"]
    hours = [fields(hour, "Start Name") for hour in time["TimesOfDay"]]
    months = [fields(month, "StartDate Name") for month in time["Seasons"]]
    return [
        value["RegionName"],
        value["LandDefs"]["LandHeightTable"],
        [*fields(time, "ZeroTimeOfYear ZeroYear DayLength DaysPerYear"), hours, months],
        list(map(group, value["SkyInfo"]["DayGroups"])),
        *(
            [list(entry.values()) for entry in merge[name]]
            for name in ("CornerTerrainMaps", "SideTerrainMaps", "RoadMaps")
        ),
        [[entry["TerrainType"], *fields(entry["TerrainTex"], "TexGID TexTiling")] for entry in merge["TerrainDesc"]],
    ]


def surface(value):
    color = [255] * 3 if value["Type"] & 6 else rgb(value["ColorValue"])
    return [*fields(value, "Type OrigTextureId"), color, *fields(value, "Translucency Luminosity")]


def texture(value):
    return [*fields(value, "Width Height Format"), bytes.fromhex(value["SourceData"]), value.get("DefaultPaletteId", 0)]


KINDS = {
    "GfxObj": (GFX_OBJ, lambda value: [value["Surfaces"], shape(value)]),
    "SetupModel": (SETUP, setup),
    "Palette": (PALETTE, lambda value: struct.pack(f"<{len(value['Colors'])}I", *value["Colors"])),
    "SurfaceTexture": (SURFACE_TEXTURE, lambda value: value["Textures"]),
    "Texture": (TEXTURE, texture),
    "Surface": (SURFACE, surface),
    "Environment": (ENVIRONMENT, environment),
    "RegionDesc": (REGION, region),
    "EnvCell": (ENV_CELL, env_cell),
    "LandblockInfo": (LAND_BLOCK_INFO, land_block_info),
    "CellLandblock": (LAND_BLOCK, lambda value: fields(value, "Terrain Height")),
}


@pytest.mark.parametrize(("name", "count"), [("client_portal", 87), ("client_cell_1", 90)])
def test_every_record(data_dir, name, count):
    expected = json.loads((data_dir / "ac" / f"{name}.expected.json").read_text())
    records = {int(key, 16): record for key, record in expected["files"].items()}
    with closing(Dat(data_dir / "ac" / f"{name}.dat")) as dat:
        assert (dat.data_set, len(records)) == (expected["header"]["DataSet"], count)
        assert list(dat.ids()) == sorted(records)
        for number, record in records.items():
            reader = dat.reader(number)
            assert hashlib.sha256(reader.data).hexdigest() == record["sha256"]
            if record["type"] != "Iteration":
                kind, as_ours = KINDS[record["type"]]
                assert plain(kind.parse(reader)) == plain(as_ours(record["value"])), f"0x{number:08X}"
                assert reader.offset == record["size"]
