"""Time-lapses, read back frame by frame."""

from pathlib import Path

import av
import numpy as np
import PIL.Image
import PIL.ImageSequence
import pytest

import envlight
from envlight import Film, Stage, UsageError
from envlight.tools import encoders
from tests.cli.toy_hook import ground_at

SIZE = (64, 36)


def pixels(path):
    with PIL.Image.open(path) as picture:
        return np.array(picture.convert("RGB"))


def frames_of(paths):
    if paths[0].suffix == ".png":
        return list(map(pixels, paths))
    if paths[0].suffix == ".gif":
        with PIL.Image.open(paths[0]) as film:
            return [np.array(frame.convert("RGB")) for frame in PIL.ImageSequence.Iterator(film)]
    with av.open(str(paths[0])) as film:
        return [frame.to_ndarray(format="rgb24") for frame in film.decode(video=0)]


def files():
    return {str(path): path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.mark.parametrize(("output", "slack"), [("f.png", 1), ("f.gif", 4), ("f.mp4", 5), ("f.webm", 5)])
def test_every_frame_shows_its_own_time(toy, output, slack):
    frames = frames_of(envlight.timelapse(Stage(toy), output, Film(12), size=SIZE))
    assert [frame.shape for frame in frames] == [(36, 64, 3)] * 12
    for number, frame in enumerate(frames):
        assert frame[18, 32] == pytest.approx(255 * ground_at(number / 12), abs=slack)


def test_films_last_as_long_as_their_rate_says(toy):
    for output in ("f.gif", "f.mp4"):
        envlight.timelapse(Stage(toy), output, Film(15, fps=30), size=SIZE)
    with PIL.Image.open("f.gif") as film:
        assert film.info["loop"] == 0
        assert sum(frame.info["duration"] for frame in PIL.ImageSequence.Iterator(film)) == 500
    with av.open("f.mp4") as film:
        assert film.duration == av.time_base // 2


@pytest.mark.parametrize("source", ["village", "profiles:canal"])
def test_a_range_has_the_pixels_of_the_whole(toy, source):
    """In both looks, with a walker, drifting clouds, shadows and a pool of lamps."""

    def film(folder, **part):
        return envlight.timelapse(Stage(source), f"{folder}/", Film(6, 2, turn_deg=90, **part), size=(160, 90))

    whole, part = film("whole"), film("part", first=4, last=5)
    assert [path.name for path in part] == ["0004.png", "0005.png"]
    assert not np.array_equal(*frames_of(part))
    assert np.array_equal(frames_of(whole)[4:], frames_of(part))


def test_a_span_runs_through_midnight_into_the_next_day():
    film = Film(5, start_phase=0.75, end_phase=0.25, day=3)
    assert list(map(film.moment, film.numbers)) == [(3, 0.75), (3, 0.875), (4, 0), (4, 0.125), (4, 0.25)]


@pytest.mark.parametrize(
    ("output", "written"),
    [("a.png", "a-0001.png"), ("new/a##.png", "new/a01.png"), ("%03d b.PNG", "001 b.PNG"), ("new/", "new/0001.png")],
)
def test_numbered_pictures_are_named_as_asked(toy, output, written):
    envlight.timelapse(Stage(toy), output, Film(3, first=1, last=1), size=SIZE)
    assert [name for name, content in files().items() if content] == [written]


@pytest.mark.parametrize("output", ["f.png", "f.gif", "f.mp4", "new/f.png"])
def test_an_interrupt_leaves_the_earlier_film(toy, output):
    if "new" not in output:
        envlight.timelapse(Stage(toy, {"shift": 0.3}), output, Film(8), size=SIZE)
    before = files()
    with pytest.raises(KeyboardInterrupt):
        envlight.timelapse(Stage(toy, {"fail": "evening"}), output, Film(8), size=SIZE)
    assert files() == before


def test_a_failed_encode_leaves_the_earlier_film(toy, monkeypatch):
    Path("f.mp4").write_bytes(b"earlier")
    monkeypatch.setitem(encoders._CODECS, ".mp4", ("libx264", {"preset": "no such preset"}))
    with pytest.raises(UsageError, match=r"f\.mp4: cannot encode"):
        envlight.timelapse(Stage(toy), "f.mp4", Film(4), size=SIZE)
    assert files() == {"f.mp4": b"earlier"}
