"""Materials, samples and fog, against their formulas."""

from dataclasses import replace

import numpy as np
import pytest

from envlight import (
    Blend,
    Camera,
    Dimmers,
    EnvironLight,
    Environment,
    Filter,
    FixtureGroup,
    Fog,
    FogMode,
    Lamp,
    LightType,
    Material,
    Mesh,
    Scene,
    Texture,
    Water,
    placements,
)
from tests.staging import UP, cube, draw, ground, lit_by, seen

FULL = lit_by(1.0)
BEHIND, FRONT, ALPHA = np.array([0.2, 0.4, 0.1]), np.array([0.6, 0.2, 0.4]), 0.25
ABOVE = (0, -0.1, 5), (0, 0, 0)


def over_ground(*materials):
    scene = Scene(terrain=[ground(3, material=Material(color=(*BEHIND, 1)))])
    for height, material in materials:
        scene.add_objects(Mesh((ground(2, material=material),)), (0, 0, height))
    return scene


def close(expected, steps=1.0):
    return pytest.approx(expected, abs=steps / 255)


@pytest.mark.parametrize(
    ("blend", "expected"),
    [
        (Blend.OPAQUE, FRONT),
        (Blend.ALPHA, FRONT * ALPHA + BEHIND * (1 - ALPHA)),
        (Blend.PREMULTIPLIED, FRONT + BEHIND * (1 - ALPHA)),
        (Blend.INVERSE_ALPHA, FRONT * (1 - ALPHA) + BEHIND * ALPHA),
        (Blend.ADDITIVE, FRONT + BEHIND),
        (Blend.ALPHA_ADDITIVE, FRONT * ALPHA + BEHIND),
        (Blend.INVERSE_ALPHA_ADDITIVE, FRONT * (1 - ALPHA) + BEHIND),
    ],
)
def test_each_blend(blend, expected):
    assert seen(over_ground((1, Material(color=(*FRONT, ALPHA), blend=blend))), FULL, *ABOVE) == close(expected, 1.5)


@pytest.mark.parametrize("order", [1, -1])
def test_blended_objects_are_drawn_far_to_near_whatever_their_order(order):
    red, blue = (Material(color=color, blend=Blend.ALPHA) for color in ((1, 0, 0, 0.5), (0, 0, 1, 0.5)))
    color = seen(over_ground(*[(2, red), (1, blue)][::order]), FULL, *ABOVE)
    assert color == close(BEHIND / 4 + (0.5, 0, 0.25), 1.5)


def test_a_texture_starts_at_the_top_left_and_its_mask_cuts_holes():
    texels = np.array([[(255, 0, 0, 255), (0, 255, 0, 255)], [(0, 0, 255, 130), (255, 255, 255, 120)]], np.uint8)
    scene = over_ground((1, Material(texture=Texture(texels, filter=Filter.NEAREST), cutoff=0.5)))
    colors = [seen(scene, FULL, (x, y - 0.01, 5), (x, y, 0)) for y in (-1, 1) for x in (-1, 1)]
    assert np.array(colors) == close(np.array([(1, 0, 0), (0, 1, 0), (0, 0, 1), BEHIND]))


def test_mipmaps_turn_a_far_chequer_grey():
    texels = np.full((256, 256, 4), 255, np.uint8)
    texels[..., :3] *= (np.indices((256, 256)).sum(axis=0) % 2).astype(np.uint8)[..., None]
    picture = draw(
        Scene(terrain=[ground(3, material=Material(texture=Texture(texels)))]), FULL, Camera(*ABOVE), (31, 31)
    )
    assert np.abs(picture.astype(int) - 128).max() <= 1


def test_luminosity_adds_before_the_clamp_and_diffuse_scales_only_direct_light():
    def level(**fields):
        return seen(over_ground((1, Material(color=(0.5, 0.5, 0.5, 1), **fields))), lit_by(0.2, 0.4), *ABOVE)[0]

    levels = [level(), level(luminosity=0.1), level(luminosity=0.9), level(diffuse=0.5), level(unlit=True)]
    assert levels == close([0.3, 0.35, 0.5, 0.2, 0.5])


def test_a_glow_follows_its_dimmer_and_goes_out_with_its_lamp():
    window = Material(color=(0, 0, 0, 1), emissive=(0.8, 0.4, 0), group=FixtureGroup.WINDOWS)
    scene = Scene()
    ids = scene.add_objects(Mesh((ground(2, material=window),), lamps=(Lamp(),)), (0, 0, 0))
    assert seen(scene, lit_by(dimmers=Dimmers(windows=0.5, lamps=0)), *ABOVE) == close((0.4, 0.2, 0))
    scene.switch_lights(scene.lights_of(ids), False)
    assert seen(scene, FULL, *ABOVE) == close((0, 0, 0))


def test_water_takes_the_samples_colour():
    scene = over_ground((1, Material(water=True, blend=Blend.ALPHA)))
    assert seen(scene, replace(FULL, water=Water((0, 0.2, 0.8), 0.5)), *ABOVE) == close((0.1, 0.3, 0.45), 1.5)


@pytest.mark.parametrize(("double_sided", "level"), [(False, 0), (True, 0.6)])
def test_a_back_face_shows_only_if_double_sided_and_is_then_lit_from_its_own_side(double_sided, level):
    scene = Scene()
    scene.add_objects(Mesh((ground(2, material=Material(double_sided=double_sided)),)), (0, 0, 0))
    assert seen(scene, lit_by(0.1, 0.5, (0, 0, -1)), (0, -0.1, -5), (0, 0, 0))[0] == close(level)


