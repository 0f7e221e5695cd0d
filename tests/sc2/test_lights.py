import math

import pytest
from pytest import approx

from envlight import InputError, Severity, Stage, UsageError, check, unit
from tests.sc2.builders import catalog, key, kinds, lamp, light, open_catalog

GREY = "0.5,0.5,0.5"


def ambient_at(stage, time):
    return stage.evaluate(time).terrain_light.ambient


def level(value, **values):
    return key(AmbientColor=f"{value},{value},{value}", **values)


def test_the_preset_is_default_light_with_fill_and_back():
    sample = Stage("sc2:default").evaluate("12:00")
    assert sample.terrain_light == sample.entity_light
    assert sample.terrain_light.direction == approx((-0.412953, 0.598833, 0.686199), abs=1e-5)
    assert sample.terrain_light.light_rgb == approx((1.02, 0.992157 * 1.02, 0.901961 * 1.02))
    assert sample.terrain_light.ambient_rgb == approx((0.454902, 0.509804, 0.454902))
    fill, back = sample.fill_lights
    assert (fill.color, fill.intensity) == ((0.403922, 0.458824, 0.792157), 0.73)
    assert back.direction == approx((-0.910194, -0.309146, -0.275637), abs=1e-5)
    assert fill.ambient_rgb == back.ambient_rgb == (0, 0, 0)


def test_a_light_with_no_keys_has_the_built_in_values(tmp_path):
    stage = open_catalog(tmp_path, light("A"))
    sun = stage.evaluate().terrain_light
    assert (sun.light_rgb, sun.ambient) == ((0.8, 0.8, 0.8), (0.156863, 0.003922, 0.003922))
    assert sun.direction == approx(unit((0.56, -0.49, 0.66)))
    assert stage.start_phase == 0.25
    assert stage.source.day_length_s == approx(771, abs=1)


def test_a_catalog_may_patch_the_built_in_values(tmp_path):
    stage = open_catalog(tmp_path, light("A", level(0.3)), f"<SLightInfo>{lamp(ColorMultiplier=2)}</SLightInfo>")
    assert stage.evaluate().terrain_light.intensity == 2


def test_children_win_over_attributes_and_zero_is_a_value(tmp_path):
    off = '<DirectionalLight index="Key" ColorMultiplier="3"><ColorMultiplier value="0"/></DirectionalLight>'
    stage = open_catalog(tmp_path, light("A", key('<AmbientColor value="1.000001,0,0"/>', off, AmbientColor=GREY)))
    sun = stage.evaluate().terrain_light
    assert (sun.valid, sun.intensity, sun.ambient) == (True, 0, (1.000001, 0, 0))


def test_a_light_region_keeps_its_ambient_to_itself(tmp_path):
    region = '<LightRegions index="0" AmbientColor="1,0,0"><AmbientColor value="1,0,0"/></LightRegions>'
    assert ambient_at(open_catalog(tmp_path, light("A", key(region, AmbientColor=GREY))), 0) == (0.5, 0.5, 0.5)


def test_a_vector_by_component_keeps_the_others(tmp_path):
    child = light("B", key('<AmbientColor Y="0.9"/>', index=0), parent="A")
    assert ambient_at(open_catalog(tmp_path, light("A", level(0.2, index=0)), child, light="B"), 0) == (0.2, 0.9, 0.2)


def test_a_patch_merges_by_field_and_reaches_children(tmp_path):
    base = tmp_path / "base.xml"
    first = key(lamp(Color=GREY, ColorMultiplier=2, Direction="3,0,-4"), index=0)
    base.write_bytes(catalog(light("C", parent="B"), light("B", parent="A"), light("A", first)))
    stage = open_catalog(tmp_path, light("A", key(lamp(Color="1,0,0"), index=0)), light="C", base=[base])
    sun = stage.evaluate().terrain_light
    assert (sun.light_rgb, sun.direction) == ((2, 0, 0), approx((-0.6, 0, 0.8)))
    assert stage.source.describe()["parents"] == ["B", "A"]


