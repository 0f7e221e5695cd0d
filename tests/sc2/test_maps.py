import struct

import numpy as np
import pytest
from pytest import approx

from envlight import FogMode, InputError, Severity, Stage, check
from envlight.testing import check_hook
from tests.sc2.builders import (
    FOG,
    LIBERTY,
    LIGHTS,
    TERRAINS,
    catalog,
    document_info,
    height_map,
    key,
    kinds,
    lamp,
    light,
    map_members,
    terrain,
    write_archive,
    write_folder,
    write_stock,
)

MOON_AMBIENT = (0.1, 0.2, 0.3)


@pytest.fixture(params=[write_folder, write_archive], ids=["folder", "archive"])
def pack(request, tmp_path):
    return lambda members, name="a mäp.SC2Map": request.param(tmp_path / name, members)


@pytest.fixture
def stock(tmp_path):
    return write_stock(tmp_path / "stock")


def moon(**values):
    return catalog(light("Moon", key(lamp(**values), index=0)))


def test_a_map_takes_its_terrains_light_and_fog_from_the_stock_data(pack, stock, caplog):
    stage = Stage(pack(map_members() | {LIGHTS: catalog(light("Unused"))}), {"data": stock})
    sample = stage.evaluate()
    assert sample.terrain_light.ambient == MOON_AMBIENT
    fog = sample.fog
    assert (fog.mode, fog.color, fog.density, fog.falloff, fog.height) == (
        FogMode.HEIGHT,
        (0.2, 0.4, 0.8),
        0.06,
        0.2,
        -1,
    )
    assert sample.fog_in_units(stage.scene.units_per_metre, stage.scene.ground_height) == fog
    assert (caplog.text, kinds(stage)) == ("", [])
    assert stock / "mods/liberty.sc2mod" / LIGHTS.lower() in stage.files
    check_hook(stage.hook, [stage.name], {"data": stock})


def test_without_stock_data_the_samples_are_invalid_and_it_says_why(pack, caplog):
    stage = Stage(pack(map_members("AgriaEx1", ["file:Mods\\Swarm.SC2Mod"])))
    sample = stage.evaluate()
    assert not (sample.terrain_light.valid or sample.entity_light.valid or sample.fill_lights or sample.fog)
    [warning] = caplog.messages
    for words in ("light Agria,", "Mods/Liberty.SC2Mod, Mods/Swarm.SC2Mod", "-O data="):
        assert words in warning
    assert kinds(stage) == ["missing-light", "missing-terrain"]
    assert stage.scene.terrain


def test_a_light_that_nothing_defines_is_a_fault_once_all_the_data_is_there(pack, stock):
    members = map_members() | {TERRAINS: catalog(terrain("Moon", '<Lighting value="Mon"/>'))}
    [finding] = check(Stage(pack(members), {"data": stock}))
    assert (finding.kind, finding.severity) == ("missing-light", Severity.FAULT)


def test_a_light_with_the_default_parent_is_exact_without_stock_data(pack):
    own = {
        TERRAINS: catalog(terrain("Moon", '<Lighting value="Mine"/>')),
        LIGHTS: catalog(light("Mine", key(lamp(Color="1,0,0"), index=0), parent="default")),
    }
    stage = Stage(pack(map_members() | own))
    assert stage.evaluate().terrain_light.light_rgb == (0.8, 0, 0)
    assert kinds(stage) == ["missing-terrain"]


def test_a_patch_is_exact_on_its_stock_light_and_approximate_without_it(pack, stock):
    path = pack(map_members() | {LIGHTS: moon(ColorMultiplier=2)})
    assert Stage(path, {"data": stock}).evaluate().terrain_light.light_rgb == (1, 1, 2)
    alone = Stage(path)
    assert alone.evaluate().terrain_light.color == (1, 0.992157, 0.901961)
    assert kinds(alone)[0] == "approximate-light"


