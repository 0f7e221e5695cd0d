import math

import pytest
from numpy.testing import assert_allclose, assert_array_equal

from envlight import Blend, Filter, Wrap
from tests.gltf.building import TRIANGLE

UVS = [(0, 0), (1, 0), (0, 1)]
RED, GREEN = [[(255, 0, 0)]], [[(0, 255, 0)]]
# From the sRGB standard's table.
LINEAR_OF_HALF = 0.21404


@pytest.fixture
def parts_with(gltf, load):
    def parts(attributes=None, **material):
        mesh = gltf.mesh(
            TRIANGLE, {"TEXCOORD_0": UVS, **(attributes or {})}, material=gltf.add("materials", **material)
        )
        gltf.node(mesh=mesh)
        return load().objects.meshes[0].parts

    return parts


def test_factors_and_vertex_colours_become_display_values(parts_with):
    pbr = {"baseColorFactor": [LINEAR_OF_HALF, 1, 0, 0.3]}
    (part,) = parts_with({"COLOR_0": [(0.22, 0, 1, 0.2)] * 3}, pbrMetallicRoughness=pbr, alphaMode="BLEND")
    assert_allclose(part.material.color, (0.5, 1, 0, 0.3), atol=1e-4)
    assert_array_equal(part.geometry.colors[0], (129, 0, 255, 51))


@pytest.mark.parametrize(
    ("fields", "blend", "cutoff", "alpha"),
    [
        ({"alphaCutoff": 0.9}, Blend.OPAQUE, 0, 1),
        ({"alphaMode": "MASK"}, Blend.OPAQUE, 0.5, 0.4),
        ({"alphaMode": "MASK", "alphaCutoff": 0.25}, Blend.OPAQUE, 0.25, 0.4),
        ({"alphaMode": "BLEND"}, Blend.ALPHA, 0, 0.4),
        ({"extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}}, Blend.ALPHA, 0, 0.25),
    ],
)
def test_alpha_modes(parts_with, fields, blend, cutoff, alpha):
    (part,) = parts_with(pbrMetallicRoughness={"baseColorFactor": [1, 1, 1, 0.4]}, **fields)
    assert (part.material.blend, part.material.cutoff, part.material.color[3]) == (blend, cutoff, alpha)


def test_a_texture_keeps_its_pixels_and_sampler(gltf, parts_with):
    pixels = [[(1, 2, 3, 4), (5, 6, 7, 8)], [(9, 10, 11, 12), (13, 14, 15, 16)]]
    use = gltf.texture(pixels, sampler=gltf.add("samplers", magFilter=9728, wrapS=33071, wrapT=33648))
    texture = parts_with(pbrMetallicRoughness={"baseColorTexture": use})[0].material.texture
    assert_array_equal(texture.rgba, pixels)
    assert (texture.wrap, texture.filter) == ((Wrap.CLAMP, Wrap.MIRROR), Filter.NEAREST)


def test_a_texture_transform_scales_turns_and_shifts_the_set_that_it_names(gltf, parts_with):
    transform = {"offset": [0, 1], "rotation": math.pi / 2, "scale": [0.5, 0.25], "texCoord": 1}
    use = gltf.texture(RED) | {"extensions": {"KHR_texture_transform": transform}}
    (part,) = parts_with({"TEXCOORD_1": UVS[::-1]}, pbrMetallicRoughness={"baseColorTexture": use})
    assert_allclose(part.geometry.uvs, [(0.25, 1), (0, 0.5), (0, 1)], atol=1e-6)


def test_a_plain_glow_is_one_draw(parts_with):
    strength = {"KHR_materials_emissive_strength": {"emissiveStrength": 2}}
    (part,) = parts_with(emissiveFactor=[0.5, LINEAR_OF_HALF / 2, 0], extensions=strength)
    assert_allclose(part.material.emissive, (1, 0.5, 0), atol=1e-4)


def test_a_glow_with_its_own_texture_is_added_over_the_surface(gltf, parts_with):
    pbr = {"baseColorTexture": gltf.texture(RED)}
    surface, glow = parts_with(pbrMetallicRoughness=pbr, emissiveFactor=[1, 1, 1], emissiveTexture=gltf.texture(GREEN))
    assert surface.material.emissive == (0, 0, 0)
    assert (glow.material.blend, glow.material.color[:3]) == (Blend.ADDITIVE, (0, 0, 0))
    assert_array_equal(glow.material.texture.rgba[..., :3], GREEN)


def test_a_glow_is_cut_away_with_its_surface(gltf, parts_with):
    pbr = {"baseColorTexture": gltf.texture([[(9, 9, 9, 0), (9, 9, 9, 255)]])}
    _, glow = parts_with(pbrMetallicRoughness=pbr, emissiveFactor=[1, 0, 0], alphaMode="MASK")
    assert_array_equal(glow.material.texture.rgba, [[(255, 255, 255, 0), (255, 255, 255, 255)]])


def test_images_that_are_not_drawn_are_not_read(gltf, parts_with):
    (part,) = parts_with(normalTexture=gltf.texture(uri="missing.ktx2"), extensions={"KHR_materials_unlit": {}})
    assert part.material.unlit