def test_a_child_leaves_its_parent_alone(tmp_path):
    entries = light("B", level(0.9, index=0), parent="A"), light("A", level(0.2, index=0), level(0.2, TimeOfDay="5"))
    stage = open_catalog(tmp_path, *entries)
    stage.source.findings()
    assert ambient_at(stage, 0) == (0.2, 0.2, 0.2)


def test_an_appended_key_starts_from_the_built_in_values(tmp_path):
    stage = open_catalog(tmp_path, light("A", key(lamp(ColorMultiplier=3), index=0), key(TimeOfDay="12:00:00")))
    assert stage.evaluate("12:00").terrain_light.intensity == 0.8


def test_the_untouched_placeholder_is_no_key(tmp_path):
    assert ambient_at(open_catalog(tmp_path, light("A", level(0.7, TimeOfDay="12:00:00"))), 0) == (0.7, 0.7, 0.7)


def test_a_removed_slot_keeps_its_number(tmp_path):
    keys = [level(value, TimeOfDay=f"{hour}:00:00") for value, hour in ((0.1, 3), (0.2, 6), (0.3, 9))]
    patches = light("A", key(index=1, removed=1)), light("A", level(0.9, index=2), level(0.5, index=7))
    stage = open_catalog(tmp_path, light("A", *keys), *patches)
    assert stage.source.describe()["keys"] == ["00:00", "06:00", "09:00"]
    assert ambient_at(stage, "06:00") == (0.9, 0.9, 0.9)


def test_the_real_core_replaces_the_built_in_one(tmp_path):
    core = light("default", key(), default=1), light("DefaultLight", level(0.4))
    stage = open_catalog(tmp_path, *core, light("A", level(0.1), level(0.6, index=1)), light="A")
    assert (ambient_at(stage, 0), kinds(stage)) == ((0.6, 0.6, 0.6), [])
    stage = open_catalog(tmp_path, *core, light="DefaultLight")
    assert (ambient_at(stage, 0), kinds(stage)) == ((0.4, 0.4, 0.4), [])


@pytest.mark.parametrize(
    ("text", "time"), [("20:00", "00:20"), ("05", "00:00:05"), ("6:30:00", "06:30"), ("24:00:00", "00:00")]
)
def test_times_are_right_aligned(tmp_path, text, time):
    assert open_catalog(tmp_path, light("A", key(TimeOfDay=text))).source.describe()["keys"] == [time]


def test_the_clock_scales_keys_and_the_start_but_never_shifts_them(tmp_path):
    clock = '<TimePerDay value="12:00:00"/><TimeStart value="09:00:00"/>'
    stage = open_catalog(tmp_path, light("A", clock, level(0, index=0), level(1, TimeOfDay="06:00:00")))
    assert (stage.start_phase, ambient_at(stage, 0.5)) == (0.75, (1, 1, 1))


def test_unsorted_keys_blend_field_by_field_and_across_midnight(tmp_path):
    late = key(lamp(Color="1,1,1", ColorMultiplier=3, Direction="0,0,-5"), TimeOfDay="21:00:00")
    early = key(lamp(Color="0,0,0", ColorMultiplier=1, Direction="-1,0,0"), TimeOfDay="03:00:00")
    stage = open_catalog(tmp_path, light("A", late, early))
    for time in ("00:00", "12:00"):
        sun = stage.evaluate(time).terrain_light
        assert sun.light_rgb == approx((1, 1, 1))
        assert sun.direction == approx((math.sqrt(0.5), 0, math.sqrt(0.5)))
    assert stage.evaluate("22:30").terrain_light.intensity == approx(2.5)
    why = stage.source.explain(stage.conditions("22:30"))
    assert (why["from"], why["to"], why["weight"]) == ("key 1 at 21:00", "key 2 at 03:00", approx(0.25))
    [finding] = [finding for finding in check(stage) if finding.kind == "unsorted-keys"]
    assert (finding.severity, finding.where) == (Severity.NOTE, f"{tmp_path / 'lights.xml'}: CLight A")


