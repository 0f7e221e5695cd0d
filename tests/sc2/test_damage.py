"""Files as people save them, and damaged or outsized ones."""

import contextlib
import math
import os
import struct
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from envlight import EnvlightError, InputError, Stage, check
from envlight.support import limits
from tests.sc2.builders import (
    FOG,
    LIGHTS,
    TERRAINS,
    catalog,
    document_info,
    key,
    lamp,
    light,
    map_members,
    open_catalog,
    terrain,
    write_archive,
    write_folder,
)

DAY = catalog(
    light("Moon", key(lamp(Color="0.2,0.4,0.6", Direction="1,2,-3"), index=0), key(TimeOfDay="12:00:00"), parent="Top"),
    light("Top", '<TimePerDay value="24:00:00"/>', key('<AmbientColor X="0.5"/>', index=0)),
)
MAP = map_members() | {LIGHTS: DAY, TERRAINS: catalog(terrain("Moon", FOG))}
seeded = settings(derandomize=True, deadline=None, max_examples=150, database=None)


@pytest.mark.parametrize(
    "saved",
    [
        b"\xef\xbb\xbf" + DAY,
        DAY.replace(b"\n", b"\r\n"),
        DAY.replace(b"\n", b"\r"),
        b"\n\n" + DAY.replace(b"\n", b"\n\n"),
        DAY.replace(b"<Catalog>", "<!-- <Café> --><Catalog>".encode()),
        DAY.replace(b"<Catalog>", b"<!--" + b"licence " * 1000 + b"--><Catalog>"),
        DAY.partition(b"\n")[2].replace(b",", b", "),
    ],
    ids=["mark", "crlf", "cr", "blank lines", "accents under us-ascii", "long comment", "no declaration"],
)
def test_any_way_of_saving_gives_the_same_light(tmp_path, saved):
    write_folder(tmp_path, {"clean.xml": DAY, "Mes lumières.TXT": saved})
    assert Stage(tmp_path / "Mes lumières.TXT").evaluate(0.2) == Stage(tmp_path / "clean.xml").evaluate(0.2)


def test_members_may_have_any_letter_case(tmp_path):
    shouting = write_folder(tmp_path / "a", {name.upper(): content for name, content in MAP.items()})
    assert Stage(shouting).evaluate(0.2) == Stage(write_folder(tmp_path / "b", MAP)).evaluate(0.2)


def header(columns, rows, version=101):
    return struct.pack("<4sIII16x", b"HMAP", version, columns, rows)


