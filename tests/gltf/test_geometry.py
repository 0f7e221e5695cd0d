import math

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from tests.gltf.building import TRIANGLE, box

QUARTER_TURN_ABOUT_Y = [0, math.sqrt(0.5), 0, math.sqrt(0.5)]


def only_geometry(scene):
    (mesh,) = scene.objects.meshes
    (part,) = mesh.parts
    return part.geometry


def world_positions(scene, row=0):
    transform = scene.objects.transform[row]
    return only_geometry(scene).positions @ transform[:, :3].T + transform[:, 3]


@pytest.mark.parametrize("name", ["scene.glb", "scene.gltf"])
def test_y_up_becomes_z_up(gltf, load, name):
    gltf.node(mesh=gltf.mesh([(1, 2, 3), (4, 5, 6), (7, 8, 10)], {"NORMAL": [(0, 0, 2)] * 3}))
    geometry = only_geometry(load(name))
    assert_array_equal(geometry.positions, [(1, -3, 2), (4, -6, 5), (7, -10, 8)])
    assert_array_equal(geometry.normals, [(0, -1, 0)] * 3)


def test_children_are_scaled_turned_and_moved_with_their_parents(gltf, load):
    moved_by_a_matrix = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1]
    child = gltf.node(root=False, mesh=gltf.mesh(), matrix=moved_by_a_matrix)
    gltf.node(children=[child], translation=[10, 0, 0], rotation=QUARTER_TURN_ABOUT_Y, scale=[2, 3, 1])
    assert_allclose(world_positions(load()), [(10, 2, 0), (10, 4, 0), (10, 2, 3)], atol=1e-5)


def test_nodes_that_share_a_mesh_become_instances(gltf, load):
    mesh = gltf.mesh()
    for x in range(5):
        gltf.node(mesh=mesh, translation=[x, 0, 0], scale=[1, 1, -1 if x == 4 else 1])
    objects = load().objects
    assert len(objects.meshes) == 1
    assert_array_equal(objects.transform[:, 0, 3], range(5))
    assert objects.mirrored.tolist() == [False] * 4 + [True]


def test_copies_of_a_mesh_become_instances_too_but_near_copies_do_not(gltf, load):
    red, blue = [(1, 0, 0)] * 3, [(0, 0, 1)] * 3
    for x, colors in enumerate((red, blue, red, red)):
        gltf.node(mesh=gltf.mesh(TRIANGLE, {"COLOR_0": colors}), translation=[x, 0, 0])
    objects = load().objects
    reds = [objects.meshes[mesh].parts[0].geometry.colors[0, 0] for mesh in objects.mesh]
    assert len(objects.meshes) == 2
    assert dict(zip(objects.transform[:, 0, 3], reds, strict=True)) == {0: 255, 1: 0, 2: 255, 3: 255}


def test_gpu_instances_stand_within_their_node(gltf, load):
    columns = {"TRANSLATION": gltf.accessor([(1, 0, 0), (2, 0, 0)]), "SCALE": gltf.accessor([(1, 1, 1), (1, 5, 1)])}
    instancing = {"EXT_mesh_gpu_instancing": {"attributes": columns}}
    gltf.node(mesh=gltf.mesh(), rotation=QUARTER_TURN_ABOUT_Y, extensions=instancing)
    assert_allclose(world_positions(load(), 1), [(0, 2, 0), (0, 3, 0), (0, 2, 5)], atol=1e-5)


def test_only_the_visible_nodes_of_the_default_scene_are_shown(gltf, load):
    mesh = gltf.mesh()
    gltf.node(mesh=mesh, translation=[1, 0, 0])
    shown = gltf.node(root=False, mesh=mesh, translation=[2, 0, 0])
    under_hidden = gltf.node(root=False, mesh=mesh)
    hidden = gltf.node(root=False, children=[under_hidden], extensions={"KHR_node_visibility": {"visible": False}})
    gltf.json["scene"] = gltf.add("scenes", nodes=[shown, hidden])
    assert load().objects.transform[:, 0, 3].tolist() == [2]


@pytest.mark.parametrize(("mode", "order"), [(5, [0, 1, 3, 2]), (6, [0, 1, 2, 3]), (4, [0, 1, 2, 0, 2, 3])])
def test_strips_and_fans_keep_their_front(gltf, load, mode, order):
    square = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)]
    gltf.node(mesh=gltf.mesh(square, mode=mode, indices=gltf.accessor(order, "uint8")))
    assert_array_equal(only_geometry(load()).normals, [(0, -1, 0)] * 6)


