"""Catalogs, maps and stock folders, written as the game's editor writes them."""

import struct

import mpq
import numpy as np

from envlight import Stage

LIGHTS = "Base.SC2Data/GameData/LightData.xml"
TERRAINS = "Base.SC2Data/GameData/TerrainData.xml"
LIBERTY = "bnet:Liberty (Mod)/0.0/999,file:Mods/Liberty.SC2Mod"
FOG = (
    '<FogEnabled value="1"/><FogColor value="255,51,102,204"/><FogDensity value="0.06"/>'
    '<FogFalloff value="0.2"/><FogStartingHeight value="-1"/>'
)


def catalog(*entries):
    return f'<?xml version="1.0" encoding="us-ascii"?>\n<Catalog>\n{"\n".join(entries)}\n</Catalog>\n'.encode()


def attributes(values):
    return "".join(f' {name}="{value}"' for name, value in values.items())


def light(name, *children, **values):
    return f'<CLight id="{name}"{attributes(values)}>{"".join(children)}</CLight>'


def key(*children, **values):
    return f"<ToDInfoArray{attributes(values)}>{''.join(children)}</ToDInfoArray>"


def lamp(index="Key", **values):
    return f'<DirectionalLight index="{index}"{attributes(values)}/>'


def terrain(name, *children, **values):
    return f'<CTerrain id="{name}"{attributes(values)}>{"".join(children)}</CTerrain>'


def document_info(*dependencies):
    values = "".join(f"<Value>{text}</Value>" for text in dependencies)
    return f"<DocInfo><Dependencies>{values}</Dependencies></DocInfo>".encode()


def height_map(sculpted, tier):
    records = np.dstack([sculpted, tier, np.ones_like(tier)]).astype("<u2")
    return struct.pack("<4sIII16x", b"HMAP", 101, records.shape[1], records.shape[0]) + records.tobytes()


def map_members(tile_set="Moon", dependencies=(LIBERTY,), cells=(16, 8), inside=""):
    """Level ground: (5000 + 5000) x 0.001 - 2 x 1 = 8."""
    level = np.full((cells[1] + 1, cells[0] + 1), 5000)
    return {
        "DocumentInfo": document_info(*dependencies),
        "t3HeightMap": height_map(level, level),
        "t3Terrain.xml": (
            f'<terrain version="115"><heightMap tileSet="{tile_set}">{inside}'
            '<vertData quantizeBias="1.000000e+000" quantizeScale="1.000000e-003" standardHeight="8.0e+00"/>'
            "</heightMap></terrain>"
        ).encode(),
    }


def write_folder(folder, members):
    for name, content in members.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def write_archive(path, members):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    with mpq.Writer(str(path), max_files=32) as writer:
        for name, content in members.items():
            writer.add(name.replace("/", "\\"), content, mpq.FileCreateOptions.compressed(2, 2))
    return path


def write_stock(folder):
    """A Liberty mod with the terrain Moon and its light, in the lower case of an extraction."""
    moon = light("Moon", key(lamp(Color="0.5,0.5,1", Direction="0,0,-1"), index=0, AmbientColor="0.1,0.2,0.3"))
    members = {LIGHTS.lower(): catalog(moon), TERRAINS.lower(): catalog(terrain("Moon", FOG))}
    write_folder(folder / "mods/liberty.sc2mod", members)
    return folder


def open_catalog(folder, *entries, **options):
    (folder / "lights.xml").write_bytes(catalog(*entries))
    return Stage(folder / "lights.xml", options)


def kinds(stage):
    return [finding.kind for finding in stage.source.findings()]
