"""glTF's physical materials as the games' simpler ones."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

from envlight.contract import BLACK, FixtureGroup

from ..material import Blend, Material, Texture
from ..mesh import as_vec3
from . import schema
from .conventions import display_from_linear
from .document import Document
from .textures import Textures

# Glass that lets all light through keeps this much opacity, or it could not be seen.
_CLEAR_GLASS_ALPHA = 0.25


@dataclass(frozen=True, slots=True)
class UvMapping:
    tex_coord: int
    transform: schema.TextureTransform

    @classmethod
    def of(cls, use: schema.TextureUse | None) -> UvMapping | None:
        if use is None:
            return None
        transform = use.extensions.transform
        return cls(use.tex_coord if transform.tex_coord is None else transform.tex_coord, transform)

    def applied(self, uvs: np.ndarray) -> np.ndarray:
        if (transform := self.transform) == schema.TextureTransform():
            return uvs
        cos, sin = math.cos(transform.rotation), math.sin(transform.rotation)
        return uvs * transform.scale @ np.array([[cos, -sin], [sin, cos]]) + transform.offset


@dataclass(frozen=True, slots=True)
class Layer:
    material: Material
    mapping: UvMapping | None


class Materials:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._textures = Textures(document)
        self._layers: dict[tuple[int | None, FixtureGroup], tuple[Layer, ...]] = {}

    def prepare(self, indices: Iterable[int | None]) -> None:
        """Decode the images that these materials draw."""
        sources = [self._source(index) for index in indices]
        glowing = (source for source in sources if max(source.emissive_factor) > 0)
        self._textures.decode(
            [*(_base_of(source)[1] for source in sources), *(each.emissive_texture for each in glowing)]
        )

    def layers(self, index: int | None, group: FixtureGroup) -> tuple[Layer, ...]:
        """The surface and then, if its glow does not follow its texture, a layer that adds the glow."""
        if (index, group) not in self._layers:
            self._layers[index, group] = self._convert(self._source(index), group)
        return self._layers[index, group]

    def _source(self, index: int | None) -> schema.Material:
        document = self._document
        return schema.Material() if index is None else document.item(document.root.materials, index, "material")

    def _convert(self, source: schema.Material, group: FixtureGroup) -> tuple[Layer, ...]:
        surface = self._surface(source, group)
        strength = source.extensions.strength.emissive_strength
        emissive = as_vec3(display_from_linear(np.clip(source.emissive_factor, 0, 1e4) * min(strength, 1e4)))
        base = surface.material
        if emissive == BLACK or base.unlit:
            return (surface,)
        texture, mapping = self._textures.get(source.emissive_texture), UvMapping.of(source.emissive_texture)
        if texture is base.texture and mapping == surface.mapping:
            return (Layer(replace(base, emissive=emissive), mapping),)
        # Where the surface is cut away or fades, its glow must too. That takes a texture with both, on one mapping.
        fades = base.blend is not Blend.OPAQUE or base.cutoff > 0
        if fades and base.texture and mapping in (None, surface.mapping):
            texture, mapping = self._textures.counted(_with_alpha_of(base.texture, texture)), surface.mapping
        glow = replace(
            base,
            color=(*BLACK, base.color[3]),
            texture=texture,
            blend=Blend.ADDITIVE if base.blend is Blend.OPAQUE else Blend.ALPHA_ADDITIVE,
            emissive=emissive,
            gloss=0.0,
        )
        return surface, Layer(glow, mapping)

    def _surface(self, source: schema.Material, group: FixtureGroup) -> Layer:
        pbr, extensions = source.pbr_metallic_roughness, source.extensions
        factor, use = _base_of(source)
        *rgb, alpha = (min(max(value, 0.0), 1.0) for value in factor)
        if source.alpha_mode == "OPAQUE":
            alpha = 1.0
        clearness = 0 if source.alpha_mode == "MASK" else min(extensions.transmission.transmission_factor, 1)
        material = Material(
            source.name,
            (*as_vec3(display_from_linear(rgb)), alpha * (1 - clearness * (1 - _CLEAR_GLASS_ALPHA))),
            self._textures.get(use),
            Blend.ALPHA if source.alpha_mode == "BLEND" or clearness else Blend.OPAQUE,
            cutoff=min(source.alpha_cutoff, 2.0) if source.alpha_mode == "MASK" else 0.0,
            unlit=extensions.unlit is not None,
            group=group,
            double_sided=source.double_sided,
            gloss=min(max(1 - pbr.roughness_factor, 0.0), 1.0),
        )
        return Layer(material, UvMapping.of(use))


def _base_of(source: schema.Material) -> tuple[schema.Quadruple, schema.TextureUse | None]:
    if older := source.extensions.specular_glossiness:
        return older.diffuse_factor, older.diffuse_texture
    return source.pbr_metallic_roughness.base_color_factor, source.pbr_metallic_roughness.base_color_texture


def _with_alpha_of(base: Texture, colors: Texture | None) -> Texture:
    """`colors`, or white, with the alpha of `base`."""
    shape = colors.rgba.shape if colors and colors.rgba.size > base.rgba.size else base.rgba.shape
    rgba = np.full(shape, 255, np.uint8)
    if colors:
        rgba[..., :3] = np.asarray(Image.fromarray(colors.rgba[..., :3]).resize(shape[1::-1]))
    rgba[..., 3] = np.asarray(Image.fromarray(base.rgba[..., 3]).resize(shape[1::-1]))
    return replace(base, rgba=rgba)
