"""Images and samplers as textures. Only those that are drawn are decoded."""

import io
import os
import warnings
from collections.abc import Generator, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import numpy as np
from PIL import Image

from envlight.support import limits

from ..material import Filter, Texture, Wrap
from . import schema
from .document import Document

_FORMATS = ("PNG", "JPEG", "WEBP", "AVIF")
_WRAPS = {10497: Wrap.REPEAT, 33071: Wrap.CLAMP, 33648: Wrap.MIRROR}
_GL_NEAREST, _GL_LINEAR = 9728, 9729


class Textures:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._images: dict[int, np.ndarray] = {}
        self._textures: dict[tuple[int, schema.Sampler], Texture] = {}

    def decode(self, uses: Iterable[schema.TextureUse | None]) -> None:
        """Every header is checked before any pixel is read; then all cores share the work."""
        indices = sorted({self._image_of(use) for use in uses if use})
        with warnings.catch_warnings(action="ignore"), ThreadPoolExecutor(os.process_cpu_count()) as pool:
            opened = [self._open(index) for index in indices]
            self._images = dict(zip(indices, pool.map(self._pixels, indices, opened), strict=True))

    def get(self, use: schema.TextureUse | None) -> Texture | None:
        """One of those that have been decoded."""
        if use is None:
            return None
        document, image, sampler = self._document, self._image_of(use), schema.Sampler()
        if (index := document.root.textures[use.index].sampler) is not None:
            sampler = document.item(document.root.samplers, index, "sampler")
        if (image, sampler) not in self._textures:
            wrap = (_WRAPS[sampler.wrap_s], _WRAPS[sampler.wrap_t])
            self._textures[image, sampler] = self.counted(Texture(self._images[image], wrap, _filter_of(sampler)))
        return self._textures[image, sampler]

    def counted(self, texture: Texture) -> Texture:
        self._document.spend("bytes of textures", texture.rgba.nbytes, limits.DECODED_BYTES)
        return texture

    def _image_of(self, use: schema.TextureUse) -> int:
        texture = self._document.item(self._document.root.textures, use.index, "texture")
        sources = (texture.source, texture.extensions.webp.source, texture.extensions.avif.source)
        if (image := next((source for source in sources if source is not None), None)) is None:
            raise self._document.fault(f"texture {use.index} has no PNG, JPEG, WebP or AVIF image")
        return image

    def _open(self, index: int) -> Image.Image:
        document = self._document
        image = document.item(document.root.images, index, "image")
        if image.buffer_view is not None:
            content = document.view(image.buffer_view)
        elif image.uri is not None:
            content = document.fetch(image.uri)
        else:
            raise document.fault(f"image {index} has no data")
        with self._reading(index) as name:
            opened = Image.open(io.BytesIO(content), formats=_FORMATS)
        limits.require_within(document.path, f"side of image {name}", max(opened.size), limits.TEXTURE_SIDE_PX)
        document.spend("bytes of images", len(content) + opened.width * opened.height * 4, limits.DECODED_BYTES)
        return opened

    def _pixels(self, index: int, opened: Image.Image) -> np.ndarray:
        with self._reading(index), closing(opened):
            # Pillow clips 16-bit grey where it should scale it.
            picture = Image.fromarray(np.asarray(opened) >> 8) if opened.mode == "I;16" else opened
            return np.asarray(picture.convert("RGBA"))

    @contextmanager
    def _reading(self, index: int) -> Generator[str]:
        """Yields what messages call the image."""
        document, uri = self._document, self._document.root.images[index].uri
        name = repr(uri) if uri and not uri.startswith("data:") else str(index)
        try:
            yield name
        except Image.DecompressionBombError:
            raise document.fault(f"image {name} is past the limit of {limits.TEXTURE_SIDE_PX:,} a side") from None
        except OSError, ValueError, SyntaxError, EOFError, RuntimeError:
            raise document.fault(f"image {name} is damaged, or is not PNG, JPEG, WebP or AVIF") from None


def _filter_of(sampler: schema.Sampler) -> Filter:
    if (sampler.mag_filter or sampler.min_filter) == _GL_NEAREST:
        return Filter.NEAREST
    return Filter.BILINEAR if sampler.min_filter in (_GL_NEAREST, _GL_LINEAR) else Filter.MIPMAP