def test_a_terrain_inherits_and_names_its_own_id(pack):
    terrains = catalog(
        '<CTerrain default="1"><Lighting value="##id##Day"/></CTerrain>',
        terrain("Moon", '<FogNearPlane value="5"/><FogFarPlane value="50"/>', parent="Hazy"),
        terrain("Hazy", FOG, '<FogDistanceFalloff value="2"/>', default=1),
    )
    stage = Stage(pack(map_members(dependencies=()) | {TERRAINS: terrains, LIGHTS: catalog(light("MoonDay"))}))
    fog = stage.evaluate().fog
    assert (stage.source.describe()["light"], fog.density, fog.start, fog.end, fog.ramp) == ("MoonDay", 0.06, 5, 50, 2)


@pytest.mark.parametrize("field", ["FogEnabled", "FogDensity", "FogFalloff"])
def test_fog_can_be_off(pack, stock, field):
    members = map_members() | {TERRAINS: catalog(terrain("Moon", f'<{field} value="0"/>'))}
    assert Stage(pack(members), {"data": stock}).evaluate().fog is None


def test_each_dependency_loads_once_after_its_own(pack, stock):
    first = catalog(light("Moon", key(lamp(ColorMultiplier=2, Color="1,0,0"), index=0), key(TimeOfDay="12:00:00")))
    pack({"DocumentInfo": document_info(LIBERTY, "file:Mods/B.SC2Mod"), LIGHTS: first}, "stock/mods/A.SC2Mod")
    pack({"DocumentInfo": document_info("file:mods\\a.sc2mod"), LIGHTS: moon(ColorMultiplier=3)}, "stock/mods/B.SC2Mod")
    listed = ["file:Mods/B.SC2Mod", "file:Mods/A.SC2Mod", LIBERTY]
    stage = Stage(pack(map_members(dependencies=listed)), {"data": stock})
    assert stage.evaluate("00:00").terrain_light.light_rgb == (3, 0, 0)
    assert kinds(stage) == []


def test_a_missing_dependency_still_brings_its_chain(pack, stock):
    stage = Stage(
        pack(map_members(dependencies=["file:Mods/LibertyMulti.SC2Mod", "bnet:Extra/1.0/7"])), {"data": stock}
    )
    assert stage.evaluate().terrain_light.ambient == MOON_AMBIENT
    assert stage.source.describe()["missing_packages"] == ["Mods/LibertyMulti.SC2Mod", "bnet:Extra/1.0/7"]


def test_the_header_lists_dependencies_where_the_document_does_not(pack, stock):
    members = map_members() | {"DocumentHeader": struct.pack("<4s40xI", b"H2CS", 1) + LIBERTY.encode() + b"\0rest"}
    del members["DocumentInfo"]
    assert Stage(pack(members), {"data": stock}).evaluate().terrain_light.ambient == MOON_AMBIENT


def test_included_catalogs_load_after_the_standard_ones_and_once(pack):
    names = ("GameData/Mixed.xml", "gamedata\\lightdata.xml", "GameData/./Mixed.xml", "GameData/Gone.xml")
    includes = "".join(f'<Catalog path="{name}"/>' for name in names)
    members = map_members(dependencies=()) | {
        "Base.SC2Data/GameData.xml": f"<Includes>{includes}</Includes>".encode(),
        "Base.SC2Data/GameData/Mixed.xml": catalog('<CUnit id="A"/>', light("Moon", key(lamp(Color="0,1,0"), index=0))),
        LIGHTS: moon(Color="1,0,0", ColorMultiplier=2),
    }
    stage = Stage(pack(members))
    assert stage.evaluate().terrain_light.light_rgb == (0, 2, 0)
    assert len(stage.source.describe()["catalogs"]) == 2