@pytest.mark.parametrize("scale", [(-1, 1, 1), (1e-3, 1e-3, 1e-3), (3, 1, 0.2), (1, 1, 0)])
def test_mirrored_tiny_stretched_and_flattened_objects_keep_their_outsides_and_normals(scale):
    scene, size = Scene(), abs(scale[1])
    scene.add_objects(cube(), placements((0, 0, 0), 30, [scale]))
    assert seen(scene, lit_by(0.1, 0.5, (0.6, 0, 0.8)), (0, -0.01 * size, 5 * size), (0, 0, 0))[0] == close(0.5)


def test_fill_lights_reach_objects_and_not_terrain():
    filled = replace(
        lit_by(0.1, 0.2),
        fill_lights=(EnvironLight.directional(UP, (0.3, 0, 0)), EnvironLight.directional(UP, (0, 0.4, 0))),
    )
    assert seen(over_ground((1, Material())), filled, *ABOVE) == close((0.6, 0.7, 0.3))
    assert seen(Scene(terrain=[ground()]), filled, *ABOVE) == close((0.3, 0.3, 0.3))


@pytest.mark.parametrize(("kind", "level"), [(LightType.OMNI, (0.8 + 0.1) / 4), (LightType.AMBIENT, 0.9)])
def test_an_omni_sample_stands_at_the_origin_and_an_ambient_one_is_everywhere(kind, level):
    sample = EnvironLight((1, 0, 0), (1, 1, 1), 0.8, (1, 1, 1), 0.1, kind, valid=True)
    assert seen(Scene(terrain=[ground(z=-64)]), Environment(sample), (0, -0.1, -60), (0, 0, -64))[0] == close(level)


def test_a_spot_fades_between_its_cones():
    scene = Scene(terrain=[ground(6)])
    light = scene.add_lights((0, 0, 2), Lamp(intensity=50, range=10, direction=(0, 0, -1), cone_deg=(30, 60)))
    spot = np.array([seen(scene, lit_by(), (x, -0.01, 1), (x, 0, 0))[0] for x in (0, 1, 2, 4)])
    scene.remove_lights(light)
    scene.add_lights((0, 0, 2), Lamp(intensity=50, range=10))
    point = np.array([seen(scene, lit_by(), (x, -0.01, 1), (x, 0, 0))[0] for x in (0, 1, 2, 4)])
    # 0.1 x 50 x (1 - (2 / 13)^2)^2 / (2 + 2^2)
    assert point[0] == close(0.7944)
    assert spot == close(point * (1, 1, ((0.7071 - 0.5) / (0.8660 - 0.5)) ** 2, 0))


FOGS = [
    (Fog(FogMode.LINEAR, (1, 0, 0), 10, 110), 0.4),
    (Fog(FogMode.LINEAR, (1, 0, 0), 49, 49), 1),
    (Fog(FogMode.LINEAR, (1, 0, 0), 51, 51), 0),
    (Fog(FogMode.EXPONENTIAL, (1, 0, 0), density=0.01), 1 - np.exp(-0.5)),
    (Fog(FogMode.SQUARED, (1, 0, 0), density=0.01), 1 - np.exp(-0.25)),
    # The eye is 30 up: 0.02 x 50 x exp(0.1 (2 - 30)) x (1 - exp(3)) / -3
    (Fog(FogMode.HEIGHT, (1, 0, 0), density=0.02, falloff=0.1, height=2), 0.38686),
    (Fog(FogMode.HEIGHT, (1, 0, 0), 0, 200, density=0.02, falloff=0.1, height=2, ramp=2), 0.19343),
]


@pytest.mark.parametrize("step", [2, 2000], ids=["small triangles", "two triangles"])
@pytest.mark.parametrize(("fog", "amount"), FOGS)
def test_fog_at_50_m(fog, amount, step):
    scene = Scene(terrain=[ground(10 if step == 2 else 1000, step)])
    assert seen(scene, replace(FULL, fog=fog), (0, -40, 30), (0, 0, 0)) == close((1, 1 - amount, 1 - amount))


@pytest.mark.parametrize("by_distance", [False, True])
def test_fog_by_depth_is_flat_across_the_screen_and_fog_by_distance_is_not(by_distance):
    foggy = replace(FULL, fog=Fog(FogMode.LINEAR, (0, 0, 0), 0, 40, by_distance=by_distance))
    picture = draw(Scene(terrain=[ground(200, 400)]), foggy, Camera((0, 0, 10), (0, 0, 0), 90), (101, 101)) / 255
    edge = np.hypot(10, 10 * 100 / 101) if by_distance else 10
    assert picture[50, [50, 0], 0] == close([0.75, 1 - edge / 40])


def test_fog_suits_a_scene_in_other_units():
    scene = Scene(terrain=[ground(1000, 200)], units_per_metre=100)
    assert seen(scene, replace(FULL, fog=FOGS[0][0]), (0, -4000, 3000), (0, 0, 0)) == close((1, 0.6, 0.6))


def test_an_additive_surface_gets_no_fog():
    scene = over_ground((1, Material(color=(0, 0.4, 0, 1), blend=Blend.ADDITIVE)))
    assert seen(scene, replace(FULL, fog=Fog(FogMode.LINEAR, (0.2, 0, 0), 0, 1)), *ABOVE) == close((0.2, 0.4, 0))
