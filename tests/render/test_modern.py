from dataclasses import replace

import numpy as np
import pytest

from envlight import (
    Camera,
    Dimmers,
    Filter,
    FixtureGroup,
    Lamp,
    LightRules,
    Look,
    Material,
    Mesh,
    Part,
    PoolRules,
    PoolScope,
    Quality,
    Renderer,
    Scene,
    Settings,
    Texture,
    Water,
    placements,
)
from tests.staging import cube, differences, draw, ground, lit_by, pixel_of, seen, sheet

MODERN = {"look": Look.MODERN}
SIZE = (160, 90)
UNLIMITED = LightRules(pool=PoolRules(PoolScope.VIEW, view_budget=None))


def smooth(intensity, distance, cosine, range_m):
    return 0.1 * intensity * np.maximum(1 - (distance / range_m / 1.3) ** 2, 0) ** 2 * cosine / (2 + distance**2)


def sunny(azimuth_deg=0.0, elevation_deg=45.0):
    a, e = np.radians([azimuth_deg, elevation_deg])
    return lit_by(0.2, 0.5 / np.sin(e), (np.cos(a) * np.cos(e), np.sin(a) * np.cos(e), np.sin(e)))


def yard(half=20.0):
    scene = Scene(terrain=[ground(half, 2 * half)])
    return scene, scene.add_objects(cube(4, step=4), placements((0, 0, 0), 20))


@pytest.mark.parametrize("quality", Quality)
def test_a_lamp_lights_each_pixel_of_two_large_triangles(quality):
    scene = Scene(terrain=[ground(15, 30)])
    scene.add_lights((1, 0, 2), intensity=40.0)
    for x in (1, 2.5, 5, 8):
        distance = np.hypot(x - 1, 2)
        level = seen(scene, lit_by(), (x, -0.01, 1), (x, 0, 0), quality=quality, **MODERN)[0]
        assert level == pytest.approx(smooth(40, distance, 2 / distance, 5), abs=1.5 / 255)


def test_an_unlimited_pool_lights_a_pixel_with_2000_lamps():
    scene, turns = Scene(terrain=[ground(4)]), np.linspace(0, 2 * np.pi, 2000)
    scene.add_lights(np.column_stack([3 * np.cos(turns), 3 * np.sin(turns), 0 * turns + 4]), intensity=10.0, range=8.0)
    each = smooth(10, 5, 0.8, 8)
    for rules, count in ((UNLIMITED, 2000), (LightRules(), 16)):
        level = seen(scene, lit_by(rules=rules), (0, -0.01, 1), (0, 0, 0), **MODERN)[0]
        assert level == pytest.approx(each * count**0.5, abs=1.5 / 255)


@pytest.mark.parametrize("quality", Quality)
def test_a_shadow_takes_away_the_sun_alone_and_has_a_soft_edge_and_no_acne(quality):
    scene, _ = yard()
    row = draw(scene, sunny(), Camera((-4, 0, 30), (-4, 0, 0), 6), (640, 64), quality=quality, **MODERN)[32, :, 0] / 255
    assert row[[5, 305, 320, 635]] == pytest.approx([0.7, 0.2, 0.2, 0.7], abs=1.5 / 255)
    assert np.ptp(row[:260]) <= 1 / 255
    edge = draw(scene, sunny(), Camera((-6.1, 0, 2), (-6.1, 0, 0), 20), (64, 64), quality=quality, **MODERN)[32, :, 0]
    assert np.count_nonzero((edge > 60) & (edge < 170)) >= 2


def test_a_masked_material_casts_the_shadow_of_what_is_left():
    halves = Texture(np.array([[(255, 255, 255, 255), (255, 255, 255, 0)]], np.uint8), filter=Filter.NEAREST)
    scene = Scene(terrain=[ground()])
    scene.add_objects(Mesh((ground(2, material=Material(texture=halves, cutoff=0.5)),)), (5, 0, 5))
    levels = [seen(scene, sunny(), (x, -0.01, 1), (x, 0, 0), **MODERN)[0] for x in (-1, 1)]
    assert levels == pytest.approx([0.2, 0.7], abs=1.5 / 255)


def test_a_ridge_shades_the_ground_behind_it():
    slopes = [sheet((0, -10, 0), (1, 0, 5), (0, 20, 0)), sheet((1, -10, 5), (1, 0, -5), (0, 20, 0))]
    scene = Scene(terrain=[ground(), *map(Part, slopes)])
    levels = [seen(scene, sunny(), (x, -0.01, 1), (x, 0, 0), **MODERN)[0] for x in (-2, -6)]
    assert levels == pytest.approx([0.2, 0.7], abs=1.5 / 255)


def test_shadows_slide_without_a_shimmer_as_the_sun_moves():
    scene, _ = yard(70)
    renderer, camera = Renderer(scene, settings=Settings(**MODERN)), Camera((-6, 0, 3), (-6, 0, 0), 70)
    suns = (sunny(0.3 + step * 0.004, 45 - step * 0.0125) for step in range(100))
    frames = np.array([renderer.render(camera, sun, (64, 64))[..., 0] for sun in suns], int)
    steps = np.diff(frames, axis=0)
    # The sun is worth 127. A step moves 0.066 of the weight to another map, and rounding may add 2; a texel that
    # flipped would change a pixel by up to all 127.
    assert np.abs(frames[-1] - frames[0]).max() > 90
    assert np.abs(steps).max() <= 127 * 0.066 + 2


