"""A rendered picture."""

import io
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import PIL.Image

from envlight.support.errors import UsageError
from envlight.support.files import replacing

# Three times as quick as the default, for a file a fifth larger.
_PNG_LEVEL = 1


class Image(np.ndarray):
    """uint8 (height, width, 3), top row first. A notebook displays it."""

    def save(self, path: str | PathLike[str]) -> None:
        """Write it, whole or not at all, in the format that the suffix names."""
        path = Path(path)
        kind = "PNG" if path.suffix.lower() == ".png" else PIL.Image.registered_extensions().get(path.suffix.lower())
        if kind is None or (kind != "PNG" and kind not in PIL.Image.SAVE):
            raise UsageError(f"{path}: no picture format has this suffix; use .png")
        with replacing(path) as scratch:
            PIL.Image.fromarray(self).save(scratch, kind, compress_level=_PNG_LEVEL, quality=92)

    def _repr_png_(self) -> bytes | None:
        if self.dtype != np.uint8 or self.ndim != 3 or self.shape[2] != 3 or not self.size:
            return None
        PIL.Image.fromarray(self).save(stream := io.BytesIO(), "PNG", compress_level=_PNG_LEVEL)
        return stream.getvalue()

    def __array_wrap__(self, array: np.ndarray, context: Any = None, return_scalar: bool = False, /) -> Any:
        # A mean or a maximum is a number, not a picture with no sides.
        return array[()] if array.ndim == 0 else array.view(Image)
