import math

import numpy as np
import pytest

import envlight
from envlight.samples.viewer.navigation import Mode, Rig
from tests.gltf.building import box
from tests.viewer.world import yard

EYE_M = 1.65


def walker_in(scene, eye, target):
    rig = Rig(scene)
    rig.camera = envlight.Camera(eye, target)
    rig.set_mode(Mode.WALK)
    return rig


def walk(rig, seconds, frame_s=0.05):
    for _ in range(round(seconds / frame_s)):
        rig.move((0, 1, 0), frame_s)
    return rig.camera.eye


@pytest.mark.parametrize("frame_s", [0.02, 0.25])
def test_stairs_lift_and_a_wall_stops(tmp_path, frame_s):
    gltf = yard()
    for step in range(1, 5):
        gltf.node(mesh=gltf.mesh(box((-6, 0, -1), (-step * 0.5, step * 0.25, 1))))
    gltf.node(mesh=gltf.mesh(box((-5.1, 0, -9), (-5, 9, 9))))
    rig = walker_in(envlight.load_gltf(gltf.save(tmp_path / "a.glb")), (2, 0, 9), (1, 0, 8))
    assert rig.camera.eye == pytest.approx((2, 0, EYE_M))
    x, y, z = walk(rig, 4, frame_s)
    assert -4.71 < x < -4.4
    assert (y, z) == pytest.approx((0, 1 + EYE_M), abs=1e-5)


def test_a_glancing_walk_slides_along_the_wall_into_the_corner(folder):
    rig = walker_in(envlight.load_gltf(folder / "yard.glb"), (11, 2, 1), (12, 2.5, 1))
    x, y, _ = walk(rig, 4)
    assert 15.4 < x < 15.75
    assert 2.4 < y < 2.75


def test_the_edge_of_the_world_stops(folder):
    assert walk(walker_in(envlight.load_gltf(folder / "yard.glb"), (-28, 0, 1), (-29, 0, 1)), 2)[0] == pytest.approx(
        -30, abs=0.2
    )


def test_the_villages_inn_and_cellar_can_be_walked_into_and_out_of():
    with envlight.Stage("village") as stage:
        scene = stage.scene
    layout = scene.layout
    door = layout.portal_corners[np.ptp(layout.portal_corners[:, :, 2], axis=1).argmax()].mean(axis=0)
    rig = walker_in(scene, tuple(door + np.array([3, 0, 0])), tuple(door))
    assert scene.cell_at(rig.camera.eye) == envlight.OUTDOORS
    assert layout.name_of(scene.cell_at(walk(rig, 1.5))) == "inn"

    x, y, z = layout.portal_corners[np.abs(layout.portal_normals[:, 2]).argmax()].mean(axis=0)
    rig = walker_in(scene, (x, y + 2.2, z + 1), (x, y, z + 1))
    assert layout.name_of(scene.cell_at(walk(rig, 2))) == "cellar"
    rig.turn(math.pi, 0)
    assert layout.name_of(scene.cell_at(walk(rig, 2))) == "inn"


def test_no_move_makes_a_degenerate_camera():
    rig = Rig(envlight.Scene())
    for mode in Mode:
        rig.set_mode(mode)
        for steps in (10, -10):
            for _ in range(40):
                rig.wheel(steps)
                rig.turn(1, steps)
                rig.move((3, 3, 3), 0.25)
            assert math.hypot(*rig.camera.axes[2]) == pytest.approx(1)
