import numpy as np
import pytest
from pytest import approx

from envlight.games.wc3.maps.palette import ground_color
from tests.wc3.builders import members, opened_map, w3e

STEP = np.repeat([[2, 2, 2, 2, 3, 3, 3, 3, 3]], 9, axis=0)


def scene_of(folder, *grids, **named):
    return opened_map(folder, members(w3e=w3e(*grids, **named))).scene()


def heights_at(scene, x, y):
    """Of every terrain triangle over a place."""
    corners = np.concatenate([part.geometry.positions[part.geometry.triangles] for part in scene.terrain]).astype(float)
    plans = np.concatenate([corners[..., :2], np.ones((len(corners), 3, 1))], axis=2).transpose(0, 2, 1)
    shares = np.linalg.solve(plans, np.array([x, y, 1.0]))
    return (shares * corners[..., 2]).sum(axis=1)[(shares > -1e-9).all(axis=1)]


@pytest.mark.parametrize("version", [11, 12])
def test_heights_add_the_cliff_level(tmp_path, version):
    raw, layer = [[8192, 8592, 8192], [8192, 8192, 7792]], [[2, 2, 15], [0, 2, 2]]
    scene = scene_of(tmp_path, raw, layer=layer, version=version)
    assert scene.terrain_bounds.tolist() == [[-128, -64, -256], [128, 64, 1536]]
    assert heights_at(scene, 0, -64) == approx(100)
    assert heights_at(scene, 128, 64) == approx(-100)


def test_tiles_split_from_north_west_to_south_east(tmp_path):
    assert heights_at(scene_of(tmp_path, [[8592, 8192], [8192, 8592]]), 0, 0) == approx(0)


def test_normals_follow_the_relief_and_not_the_cliffs(tmp_path):
    ground = scene_of(tmp_path, 8192 + 384 * np.indices((9, 9))[0], layer=STEP).terrain[0].geometry
    inside = np.abs(ground.positions[:, 1]) <= 384
    assert np.allclose(ground.normals[inside], (0, -0.6, 0.8), atol=1e-6)


def test_a_cliff_is_a_step_and_a_ramp_is_a_slope(tmp_path):
    cliff, ramp = scene_of(tmp_path, layer=STEP), scene_of(tmp_path, layer=STEP, ramp=1)
    assert heights_at(cliff, -128 + 24, 10).max() < 6
    assert heights_at(cliff, -24, 10).min() > 122
    assert cliff.terrain[1].geometry.normals[:, 0].max() < -0.3
    assert heights_at(ramp, -128 + 24, 10) == approx(24, abs=0.01)


def test_rough_cliffs_leave_no_gaps_or_folds(tmp_path):
    random = np.random.default_rng(0)
    layer, ramp = random.integers(2, 4, (9, 9)) * (STEP == 3) + 2, random.integers(0, 2, (9, 9))
    scene = scene_of(tmp_path, random.integers(8100, 8300, (9, 9)), layer=layer, ramp=ramp)
    assert all(len(heights_at(scene, x, y)) == 1 for x, y in random.uniform(-512, 512, (100, 2)))
    for x in range(-384, 512, 128):
        for y in random.uniform(-512, 512, 6):
            assert heights_at(scene, x - 1e-3, y) == approx(heights_at(scene, x + 1e-3, y), abs=0.05)


@pytest.mark.parametrize("version", [11, 12])
def test_water_covers_the_tiles_around_a_wet_corner(tmp_path, version):
    wet = np.zeros((9, 9), int)
    wet[1, 6] = 1
    scene = scene_of(tmp_path, wet=wet, water=8192 + 800, version=version)
    [water] = [mesh for mesh in scene.objects.meshes if mesh.name == "water"]
    assert water.bounds == approx(np.array([[128, -512, 110.4], [384, -256, 110.4]]))
    assert scene.terrain_bounds[1, 2] == 0


def test_the_ground_is_painted_by_type(tmp_path):
    kind, blight = np.zeros((2, 9, 9), int)
    kind[:4, 5:], kind[5:, :4], blight[5:, 5:] = 40, 63, 1
    part = scene_of(tmp_path, kind=kind, blight=blight, version=12, ids=b"Lgrs" + b"Ldrt" * 39 + b"Wsnw").terrain[0]

    def color_at(x, y):
        [[u, v]] = part.geometry.uvs[(part.geometry.positions[:, :2] == (x, y)).all(axis=1)]
        rgba = part.material.texture.rgba
        return rgba[int(v * rgba.shape[0]), int(u * rgba.shape[1]), :3].astype(int)

    grass, snow, unlisted, blighted = (color_at(x, y) for y in (-384, 384) for x in (-384, 384))
    assert grass.argmax() == unlisted.argmax() == 1
    assert snow.min() > 180
    assert blighted.max() < 90
    assert blighted.argmin() == 1


def test_ground_types_have_plausible_colours():
    greenest = ["Lgrs", "Agrd", "Zvin", "Vgrt", "cLc1", "Cpos", "Xhdg"]
    reddest = ["Ldrt", "Bdsr", "Dlav", "Odrt", "cLc2", "Zsan", "????"]
    bluest = ["Nice", "Idki", "Glav", "cNc1"]
    for channel, ids in enumerate([reddest, greenest, bluest]):
        assert [np.argmax(ground_color(name)) for name in ids] == [channel] * len(ids)


def test_stand_ins_and_a_camera_on_the_first_players_start(tmp_path):
    script = b"function main() end function config() DefineStartLocation(0, 2500.0, -2500.0) end"
    scene = opened_map(tmp_path, members(w3e=w3e(np.full((65, 65), 8192)), j=None, lua=script)).scene()
    assert len(scene.objects.ids) > 20
    assert np.hypot(scene.camera.target[0] - 2500, scene.camera.target[1] + 2500) < 800
