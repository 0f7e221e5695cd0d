import contextlib
import json
import math
import struct
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import envlight
from tests.wc3.builders import (
    BEZIER,
    HERMITE,
    LINEAR,
    OMNI,
    at,
    chunk,
    jass,
    light,
    mdl,
    mdx,
    members,
    node,
    opened,
    opened_map,
    set_models,
    stock_call,
    track,
    w3e,
    w3i,
    write_folder,
    write_mpq,
)

GOOD = mdx(light())
TERRAIN = w3e()
BAD_MODELS = {
    "lacks the magic bytes MDLX at its start": GOOD[4:],
    "not MDL text in UTF-8": mdl("").encode("utf-16"),
    "the LITE chunk is cut short": GOOD[:-40],
    "no chunk starts at byte": GOOD + bytes(64),
    "version 700 is not supported": mdx(light(), version=700),
    "unknown type 7": mdx(light(kind=7)),
    "unknown interpolation 9": mdx(light(tracks=track(b"KLAI", 9, []))),
    "a light is cut short": mdx(light(tracks=b"KLAI" + struct.pack("<IIi", 2**32 - 1, 1, -1))),
    "Intensity of 'Sun' holds nan": mdx(light(intensity=math.nan)),
    "form a loop": mdx(light(node(0, 1)), more=chunk(b"HELP", node(1, 0))),
    "has no light": mdx(),
    "has no sequence": mdx(light(), sequences=()),
    "needs a Version block": "Some notes, not a model.",
    "line 10: the block has no closing brace": mdl("")[:-3],
    "line 12: a quoted name does not end": mdl('Name "oops'),
    "line 13: expected a block": mdl("}"),
    "line 12: expected a number, but found '1.#QNAN'": mdl("static Intensity 1.#QNAN,"),
    "one number for Intensity; write decimals with a point": mdl("static Intensity 0,5,"),
    "after 3 numbers of Color; write decimals with a point": mdl("static Color { 0,5, 0,5, 1 },"),
    "expected InTan": mdl("Intensity 1 { Hermite, 0: 1, }"),
    "expected one of DontInterp": mdl("Intensity 1 { 0: 1, }"),
}
BAD_MAPS = {
    "it has no war3map.w3i": members(w3i=None),
    r"war3map.w3i\): the file is cut short": members(w3i=w3i()[:90]),
    "map version 0 is not supported": members(w3i=bytes(400)),
    "density is no number": members(w3i=w3i(fog=(0, math.inf, 0, 0, 0, 0, 0))),
    "lacks the magic bytes W3E!": members(w3e=bytes(99)),
    "terrain version 13": members(w3e=w3e(version=13)),
    r"war3map.w3e\): the terrain is cut short": members(w3e=TERRAIN[:-1]),
    "has no tiles": members(w3e=w3e([[8192]])),
    "DayLength is '4,5'": members() | {"war3mapMisc.txt": b"[Misc]\nDayLength=4,5"},
    r"a.mdx\): .*lacks the magic": members(j=jass(set_models("a.mdl", "a.mdl"))) | {"a.mdx": GOOD[4:]},
}


@pytest.mark.parametrize("cause", BAD_MODELS)
def test_a_bad_model_is_named_with_the_cause(tmp_path, cause):
    with pytest.raises(envlight.InputError, match=f"model.mdx: .*{cause}"):
        opened(tmp_path, BAD_MODELS[cause])


@pytest.mark.parametrize("cause", BAD_MAPS)
def test_a_bad_map_is_named_with_the_cause(tmp_path, cause):
    with pytest.raises(envlight.InputError, match=f"map.w3x.*{cause}"):
        opened_map(tmp_path, BAD_MAPS[cause])


