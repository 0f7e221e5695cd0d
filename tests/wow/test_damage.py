"""Whatever happens to a file, the result is a sound sample or a message."""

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
from envlight.hooks.checker import sample_faults
from tests.wow.made import adt, block, mh2o, saved, small_world, under

LAYERS = {"layers": [(0, 0, 0), (1, 0x300, 0), (0, 0x100, 4)], "maps": b"\xff\x80" * 1030}
SETS = {
    "dbc": small_world().dbc_files(),
    "csv": small_world().csv_files(),
    "adt": {"Azeroth_32_48.adt": adt(chunks={(0, 0): LAYERS}, before=block(b"MTEX", b"a\0b\0") + mh2o(0, 5, 12))},
}
WORDS = [*(struct.pack("<f", x) for x in (math.nan, math.inf, 3e38, -3e38, 1e-40)), bytes(4), b"\xff" * 4, b"\1\0\0\0"]
CELLS = [b"", b",", b";", b'"', b"\n", b"nan", b"1e308", b"-1", b"9" * 400, b"0,5", b"\0", b"\xff", b"3e38"]


def damaged(data, random, text):
    data = bytearray(data)
    # Most of a tile is heights; its headers, water and layers come first.
    reach = min(len(data), 6000)
    for _ in range(random.randint(1, 5)):
        at = random.choice([random.randrange(reach), random.randrange(reach), 3160 + random.randrange(200)]) % reach
        if text:
            data[at : at + random.randint(0, 3)] = random.choice(CELLS)
        elif random.random() < 0.6:
            data[at & ~3 : (at & ~3) + 4] = random.choice(WORDS)
        else:
            data[at : at + 1] = random.randbytes(1)
    return bytes(data[: random.randrange(len(data) + 1)] if random.random() < 0.1 else data)


def survives(folder, kind, random):
    """Whether the damaged set still opens."""
    name = random.choice(sorted(SETS[kind]))
    saved(folder, SETS[kind] | {name: damaged(SETS[kind][name], random, kind == "csv")})
    try:
        stage = envlight.Stage(folder, {"storm": 0.5})
        scene = stage.given_scene
    except envlight.InputError as error:
        assert folder.name in str(error)
        return False
    source = stage.source
    for conditions in (under(random.random(), gps) for gps in (None, (-300, 9, 0), (10, 200, 0))):
        assert not list(sample_faults(source.evaluate(conditions), source.sky_meshes()))
        json.dumps([source.explain(conditions), source.describe()], allow_nan=False)
    assert all(finding.message for finding in source.findings())
    assert all(0 <= jump.start_phase < 1 for jump in source.jumps())
    assert all(math.isfinite(sum(zone.centre)) for zone in source.zones())
    assert scene is None or np.isfinite(scene.bounds).all()
    return True


@pytest.mark.parametrize(("kind", "examples"), [("dbc", 150), ("csv", 150), ("adt", 20)])
def test_damaged_files(tmp_path, kind, examples):
    outcomes = set()

    @settings(derandomize=True, deadline=None, max_examples=examples, database=None)
    @given(st.randoms(use_true_random=True))
    def run(random):
        outcomes.add(survives(tmp_path, kind, random))

    run()
    assert outcomes == {True, False}


CAPPED = """
import resource, sys, envlight
resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
resource.setrlimit(resource.RLIMIT_CPU, (5, 5))
try:
    envlight.Stage(sys.argv[1])
except envlight.InputError as error:
    print(error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux holds a process to these caps")
@pytest.mark.parametrize(
    ("kind", "name", "start", "size"),
    [
        ("dbc", "Light.dbc", b"WDBC" + struct.pack("<4I", 2**32 - 1, 15, 60, 1), 1000),
        ("dbc", "LightIntBand.dbc", b"WDBC", 2**32),
        ("csv", "LightData.csv", b"ID,LightParamID", 2**30),
        ("adt", "Azeroth_32_48.adt", b"REVM\4\0\0\0\x12", 2**27),
    ],
)
def test_outsized_files_are_refused_under_caps_on_memory_and_time(tmp_path, kind, name, start, size):
    with (saved(tmp_path, SETS[kind]) / name).open("wb") as file:
        file.write(start)
        file.truncate(size)
    done = subprocess.run([sys.executable, "-c", CAPPED, tmp_path], capture_output=True, text=True, check=True)
    assert name in done.stdout and "outside the limit" in done.stdout
