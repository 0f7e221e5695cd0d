import struct

import pytest
from pytest import approx

import envlight
from envlight.games.wc3 import hook
from envlight.testing import check_hook
from tests.wc3.builders import (
    STOCK,
    at,
    jass,
    light,
    mdl,
    mdx,
    members,
    opened,
    opened_map,
    set_models,
    stock_call,
    sun,
    w3e,
    w3i,
    write_folder,
    write_mpq,
)

UNIT_AMBIENTS = {"lordaeron": 0.3, "ashenvale": 0.5, "felwood": 0.4, "dalaran": 0.7}
FELWOOD = stock_call("Felwood")
DALARAN = stock_call("Dalaran")
CUSTOM = jass(set_models("war3mapImported\\Sun.mdl", "war3mapImported\\Sun.mdl"))


def lights(source):
    return [(at(source, phase).terrain_light, at(source, phase).entity_light) for phase in (0.1, 0.5)]


def preset(name, **options):
    return envlight.Stage(f"wc3:{name}", options).source


def kinds(source):
    return [finding.kind for finding in source.findings()]


def test_presets_keep_the_contract_and_have_no_findings():
    check_hook(hook)
    assert list(hook.presets) == [*UNIT_AMBIENTS, "dungeon", "underground"]
    assert not any(preset(name).findings() or preset(name).jumps() for name in hook.presets)


@pytest.mark.parametrize("name", UNIT_AMBIENTS)
def test_outdoor_families_share_a_still_sun_and_light_units_apart(name):
    sample = at(preset(name), 0.9)
    assert sample.entity_light.direction == approx((-0.675456, -0.405856, 0.615662), abs=1e-6)
    assert sample.entity_light.ambient_intensity == UNIT_AMBIENTS[name] > sample.terrain_light.ambient_intensity
    assert (sample.dimmers.lamps, at(preset(name)).dimmers.lamps) == (1, 0)


def test_underground_has_no_day():
    source = preset("underground")
    assert at(source, 0) == at(source, 0.5)
    assert at(source).entity_light.light_rgb == approx((0.3074512, 1.5121568, 1.1858816))
    assert (at(source).dimmers.lamps, at(source).sky.layers) == (1, ())


@pytest.mark.parametrize("name", ["a map.W3X", "misnamed.mdx", "no suffix"])
@pytest.mark.parametrize("block", [b"", b"HM3W".ljust(512, b"\0"), b"HM3W".ljust(8192, b"\0")], ids=len)
def test_a_packed_map_is_known_by_its_content(tmp_path, name, block):
    packed = write_mpq(tmp_path / "packed", members(j=jass(FELWOOD))).read_bytes()
    assert lights(opened(tmp_path, block + packed, name)) == lights(preset("felwood"))


def test_a_protected_map(tmp_path):
    files = members(j=None) | {"Scripts\\War3Map.J": jass(FELWOOD).replace(b"\n", b"\r")}
    data = bytearray(write_mpq(tmp_path / "packed", files).read_bytes())
    data[4:14], data[28:32] = b"false size", struct.pack("<I", 0xFFFFFF)
    assert lights(opened(tmp_path, data, "protected.w3x")) == lights(preset("felwood"))


def test_a_folder_in_another_letter_case_is_read_and_watched(tmp_path):
    source = opened_map(tmp_path, {name.upper(): data for name, data in members(j=jass(FELWOOD)).items()})
    assert lights(source) == lights(preset("felwood"))
    assert tmp_path / "map.w3x" / "WAR3MAP.J" in source.files


def test_the_script_wins_over_the_tileset(tmp_path):
    source = opened_map(tmp_path, members(w3e=w3e(tileset=b"A"), j=jass(FELWOOD)))
    assert lights(source) == lights(preset("felwood"))
    assert kinds(source) == ["script-overrides"]


def test_a_script_with_no_call_gets_lordaeron(tmp_path):
    assert lights(opened_map(tmp_path, members(w3e=w3e(tileset=b"A"), j=jass()))) == lights(preset("lordaeron"))


@pytest.mark.parametrize(
    ("tileset", "letter", "family"),
    [(b"A", b"\0", "ashenvale"), (b"A", b"J", "dalaran"), (b"G", b"\0", "underground"), (b"?", b"\0", "lordaeron")],
)
def test_with_no_script_the_letter_decides(tmp_path, tileset, letter, family):
    source = opened_map(tmp_path, members(w3e=w3e(tileset=tileset), w3i=w3i(light_letter=letter), j=None))
    assert lights(source) == lights(preset(family))
    assert kinds(source) == ["no-script"]


