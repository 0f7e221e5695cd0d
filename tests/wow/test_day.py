"""Bands over the day, fog, the light's direction, the sky and the slots."""

import math

import pytest
from pytest import approx

import envlight
from envlight.testing import check_hook
from tests.wow.made import Made, in_bytes, sample, saved, small_world, under


def one_light(folder, **bands):
    return saved(folder, Made().params(12, **bands).light(1, 12).dbc_files())


@pytest.mark.parametrize(
    ("keys", "time", "blue"),
    [
        ([(720, 100), (1440, 200)], 1152, 160),
        ([(720, 100), (1440, 200)], 2520, 150),
        ([(720, 100), (1440, 200)], 180, 125),
        ([(900, 77)], 100, 77),
        ([], 100, 0),
        ([(720, 100), (1440, 200), (0, 0)], 360, 50),
        ([(0, 0), (720, 10), (720, 200), (1440, 100)], 720, 200),
        ([(0, 0), (720, 10), (720, 200), (1440, 100)], 360, 5),
        ([(0, 40), (2880, 80)], 1440, 60),
        ([(0, 40), (2880, 80)], 0, 40),
        ([(3600, 100), (1440, 200)], 1152, 160),
    ],
)
def test_a_band_is_linear_and_wraps(tmp_path, keys, time, blue):
    light = sample(one_light(tmp_path, DirectColor=keys), time / 2880).terrain_light
    assert in_bytes(light.color) == approx([0, 0, blue])


def test_each_band_has_its_own_keys_and_the_top_byte_is_unused(tmp_path):
    direct, ambient = [(720, 0xFFFF6700), (1440, 0xFF8800)], [(0, 0x000000), (1000, 0x0A141E), (1304, 0x1E2832)]
    got = sample(one_light(tmp_path, DirectColor=direct, AmbientColor=ambient), 0.4)
    assert in_bytes(got.terrain_light.light_rgb) == approx([255, 122.8, 0])
    assert in_bytes(got.terrain_light.ambient_rgb) == approx([20, 30, 40])
    assert got.entity_light == got.terrain_light


@pytest.mark.parametrize(
    ("end", "fraction", "expected"),
    [(18000, 0.25, (125, 500)), (3600, -0.5, (-50, 100)), (36, -200, (-10, 10)), ([], 3, (10, 10))],
)
def test_fog_is_in_yards_within_the_clients_limits(tmp_path, end, fraction, expected):
    got = sample(one_light(tmp_path, FogEnd=end, FogScaler=fraction, SkyFogColor=0x4D788F))
    assert (got.fog.start, got.fog.end) == approx(expected)
    assert in_bytes(got.fog.color) == approx([77, 120, 143])
    assert got.fog_in_units(1, 0).end == approx(expected[1] * 0.9144)


@pytest.mark.parametrize(
    ("phases", "direction"),
    [
        ((0, 0.5), (-0.56472, 0.56472, 0.60182)),
        ((0.25, 0.75), (-0.66446, 0.66446, 0.34202)),
        ((0.4, 0.9), (-0.61113, 0.61113, 0.50302)),
    ],
)
def test_the_light_stays_in_the_north_west(tmp_path, phases, direction):
    for phase in phases:
        assert sample(one_light(tmp_path), phase).terrain_light.direction == approx(direction, abs=1e-5)


@pytest.mark.parametrize(
    ("phase", "direction"),
    [(0, (0.94868, 0, 0.31623)), (0.25, (0, -0.70711, 0.70711)), (0.4, (-0.44073, -0.32021, 0.83859))],
)
def test_the_synthesized_sun(phase, direction):
    got = sample("wow:synthetic", phase)
    assert got.terrain_light.direction == approx(direction, abs=1e-5)
    assert (*got.entity_light.light_rgb, *got.entity_light.ambient_rgb) == approx((0.5, 0.475, 0.425, 0.5, 0.5, 0.6))
    assert (*got.fog.color, got.fog.start, got.fog.end) == approx((0.6, 0.7, 0.85, 500, 650))


