"""Surfaces as materials, with the client's render state."""

import numpy as np

from envlight.scene import Blend, Material, Texture, Wrap
from envlight.support import limits

from ..dat.container import Dat
from ..dat.pixels import read_pixels
from ..dat.surfaces import SURFACE, SURFACE_TEXTURE, Surface, SurfaceType
from ..day import as_rgb
from .missing import Missing

_CLIP_CUTOFF = 200 / 255
_LEAST_TRANSLUCENCY = 0.0002
_STAND_IN = (0.5, 0.5, 0.5)
_NO_SURFACE = Surface(SurfaceType.IMAGE, 0, (255, 255, 255), 0.0, 0.0)


class Materials:
    """Each is made once. One whose surface or texture is missing is plain grey."""

    def __init__(self, portal: Dat, missing: Missing) -> None:
        self._portal = portal
        self._missing = missing
        self._surfaces: dict[int, Surface] = {}
        self._pixels: dict[tuple[int, bool], np.ndarray | None] = {}
        self._textures: dict[tuple[int, bool, Wrap], Texture] = {}
        self._materials: dict[tuple[int, Wrap], Material] = {}
        self._decoded_bytes = 0

    def is_textured(self, record: int) -> bool:
        return bool(self._surface(record).type & SurfaceType.TEXTURED)

    def material(self, record: int, wrap: Wrap) -> Material:
        if (record, wrap) not in self._materials:
            surface = self._surface(record)
            textured = self.is_textured(record)
            texture = self._texture(surface, wrap) if textured and surface is not _NO_SURFACE else None
            opacity = min(max(1 - surface.translucency, 0.0), 1.0)
            # A solid colour takes its translucency twice: in its one texel, and in its vertices.
            alpha = (opacity if _is_translucent(surface) else 1.0) * (1.0 if textured else opacity)
            color = _STAND_IN if textured and texture is None else as_rgb(surface.color)
            self._materials[record, wrap] = Material(
                f"0x{record:08X}", (*color, alpha), texture, *_render_state(surface), max(surface.luminosity, 0.0)
            )
        return self._materials[record, wrap]

    def pixels(self, surface_texture: int, *, clip_map: bool = False) -> np.ndarray | None:
        """The last Texture that it lists, as the client takes by default. Sharper ones are mostly in another file."""
        if (key := (surface_texture, clip_map)) not in self._pixels:
            listed = SURFACE_TEXTURE.read(self._portal, surface_texture) or ()
            record = next((record for record in reversed(listed) if record in self._portal), None)
            rgba = self._pixels[key] = None if record is None else read_pixels(self._portal, record, clip_map=clip_map)
            if rgba is None:
                self._missing.add("textures", surface_texture)
            else:
                self._decoded_bytes += rgba.nbytes
                limits.require_within(self._portal.path, "bytes of textures", self._decoded_bytes, limits.DECODED_BYTES)
        return self._pixels[key]

    def _surface(self, record: int) -> Surface:
        if record not in self._surfaces:
            self._surfaces[record] = SURFACE.read(self._portal, record) or _NO_SURFACE
            if self._surfaces[record] is _NO_SURFACE:
                self._missing.add("surfaces", record)
        return self._surfaces[record]

    def _texture(self, surface: Surface, wrap: Wrap) -> Texture | None:
        clip_map = bool(surface.type & SurfaceType.CLIP_MAP)
        if (rgba := self.pixels(surface.texture, clip_map=clip_map)) is None:
            return None
        return self._textures.setdefault((surface.texture, clip_map, wrap), Texture(rgba, (wrap, wrap)))


def _is_translucent(surface: Surface) -> bool:
    return bool(surface.type & SurfaceType.TRANSLUCENT) or surface.translucency > _LEAST_TRANSLUCENCY


def _render_state(surface: Surface) -> tuple[Blend, float]:
    """The blend and the alpha cutoff. Each rule may undo the one before, as in the client."""
    additive, cutoff = surface.type & SurfaceType.ADDITIVE, 0.0
    if surface.type & SurfaceType.ALPHA:
        blend = Blend.ALPHA_ADDITIVE if additive else Blend.ALPHA
    elif surface.type & SurfaceType.INVERSE_ALPHA:
        blend = Blend.INVERSE_ALPHA_ADDITIVE if additive else Blend.INVERSE_ALPHA
    else:
        blend = Blend.ADDITIVE if additive else Blend.OPAQUE
    if surface.type & SurfaceType.CLIP_MAP:
        blend, cutoff = Blend.PREMULTIPLIED if blend is Blend.OPAQUE else blend, _CLIP_CUTOFF
    if _is_translucent(surface) and (blend is Blend.OPAQUE or cutoff):
        blend, cutoff = Blend.ALPHA, 0.0
    return blend, cutoff
