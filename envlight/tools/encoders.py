"""Frames into a video, a GIF or numbered PNGs, as they come, so that a long film needs no more memory."""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Generator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from fractions import Fraction
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from PIL import GifImagePlugin, Image

from envlight.hooks.options import parse_path
from envlight.support.errors import MissingExtraError, UsageError
from envlight.support.files import replacing

from .outputs import output_path

_H264 = ("libx264", {"crf": "18", "preset": "veryfast"})
_VP9 = ("libvpx-vp9", {"crf": "24", "b": "0", "deadline": "realtime", "cpu-used": "6", "row-mt": "1"})
_CODECS = {".mp4": _H264, ".mov": _H264, ".mkv": _H264, ".webm": _VP9}
_SUFFIXES = (*_CODECS, ".gif", ".png")
_PLACEHOLDER = re.compile(r"(#+)|%0?(\d?)d")
_DIGITS = 4
# Browsers stretch a shorter delay to a tenth of a second.
_GIF_MAX_FPS = 50
# This many pixels choose a palette as well as all of them do.
_PALETTE_SAMPLE_PX = (128, 72)


class Encoder(ABC):
    paths: list[Path]
    threads = 1
    """How many frames `add` may take at once. With 1, they come in order."""

    @abstractmethod
    def writing(self) -> AbstractContextManager[None]:
        """The block in which to `add` frames. The files appear only if it succeeds."""

    @abstractmethod
    def add(self, number: int, pixels: np.ndarray) -> None: ...


def encoder_for(output: str | PathLike[str], numbers: range, fps: float, size: tuple[int, int]) -> Encoder:
    path = parse_path(output)
    if path.suffix.lower() == ".png":
        return _Pictures(path, numbers)
    if path.is_dir() or str(output).endswith(("/", os.sep)):
        return _Pictures(path / f"{'#' * _DIGITS}.png", numbers)
    path = output_path(path, _SUFFIXES)
    return _Gif(path, fps, size) if path.suffix.lower() == ".gif" else _Video(path, numbers.start, fps, size)


class _Pictures(Encoder):
    threads = min(os.process_cpu_count() or 1, 4)

    def __init__(self, pattern: Path, numbers: range) -> None:
        before, digits, after = f"{pattern.stem}-", _DIGITS, pattern.suffix
        if found := _PLACEHOLDER.search(pattern.name):
            before, after = pattern.name[: found.start()], pattern.name[found.end() :]
            digits = len(found[1]) if found[1] else int(found[2] or 1)
        self._folder, self._first = pattern.parent, numbers.start
        self.paths = [self._folder / f"{before}{number:0{digits}}{after}" for number in numbers]

    @contextmanager
    def writing(self) -> Generator[None]:
        with ExitStack() as self._unfinished:
            if not self._folder.is_dir():
                self._folder.mkdir(parents=True, exist_ok=True)
                self._unfinished.callback(self._remove_folder_if_empty)
            yield

    def add(self, number: int, pixels: np.ndarray) -> None:
        scratch = self._unfinished.enter_context(replacing(self.paths[number - self._first]))
        Image.fromarray(pixels).save(scratch, compress_level=1)

    def _remove_folder_if_empty(self) -> None:
        with suppress(OSError):
            self._folder.rmdir()


class _Gif(Encoder):
    """Each frame has a palette of its own, since noon and midnight share no colours."""

    def __init__(self, path: Path, fps: float, size: tuple[int, int]) -> None:
        if fps > _GIF_MAX_FPS:
            raise UsageError(f"a GIF plays at most {_GIF_MAX_FPS} frames a second; lower the rate, or write an .mp4")
        self.paths, self._fps, self._size = [path], fps, size

    @contextmanager
    def writing(self) -> Generator[None]:
        with replacing(self.paths[0]) as scratch, scratch.open("wb") as self._file:
            self._file.writelines(GifImagePlugin.getheader(Image.new("P", self._size), info={"loop": 0})[0])
            yield
            self._file.write(b";")

    def add(self, number: int, pixels: np.ndarray) -> None:
        picture = Image.fromarray(pixels)
        palette = picture.resize(_PALETTE_SAMPLE_PX, Image.Resampling.NEAREST).quantize()
        # Delays are whole hundredths, so they are rounded on the film's clock and not one by one.
        hundredths = round((number + 1) * 100 / self._fps) - round(number * 100 / self._fps)
        chunks = GifImagePlugin.getdata(
            picture.quantize(palette=palette), duration=hundredths * 10, include_color_table=True
        )
        self._file.writelines(chunks)
        # Pillow keeps this list on a class, which lives until the collector next runs.
        chunks.clear()


class _Video(Encoder):
    def __init__(self, path: Path, first: int, fps: float, size: tuple[int, int]) -> None:
        try:
            import av
        except ImportError as error:
            raise MissingExtraError(f"writing {path.suffix} (but not .gif or .png)", "video") from error
        if size[0] % 2 or size[1] % 2:
            even = f"{size[0] + size[0] % 2}x{size[1] + size[1] % 2}"
            raise UsageError(f"a video's sides must be even, as in {even}; a GIF's or a PNG's need not be")
        self._av: Any = av
        self.paths, self._first, self._size = [path], first, size
        self._rate = Fraction(fps).limit_denominator(1001)

    @contextmanager
    def writing(self) -> Generator[None]:
        av, [path] = self._av, self.paths
        codec, options = _CODECS[path.suffix.lower()]
        colours = av.video.reformatter
        with replacing(path) as scratch:
            try:
                with av.open(str(scratch), "w") as self._container:
                    self._stream = self._container.add_stream(codec, rate=self._rate, options=options)
                    context = self._stream.cctx
                    context.width, context.height = self._size
                    context.pix_fmt = "yuv420p"
                    # Untagged, players guess the matrix from the size, and hues shift.
                    context.colorspace, context.color_range = colours.Colorspace.ITU709, colours.ColorRange.MPEG
                    context.color_primaries = colours.ColorPrimaries.BT709
                    context.color_trc = colours.ColorTrc.IEC61966_2_1
                    self._reformatter = colours.VideoReformatter()
                    yield
                    self._container.mux(self._stream.encode())
            except av.FFmpegError as error:
                raise UsageError(f"{path}: cannot encode it: {error.strerror}") from error

    def add(self, number: int, pixels: np.ndarray) -> None:
        frame = self._av.VideoFrame.from_ndarray(np.ascontiguousarray(pixels), format="rgb24")
        frame = self._reformatter.reformat(frame, format="yuv420p", dst_colorspace="ITU709", dst_color_range="MPEG")
        frame.pts = number - self._first
        self._container.mux(self._stream.encode(frame))
