import contextlib
import struct

import mpq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from envlight import InputError
from envlight.games.common.archive import holds_any, open_archive
from envlight.support import limits
from tests.wc3.builders import write_folder, write_mpq

TEXT = b"".join(b"line %d\n" % number for number in range(3000))
FILES = {"top.txt": TEXT, "Deep\\Er\\name.txt": TEXT[::-1], "empty": b""}
Options = mpq.FileCreateOptions
PACKINGS = {
    "raw": Options.raw(),
    "zlib": Options.compressed(mpq.COMPRESSION_ZLIB, mpq.COMPRESSION_ZLIB),
    "pkware": Options.compressed(mpq.COMPRESSION_PKZIP, mpq.COMPRESSION_PKZIP),
    "bzip2": Options.compressed(mpq.COMPRESSION_BZIP2, mpq.COMPRESSION_BZIP2),
    "encrypted": Options.compressed(mpq.COMPRESSION_ZLIB, mpq.COMPRESSION_ZLIB).encrypted(),
}


def assert_holds_the_files(path):
    with open_archive(path) as archive:
        assert archive.read("TOP.TXT") == TEXT
        assert archive.read("deep/er\\NAME.txt") == TEXT[::-1]
        assert (archive.find("empty"), archive.find("absent"), archive.find("top.txt\0")) == (b"", None, None)
        assert "deep" not in archive
        with pytest.raises(InputError, match="it has no absent"):
            archive.read("absent")


@pytest.fixture
def packed(tmp_path):
    return write_mpq(tmp_path / "ein Bäumchen.mpq", FILES)


@pytest.mark.parametrize("packing", PACKINGS)
def test_each_packing(tmp_path, packing):
    assert_holds_the_files(write_mpq(tmp_path / "a.mpq", FILES, PACKINGS[packing]))


def test_a_member_that_is_encrypted_but_not_compressed(tmp_path):
    with open_archive(write_mpq(tmp_path / "a.mpq", FILES, Options.raw().encrypted())) as archive:
        assert archive.read("top.txt") == TEXT


def test_a_folder_reads_alike_and_keeps_to_itself(tmp_path):
    folder = write_folder(tmp_path / "inner", FILES)
    assert_holds_the_files(folder)
    (tmp_path / "outer.txt").write_text("private")
    (folder / "link.txt").symlink_to(tmp_path / "outer.txt")
    archive = open_archive(folder)
    assert [archive.find(name) for name in ("..\\outer.txt", "link.txt", str(tmp_path / "outer.txt"))] == [None] * 3


def test_stale_checksums_are_ignored_as_the_games_ignore_them(tmp_path):
    path = write_mpq(tmp_path / "a.mpq", {"a": b"before"}, Options.raw(), attributes=mpq.ATTRIBUTE_CRC32)
    path.write_bytes(path.read_bytes().replace(b"before", b"edited"))
    with open_archive(path) as archive:
        assert archive.read("a") == b"edited"


def test_false_header_fields(packed):
    data = bytearray(packed.read_bytes())
    data[4:14], data[28:32] = b"false size", b"\xff\xff\xff\x7f"
    packed.write_bytes(bytes(1536) + data)
    assert_holds_the_files(packed)


def test_a_table_before_the_header(packed):
    data = bytearray(packed.read_bytes())
    hashes_at, _, hash_count = struct.unpack_from("<3I", data, 16)
    table = data[hashes_at:][: hash_count * 16].ljust(4096, b"\0")
    struct.pack_into("<i", data, 16, -len(table))
    packed.write_bytes(table + data)
    assert_holds_the_files(packed)


def test_recognising(packed, tmp_path):
    head = packed.read_bytes()[:4096]
    assert holds_any(packed, head, "absent", "top.txt")
    assert not holds_any(packed, head, "absent")
    assert not holds_any(packed, b"other bytes", "top.txt")
    assert holds_any(write_folder(tmp_path / "folder", FILES), b"", "TOP.txt")


def test_a_member_past_the_limit_is_not_unpacked(packed, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 1000)
    with open_archive(packed) as archive, pytest.raises(InputError, match=r"\(top.txt\): unpacked bytes.*limit"):
        archive.read("top.txt")


def test_damage_gives_a_clear_error_or_the_true_content(packed):
    whole = packed.read_bytes()
    places = st.integers(0, 31) | st.integers(0, len(whole) - 1)

    @settings(derandomize=True, deadline=None, database=None, max_examples=150)
    @given(places, st.integers(0, 255), st.none() | places)
    def damaged(place, byte, length):
        packed.write_bytes((whole[:place] + bytes([byte]) + whole[place + 1 :])[:length])
        with contextlib.suppress(InputError), open_archive(packed) as archive:
            assert archive.find("top.txt") in (TEXT, None)

    damaged()


def test_every_real_archive_opens(data_dir):
    wc3, sc2 = sorted((data_dir / "wc3").glob("*.w3[mx]")), sorted((data_dir / "sc2" / "maps").iterdir())
    for paths, name, magic in ((wc3, "war3map.w3e", b"W3E!"), (sc2, "t3HeightMap", b"HMAP")):
        assert paths
        for path in paths:
            with open_archive(path) as archive:
                assert archive.read(name).startswith(magic)


def test_a_real_encrypted_member_in_a_subfolder(data_dir):
    with open_archive(data_dir / "wc3" / "v25-protected-jurassic.w3x") as archive:
        assert archive.read("Textures/Trex.blp").startswith(b"BLP1")
