import random
import struct
import zlib
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from envlight import InputError
from envlight.games.ac.dat.container import Dat
from tests.ac.writing.container import patch, write_dat

RECORDS = {0x01000000 + 3 * n: random.Random(n).randbytes(n * 7 % 900) for n in range(400)}
LONG = 0x01000000 + 3 * 120


@pytest.fixture
def path(tmp_path):
    return tmp_path / "some.dat"


def read_all(path):
    with closing(Dat(path)) as dat:
        return {record: dat.reader(record).data for record in dat.ids()}


@pytest.mark.parametrize(
    "how",
    [
        {},
        {"block_bytes": 256, "fill": 61},
        {"block_bytes": 256, "fill": 2, "scatter": True},
        {"compress": RECORDS},
        {"size": 1 << 30},
    ],
    ids=["plain", "full nodes", "deep and scattered among free blocks", "compressed", "1 GB"],
)
def test_every_record_comes_back_in_order(path, how):
    write_dat(path, RECORDS, **how)
    assert list(read_all(path).items()) == list(RECORDS.items())


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.sets(st.integers(0, 300), max_size=120), st.integers(2, 9), st.integers(0, 300), st.integers(0, 300))
def test_look_ups_and_ranges_agree_with_a_sorted_list(tmp_path_factory, numbers, fill, first, last):
    # Ids on both sides of 2^31, since they are compared unsigned.
    base = 0x7FFFFF80
    path = tmp_path_factory.getbasetemp() / "ranges.dat"
    write_dat(path, {base + n: b"x" for n in numbers}, fill=fill)
    with closing(Dat(path)) as dat:
        assert list(dat.ids(base + first, base + last)) == [base + n for n in sorted(numbers) if first <= n <= last]
        assert {n for n in range(301) if base + n in dat} == numbers


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        (lambda blocks: blocks[0], "loops"),
        (lambda blocks: blocks[1], "loops"),
        (lambda blocks: 0, "ends early"),
        (lambda blocks: blocks[2] | 1 << 31, "free block"),
        (lambda blocks: 0x7FFFFF00, "past the end"),
    ],
)
def test_a_broken_chain_names_its_record(path, link, cause):
    blocks = write_dat(path, RECORDS, block_bytes=256).blocks[LONG]
    patch(path, blocks[1], link(blocks))
    with pytest.raises(InputError, match=f"some.dat: record 0x{LONG:08X}: .*{cause}"):
        read_all(path)


def test_a_tree_that_loops_names_the_record_that_was_wanted(path):
    root = write_dat(path, RECORDS).nodes[-1]
    patch(path, root + 4, root)
    with closing(Dat(path)) as dat:
        with pytest.raises(InputError, match="record 0x01000000: the directory loops"):
            dat.reader(0x01000000)
        with pytest.raises(InputError, match="record 0x01000000: the directory loops"):
            list(dat.ids(0x01000000))


def test_a_tree_whose_branches_share_a_node_is_refused(path):
    nodes = write_dat(path, RECORDS).nodes
    patch(path, nodes[-1] + 8, nodes[0])
    with pytest.raises(InputError, match="the directory loops"):
        read_all(path)


@pytest.mark.parametrize(("word", "value", "cause"), [(62, 62, "counts 62 entries"), (64, 0xFF000000, "out of order")])
def test_a_damaged_node_is_refused(path, word, value, cause):
    root = write_dat(path, RECORDS).nodes[-1]
    patch(path, root + 4 + 4 * word, value)
    with pytest.raises(InputError, match=f"directory node at byte {root:,}: .*{cause}"):
        read_all(path)


@pytest.mark.parametrize(
    ("stored", "cause"),
    [
        (struct.pack("<I", 10) + zlib.compress(bytes(50_000_000), 1), "does not unpack to the 10 bytes"),
        (struct.pack("<I", 99) + zlib.compress(b"short"), "does not unpack to the 99 bytes"),
        (struct.pack("<I", 0xFFFFFFFF) + zlib.compress(b"x"), "unpacked size in bytes: .* outside the limit"),
        (struct.pack("<I", 4) + b"junk", "cannot be unpacked"),
    ],
    ids=["longer", "shorter", "huge", "junk"],
)
def test_a_compressed_record_must_keep_its_word(path, stored, cause):
    root = write_dat(path, {7: stored}).nodes[-1]
    patch(path, root + 4 + 4 * 63, 1)
    with pytest.raises(InputError, match=f"record 0x00000007: .*{cause}"):
        read_all(path)


def test_a_huge_stated_size_is_refused_before_reading(path):
    root = write_dat(path, {7: b"x"}).nodes[-1]
    patch(path, root + 4 + 4 * 66, 0xF0000000)
    with pytest.raises(InputError, match="record 0x00000007: size in bytes"):
        read_all(path)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (bytes(0x12C) + b"BT\0\0" + bytes(900), "before 2005"),
        (bytes(0x140) + b"BT\0\0" + bytes(8), "cut short"),
        (bytes(0x140) + b"BT\0\0" + bytes(900), "blocks of 0 bytes"),
        (b"text", "not a dat"),
    ],
    ids=["old", "short", "no blocks", "other"],
)
def test_a_bad_header_is_explained(path, content, cause):
    path.write_bytes(content)
    with pytest.raises(InputError, match=cause):
        Dat(path)


def test_a_file_that_is_cut_short_while_open_gives_an_error(path):
    write_dat(path, RECORDS)
    with closing(Dat(path)) as dat:
        with path.open("r+b") as file:
            file.truncate(5000)
        with pytest.raises(InputError, match="cut short"):
            dat.reader(LONG)
