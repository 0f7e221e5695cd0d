"""The parsers, on layouts that only the writer has, and on damage."""

import math
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from envlight import InputError
from envlight.games.ac.dat.models import GFX_OBJ, SETUP
from envlight.games.ac.dat.places import ENV_CELL, ENVIRONMENT, LAND_BLOCK, LAND_BLOCK_INFO
from envlight.games.ac.dat.reader import Reader
from envlight.games.ac.dat.region import REGION
from envlight.games.ac.dat.shapes import Tree, read_tree
from envlight.games.ac.dat.surfaces import PALETTE, SURFACE, SURFACE_TEXTURE, TEXTURE
from tests.ac.writing import records as r
from tests.ac.writing.game import ROOM_PLANES, facing_west, room_faces, sunny

CHILDREN = {
    "BPnn": 1,
    "BPIn": 1,
    "BpIN": 1,
    "BpnN": 1,
    "BPIN": 2,
    "BPnN": 2,
    "PORT": 2,
    "BPOL": 0,
    "BpIn": 0,
    "BPFL": 0,
}
FACE = facing_west(1, 1)
SAMPLES = {
    REGION: r.region([sunny([r.sky_object(1)])], [(0, 1, 2)], [(8, 1)], [(9, 1)], [(10, 1)]),
    GFX_OBJ: r.gfx_obj([FACE, FACE._replace(sides=2)], [1], physics_tree=r.leaf("physics")),
    SETUP: r.setup([1], [r.light((1, 2, 3))], poses={0: [r.frame()]}, scales=[(1, 1, 1)], hooks=[r.pack("Ii", 4, 0)]),
    SURFACE: r.surface(r.IMAGE, 5),
    SURFACE_TEXTURE: r.surface_texture(1, 2),
    TEXTURE: r.texture(1, 1, 41, b"\0", 4),
    PALETTE: r.palette([(1, 2, 3)] * 4),
    ENVIRONMENT: r.environment({0: (room_faces([0], 1)[:3], ROOM_PLANES, True), 1: ([FACE], [], False)}),
    ENV_CELL: r.env_cell([1, 2, 3], (1, 0), r.frame(), [(3, 0, 0x101, 0)], [0x101], [r.placed(1, (0, 0, 0))]),
    LAND_BLOCK: r.land_block(),
    LAND_BLOCK_INFO: r.land_block_info([r.placed(1, (0, 0, 0))], [r.building(r.placed(2, (0, 0, 0)), {256: [256]})]),
}
every_kind = pytest.mark.parametrize("kind", SAMPLES, ids=lambda kind: kind.name)


def reader_of(data):
    return Reader(data, Path("some.dat"), "Record 0x01")


def parsed(kind, data):
    reader = reader_of(data)
    value = kind.parse(reader)
    assert reader.offset == len(data)
    return value


@pytest.mark.parametrize(("digits", "count"), [("7F", 127), ("8082", 130), ("C0013412", 0x11234)])
def test_packed_counts(digits, count):
    assert reader_of(bytes.fromhex(digits)).packed_count(0) == count


def test_a_model_with_a_four_byte_count():
    assert parsed(GFX_OBJ, r.gfx_obj([FACE], range(20_000))).surfaces == tuple(range(20_000))


@pytest.mark.parametrize("name", ["", "é€", "abc", "x" * 70_001], ids=len)
def test_strings_of_any_length(name):
    assert parsed(REGION, r.region([], name=name)).name == name


@pytest.mark.parametrize("parts", [0, 0x01, 0x02, 0x10, 0x21C])
def test_a_region_with_only_some_parts(parts):
    region = parsed(REGION, r.region([sunny()], [(3, 4, 5)], parts=parts))
    assert (len(region.groups), region.terrain) == (bool(parts & 0x10), ((3, 4, 5),))


@pytest.mark.parametrize("tag", CHILDREN)
@pytest.mark.parametrize("tree", ["cell", "physics", "drawing"])
def test_every_tag_in_every_tree(tree, tag):
    inner = r.node(tree, tag, *[r.leaf(tree)] * CHILDREN[tag])
    data = r.node(tree, "BPIN", inner, inner)
    reader = reader_of(data + b"more")
    read_tree(reader, Tree[tree.upper()])
    assert reader.offset == len(data)


