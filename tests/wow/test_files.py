"""Tables as people keep and save them, and what is said of those that cannot be used."""

import struct

import pytest
from pytest import approx

import envlight
from envlight.support import limits
from tests.sc2.builders import write_archive
from tests.wow.made import HALF_MAP, Made, csv_text, in_bytes, sample, saved, small_world, wdbc

PLACES = [(-300, 9, 0), (10, 200, 0), None]


def day(path, **options):
    return [sample(path, phase, at, **options) for phase in (0.2, 0.9) for at in PLACES]


@pytest.fixture
def dbc(tmp_path):
    return saved(tmp_path / "dbc", small_world().dbc_files())


@pytest.fixture
def csv(tmp_path):
    return saved(tmp_path / "csv", small_world().csv_files())


def test_both_formats_give_one_day(dbc, csv):
    for a, b in zip(day(dbc), day(csv), strict=True):
        assert (*a.terrain_light.color, a.fog.end) == approx((*b.terrain_light.color, b.fog.end), abs=1e-3)


def test_any_table_opens_its_set_and_names_ignore_case(dbc, tmp_path):
    client = saved(
        tmp_path / "Mój klient", {f"dbfilesCLIENT/{n.upper()}": c for n, c in small_world().dbc_files().items()}
    )
    assert day(dbc) == day(dbc / "LightIntBand.dbc") == day(client) == day("wow:synthetic", data=client)
    assert set(dbc.iterdir()) < set(envlight.Stage(dbc).files)


def test_tables_in_an_archive(dbc, tmp_path):
    write_archive(tmp_path / "dbc.MPQ", {f"DBFilesClient/{file.name}": file.read_bytes() for file in dbc.iterdir()})
    assert day(tmp_path / "dbc.MPQ") == day(dbc)


def test_a_named_copy_stands_for_its_table(dbc):
    (dbc / "Light - Copy.dbc").write_bytes(Made().light(1, 2).dbc_files()["Light.dbc"])
    assert in_bytes(sample(dbc / "Light - Copy.dbc").terrain_light.color) == approx([200, 0, 0])
    assert in_bytes(sample(dbc).terrain_light.color) == approx([240, 128, 0])


def test_exports_of_two_builds_are_kept_apart(csv, tmp_path):
    for build, made in (("9.2.7", small_world()), ("11.0.2", Made().red(1, 5))):
        saved(tmp_path / "both", {name.replace(".", f".{build}."): text for name, text in made.csv_files().items()})
    assert day(tmp_path / "both/Light.9.2.7.csv") == day(csv)
    with pytest.raises(envlight.InputError, match="are both Light tables"):
        day(tmp_path / "both")


def _with_commas(rows, quote=""):
    return [[f"{quote}{cell}{quote}".replace(".", ",") for cell in row] for row in rows]


SAVINGS = {
    "mark and CRLF": lambda rows: "\ufeff" + csv_text(rows, end="\r\n"),
    "CR": lambda rows: csv_text(rows, end="\r"),
    "title and blank rows": lambda rows: csv_text([["Lights, edited"], [], rows[0], [""] * 5, *rows[1:], []]),
    "semicolons": lambda rows: csv_text(_with_commas(rows), ";"),
    "quoted commas": lambda rows: csv_text(_with_commas(rows, '"')),
    "tabs": lambda rows: csv_text(rows, "\t"),
    "other case and order": lambda rows: csv_text(row[::-1] for row in rows).upper(),
    "whole numbers as decimals": lambda rows: csv_text(
        [f"{c}.0" if isinstance(c, int) else c for c in r] for r in rows
    ),
}


@pytest.mark.parametrize("saving", SAVINGS)
def test_csv_as_spreadsheets_save_it(csv, tmp_path, saving):
    files = {name: SAVINGS[saving](rows).encode() for name, rows in small_world().csv_tables().items()}
    assert day(saved(tmp_path / "saved", files)) == day(csv)


