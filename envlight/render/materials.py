"""Materials and textures on the adapter. Each stays there for as long as a mesh that uses it does."""

from dataclasses import dataclass
from weakref import WeakValueDictionary

import numpy as np
import PIL.Image
import wgpu

from envlight.scene import Filter, Material, Texture
from envlight.scene.geometry import finite_array

from .device import buffer_with, empty_texture, is_software
from .layouts import MATERIAL_DTYPE
from .pipelines import Pipelines
from .style import Effort

_WHITE = Texture(np.full((1, 1, 4), 255, np.uint8), filter=Filter.NEAREST)


def upload_texture(device: wgpu.GPUDevice, rgba: np.ndarray, *, mipmaps: bool) -> wgpu.GPUTextureView:
    height, width = rgba.shape[:2]
    levels = max(width, height).bit_length() if mipmaps else 1
    texture = empty_texture(device, (width, height), "rgba8unorm", "TEXTURE_BINDING|COPY_DST", mip_level_count=levels)
    # As RGBX, since pillow would weight RGBA by its alpha, and an opaque material ignores that.
    picture = PIL.Image.frombytes("RGBX", (width, height), rgba.tobytes())
    for level in range(levels):
        size = max(width >> level, 1), max(height >> level, 1)
        picture = picture.resize(size, PIL.Image.Resampling.BOX)
        destination = {"texture": texture, "mip_level": level}
        device.queue.write_texture(destination, picture.tobytes(), {"bytes_per_row": size[0] * 4}, (*size, 1))
    return texture.create_view()


@dataclass(frozen=True, eq=False)
class GpuMaterial:
    bind_group: wgpu.GPUBindGroup
    texture_view: wgpu.GPUTextureView


class Materials:
    def __init__(self, pipelines: Pipelines, effort: Effort | None) -> None:
        self.device = pipelines.device
        self._pipelines = pipelines
        self.modern = effort is not None
        self._anisotropy = effort.anisotropy if effort else 1
        self._trilinear = self._anisotropy > 1 or not is_software(self.device.adapter)
        self._materials: WeakValueDictionary[Material, GpuMaterial] = WeakValueDictionary()
        self._views: WeakValueDictionary[Texture, wgpu.GPUTextureView] = WeakValueDictionary()

    def uploaded(self, material: Material) -> GpuMaterial:
        if (found := self._materials.get(material)) is None:
            texture = material.texture or _WHITE
            mipmaps = texture.filter is Filter.MIPMAP or (self.modern and texture.filter is Filter.BILINEAR)
            if (view := self._views.get(texture)) is None:
                self._views[texture] = view = upload_texture(self.device, texture.rgba, mipmaps=mipmaps)
            uniform = buffer_with(self.device, _record_of(material), "UNIFORM")
            group = self._pipelines.bind_group("material", uniform, view, self._sampler(texture, mipmaps))
            self._materials[material] = found = GpuMaterial(group, view)
        return found

    def _sampler(self, texture: Texture, mipmaps: bool) -> wgpu.GPUSampler:
        smoothness = "nearest" if texture.filter is Filter.NEAREST else "linear"
        return self._pipelines.sampler(
            address_mode_u=texture.wrap[0].value,
            address_mode_v=texture.wrap[1].value,
            mag_filter=smoothness,
            min_filter=smoothness,
            mipmap_filter="linear" if mipmaps and self._trilinear else "nearest",
            max_anisotropy=self._anisotropy if mipmaps else 1,
        )


def _record_of(m: Material) -> np.ndarray:
    finite_array(
        [*m.color, *m.emissive, m.luminosity, m.diffuse, m.cutoff, m.gloss], f"the values of material {m.name!r}"
    )
    row = (m.color, m.emissive, m.group, m.luminosity, m.diffuse, m.cutoff, m.gloss, m.unlit)
    return np.array([row], MATERIAL_DTYPE).view(np.uint8)
