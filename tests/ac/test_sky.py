"""Sky objects, weather and the AdminEnvirons override, as evaluated."""

import math
import struct

import numpy as np
import pytest

from envlight import Conditions, Shelter, UsageError
from tests.ac.test_day import as_bytes, fog_of, near
from tests.ac.writing import records as r
from tests.ac.writing.game import sunny

STARS, AMBER_MOON, CLOUDS, SUN = "0x01000012", "0x01000013", "0x01000015", "0x01000016"


def layers_of(sample):
    return {layer.mesh: layer for layer in sample.sky.layers}


def test_example_22_the_sun_on_its_arc_and_the_stars_at_dawn(opened, two_groups):
    stage = opened(two_groups, day_group=0)
    assert SUN not in layers_of(stage.evaluate(0.16))
    for phase, direction in ((0.3, (0.95338, 0, 0.30177)), (0.55, (0, 0, 1))):
        assert tuple(np.array(layers_of(stage.evaluate(phase))[SUN].rotation) @ (1, 0, 0)) == near(*direction)
    assert 1 - layers_of(stage.evaluate(0.185))[STARS].opacity == pytest.approx(0.35, abs=1e-4)
    assert STARS not in layers_of(stage.evaluate(0.5))


def test_the_generated_sun_keeps_the_same_arc(opened):
    stage = opened("ac:sunny")
    assert tuple(np.array(layers_of(stage.evaluate(0.3))["sun"].rotation) @ (0, 0, 1)) == near(0.95338, 0, 0.30177)
    assert list(layers_of(stage.evaluate(0.1))) == ["stars", "amber-moon", "green-moon", "clouds"]
    assert list(layers_of(stage.evaluate(0.5))) == ["sun", "clouds"]


def test_the_heading_turns_first_and_clockwise(game, opened):
    game.groups = [sunny([r.sky_object(1, angles=(30, 0))], [[r.replace(0, rotate=90)]] * 11)]
    [layer] = opened(game).evaluate().sky.layers
    assert np.allclose(np.array(layer.rotation).T[:2], [(0, -1, 0), (math.sqrt(0.75), 0, 0.5)])


def test_a_window_does_not_wrap_at_midnight(opened, two_groups):
    stage = opened(two_groups, day_group=1)
    assert not any(AMBER_MOON in layers_of(stage.evaluate(phase)) for phase in (0.0, 0.05, 0.5, 0.95))


def test_a_value_stays_until_two_keyframes_set_it_again(game, opened):
    replaces = [[r.replace(0, luminosity=percent)] for percent in (0, 20, 40, 0, 0, 0, 0, 90, 70, 0, 0)]
    game.groups = [sunny([r.sky_object(1)], replaces)]
    stage = opened(game)
    levels = [stage.evaluate(phase).sky.layers[0].luminosity for phase in (0.01, 0.09, 0.5, 0.87, 0.99)]
    assert tuple(levels) == near(0, 0.3, 0.4, 0.8, 0.7)


def test_layers_are_lit_as_outdoor_objects_and_scroll_in_real_seconds(opened, two_groups):
    sample = opened(two_groups, day_group=0).evaluate(0.08, elapsed_s=10)
    clouds = layers_of(sample)[CLOUDS]
    assert clouds.tint == near(0.40224, 0.26950, 0.51286)
    assert clouds.scroll_uv == near(0.87, 0.13)
    assert not (clouds.follows_height or clouds.over_land or sample.sky.fogged or sample.weather.rain)


def test_weather_follows_the_viewer_and_stays_out_of_rooms(game, opened):
    game.groups = [sunny([r.sky_object(bits, velocity=(0, -2), properties=bits) for bits in (4, 5, 13)])]
    source = opened(game).source
    outdoors, indoors = (source.evaluate(Conditions(shelter=shelter)) for shelter in (Shelter.OUTDOOR, Shelter.OPEN))
    placed = [(layer.offset_m[2], layer.follows_height, layer.over_land) for layer in outdoors.sky.layers]
    assert placed == [(-120, False, False), (-120, False, True), (0, True, True)]
    assert (outdoors.weather.rain, list(layers_of(indoors))) == (1, ["0x00000004"])
    dry = opened(game, weather=False).evaluate()
    assert (dry.sky.layers, dry.weather.rain) == ((), 0)


