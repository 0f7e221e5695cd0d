import numpy as np
import pytest

from envlight import (
    FIXED_SUN,
    NO_LIGHT,
    EnvironLight,
    Environment,
    Fog,
    FogMode,
    LightType,
    ModelLight,
    ModelLighting,
    environ_from_model,
    lighting_from_environ,
)

SOURCE = ModelLight((9, 8, 7), LightType.DIRECTIONAL, (1, 2, 3), 40.0, (4, 5, 6), 0.5, (7, 8, 9), 0.25)
SUN = EnvironLight.directional((0, 0, 1), (1, 0.5, 0), 2.0, (0.1, 0.2, 0.3), 0.5)


def test_a_source_becomes_a_sample_without_its_place_and_with_nothing_normalised():
    expected = EnvironLight((1, 2, 3), (4, 5, 6), 0.5, (7, 8, 9), 0.25, LightType.DIRECTIONAL, True)
    assert environ_from_model(SOURCE) == expected


def test_no_source_is_the_zero_sample():
    assert (
        environ_from_model(None) == NO_LIGHT == EnvironLight((0, 0, 0), (0, 0, 0), 0, (0, 0, 0), 0, LightType(0), False)
    )


def test_a_sample_fills_slot_0_with_no_place_and_no_scene_ambient():
    pack = lighting_from_environ(environ_from_model(SOURCE))
    assert pack == ModelLighting(
        (ModelLight((0, 0, 0), LightType.DIRECTIONAL, (1, 2, 3), 0, (4, 5, 6), 0.5, (7, 8, 9), 0.25),)
    )


def test_a_valid_omni_sample_counts_though_its_type_is_zero():
    pack = lighting_from_environ(EnvironLight(color=(1, 1, 1), intensity=1.0, type=LightType.OMNI, valid=True))
    assert (pack.count, pack.slots[0].type, pack.slots[0].position) == (1, 0, (0, 0, 0))


@pytest.mark.parametrize(
    "sample", [None, NO_LIGHT, EnvironLight((0, 0, 1), (1, 1, 1), 1.0, type=LightType.DIRECTIONAL)]
)
def test_an_invalid_sample_gives_an_empty_pack(sample):
    assert not np.frombuffer(lighting_from_environ(sample).packed().tobytes(), np.uint8).any()


def test_sources_are_packed_in_order_as_64_bytes_each():
    record = ModelLighting((SOURCE, ModelLight(intensity=2.0), ModelLight(intensity=3.0)), (1, 1, 1)).packed()
    floats = np.frombuffer(record.tobytes(), np.float32)
    assert floats[[0, 4, 6, 7, 8, 11, 12, 15]].tolist() == [9, 1, 3, 40, 4, 0.5, 7, 0.25]
    assert floats[[27, 43]].tolist() == [2, 3]
    assert (record["count"], record["slots"]["kind"][0], record["ambient"].tolist()) == (3, 1, [1, 1, 1])


def test_a_ninth_slot_is_refused():
    with pytest.raises(ValueError, match="8 lights, not 9"):
        ModelLighting((SOURCE,) * 9)


def test_with_no_sample_everything_falls_back_to_the_fixed_sun():
    resolved = Environment().with_fallbacks()
    assert resolved.terrain_light == resolved.entity_light == FIXED_SUN
    assert FIXED_SUN.direction == pytest.approx((-0.5567, -0.3214, 0.7660), abs=1e-4)


def test_entities_fall_back_to_the_terrain_and_interiors_to_the_entity_ambient_alone():
    resolved = Environment(SUN, fill_lights=(NO_LIGHT, SUN)).with_fallbacks()
    assert (resolved.entity_light, resolved.fill_lights) == (SUN, (SUN,))
    assert resolved.interior_light.light_rgb == (0, 0, 0)
    assert resolved.interior_light.ambient_rgb == pytest.approx((0.05, 0.1, 0.15))


def test_fog_is_converted_to_another_scale_and_ground():
    fog = Fog(FogMode.HEIGHT, (0, 0, 0), start=100, end=400, density=0.02, falloff=0.1, height=28)
    converted = Environment(fog=fog, units_per_metre=10, ground_height=8).fog_in_units(1, 100)
    assert (converted.start, converted.end, converted.density, converted.falloff, converted.height) == pytest.approx(
        (10, 40, 0.2, 1, 102)
    )