def test_csv_colours_may_be_signed_and_an_unset_fog_end_is_far(tmp_path):
    made = Made().params(1, DirectColor=0xFF102030 - 2**32, FogEnd=[(0, 0), (1440, 18000)]).light(1, 1)
    got = sample(saved(tmp_path, made.csv_files()), 0.25)
    assert (*in_bytes(got.terrain_light.color), got.fog.end) == approx((16, 32, 48, 750))


def test_csv_centres_that_are_still_in_inches(tmp_path):
    made = Made().red(1, 0).red(2, 200, at=(36 * (HALF_MAP - 64), 0, 36 * (HALF_MAP + 500)), radii=(3600, 10800))
    assert 255 * sample(saved(tmp_path, made.csv_files()), at=(-300, 64, 0)).terrain_light.color[0] == approx(100)


def test_the_unnamed_columns_of_7_1_0(tmp_path):
    def unnamed(*rows):
        return csv_text([["Id", *(f"Unknown{n}" for n in range(len(rows[0]) - 1))], *rows]).encode()

    lights = unnamed([1, *[0] * 6, 5, *[0] * 7], [2, 100, 0, 0, 0, 200, 0, 6, *[0] * 7])
    data = unnamed(*([id_, *(id_ * band for band in range(1, 19)), 7200, 0.5, *[0] * 13, id_, 0] for id_ in (5, 6)))
    got = sample(saved(tmp_path, {"Light.csv": lights, "LightData.csv": data}), at=(0, 0, 0))
    blues = [255 * color[2] for color in (got.terrain_light.color, got.terrain_light.ambient, got.fog.color)]
    assert (*blues, got.fog.start, got.fog.end) == approx((5.5, 11, 44, 100, 200))


def _poked(at, layout, value):
    return lambda data: data[:at] + struct.pack(layout, value) + data[at + 4 :]


@pytest.mark.parametrize(
    ("name", "damage", "cause"),
    [
        ("Light.dbc", lambda data: data[:-30], "cut short"),
        ("Light.dbc", lambda data: data[:9], "cut short"),
        ("Light.dbc", lambda data: b"<html>" + data, "does not start with WDBC"),
        ("Light.dbc", lambda data: b"WDC3" + data[4:], "WDC3 is a later client's format.*CSV"),
        ("Light.dbc", lambda _: wdbc("13I", []), "13 fields"),
        ("Light.dbc", _poked(4, "<I", 2**32 - 1), "outside the limit"),
        ("Light.dbc", lambda _: wdbc("48s", [(b"",)] * (limits.LIGHT_ZONES + 1)), "outside the limit"),
        ("Light.dbc", _poked(12, "<I", 0), "header is damaged"),
        ("Light.dbc", _poked(28, "<f", float("nan")), "row 1 .* not finite"),
        ("LightIntBand.dbc", _poked(24, "<I", 17), "row 199 counts 17 keys"),
        ("LightFloatBand.dbc", _poked(92, "<f", float("inf")), "row 67 .* not finite"),
        ("LightParams.dbc", lambda _: b"", "does not start with WDBC"),
        ("ZoneLightPoint.dbc", lambda _: wdbc("II", []), "too few fields"),
        ("Light.csv", lambda data: data.replace(b"100.5", b"wide"), "line 3.*GameFalloffStart.*'wide' is not a number"),
        ("Light.csv", lambda data: data.replace(b"100.5", b"100,5"), "line 3.*decimal comma"),
        ("Light.csv", lambda data: data.replace(b"100.5", b"1e300"), "line 3.*too large"),
        ("Light.csv", lambda data: data.replace(b"ContinentID", b"Place"), "no column named ContinentID"),
        ("ZoneLight.csv", lambda data: data + b"1,a,0,1\n" * limits.LIGHT_ZONES, "more rows than the limit"),
        ("LightData.csv", lambda data: data[:-30], "cut short"),
        ("LightData.csv", lambda data: data.replace(b"15761408", b"1.58E+07"), "lost digits"),
        ("LightData.csv", lambda _: b"Id,Unknown0,Unknown1\n1,2,3\n", "export it with column names"),
        ("LightData.csv", lambda _: b"nothing", "no header row"),
    ],
)
def test_damage_is_named(dbc, csv, name, damage, cause):
    path = (dbc if name.endswith("dbc") else csv) / name
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(envlight.InputError, match=f"{name}: .*{cause}"):
        envlight.Stage(path.parent)