@pytest.mark.parametrize("source", ["preset", "model", "script"])
def test_lightning_flashes_in_its_windows_and_leaves_the_light_alone(game, opened, source):
    model, script = (0x02000BA6, 0) if source == "model" else (0x02000001, 0x33000453)
    game.groups = [sunny([r.sky_object(model, (0.4, 0.5), script=script, properties=13)])]
    stage, calm = (opened("ac:rainy" if source == "preset" else game, weather=on) for on in (True, False))
    frames = [stage.evaluate(0.45, elapsed_s=frame / 30) for frame in range(600)]
    assert 0 < sum(sample.weather.flash > 0 for sample in frames) < 100
    assert all(("lightning" in layers_of(sample)) == (sample.weather.flash > 0) for sample in frames)
    assert len({(sample.terrain_light, sample.entity_light, sample.fog) for sample in frames}) == 1
    assert "lightning" in stage.sky_meshes
    brightest_s = max(range(600), key=lambda frame: frames[frame].weather.flash) / 30
    assert stage.evaluate(0.45, elapsed_s=brightest_s).weather.flash > 0.8
    assert stage.evaluate(0.55, elapsed_s=brightest_s).weather.flash == 0
    assert calm.evaluate(0.45, elapsed_s=brightest_s).weather.flash == 0


def test_example_23_half_way_into_red_fog(opened):
    stage = opened("ac:sunny")
    day = stage.evaluate(0.5)
    stage.source.override = stage.source.override.received(struct.pack("<II", 0xEA60, 1)).advanced(9.5)
    sample = stage.evaluate(0.5)
    assert fog_of(sample) == (75, 1225, 172, 100, 110)
    assert (sample.terrain_light.ambient_intensity, *as_bytes(sample.terrain_light.ambient)) == near(
        0.375, 190, 115, 127
    )
    assert sample.entity_light.ambient_intensity == pytest.approx(0.375 + 0.2 * 0.76765, abs=1e-4)
    assert sample.terrain_light.light_rgb == day.terrain_light.light_rgb
    assert (sample.sky.fogged, list(layers_of(sample))) == (True, ["sun"])


OVERRIDES = {
    "red-fog": (1, 50, (150, 0, 0), (150, 0, 0), 0.4),
    "blue-fog": (2, 50, (50, 0, 150), (50, 0, 150), 0.3),
    "white-fog": (3, 30, (100, 100, 100), (100, 100, 100), 0.4),
    "green-fog": (4, 50, (30, 100, 0), (30, 100, 0), 0.3),
    "black-fog": (5, 40, (0, 0, 0), (150, 150, 150), 0.8),
    "BlackFog2": (6, 40, (0, 0, 0), (150, 150, 150), 0.8),
    "9999": (9999, 30, (100, 100, 100), (100, 100, 100), 0.4),
}


@pytest.mark.parametrize("name", OVERRIDES)
def test_an_option_starts_settled(opened, name):
    value, end_m, fog, ambient, level = OVERRIDES[name]
    sample = opened("ac:sunny", environ=name).evaluate(0.5)
    assert fog_of(sample) == (0, end_m, *fog)
    assert (*as_bytes(sample.terrain_light.ambient), sample.terrain_light.ambient_intensity) == near(*ambient, level)
    assert sample == opened("ac:sunny", environ=hex(value)).evaluate(0.5)


def test_the_fade_frame_by_frame(opened):
    source = opened("ac:sunny").source
    day = source.evaluate(Conditions())
    source.override = source.override.received(struct.pack("<I", 4))
    ends_m = []
    for _ in range(41):
        ends_m.append(source.evaluate(Conditions()).fog.end)
        source.override = source.override.advanced(0.5).advanced(100, Shelter.SEALED)
    assert ends_m == pytest.approx([*np.linspace(2400, 50, 39), 50, 50])
    assert source.evaluate(Conditions(shelter=Shelter.SEALED)).interior_light.ambient_rgb == (0.2, 0.2, 0.2)
    source.override = source.override.received(0)
    assert source.evaluate(Conditions()) == day


def test_sounds_change_nothing(opened):
    fading = opened("ac:sunny").source.override.received(1).advanced(3)
    assert all(fading.received(struct.pack("<II", 0xEA60, value)) == fading for value in range(0x65, 0x7C))
    assert opened("ac:sunny", environ="0x76").evaluate() == opened("ac:sunny").evaluate()
    with pytest.raises(UsageError, match="opcode 0xEA60 and one u32"):
        fading.received(struct.pack("<II", 0xF7B0, 1))