SCRIPTS = {
    "j": f"""\ufeff// function main takes nothing returns nothing call {DALARAN}
function Early takes nothing returns nothing
    local integer id = '"//"'
    call Say("function main takes
    nothing")
    call {DALARAN}
endfunction
function   main  takes nothing returns nothing
    // call {DALARAN}
    call Say("endfunction \\" // ")
    call SetDayNightModels(terrain, "x")
    call My{DALARAN}
    call {FELWOOD.replace("(", " ( ").upper().replace("SETDAYNIGHTMODELS", "SetDayNightModels")}
    call {DALARAN}
endfunction""",
    "lua": f"""--[==[ ]] function main() {DALARAN} end ]==]
local text = [[ function main() ]] .. 'it\\'s'
function main()
    for i = 1, 2 do if i then Later(function() end) end end -- end
    SetDayNightModels( -- the ground
        [[{STOCK.format("Felwood", "Terrain")}]], '{STOCK.format("Felwood", "Unit").replace("\\", "/")}')
end
function Trigger() {DALARAN} SetTerrainFogEx(0, 1, 2, 0, 0, 0, 0) end""",
}


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("language", SCRIPTS)
def test_only_the_first_literal_call_in_main_counts(tmp_path, language, line_end):
    script = SCRIPTS[language].replace("\n", line_end).encode()
    source = opened_map(tmp_path, members(**{"j": None, language: script}))
    assert lights(source) == lights(preset("felwood"))
    assert at(source).fog is None
    assert kinds(source) == ["script-overrides", "later-models"]


@pytest.mark.parametrize(
    ("call", "fog"),
    [
        ("Ex(0, - 100., $3E8, .5, 1, 0.5, 0)", envlight.Fog("linear", (1, 0.5, 0), -100, 1000)),
        ("ExBJ( 0, 1e2, 0x3e8, 0, 100.00, 50.00, 0 )", envlight.Fog("linear", (1, 0.5, 0), 100, 1000)),
        ("Ex(1,0,0,0.001,0,0,1)", envlight.Fog("exponential", (0, 0, 1), density=0.001)),
        ("Ex(2,0,0,0.0005,0,0,1)", envlight.Fog("squared", (0, 0, 1), density=0.0005)),
        ("ExV(0, 5, 6, 0, 1, 2, 3, 4, 0, 1, 0)", envlight.Fog("linear", (0, 1, 0), 5, 6)),
        ("Ex(0, near, 1000, 0, 1, 1, 1)", envlight.Fog("linear", (1, 0.2, 0), 300, 900)),
    ],
)
def test_fog_comes_from_the_script_or_else_the_map_info(tmp_path, call, fog):
    files = members(j=jass(f"SetTerrainFog{call}"), w3i=w3i(fog=(0, 300, 900, 0.5, 255, 51, 0)))
    assert at(opened_map(tmp_path, files)).fog == fog
    assert at(opened_map(tmp_path, files, fog=False)).fog is None


def test_fog_of_an_unknown_style_is_linear_and_noted(tmp_path):
    source = opened_map(tmp_path, members(w3i=w3i(fog=(3, 300, 900, 0.5, 0, 0, 0))))
    assert (at(source).fog.mode, kinds(source)) == ("linear", ["fog-style"])


@pytest.mark.parametrize("version", [8, 10, 15, 18, 23, 25, 26, 27, 28, 31, 33, 39])
def test_each_version_of_the_map_info(tmp_path, version):
    info = w3i(version, light_letter=b"X", fog=(0, 1, 2, 0, 255, 0, 0), weather=b"RLhr", tint=(0, 255, 255))
    source = opened_map(tmp_path, members(w3i=info, j=None))
    sample, modern = at(source), version >= 23
    assert source.describe()["map"]["name"] == "A map"
    assert lights(source) == lights(preset("dalaran" if modern else "lordaeron"))
    assert sample.fog == (envlight.Fog("linear", (1, 0, 0), 1, 2) if modern else None)
    assert (sample.water.color[0] == 0, sample.weather.rain > 0.5) == (modern, version >= 25)


def test_a_rainy_map_keeps_the_contract(tmp_path):
    check_hook(hook, [write_folder(tmp_path, members(w3i=w3i(weather=b"RAlr", fog=(0, 5, 5, 0, 9, 9, 9))))])


def test_the_name_is_looked_up_and_loses_its_colours(tmp_path):
    strings = "\ufeffSTRING 10\r\n{\r\nNo\r\n}\r\nSTRING 1\r\n// a note\r\n{\r\n|cffff0000Île|r Rouge\r\n}".encode()
    source = opened_map(tmp_path, members(w3i=w3i(name=b"TRIGSTR_001"), wts=strings))
    assert source.describe()["map"]["name"] == "Île Rouge"