def test_a_cell_is_bounded_by_its_chain_of_positive_children():
    aside = r.node("cell", "BPnn", r.leaf("cell"), plane=(9, 9, 9, 9))
    last = r.node("cell", "BpnN", aside, plane=(0, 1, 0, 2))
    tree = r.node("cell", "BPnN", last, aside, plane=(1, 0, 0, 1))
    assert read_tree(reader_of(tree), Tree.CELL) == [(1, 0, 0, 1), (0, 1, 0, 2)]


def test_a_tree_deeper_than_the_call_stack():
    assert len(read_tree(reader_of((b"nnPB" + bytes(16)) * 20_000 + r.leaf("cell")), Tree.CELL)) == 20_000


HOOK_BYTES = [0, 4, 4, 28, 0, None, 4, 16, 12, 16, 12, 16, 8, 40, 4, 4, 4, 0, 4, 8, 12, 16, 12, 8, 12, 4, 40]


@pytest.mark.parametrize(
    "hook",
    [
        *(r.pack("Ii", kind, 0) + bytes(size) for kind, size in enumerate(HOOK_BYTES) if size is not None),
        r.pack("IiBHx", 5, 0, 2, 0x1234),
        r.pack("IiBHH3x", 5, 0, 2, 0x8001, 0x1234),
    ],
    ids=lambda hook: f"type {hook[0]}, {len(hook)} bytes",
)
def test_lights_are_found_after_every_hook(hook):
    setup = parsed(SETUP, r.setup([1], [r.light((1, 2, 3), 40, 6)], poses={0: [r.frame()]}, hooks=[hook, hook]))
    assert [light[2:5] for light in setup.lights] == [((1, 2, 3), 40, 6)]


@pytest.mark.parametrize(("keys", "x"), [((0, 101, 7), 101), ((7, 0), 0.5), ((7,), 0)])
def test_the_resting_pose_is_101_then_0_then_none(keys, x):
    setup = parsed(SETUP, r.setup([1], poses={key: [r.frame((key or 0.5, 0, 0))] for key in keys}))
    assert setup.parts[0].frame[0] == x


@pytest.mark.parametrize(
    ("kind", "data", "cause"),
    [
        (SETUP, r.pack("III", 0, 0, 0xFFFFFFFF), "a count of 4,294,967,295 before byte 12 runs past its end"),
        (GFX_OBJ, r.pack("IIBII", 0, 2, 0, 1, 50_000_000), "a count of 50,000,000"),
        (GFX_OBJ, r.pack("IIBII", 0, 2, 0, 8, 0), "vertices are of type 8"),
        (GFX_OBJ, r.gfx_obj([FACE], []).replace(r.pack("4H", 0, 1, 2, 3), r.pack("4H", 0, 1, 2, 9)), "vertex 9"),
        (SETUP, r.setup([], poses={0: []}, hooks=[r.pack("Ii", 99, 0)]), "unknown type 99"),
        (SETUP, r.setup([], [r.light((1, 2, 3))] * 300), "300 lights are past the limit"),
        (ENV_CELL, r.env_cell([], (1, 0), r.frame((math.nan, 0, 0))), "not finite"),
        (REGION, r.region([], day_length_s=0), "no calendar has 360 days of 0 s"),
        (REGION, r.region([sunny([r.sky_object(1)] * 2000)]), "2,000 sky objects times 11 keyframes"),
        (REGION, r.region([sunny([r.sky_object(1, angles=(0, math.inf))])]), "not finite"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_nonsense_names_the_record(kind, data, cause):
    with pytest.raises(InputError, match=f"some.dat: Record 0x01: .*{cause}"):
        kind.parse(reader_of(data))


@every_kind
def test_a_record_is_read_to_its_end_and_no_shorter_one_is_taken(kind):
    data = SAMPLES[kind]
    parsed(kind, data)
    for size in range(len(data)):
        with pytest.raises(InputError, match=r"Record 0x01: .* past its end"):
            kind.parse(reader_of(data[:size]))


@every_kind
@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 1 << 16), st.binary(min_size=1, max_size=4)), min_size=1, max_size=4))
def test_damage_gives_a_value_or_an_error_that_names_the_record(kind, edits):
    data = bytearray(SAMPLES[kind])
    for at, junk in edits:
        data[at % len(data) : at % len(data) + len(junk)] = junk
    reader = reader_of(bytes(data))
    try:
        kind.parse(reader)
    except InputError as error:
        assert error.cause.startswith("Record 0x01: ")
    assert reader.offset <= len(data)