def test_a_broken_download(tmp_path):
    whole = b"HM3W".ljust(512, b"\0") + write_mpq(tmp_path / "whole", members()).read_bytes()
    for data, cause in ((whole[:600], "cut short"), (whole[:300], "no MPQ header"), (b"<html>", "no MPQ header")):
        with pytest.raises(envlight.InputError, match=f"map.w3x: .*{cause}"):
            opened(tmp_path, data, "map.w3x")


def test_bad_options(tmp_path):
    casc = write_folder(tmp_path / "game", {".build.info": b""})
    for options, cause in (
        ({"data": tmp_path / "nowhere"}, "nowhere: No such file"),
        ({"data": casc}, "CASC storage; extract"),
        ({"unit": "nowhere.mdx"}, "nowhere.mdx: no such file"),
        ({"unit": "dungen"}, "did you mean 'dungeon'"),
        ({"omni": tmp_path / "model.mdx"}, "no omni light"),
        ({"omni": "torch.mdx@1,2"}, "is not a point"),
        ({"terrain": "dungeon"}, "already the terrain model"),
    ):
        with pytest.raises(envlight.EnvlightError, match=cause):
            opened(tmp_path, GOOD, **options)


CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
if sys.platform == "linux":
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
import envlight
for path in sys.argv[1:]:
    try:
        envlight.Stage(path)
        print("opened")
    except envlight.InputError as error:
        print(error.cause)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no resource limits")
def test_outsized_input_is_refused_under_caps_on_time_and_memory(tmp_path):
    many_keys = b"KLAI" + struct.pack("<IIi", 100_000, LINEAR, -1) + bytes(800_000)
    chain = b"".join(node(index, index + 1) for index in range(1, 400))
    wide = TERRAIN.replace(struct.pack("<2i", 9, 9), struct.pack("<2i", 2**30, 2**30))
    files = {
        "keys.mdx": mdx(light(tracks=many_keys)),
        "chunks.mdx": GOOD + chunk(b"JUNK", b"") * 1_000_000,
        "parents.mdx": mdx(light(node(0, 1)), more=chunk(b"HELP", chain)),
        "braces.mdl": mdl("{" * 1_000_000).encode(),
        "blocks.mdl": mdl("", "A {}" * 1_000_000).encode(),
        "keys.mdl": mdl(f"Intensity 1 {{ Linear, {'0: 1, ' * 1_000_000} }}").encode(),
        "wide.w3x": write_mpq(tmp_path / "wide", members(w3e=wide)).read_bytes(),
    }
    # Nothing in these ends, and a scan that starts again at each would take hours.
    scripts = [b"--[[" * 200_000, b"SetDayNightModels([[" * 200_000, b'"\\' * 200_000, b"[=" * 200_000]
    endless = [write_folder(tmp_path / str(n), members(j=None, lua=script)) for n, script in enumerate(scripts)]
    write_folder(tmp_path, files)
    command = [sys.executable, "-c", CAPPED, *(tmp_path / name for name in files), *endless]
    lines = subprocess.check_output(command, text=True).splitlines()
    assert ["limit of" in line for line in lines[: len(files)]] == [True] * len(files), lines
    assert lines[len(files) :] == ["opened"] * len(scripts)