def test_paths_in_a_map_stay_inside_it_and_the_data(pack, stock, tmp_path):
    write_folder(tmp_path / "outside", {LIGHTS: moon(ColorMultiplier=9)})
    includes = f'<Includes><Catalog path="../../outside/{LIGHTS}"/></Includes>'.encode()
    listed = [LIBERTY, "file:../outside", f"file:{tmp_path / 'outside'}"]
    stage = Stage(pack(map_members(dependencies=listed) | {"Base.SC2Data/GameData.xml": includes}), {"data": stock})
    assert stage.evaluate().terrain_light.intensity == 0.8


def test_a_base_catalog_stands_in_for_its_package(pack, stock):
    stage = Stage(pack(map_members()), {"base": [stock / "mods/liberty.sc2mod" / LIGHTS.lower()]})
    assert (stage.evaluate().fog.density, kinds(stage)) == (0.06, [])


def test_stock_data_opens_by_itself_or_under_the_preset(stock):
    mod = stock / "mods/liberty.sc2mod"
    for source in ("sc2:default", stock, mod, mod / LIGHTS.lower()):
        stage = Stage(source, {"data": stock, "terrain": "Moon"})
        assert (stage.evaluate().terrain_light.ambient, stage.evaluate().fog.density) == (MOON_AMBIENT, 0.06)
        assert (stage.given_scene, len(stage.source.describe()["catalogs"])) == (None, 2)


def test_a_map_inside_a_stock_package_still_depends_on_it(stock):
    path = write_folder(stock / "mods/liberty.sc2mod/base.sc2maps/a.sc2map", map_members())
    assert Stage(path, {"data": stock}).evaluate().terrain_light.ambient == MOON_AMBIENT


@pytest.mark.parametrize("member", ["ComponentList.SC2Components", "t3Terrain.xml"])
def test_a_folder_opens_by_its_main_files(tmp_path, member):
    folder = write_folder(tmp_path / "any", map_members() | {"ComponentList.SC2Components": b"<Components/>"})
    assert Stage(folder / member).source.describe()["terrain"] == "Moon"


def test_a_wrong_data_folder_is_named(tmp_path):
    with pytest.raises(InputError, match="CASC"):
        Stage("sc2:default", {"data": tmp_path})
    with pytest.raises(InputError, match="gone: option data: no such folder"):
        Stage("sc2:default", {"data": tmp_path / "gone"})


def test_heights_add_both_channels_from_the_south_west(pack):
    sculpted, tier = np.full((2, 9, 17), 5000)
    sculpted[2, 13], tier[2, 13] = 40_000, 30_000
    scene = Stage(pack(map_members() | {"t3HeightMap": height_map(sculpted, tier)})).scene
    assert scene.terrain_bounds == approx(np.array([[0, 0, 8], [16, 8, 68]]))
    [part] = scene.terrain
    assert part.geometry.positions[part.geometry.positions[:, 2].argmax()].tolist() == [13, 2, 68]
    assert len(part.geometry.triangles) == 2 * 16 * 8


def test_ground_is_coloured_by_the_names_of_its_painted_textures(pack):
    textures = '<texture i="0" name="ADirt"/><texture i="1" name="AGrass"/><texture i="8" name="ASnow"/>'
    sets = '<blockTextureSet i="0" tileSet="0"/><blockTextureSet i="1" tileSet="1"/>'
    inside = f"<textureList>{textures}</textureList><blockTextureSetList>{sets}</blockTextureSetList>"
    layers = np.zeros((8, 2, 64, 32), np.uint8)
    layers[0] = 0xFF
    layers[0, 0, 32:], layers[1, 0, 32:] = 0, 0xFF
    masks = struct.pack("<4sI4xII44x", b"MASK", 102, 128, 64) + layers.tobytes()
    [part] = Stage(pack(map_members(inside=inside) | {"t3TextureMasks": masks})).scene.terrain

    def colour_at(x, y):
        u, v = part.geometry.uvs[y * 17 + x]
        rgba = part.material.texture.rgba
        return rgba[int(v * rgba.shape[0]), int(u * rgba.shape[1]), :3]

    assert [colour_at(*point).argmax() for point in ((4, 2), (4, 6), (12, 4))] == [0, 1, 2]