@pytest.mark.parametrize(
    ("member", "content", "words"),
    [
        (LIGHTS, b"\n" + DAY[:-40], "damaged XML at line 5"),
        (LIGHTS, DAY.decode().encode("utf-16"), "save it as UTF-8"),
        (LIGHTS, b"<html/>", "root element is <html>"),
        (LIGHTS, b'<!DOCTYPE a [<!ENTITY b "c">]><Catalog/>', "XML entities"),
        (LIGHTS, DAY.replace(b"0.2,0.4", b"0,2,0,4"), "CLight Moon: Key Color is '0,2,0,4,0.6', not 3 numbers"),
        (LIGHTS, DAY.replace(b"1,2,-3", b"nan,0,1"), "Key Direction is 'nan,0,1'"),
        (LIGHTS, DAY.replace(b"12:00:00", b"noon"), "TimeOfDay is 'noon', not a time"),
        (LIGHTS, catalog(light("Moon", key(index=-1))), "index of a ToDInfoArray is '-1'"),
        (LIGHTS, catalog(light("Moon", key(index=999_999_999))), "outside the limit"),
        (LIGHTS, catalog(light("Moon"), light("default", parent="Moon")), "root of all lights"),
        (LIGHTS, catalog(light("Moon", parent=0), *(light(n, parent=n + 1) for n in range(300))), "chain of parents"),
        (LIGHTS, b"<Catalog>" + b"<a>" * limits.XML_TAGS, "XML tags"),
        (TERRAINS, catalog(terrain("Moon", '<FogColor value="1,2,3"/>')), "CTerrain Moon: FogColor"),
        ("DocumentInfo", b"<DocInfo>", "damaged XML"),
        ("t3Terrain.xml", b"<terrain/>", "no heightMap"),
        ("t3Terrain.xml", MAP["t3Terrain.xml"].replace(b"e-003", b"e+008"), "put the ground past"),
        ("t3HeightMap", b"HMAP", "HMAP header"),
        ("t3HeightMap", header(9, 9, 77), "version 77"),
        ("t3HeightMap", header(2**31, 2), "outside the limit"),
        ("t3HeightMap", header(0, 9), "make no ground"),
        ("t3HeightMap", MAP["t3HeightMap"][:-6], "take 950 bytes, but it has 944"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_member_is_named_with_the_cause(tmp_path, member, content, words):
    path = write_folder(tmp_path / "bad.SC2Map", MAP | {member: content})
    with pytest.raises(InputError) as caught:
        _ = Stage(path).scene
    assert str(caught.value).startswith(f"{path} ({member}): ")
    assert words in str(caught.value)


def test_a_cut_archive_and_endless_dependencies_are_refused(tmp_path):
    path = write_archive(tmp_path / "cut.SC2Map", MAP)
    path.write_bytes(path.read_bytes()[:100])
    with pytest.raises(InputError, match=r"cut\.SC2Map: .*cut short"):
        Stage(path)
    greedy = {"DocumentInfo": document_info(*(f"file:{n}" for n in range(2 * limits.SC2_PACKAGES)))}
    with pytest.raises(InputError, match=r"dependencies: .* outside the limit"):
        Stage(write_folder(tmp_path / "greedy", MAP | greedy))


def survives(path):
    with contextlib.suppress(EnvlightError), Stage(path) as stage:
        assert "broken-value" not in {finding.kind for finding in check(stage)}


WORDS = st.sampled_from([b"", b"-", b"0", b"e9", b"e-320", b"nan", b":", b",", b'"', b"<", b"Top", b"\0", b"\xff"])


@seeded
@given(st.sampled_from(sorted(MAP)), st.lists(st.tuples(st.floats(0, 1), st.integers(0, 3), WORDS), max_size=3))
def test_any_edit_of_a_member_gives_a_light_or_a_message(tmp_path_factory, member, edits):
    content = bytearray(MAP[member])
    for place, length, word in edits:
        at = int(place * len(content))
        content[at : at + length] = word
    survives(write_folder(tmp_path_factory.getbasetemp() / "edited", MAP | {member: bytes(content)}))


@seeded
@given(
    st.lists(st.tuples(st.integers(0, 200_000), st.floats(0, 1), *[st.floats(-1, 1)] * 3), min_size=1, max_size=6),
    st.floats(-2, 2),
)
def test_any_day_stays_between_its_keys_with_unit_directions(tmp_path_factory, keys, phase):
    entries = (key(lamp(ColorMultiplier=m, Direction=f"{x},{y},{z}"), TimeOfDay=time) for time, m, x, y, z in keys)
    sun = open_catalog(tmp_path_factory.getbasetemp(), light("A", *entries)).evaluate(phase).terrain_light
    assert min(k[1] for k in keys) - 1e-12 <= sun.intensity <= max(k[1] for k in keys) + 1e-12
    assert math.hypot(*sun.direction) == pytest.approx(1)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on address space")
@pytest.mark.parametrize(
    "outsized",
    [
        {LIGHTS: b"<Catalog>" + b"<a>" * 10_000_000},
        {LIGHTS: catalog(light("Moon", key(index=999_999_999)))},
        {"t3HeightMap": header(2**31, 2**31)},
    ],
    ids=["tags", "keys", "vertices"],
)
def test_outsized_maps_are_refused_under_caps_on_memory_and_time(tmp_path, outsized):
    caps = "import resource as r; r.setrlimit(r.RLIMIT_AS, (1 << 30,) * 2); r.setrlimit(r.RLIMIT_CPU, (10, 10))"
    program = f"{caps}; from envlight.cli import main; raise SystemExit(main())"
    command = [sys.executable, "-c", program, "info", write_archive(tmp_path / "big.SC2Map", MAP | outsized)]
    # numpy's BLAS reserves address space for every core.
    variables = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run(command, env=variables, capture_output=True, text=True, check=False)
    assert (done.returncode, "outside the limit" in done.stderr) == (2, True), done.stderr