TURN = track(b"KGRT", HERMITE, [(frame, *[(0.1, frame / 999, 0, 0.9)] * 3) for frame in (0, 600)])
COLOR = track(b"KLAC", BEZIER, [(frame, *[(1, frame / 999, 0)] * 3) for frame in (0, 400, 1000)])
SEEDS = {
    "model.mdx": mdx(
        light(node(0, 1, TURN), COLOR + track(b"KLAI", LINEAR, [(0, 1), (50, 2)], 0), kind=OMNI),
        durations=[100],
        pivots=[(1, 2, 3)] * 2,
        more=chunk(b"BONE", node(1, -1, TURN) + bytes(8)),
    ),
    "model.mdl": mdl(
        "Omnidirectional, Parent 1, Color 2 { Linear, 0: { 1, 0, 0 }, 900: { 0, 1, 1 }, } static AmbIntensity 0.5,"
        "Intensity 2 { Hermite, GlobalSeqId 0, 0: 1, InTan 0, OutTan 1, 50: 2, InTan 1, OutTan 0, }",
        'GlobalSequences 1 { Duration 100, } PivotPoints 1 { { 1, 2, 3 }, } Helper "Axis" { ObjectId 1,'
        "Rotation 2 { Linear, 0: { 0, 0, 0, 1 }, 500: { 0, 0.6, 0, 0.8 }, } }",
    ).encode(),
    "war3map.w3e": w3e(np.full((3, 3), 8192), layer=[2, 2, 3], wet=[[1], [0], [0]]),
    "war3map.w3i": w3i(31, fog=(1, 0, 900, 0.001, 1, 2, 3), weather=b"RLlr", name=b"TRIGSTR_1"),
    "war3map.j": jass(stock_call("Felwood"), "SetTerrainFogEx(0,1.,$FF,0,1,1,1)", "DefineStartLocation(0,1,2)"),
    "war3map.lua": f"function main() --[[a]] if b then {stock_call('Felwood')} end end".encode(),
    "war3mapMisc.txt": b"[Misc]\nDayLength=100\nDayHours=12\nDawn=3\n",
    "war3map.wts": b"STRING 1\n// note\n{\nName\n}\n",
}
PIECES = [b"", b"\0\0\0\0", b"\xff\xff\xff\xff", b"\xff\xff\x7f\x7f", b"{", b"}", b'"', b"-", b"9e99", b"nan", b" 0 "]
EDITS = st.tuples(st.floats(0, 1), st.sampled_from(PIECES) | st.binary(max_size=4), st.sampled_from([None, None, 0, 9]))


def edited(data, edits):
    """Each edit writes over as many bytes as it has, or else over a count of its own."""
    for place, piece, count in edits:
        start = int(place * len(data))
        data = data[:start] + piece + data[start + (len(piece) if count is None else count) :]
    return data


def use_fully(folder, name, data):
    """Whatever opens must give finite samples, a scene, and answers that JSON can carry."""
    if name.startswith("war3map"):
        files = {other: seed for other, seed in SEEDS.items() if other.startswith("war3map")} | {name: data}
        files["war3map.j"] = b"" if name == "war3map.lua" else files["war3map.j"]
        source = opened_map(folder, files)
    else:
        source = opened(folder, data, name)
    for phase in (0, 0.3, 1 - 1e-16):
        sample = at(source, phase, phase)
        lights = (sample.terrain_light, sample.entity_light)
        assert all(map(math.isfinite, [x for one in lights for x in (*one.light_rgb, *one.ambient_rgb)]))
        assert math.hypot(*sample.terrain_light.direction) == pytest.approx(1)
        json.dumps([source.describe(), source.explain(envlight.Conditions(phase))], allow_nan=False)
    assert all(0 <= jump.start_phase < 1 for jump in source.jumps())
    assert all(finding.fix for finding in source.findings())
    if name == "war3map.w3e":
        assert np.isfinite(source.scene().bounds).all()
    elif name.startswith("model"):
        scene = envlight.Scene()
        opened(folder, data, name, omni=folder / name).place_lights(scene)
        if scene.animate:
            scene.animate(0.37)
        assert np.isfinite([*scene.lights.position.ravel(), *scene.lights.intensity]).all()


@pytest.mark.parametrize("name", SEEDS)
def test_damage_gives_a_clear_error_or_a_usable_source(tmp_path, name):
    use_fully(tmp_path, name, SEEDS[name])

    @settings(derandomize=True, deadline=None, database=None, max_examples=25 if name.endswith("w3e") else 60)
    @given(st.lists(EDITS, min_size=1, max_size=3))
    def damaged(edits):
        with contextlib.suppress(envlight.EnvlightError):
            use_fully(tmp_path, name, edited(SEEDS[name], edits))

    damaged()