def test_the_clock(tmp_path):
    usual = opened_map(tmp_path, members())
    assert (usual.day_length_s, usual.start_phase) == (480, approx(8 / 24))
    misc = b"\xef\xbb\xbf[Misc]\r\ndaylength = 1200.0 // slow\r\nDayHours=32\r\nDusk=30\r\n[Other]\r\nDayLength=5"
    source = opened_map(tmp_path, members() | {"war3mapMisc.txt": misc})
    assert (source.day_length_s, source.start_phase) == (1200, 0.25)
    assert source.explain(envlight.Conditions(0.9))["is_day"]
    assert opened_map(tmp_path, members() | {"war3mapMisc.txt": b"[Misc]\nDayLength=0"}).day_length_s == 480


def test_a_packed_map_imports_its_models_in_either_format(tmp_path):
    files = members(j=jass(set_models("Light\\ground.mdl", "light/Ünit.mdx")))
    files |= {"light\\GROUND.mdx": mdx(light(intensity=2)), "light\\Ünit.mdl": mdl("static Intensity 3").encode()}
    sample = at(envlight.Stage(write_mpq(tmp_path / "map.w3x", files)).source)
    assert (sample.terrain_light.intensity, sample.entity_light.intensity) == (2, 3)


def test_a_name_in_an_old_code_page_is_found(tmp_path):
    script = jass(set_models("X.mdl", "X.mdl")).replace(b"X", "свет".encode("cp1251"))
    files = members(j=script) | {"свет.mdx".encode("cp1251"): mdx(light(intensity=2))}
    source = envlight.Stage(write_mpq(tmp_path / "map.w3x", files)).source
    assert sun(source).intensity == 2
    assert source.describe()["unit_model"]["model"].endswith("(????.mdx)")


def test_the_map_comes_before_the_data_and_the_data_before_the_built_in_figures(tmp_path):
    terrain, unit = (STOCK.format("Lordaeron", role).replace(".mdl", ".mdx") for role in ("Terrain", "Unit"))
    data = write_folder(
        tmp_path / "data", {terrain.lower(): mdx(light(intensity=2)), unit.lower(): mdx(light(intensity=3))}
    )
    sample = at(opened_map(tmp_path, members() | {unit: mdx(light(intensity=4))}, data=data))
    assert (sample.terrain_light.intensity, sample.entity_light.intensity) == (2, 4)
    assert sun(preset("lordaeron", data=data)).intensity == 2
    assert sun(preset("felwood", data=data)).intensity == 1.3


def test_an_installed_games_archives_are_searched_patch_first(tmp_path):
    terrain, unit = (STOCK.format("Dalaran", role).replace(".mdl", ".mdx") for role in ("Terrain", "Unit"))
    base = write_mpq(tmp_path / "war3.mpq", dict.fromkeys((terrain, unit), mdx(light(intensity=2))))
    patch = write_mpq(tmp_path / "War3Patch.mpq", {unit: mdx(light(intensity=3))})
    for data, expected in ((tmp_path, (2, 3)), (base, (2, 2)), ([base, patch], (2, 3)), ([patch, base], (2, 2))):
        sample = at(preset("dalaran", data=data))
        assert (sample.terrain_light.intensity, sample.entity_light.intensity) == expected


def test_options_name_a_model_inside_the_map(tmp_path):
    files = members() | {"dnc\\night.mdx": mdx(light(intensity=2))}
    sample = at(opened_map(tmp_path, files, terrain="DNC\\Night.mdl", unit="ashenvale"))
    assert (sample.terrain_light.intensity, sample.entity_light.ambient_intensity) == (2, 0.5)


def test_a_missing_model_is_reported_and_the_tilesets_stands_in(tmp_path, caplog):
    source = opened_map(tmp_path, members(j=CUSTOM, w3e=w3e(tileset=b"C")))
    assert lights(source) == lights(preset("felwood"))
    assert kinds(source) == ["missing-model"] * 2
    assert "war3mapImported\\Sun.mdl is in neither" in caplog.text


@pytest.mark.parametrize("script", [jass(set_models("", "")), CUSTOM], ids=["empty path", "no light"])
def test_no_light_is_darkness(tmp_path, script):
    source = opened_map(tmp_path, members(j=script) | {"war3mapImported\\Sun.mdx": mdx()})
    assert (sun(source).valid, sun(source).light_rgb, sun(source).ambient_rgb) == (True, (0, 0, 0), (0, 0, 0))
    assert kinds(source) == ["no-light"] * 2


@pytest.mark.parametrize("path", ["..\\outside.mdx", "{folder}/outside.mdx", "link.mdx"])
def test_a_path_in_a_map_stays_in_the_map(tmp_path, path):
    (tmp_path / "outside.mdx").write_bytes(mdx(light(intensity=9)))
    folder = write_folder(tmp_path / "map", members(j=jass(set_models(*[path.format(folder=tmp_path)] * 2))))
    (folder / "link.mdx").symlink_to(tmp_path / "outside.mdx")
    source = envlight.Stage(folder).source
    assert (sun(source).intensity, kinds(source)) == (1.3, ["missing-model"] * 2)