def test_faces_without_normals_are_flat(gltf, load):
    corners, indices = np.unique(box((0, 0, 0), (1, 1, 1)), axis=0, return_inverse=True)
    gltf.node(mesh=gltf.mesh(corners, indices=gltf.accessor(indices, "uint16")))
    geometry = only_geometry(load())
    assert_array_equal(np.einsum("ij,ij->i", geometry.normals, geometry.positions - (0.5, -0.5, 0.5)), [0.5] * 36)


def test_zero_and_nan_normals_are_mended(gltf, load):
    gltf.node(mesh=gltf.mesh(TRIANGLE, {"NORMAL": [(0, 0, 0), (math.nan, 0, 0), (0, 1, 0)]}))
    scene = load()
    assert_array_equal(only_geometry(scene).normals, [(0, -1, 0), (0, -1, 0), (0, 0, 1)])
    assert scene.notes == {"normals_mended": 2}


def test_interleaved_and_quantised_attributes(gltf, load):
    rows = np.zeros(3, [("position", "<i2", 4), ("normal", "i1", 4)])
    rows["position"][:, :3], rows["normal"][:, 2] = np.multiply(TRIANGLE, 32767), -128
    shared = {"bufferView": gltf.view(rows.tobytes(), byteStride=12), "count": 3, "type": "VEC3", "normalized": True}
    normals = gltf.add("accessors", componentType=5120, byteOffset=8, **shared)
    gltf.node(mesh=gltf.mesh(gltf.add("accessors", componentType=5122, **shared), {"NORMAL": normals}))
    geometry = only_geometry(load())
    assert_array_equal(geometry.positions, [(0, 0, 0), (1, 0, 0), (0, 0, 1)])
    assert_array_equal(geometry.normals, [(0, 1, 0)] * 3)


def test_a_sparse_accessor_needs_no_base(gltf, load):
    sparse = {"count": 2, "indices": {"bufferView": gltf.view(b"\1\2"), "componentType": 5121}}
    sparse["values"] = {"bufferView": gltf.view(np.array([(7, 0, 0), (0, 9, 0)], "<f4").tobytes())}
    gltf.node(mesh=gltf.mesh(gltf.add("accessors", componentType=5126, type="VEC3", count=3, sparse=sparse)))
    assert_array_equal(only_geometry(load()).positions, [(0, 0, 0), (7, 0, 0), (0, 0, 9)])


def test_morph_targets_take_their_default_weights(gltf, load):
    gltf.node(mesh=gltf.mesh(targets=[{"POSITION": gltf.accessor([(0, 4, 0)] * 3)}]), weights=[0.25])
    assert_array_equal(only_geometry(load()).positions[:, 2], [1, 1, 2])


def test_a_skin_follows_its_joints_and_not_its_node(gltf, load):
    joints = [gltf.node(translation=[0, 0, 0]), gltf.node(translation=[0, 10, 0])]
    weights = [(1, 0, 0, 0), (0.5, 0.5, 0, 0), (0, 1, 0, 0)]
    mesh = gltf.mesh(TRIANGLE, {"JOINTS_0": gltf.accessor([(0, 1, 0, 0)] * 3, "uint8"), "WEIGHTS_0": weights})
    bound_two_up = np.eye(4)
    bound_two_up[3, 1] = -2
    skin = gltf.add("skins", joints=joints, inverseBindMatrices=gltf.accessor([np.eye(4), bound_two_up]))
    gltf.node(mesh=mesh, skin=skin, translation=[100, 0, 0])
    assert_allclose(world_positions(load()), [(0, 0, 0), (1, 0, 4), (0, 0, 9)])


def test_an_empty_file_is_an_empty_scene(load):
    scene = load()
    assert scene.triangle_count == 0
    assert scene.default_camera.eye != scene.default_camera.target


def test_the_files_camera_is_used_unless_it_looks_away(gltf, load):
    gltf.node(mesh=gltf.mesh())
    node = gltf.node(camera=gltf.add("cameras", perspective={"yfov": math.pi / 4}), translation=[0, 0, 20])
    camera = load().camera
    assert (camera.eye, camera.axes[2], camera.fov_deg) == ((0, -20, 0), (0, 1, 0), 45)
    gltf.json["nodes"][node]["rotation"] = [0, 1, 0, 0]
    assert load().camera is None


@pytest.mark.parametrize("pitch_deg", [-89, -90, -91, 90])
def test_a_camera_that_looks_straight_down_or_up_keeps_its_top(gltf, load, pitch_deg):
    gltf.node(mesh=gltf.mesh(box((-9, -9, -9), (9, 9, 9))))
    half_rad = math.radians(pitch_deg) / 2
    gltf.node(
        camera=gltf.add("cameras", perspective={"yfov": 1}), rotation=[math.sin(half_rad), 0, 0, math.cos(half_rad)]
    )
    assert_allclose(load().camera.axes[1], (0, -np.sign(pitch_deg), 0), atol=0.02)