def test_shadows_stay_put_as_the_camera_moves_across_a_wide_world():
    scene, _ = yard(1000)
    scene.add_objects(cube(), [(-900, -900, 0), (900, 900, 0)])
    renderer, frames = Renderer(scene, settings=Settings(**MODERN)), []
    # Straight down, by whole pixels of 5 cm, so that each frame is the last one shifted. The maps move at y = 11.
    fov_deg = 2 * np.degrees(np.arctan(16 / 12))
    for step in range(12):
        y = 8 + step * 0.5
        picture = renderer.render(Camera((-5, y, 12), (-5, y, 0), fov_deg), sunny(-20), (96, 640))
        frames.append(picture[420 + step * 10 : 520 + step * 10, :, 0].astype(int))
    assert np.ptp(frames[0]) > 100
    assert np.ptp(frames, axis=0).max() <= 2


def test_the_shadow_of_a_moving_object_is_in_every_frame_what_a_new_renderer_draws():
    scene, _ = yard()
    walker = scene.add_objects(cube(), (4, -4, 0))
    renderer, camera = Renderer(scene, settings=Settings(**MODERN)), Camera((0, -14, 12), (0, 0, 0))
    changes = [lambda x=x: scene.move_objects(walker, (x, -4, 0.5)) for x in (4, 2, -3)]
    for change in (*changes, lambda: scene.remove_objects(walker), lambda: scene.add_objects(cube(2), (3, -5, 0))):
        change()
        assert (
            differences(renderer.render(camera, sunny(), SIZE), draw(scene, sunny(), camera, SIZE, **MODERN)).max() == 0
        )


def test_exposure_is_linear_light_and_the_tone_map_keeps_grey_and_order():
    scene = Scene(terrain=[ground()])

    def shown(level, exposure=1.0):
        return seen(scene, lit_by(level, exposure=exposure), (0, -0.01, 1), (0, 0, 0), quality=Quality.MEDIUM, **MODERN)

    assert shown(0.5) == pytest.approx(0.5, abs=1 / 255)
    assert shown(0.3, 4.0) == pytest.approx(0.3 * 4 ** (1 / 2.2), abs=1 / 255)
    bright = np.array([shown(level) for level in (0.9, 1.0, 1.2, 2.0)])
    assert (np.diff(bright[:, 0]) > 0).all() and bright.max() < 1 and np.ptp(bright, axis=1).max() == 0


@pytest.mark.parametrize(("emissive", "blooms"), [((3.5, 0.3, 2), True), ((1, 0.1, 0.6), False)])
def test_only_what_is_brighter_than_white_blooms_and_in_its_own_colour(emissive, blooms):
    scene = Scene()
    scene.add_objects(Mesh((ground(1, material=Material(emissive=emissive)),)), (0, 0, 0))
    red, green, blue = draw(scene, lit_by(), Camera((0, 0, 10), (0, 0, 0)), (320, 180), **MODERN)[90, 182]
    assert (red > blue > green and red > 15) if blooms else red == 0


@pytest.mark.parametrize("quality", Quality)
def test_edges_are_smoothed(quality):
    scene = Scene()
    scene.add_objects(Mesh((ground(3, 6),)), placements((0, 0, 0), 25))
    camera = Camera((0, 0, 10), (0, 0, 0))
    classic, modern = draw(scene, lit_by(0.8), camera), draw(scene, lit_by(0.8), camera, quality=quality, **MODERN)
    assert set(np.unique(classic)) == {0, 204}
    assert np.count_nonzero((modern[..., 0] > 20) & (modern[..., 0] < 184)) > 100


@pytest.mark.parametrize("look", Look)
class TestFixtures:
    CAMERA = Camera((0, -20, 4), (0, 0, 0))
    NIGHT = lit_by(rules=LightRules(pool=PoolRules(PoolScope.VIEW, view_budget=0)), water=Water((0, 0, 0)))

    def quay(self, **fields):
        """Water from the lamp's foot to y = -8, and beyond that dry ground which lies lower."""
        water = Part(sheet((-9, -8, 0), (18, 0, 0), (0, 8, 0)), Material(water=True))
        scene = Scene(terrain=[water, Part(sheet((-9, -19, -0.1), (18, 0, 0), (0, 11, 0)))])
        lamp = Lamp(color=(1, 0.5, 0), halo_radius=1.0, group=FixtureGroup.WINDOWS, **fields)
        return scene, scene.add_lights((0, 1, 3), lamp)

    def at(self, picture, point):
        return picture[pixel_of(self.CAMERA, point, SIZE)].astype(int)

    def test_outside_the_pool_one_still_has_a_halo_and_a_streak_that_ends_with_the_water(self, look):
        picture = draw(self.quay()[0], self.NIGHT, self.CAMERA, look=look)
        for place in ((0, 1, 3), (0, -6.5, 0)):
            red, green, blue = self.at(picture, place)
            assert red > 30 and green == pytest.approx(red / 2, abs=3) and blue == 0
        assert self.at(picture, (0, -9.5, 0)).max() == self.at(picture, (4, -6.5, 0)).max() == 0

    def test_a_dark_window_gives_nothing(self, look):
        scene, light = self.quay()
        assert draw(scene, replace(self.NIGHT, dimmers=Dimmers(windows=0)), self.CAMERA, look=look).max() == 0
        scene.switch_lights(light, False)
        assert draw(scene, self.NIGHT, self.CAMERA, look=look).max() == 0

    def test_a_window_that_faces_away_gives_nothing(self, look):
        assert (
            draw(self.quay(direction=(0, 1, 0), cone_deg=(50, 100))[0], self.NIGHT, self.CAMERA, look=look).max() == 0
        )

    def test_a_wall_hides_the_halo(self, look):
        scene, _ = self.quay()
        scene.add_objects(cube(4), (0, -4, 1))
        assert self.at(draw(scene, self.NIGHT, self.CAMERA, look=look), (0, 1, 3)).max() == 0
