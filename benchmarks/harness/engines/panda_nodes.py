"""envlight's meshes as Panda3D's."""

from functools import cache

import numpy as np
from panda3d import core

from envlight import Blend, Filter, Geometry, Material, Mesh, Texture

from ...workloads import Workload
from .flatten import glow_of

_VERTEX = np.dtype([("position", "f4", 3), ("normal", "f4", 3), ("color", "u1", 4), ("uv", "f4", 2)])
_FILTERS = {
    Filter.NEAREST: core.SamplerState.FT_nearest,
    Filter.BILINEAR: core.SamplerState.FT_linear,
    Filter.MIPMAP: core.SamplerState.FT_linear_mipmap_nearest,
}


class Nodes:
    def __init__(self, workload: Workload) -> None:
        self._workload = workload
        self._state = cache(self._state)

    def of(self, mesh: Mesh, *, burned: bool = False) -> core.GeomNode:
        node = core.GeomNode(mesh.name)
        for part in mesh.parts:
            node.add_geom(_geom(part.geometry, part.material), self._state(part.material, burned))
        # A box is tighter than the default sphere around a room or a tile.
        node.set_bounds_type(core.BoundingVolume.BT_box)
        return node

    def _state(self, material: Material, burned: bool) -> core.RenderState:
        surface, holder = core.Material(), core.NodePath("state")
        surface.local = False
        surface.emission = (*glow_of(material, self._workload), 1)
        if burned:
            surface.diffuse = material.color
        holder.set_material(surface)
        holder.set_attrib(core.ColorAttrib.make_vertex())
        holder.set_two_sided(material.double_sided)
        if material.texture:
            holder.set_texture(_texture(material.texture))
        if material.unlit:
            holder.set_light_off(1)
        if material.cutoff:
            holder.set_attrib(core.AlphaTestAttrib.make(core.RenderAttrib.M_greater_equal, material.cutoff))
        if material.blend is not Blend.OPAQUE:
            holder.set_transparency(core.TransparencyAttrib.M_alpha)
            holder.set_depth_write(False)
        if material.blend.adds:
            holder.set_attrib(core.ColorBlendAttrib.make(core.ColorBlendAttrib.M_add))
        return holder.get_state()


def _geom(geometry: Geometry, material: Material) -> core.Geom:
    rows = np.empty(len(geometry.positions), _VERTEX)
    rows["position"], rows["normal"], rows["uv"] = geometry.positions, geometry.normals, geometry.uvs
    rows["color"] = geometry.colors * np.minimum(material.color, 1)
    vertices = core.GeomVertexData("", core.GeomVertexFormat.get_v3n3c4t2(), core.Geom.UH_static)
    vertices.modify_array_handle(0).copy_data_from(rows.view(np.uint8))
    triangles = core.GeomTriangles(core.Geom.UH_static)
    triangles.set_index_type(core.Geom.NT_uint32)
    triangles.modify_vertices().modify_handle().copy_data_from(geometry.triangles.astype(np.uint32).ravel())
    geom = core.Geom(vertices)
    geom.add_primitive(triangles)
    geom.set_bounds_type(core.BoundingVolume.BT_box)
    return geom


@cache
def _texture(source: Texture) -> core.Texture:
    texture = core.Texture()
    height, width, _ = source.rgba.shape
    texture.setup_2d_texture(width, height, core.Texture.T_unsigned_byte, core.Texture.F_rgba8)
    texture.set_ram_image_as(source.rgba.tobytes(), "RGBA")
    texture.minfilter = _FILTERS[source.filter]
    texture.magfilter = _FILTERS[Filter.NEAREST if source.filter is Filter.NEAREST else Filter.BILINEAR]
    return texture
