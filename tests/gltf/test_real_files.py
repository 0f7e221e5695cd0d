"""Other people's scenes. The facts are those that come with the files."""

import numpy as np
import pytest
import trimesh
from numpy.testing import assert_allclose

from envlight import Blend, load_gltf
from envlight.scene.geometry import area_normals


@pytest.fixture
def path_of(data_dir):
    return lambda folder: next((data_dir / "gltf" / folder).glob("*.gl*"))


@pytest.mark.parametrize("folder", ["AlphaBlendModeTest", "AnisotropyBarnLamp", "DepthOfFieldExample"])
def test_plain_geometry_agrees_with_trimesh(path_of, folder):
    theirs = trimesh.load_scene(path_of(folder), process=False, skip_materials=True).to_mesh()
    scene = load_gltf(path_of(folder))
    objects = scene.objects
    corners = np.concatenate(
        [
            (geometry := objects.meshes[mesh].parts[0].geometry.transformed(transform)).positions[geometry.triangles]
            for mesh, transform in zip(objects.mesh[objects.ids], objects.transform[objects.ids], strict=True)
        ]
    )
    assert len(corners) == len(theirs.faces)
    x, y, z = theirs.triangles.reshape(-1, 3).T
    assert_allclose(np.sort(corners.reshape(-1, 3), axis=0), np.sort(np.column_stack([x, -z, y]), axis=0), atol=1e-5)


def test_a_game_scene_with_shared_meshes_and_point_lights(path_of):
    scene = load_gltf(path_of("lighting"))
    assert (len(scene.objects), len(scene.objects.meshes)) == (14, 6)
    assert_allclose(np.sort(scene.lights.intensity), 100 * np.sqrt(np.array([2000, 4000, 8000]) / 400), rtol=1e-6)
    assert scene.camera is None, "it has Blender's start-up camera, which shows only the floor"
    assert scene.notes == {"outdoor_directional_lights_left_out": 1}


def test_spots_and_animations(path_of):
    scene = load_gltf(path_of("animation_pointer"))
    assert len(scene.objects) == 37
    assert (scene.lights.cone_deg[:, 1] <= 90).tolist() == [True] * 3


def test_gpu_instancing(path_of):
    objects = load_gltf(path_of("gpu_instancing")).objects
    assert np.bincount(objects.mesh[objects.ids]).max() == 958 + 941


def test_alpha_modes(path_of):
    materials = [
        part.material for mesh in load_gltf(path_of("AlphaBlendModeTest")).objects.meshes for part in mesh.parts
    ]
    assert {material.cutoff for material in materials} == {0, 0.25, 0.5, 0.75}
    assert Blend.ALPHA in {material.blend for material in materials}


def test_triangles_strip_and_fan_make_the_same_hexagon(path_of):
    scene = load_gltf(path_of("MeshPrimitiveModes"))
    geometries = [mesh.parts[0].geometry for mesh in scene.objects.meshes]
    areas = [area_normals(geometry.positions, geometry.triangles).sum(axis=0) / 2 for geometry in geometries]
    assert_allclose(areas, [(0, -1.5 * 3**0.5, 0)] * 3, atol=1e-3)
    assert scene.notes == {"primitives_without_triangles": 4}


def test_sparse_values(path_of):
    assert load_gltf(path_of("SimpleSparseAccessor")).bounds[1, 2] == 4