def test_the_sky_bands_stand_at_the_domes_rings(tmp_path):
    names = ("SkyFogColor", "SkySmogColor", "SkyBand2Color", "SkyBand1Color", "SkyMiddleColor", "SkyTopColor")
    stops = sample(one_light(tmp_path, **{name: 10 * n for n, name in enumerate(names)})).sky.gradient
    assert [stop.elevation_deg for stop in stops] == approx([0, 1.83, 3.72, 9.84, 16.79, 90], abs=0.01)
    assert [255 * stop.color[2] for stop in stops] == approx([0, 10, 20, 30, 40, 50])


def test_the_sun_moon_and_stars_keep_their_own_hours(tmp_path):
    folder = one_light(tmp_path, SunColor=0xFF8000)

    def layers(phase):
        return {layer.mesh: layer for layer in sample(folder, phase).sky.layers}

    def from_zenith(degrees):
        level = math.sin(math.radians(degrees)) / math.sqrt(2)
        return approx([-level, level, math.cos(math.radians(degrees))], abs=1e-4)

    assert (set(layers(0.5)), set(layers(0)), set(layers(0.2))) == ({"sun"}, {"stars", "moon"}, set())
    assert [row[2] for row in layers(0.5)["sun"].rotation] == from_zenith(5)
    assert [row[2] for row in layers(0.699653)["sun"].rotation] == from_zenith(52.5)
    assert [row[2] for row in layers(0)["moon"].rotation] == from_zenith(35)
    assert in_bytes(layers(0.5)["sun"].tint) == approx([255, 128, 0])
    assert [layers(phase)["stars"].opacity for phase in (0.1, 0.15625, 0.96875)] == approx([1, 0.5, 0.5])


@pytest.mark.parametrize("slots", [5, 8])
@pytest.mark.parametrize(
    ("options", "blue", "rain"),
    [
        ({}, 10, 0),
        ({"underwater": True}, 20, 0),
        ({"storm": "on"}, 50, 1),
        ({"storm": 0.25}, 20, 0.25),
        ({"storm": 0.5, "underwater": True}, 60, 0),
        ({"dead": True, "storm": 1, "underwater": True}, 200, 0),
    ],
)
def test_slots(tmp_path, slots, options, blue, rain):
    made = Made().light(1, 1, 2, 3, 4, 5)
    for id_, level in enumerate((10, 20, 50, 100, 200), 1):
        made.params(id_, DirectColor=level)
    got = sample(saved(tmp_path, made.dbc_files(slots)), **options)
    assert 255 * got.terrain_light.color[2] == approx(blue)
    assert got.weather.rain == rain
    assert any(layer.over_land for layer in got.sky.layers) == bool(rain)


@pytest.mark.parametrize("options", [{"underwater": True}, {"storm": 1}, {"dead": True}])
def test_an_unset_or_broken_slot_falls_back_to_the_clear_one(tmp_path, options):
    made = Made().params(7, DirectColor=99).light(1, 7, 0, 555, 0, 556)
    assert 255 * sample(saved(tmp_path, made.dbc_files()), **options).terrain_light.color[2] == approx(99)


def test_water_takes_the_middle_of_shallow_and_deep_mixed_with_the_sky(tmp_path):
    water = sample(saved(tmp_path, small_world().dbc_files())).water
    assert (*in_bytes(water.color), water.opacity) == approx((38, 104, 144, 0.3))


@pytest.mark.parametrize("options", [{}, {"storm": 0.5}, {"underwater": True}, {"dead": True}])
def test_the_hook_keeps_the_contract(tmp_path, options):
    folder = saved(tmp_path, small_world().dbc_files())
    check_hook(
        envlight.installed_hooks()["wow"], ["synthetic", folder], options, position=under(gps=(-300, 9, 0)).position
    )


def test_keys_that_meet_are_declared_as_jumps(tmp_path):
    folder = one_light(tmp_path, DirectColor=[(0, 0), (720, 0), (720, 255), (2880, 255)])
    assert [jump.start_phase for jump in envlight.Stage(folder).source.jumps()] == [0, 0.25]
    check_hook(envlight.installed_hooks()["wow"], folder)