def test_directions_that_cancel_or_are_zero(tmp_path):
    keys = key(lamp(Direction="1,0,0"), index=0), key(lamp(Direction="-1,0,0"), TimeOfDay="12:00:00")
    assert open_catalog(tmp_path, light("A", *keys)).evaluate("06:00").terrain_light.direction == (-1, 0, 0)
    stage = open_catalog(tmp_path, light("A", key(lamp(Direction="0,-0.000000,0"))))
    assert (stage.evaluate().terrain_light.direction, kinds(stage)) == ((0, 0, 1), ["zero-direction"])


@pytest.mark.parametrize(("time", "severity"), [("08:00:00", Severity.FAULT), ("00", Severity.NOTE)])
def test_of_two_keys_at_one_time_the_first_counts(tmp_path, time, severity):
    stage = open_catalog(tmp_path, light("A", level(0.2, TimeOfDay=time), level(0.9, TimeOfDay=time)))
    assert ambient_at(stage, 0.7) == (0.2, 0.2, 0.2)
    [finding] = check(stage)
    assert (finding.kind, finding.severity) == ("duplicate-keys", severity)
    assert "CLight A, key 2 at 0" in finding.where
    assert 'index="1"' in finding.fix


def test_a_portrait_may_be_lit_from_below_but_a_day_may_not(tmp_path):
    upward = lamp(Direction="0,0,1")
    [finding] = check(open_catalog(tmp_path, light("A", key(upward))))
    assert (finding.kind, finding.severity) == ("sun-underground", Severity.NOTE)
    [finding] = check(open_catalog(tmp_path, light("A", key(upward), key(upward, TimeOfDay="12:00:00"))))
    assert (finding.kind, finding.severity) == ("sun-underground", Severity.FAULT)


def test_params_scale_the_light_only_when_asked(tmp_path):
    values = {"HDRDiffuseMultiplier": 2, "TerrainHDRDiffuse": 0.25, "HDRExposure": 0.8}
    entry = light("A", key(*(f'<Param index="{name}" value="{value}"/>' for name, value in values.items())))
    plain, scaled = (open_catalog(tmp_path, entry, hdr_diffuse=on).evaluate() for on in (False, True))
    assert (plain.terrain_light.intensity, plain.entity_light.intensity, plain.exposure) == (0.8, 0.8, 0.5)
    assert (scaled.terrain_light.intensity, scaled.entity_light.intensity) == (0.4, 1.6)


def test_lamps_follow_the_light_and_not_the_clock(tmp_path):
    assert Stage("sc2:default").evaluate("00:00").dimmers.lamps == 0
    assert open_catalog(tmp_path, light("A", key(lamp(ColorMultiplier=0.1)))).evaluate("12:00").dimmers.lamps == 1


def test_a_missing_parent_is_approximate_and_says_so(tmp_path, caplog):
    stage = open_catalog(tmp_path, light("A", level(0.2, index=0), parent="Agria"))
    sun = stage.evaluate().terrain_light
    assert (sun.ambient, sun.intensity) == ((0.2, 0.2, 0.2), 1.02)
    assert kinds(stage) == ["approximate-light"]
    assert "builds on Agria" in caplog.text


def test_a_cycle_is_an_error(tmp_path):
    with pytest.raises(InputError, match=r"lights\.xml: CLight A: .*cycle: A > B > A"):
        open_catalog(tmp_path, light("A", parent="B"), light("B", parent="A"))


def test_choosing_among_several_lights(tmp_path, caplog):
    entries = light("Still", level(0.1)), light("Day", level(0.2), level(0.3, TimeOfDay="1:00:00")), "<CLight/>"
    described = open_catalog(tmp_path, *entries).source.describe()
    assert (described["light"], described["lights"]) == ("Day", ["Still", "Day"])
    assert "has 2 lights; this is Day" in caplog.text
    assert ambient_at(open_catalog(tmp_path, *entries, light="still"), 0) == (0.1, 0.1, 0.1)
    with pytest.raises(UsageError, match=r"did you mean 'Still'.*Day, DefaultLight, Still"):
        open_catalog(tmp_path, *entries, light="Stil")
    with pytest.raises(InputError, match="it has no CLight"):
        open_catalog(tmp_path)