@pytest.mark.parametrize("name", ["Light.dbc", "LightFloatBand.dbc", "ZoneLightPoint.dbc", "LightData.csv"])
def test_a_missing_table_is_named(dbc, csv, name):
    folder = dbc if name.endswith("dbc") else csv
    (folder / name).unlink()
    with pytest.raises(envlight.InputError, match=name):
        envlight.Stage(folder)


@pytest.mark.parametrize(
    ("files", "opened", "cause"),
    [
        ({"Light.db2": b"WDC3"}, "", "export Light and LightData as CSV"),
        ({"Light.dbc": wdbc("15I", []), "LightData.dbc": wdbc("I", [])}, "", "after 4.x; export"),
        (Made().params(1).csv_files(), "", "its Light table has no rows"),
        (Made().light(1, 1).dbc_files(), "", "no params id has any bands"),
        ({"Spell.dbc": wdbc("I", [])}, "Spell.dbc", "not a Light table's"),
    ],
)
def test_other_tables_are_turned_down(tmp_path, files, opened, cause):
    with pytest.raises(envlight.InputError, match=cause):
        envlight.Stage(saved(tmp_path, files) / opened)


@pytest.mark.parametrize(
    ("plant", "found"),
    [
        (lambda made: made, None),
        (lambda made: made.params(2, AmbientColor=[(720, 1), (1440, 2), (0, 3)]), None),
        (lambda made: made.params(2, AmbientColor=[(0, 1), (1440, 2), (720, 3)]), "note unsorted-keys params 2 (Amb"),
        (lambda made: made.params(2, SunColor=[(9, 1), (9, 1)]), "note duplicate-keys params 2 (SunColor)"),
        (lambda made: made.params(2, SunColor=[(0, 1), (2880, 200)]), "fault duplicate-keys params 2"),
        (lambda made: made.params(2, FogEnd=[(4000, 900)]), "fault key-outside-day params 2 (FogEnd)"),
        (lambda made: made.light(8, 99, map_id=1), "fault missing-params light 8"),
        (lambda made: made.light(8, 2, 99, at=(1, 1, 1), radii=(5, 9)), "note missing-params light 8"),
        (lambda made: made.light(8, 2, at=(1, 1, 1), radii=(90, 50)), "fault swapped-radii light 8"),
        (lambda made: made.light(8, 2, at=(1, 1, 1), radii=(1, 2)), "note tiny-sphere light 8"),
        (lambda made: made.light(2, 2, map_id=1), "fault duplicate-id light 2"),
        (lambda made: made.light(8, 2), "note several-defaults map 0"),
        (lambda made: made.lights.pop(0), "fault no-default map 0"),
        (lambda made: made.polygon(99, [(0, 0), (0, 9), (9, 9)]), "fault missing-light ZoneLight 2"),
        (lambda made: made.polygon(2, [(0, 0)]), "note empty-polygon ZoneLight 2"),
        (lambda made: made.light(8, 2, map_id=571).polygons.clear(), "note no-outlines map 571"),
    ],
)
def test_findings(tmp_path, plant, found):
    plant(made := small_world())
    findings = envlight.Stage(saved(tmp_path, made.dbc_files())).source.findings()
    assert [f"{f.severity} {f.kind} {f.where}"[: len(found or "")] for f in findings] == ([found] if found else [])
