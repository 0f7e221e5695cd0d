"""Texture formats."""

import io
from contextlib import closing

import numpy as np
import pytest
from PIL import Image

from envlight import InputError
from envlight.games.ac.dat.container import Dat
from envlight.games.ac.dat.pixels import read_pixels
from tests.ac.writing import records as r
from tests.ac.writing.container import write_dat

DXT1, DXT3, DXT5 = 0x31545844, 0x33545844, 0x35545844
RED, BLUE = 0xF800, 0x001F
COLUMNS = 0xE4E4E4E4
"""Colour indices 0, 1, 2, 3 along every row."""


@pytest.fixture
def decode(tmp_path):
    def decoded(*texture, **options):
        write_dat(
            tmp_path / "t.dat", {6: r.texture(*texture), 4: r.palette([(n % 256, n >> 8, 7) for n in range(300)])}
        )
        with closing(Dat(tmp_path / "t.dat")) as dat:
            return read_pixels(dat, 6, **options)

    return decoded


@pytest.mark.parametrize(
    ("kind", "data", "rgba"),
    [
        (21, bytes([1, 2, 3, 4]), (3, 2, 1, 4)),
        (20, bytes([1, 2, 3]), (3, 2, 1, 255)),
        (243, bytes([1, 2, 3]), (1, 2, 3, 255)),
        (23, r.pack("H", 0b10011_100111_00111), (0b10011100, 0b10011110, 0b00111001, 255)),
        (26, r.pack("H", 0x8F31), (255, 51, 17, 136)),
        (28, bytes([77]), (0, 0, 0, 77)),
        (244, bytes([77]), (0, 0, 0, 77)),
    ],
)
def test_plain_formats_run_top_row_first_with_no_padding(decode, kind, data, rgba):
    pixels = decode(3, 2, kind, bytes(len(data) * 3) + data + bytes(len(data) * 2))
    assert pixels.shape == (2, 3, 4)
    assert tuple(pixels[1, 0]) == rgba


@pytest.mark.parametrize(("kind", "code", "last"), [(101, "H", 299), (41, "B", 255)])
def test_the_first_eight_colours_are_holes_on_clip_maps_alone(decode, kind, code, last):
    texture = 3, 1, kind, r.pack(f"3{code}", 7, 8, last), 4
    assert decode(*texture).tolist() == [[[7, 0, 7, 255], [8, 0, 7, 255], [last % 256, last >> 8, 7, 255]]]
    assert decode(*texture, clip_map=True)[0, :2].tolist() == [[0, 0, 0, 0], [8, 0, 7, 255]]


@pytest.mark.parametrize(
    ("kind", "data", "row"),
    [
        (
            DXT1,
            r.pack("HHI", RED, BLUE, COLUMNS),
            [(255, 0, 0, 255), (0, 0, 255, 255), (170, 0, 85, 255), (85, 0, 170, 255)],
        ),
        (
            DXT1,
            r.pack("HHI", BLUE, RED, COLUMNS),
            [(0, 0, 255, 255), (255, 0, 0, 255), (127, 0, 127, 255), (0, 0, 0, 0)],
        ),
        (
            DXT3,
            r.pack("QHHI", 0xFA50, BLUE, RED, COLUMNS),
            [(0, 0, 255, 0), (255, 0, 0, 85), (85, 0, 170, 170), (170, 0, 85, 255)],
        ),
        (DXT5, r.pack("BBIxxHHI", 210, 0, 0o7210, RED, RED, 0), [(255, 0, 0, alpha) for alpha in (210, 0, 180, 30)]),
        (
            DXT5,
            r.pack("BBIxxHHI", 50, 100, 0o7652, BLUE, RED, 0xFF),
            [(170, 0, 85, alpha) for alpha in (60, 90, 0, 255)],
        ),
    ],
)
def test_block_formats(decode, kind, data, row):
    assert decode(4, 4, kind, data)[0].tolist() == list(map(list, row))
    assert decode(2, 1, kind, data).tolist() == [list(map(list, row[:2]))]


def jpeg_of(size):
    file = io.BytesIO()
    Image.new("RGB", size, (200, 90, 30)).save(file, "JPEG", quality=95)
    return file.getvalue()


def test_a_jpeg_has_its_own_size(decode):
    pixels = decode(0, 0, 500, jpeg_of((24, 16)))
    assert pixels.shape == (16, 24, 4)
    assert np.abs(pixels.astype(int) - (200, 90, 30, 255)).max() <= 2


@pytest.mark.parametrize(
    ("texture", "cause"),
    [
        ((4, 4, 21, bytes(63)), "take 64 bytes, but it has 63"),
        ((5, 5, DXT1, bytes(16)), "take 32 bytes"),
        ((1 << 20, 1 << 20, 28, b""), "sides run from 1"),
        ((-1, 4, 28, b""), "sides run from 1"),
        ((1, 1, 77, b"1234"), "format, 77,"),
        ((1, 1, 101, r.pack("H", 300), 4), "colour 300 of Palette 0x00000004"),
        ((0, 0, 500, b"not a picture"), "not a JPEG"),
        ((0, 0, 500, jpeg_of((64, 64))[:-40]), "truncated"),
        ((0, 0, 500, jpeg_of((9000, 1))), "sides run from 1"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_texture_is_named(decode, texture, cause):
    with pytest.raises(InputError, match=f"Texture 0x00000006: .*{cause}"):
        decode(*texture)


RED_GREEN_BLUE = [(255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)]
BLENDS = [(255, 0, 0), (0, 0, 255), (170, 0, 85), (85, 0, 170)]


def test_the_published_textures(data_dir):
    with closing(Dat(data_dir / "ac" / "client_portal.dat")) as dat:
        pixels = {number: read_pixels(dat, 0x06000000 + number).astype(int) for number in range(0x11, 0x1D)}
        assert tuple(read_pixels(dat, 0x06000016, clip_map=True)[0, 0]) == (0, 0, 0, 0)
    for number in range(0x11, 0x18):
        quadrants = list(map(tuple, pixels[number][1::2, 1::2].reshape(4, 4)))
        assert quadrants == [*RED_GREEN_BLUE, (255, 255, 255, {0x11: 128, 0x15: 136}.get(number, 255))]
    assert tuple(pixels[0x16][0, 0]) == (3, 3, 3, 255)
    assert pixels[0x18][::2, ::2, 3].ravel().tolist() == [0, 85, 170, 255]
    assert all((pixels[number][..., :3] == BLENDS).all() for number in (0x19, 0x1B, 0x1C))
    assert np.abs(pixels[0x1A] - [(0, 0, 255, 255), (255, 0, 0, 255), (127, 0, 127, 255), (0, 0, 0, 0)]).max() <= 1
    assert (pixels[0x1B][..., 3] == [0, 85, 170, 255]).all()
    assert pixels[0x1C][..., 3].tolist() == [[210, 0, 180, 150], [120, 90, 60, 30]] * 2
