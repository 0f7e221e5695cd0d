import math

import pytest
from pytest import approx

import envlight
from envlight.games.wc3 import hook
from envlight.testing import check_hook
from tests.wc3.builders import (
    AMBIENT,
    BEZIER,
    HERMITE,
    LINEAR,
    NONE,
    at,
    chunk,
    floats,
    light,
    mdl,
    mdx,
    node,
    opened,
    sized,
    sun,
    track,
)

STOCK_ROTATION = (0.381539, -0.215864, -0.442587, 0.782271)
STOCK_SUN = (-0.675456, -0.405856, 0.615662)
IDENTITY = (0, 0, 0, 1)


def about(axis, degrees):
    half = math.radians(degrees) / 2
    return (*(math.sin(half) * (index == "xyz".index(axis)) for index in range(3)), math.cos(half))


def rotation(value):
    return track(b"KGRT", NONE, [(0, value)])


@pytest.mark.parametrize(("kind", "expected"), [(NONE, 0.2), (LINEAR, 0.4), (HERMITE, 0.465625), (BEZIER, 0.4375)])
def test_the_four_interpolations_in_both_formats(tmp_path, kind, expected):
    keys = [(0, 0.2, 7, 0.9), (1000, 1, -0.3, 7)] if kind >= HERMITE else [(0, 0.2), (1000, 1)]
    lines = [f"{key[0]}: {key[1]}," + (f" InTan {key[2]}, OutTan {key[3]}," if key[2:] else "") for key in keys]
    text = mdl(f"Intensity 9 {{ {['DontInterp', 'Linear', 'Hermite', 'Bezier'][kind]}, {' '.join(lines)} }}")
    assert sun(opened(tmp_path, mdx(light(tracks=track(b"KLAI", kind, keys)))), 0.25).intensity == approx(expected)
    assert sun(opened(tmp_path, text), 0.25).intensity == approx(expected)


@pytest.mark.parametrize("kind", [HERMITE, BEZIER])
def test_rotations_with_tangents_follow_the_spherical_quadrangle(tmp_path, kind):
    keys = [(0, IDENTITY, IDENTITY, about("x", 30)), (1000, about("y", 90), about("y", 60), IDENTITY)]
    x, y, w = 0.075104, 0.172225, 0.982190
    direction = sun(opened(tmp_path, mdx(light(node(tracks=track(b"KGRT", kind, keys))))), 0.25).direction
    assert direction == approx((2 * w * y, -2 * w * x, 1 - 2 * (x * x + y * y)), abs=1e-5)


def test_a_linear_rotation_turns_evenly_and_the_short_way(tmp_path):
    keys = [(0, IDENTITY), (1000, [-part for part in about("y", 120)])]
    direction = sun(opened(tmp_path, mdx(light(node(tracks=track(b"KGRT", LINEAR, keys))))), 0.25).direction
    assert direction == approx((0.5, 0, math.sqrt(0.75)), abs=1e-6)


def test_a_quaternion_is_not_normalised(tmp_path):
    assert sun(opened(tmp_path, mdx(light(node(tracks=rotation((0.154, 0.222, 0, 0))))))).direction == (0, 0, 1)


def test_channel_orders(tmp_path):
    stored, swapped = (0.25, 0.5, 1.0), (1.0, 0.5, 0.25)
    static = sun(opened(tmp_path, mdx(light(color=stored, ambient=stored))))
    assert (static.color, static.ambient) == (stored, stored)
    tracks = track(b"KLAC", LINEAR, [(0, stored)]) + track(b"KLBC", LINEAR, [(0, stored)])
    for data in (
        mdx(light(tracks=tracks, color=(0, 0, 0))),
        mdl("static Color { 0.25, 0.5, 1 }, AmbColor 1 { Linear, 0: { 0.25, 0.5, 1 }, }"),
    ):
        sample = sun(opened(tmp_path, data))
        assert (sample.color, sample.ambient) == (swapped, swapped)


def test_tangents_are_swapped_with_their_colours(tmp_path):
    black = (0, 0, 0)
    keys = [(0, black, black, (1, 0, 0)), (1000, (0, 1, 0), black, black)]
    assert sun(opened(tmp_path, mdx(light(tracks=track(b"KLAC", BEZIER, keys))))).color == (0, 0.125, 0.375)


def test_only_the_first_sequences_keys_count_and_they_blend_round_midnight(tmp_path):
    keys = [(0, 99), (1250, 1), (1750, 3), (5000, 99)]
    source = opened(tmp_path, mdx(light(tracks=track(b"KLAI", LINEAR, keys)), sequences=[(1000, 2000), (0, 9000)]))
    assert [sun(source, phase).intensity for phase in (0, 0.125, 0.25, 0.5, 0.875)] == [2, 1.5, 1, 2, 2.5]


def test_a_track_with_no_key_in_the_sequence_leaves_the_static_value(tmp_path):
    source = opened(tmp_path, mdx(light(tracks=track(b"KLAI", LINEAR, [(2000, 9)]), intensity=3)))
    assert sun(source).intensity == 3
    assert "no key lies in the sequence" in source.explain(envlight.Conditions())["terrain_light"]["Intensity"]


@pytest.mark.parametrize("duration", [0, 100])
def test_a_global_sequence_that_ends_before_its_key_holds_that_key(tmp_path, duration):
    turning = track(b"KGRT", LINEAR, [(333, STOCK_ROTATION), (400, IDENTITY)], global_id=0)
    source = opened(tmp_path, mdx(light(node(tracks=turning)), durations=[duration]))
    assert sun(source, 0.9, 7.0).direction == approx(STOCK_SUN, abs=1e-5)


def test_a_global_sequence_follows_the_seconds_and_not_the_phase(tmp_path):
    pulse = "Intensity 2 { Linear, GlobalSeqId 1, 0: 0, 2000: 4, }"
    source = opened(tmp_path, mdl(pulse, "GlobalSequences 2 { Duration 5, Duration 2000, }"))
    assert [sun(source, phase, seconds).intensity for phase, seconds in ((0.7, 0), (0, 0.5), (0.3, 5))] == [0, 1, 2]


PARENT = node(1, 2, rotation(about("z", 90)))


@pytest.mark.parametrize(
    "parent",
    [
        chunk(b"BONE", node(5) + bytes(8) + PARENT + bytes(8)),
        chunk(b"ATCH", sized(node(5) + bytes(264)) + sized(PARENT + bytes(264))),
        chunk(b"EVTS", node(5) + b"KEVT\1\0\0\0" + bytes(8) + PARENT),
        chunk(b"CLID", node(5) + b"\2\0\0\0" + floats(0, 0, 0, 9) + PARENT + bytes(28)),
    ],
    ids=lambda data: data[:4].decode(),
)
def test_parents_turn_and_scale_the_light(tmp_path, parent):
    stretch = chunk(b"HELP", node(2, tracks=track(b"KGSC", NONE, [(0, (1, 4, 3))])))
    data = mdx(light(node(0, 1, rotation(about("y", 45)))), more=parent + stretch)
    # Up leans east, then turns north, and is stretched to 4 by 3.
    assert sun(opened(tmp_path, data)).direction == approx((0, 0.8, 0.6), abs=1e-6)


def test_mdl_parents_are_numbered_by_their_order_where_they_have_no_id(tmp_path):
    helper = 'Helper "Axis" { DontInherit { Rotation }, Rotation 2 { Linear, 0: {0,0,0,1}, 1000: {0,1,0,0}, } }'
    geometry = 'Geoset { Vertices 1 { { 1, 2, 3 }, } Name "odd } name", }'
    assert sun(opened(tmp_path, mdl("Parent 1,", geometry + helper))).direction == approx((1, 0, 0))


@pytest.mark.parametrize(
    ("version", "size"), [(800, 44), (900, 44), (1100, 44), (1200, 48), (1300, 60), (1500, 60), (1800, 72), (1500, 72)]
)
def test_each_versions_fields(tmp_path, version, size):
    tracks = track(b"KLAS", HERMITE, [(0, 1, 2, 3)]) + track(b"KLDA", LINEAR, [(0, 1)]) + track(b"KLBI", 1, [(0, 6)])
    first = light(tracks=tracks + b"KLZZ" + bytes(9), color=(1, 0.5, 0), intensity=2, ambient=(0, 0, 0.5), size=size)
    source = opened(tmp_path, mdx(first, light(node(1), kind=AMBIENT, size=size), version=version))
    assert (sun(source).light_rgb, sun(source).ambient_rgb) == ((2, 1, 0), (0, 0, 3))
    assert [entry["type"] for entry in source.describe()["terrain_model"]["lights"]] == ["directional", "ambient"]


def test_tracks_left_out_of_the_lights_size_still_count(tmp_path):
    assert sun(opened(tmp_path, mdx(light() + track(b"KLAI", LINEAR, [(0, 5)])))).intensity == 5


def test_the_first_light_counts_even_when_hidden_and_nothing_is_clamped(tmp_path):
    first = light(tracks=track(b"KLAV", NONE, [(0, 0)]), intensity=500, level=-0.5)
    sample = sun(opened(tmp_path, mdx(first, light(node(1)))))
    assert (sample.valid, sample.intensity, sample.ambient_intensity) == (True, 500, -0.5)


def test_a_lone_model_fills_terrain_light_and_a_second_entity_light(tmp_path):
    (tmp_path / "unit.mdl").write_text(mdl("static Intensity 7,"))
    assert not at(opened(tmp_path, mdx(light()))).entity_light.valid
    pair = opened(tmp_path, mdx(light()), unit=tmp_path / "unit.mdl")
    assert (at(pair).terrain_light.intensity, at(pair).entity_light.intensity) == (1, 7)
    assert set(pair.files) == {tmp_path / "model.mdx", tmp_path / "unit.mdl"}
    assert at(opened(tmp_path, mdx(light()), unit="wc3:Dungeon")).entity_light.intensity == 1.6


CLEAN = mdl("static Intensity 1.5e-001, // dim\n Color 2 {\n Linear,\n 0: { 1, 0, 0 },\n 1000: { 0, 0, 1 },\n }")
SAVED = {
    "byte-order mark": b"\xef\xbb\xbf" + CLEAN.encode(),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "blank lines": CLEAN.replace("\n", "\n\n \t\n").encode(),
    "upper case": CLEAN.upper().encode(),
    "no commas": CLEAN.replace(",", " ").encode(),
    "no counts": CLEAN.replace("Color 2", "Color").encode(),
    "a code page": CLEAN.replace("Sun", "Солнце").replace("dim", "тускло").encode("cp1251"),
    "slashes in a name": CLEAN.replace("Sun", "a // b {").encode(),
}


@pytest.mark.parametrize("name", ["Nuit d'été.MDL", "mislabelled.mdx", "no suffix"])
@pytest.mark.parametrize("way", SAVED)
def test_mdl_as_people_save_it(tmp_path, way, name):
    assert sun(opened(tmp_path, SAVED[way], name), 0.25).light_rgb == approx((0.0375, 0, 0.1125))


def test_explain_names_the_keys(tmp_path):
    answer = opened(tmp_path, CLEAN).explain(envlight.Conditions(0.2))
    assert answer["terrain_light"]["Color"] == "0.2 0 0.8 (Linear, 20% from 0 ms (00:00) to 1000 ms (00:00))"
    assert not answer["is_day"]
    assert "-O unit=" in answer["entity_light"]


def intensity(keys, kind=LINEAR, global_id=-1):
    return mdx(light(tracks=track(b"KLAI", kind, keys, global_id)))


PLANTED = {
    "unsorted-keys": ("fault", intensity([(0, 1), (600, 2), (300, 3), (1000, 1)])),
    "duplicate-keys": ("fault", intensity([(0, 1), (500, 2), (500, 3), (1000, 1)])),
    "midnight-jump": ("fault", intensity([(0, 1), (1000, 2)])),
    "missing-global-sequence": ("fault", intensity([(0, 1)], global_id=3)),
    "missing-parent": ("fault", mdx(light(node(0, 9)))),
    "keys-outside": ("note", intensity([(0, 1), (1001, 2)])),
    "open-ends": ("note", intensity([(100, 1), (900, 2)])),
    "non-unit-rotation": ("note", mdx(light(node(tracks=rotation((0.1, 0, 0, 0.5)))))),
    "extra-lights": ("note", mdx(light(), light(node(1)))),
    "not-directional": ("note", mdx(light(kind=AMBIENT))),
    "hd-model": ("note", mdx(light(), version=1000)),
}


@pytest.mark.parametrize("kind", PLANTED)
def test_a_planted_fault_is_the_only_finding_and_breaks_no_contract(tmp_path, kind):
    severity, data = PLANTED[kind]
    [finding] = opened(tmp_path, data).findings()
    assert (finding.kind, finding.severity) == (kind, severity)
    assert "model.mdx" in finding.where
    check_hook(hook, [tmp_path / "model.mdx"])


def test_unsorted_keys_are_read_in_order(tmp_path):
    assert sun(opened(tmp_path, PLANTED["unsorted-keys"][1]), 0.45).intensity == approx(2.5)


def test_steps_are_declared_as_jumps(tmp_path):
    source = opened(tmp_path, intensity([(250, 1), (500, 1), (750, 2)], NONE))
    assert [jump.start_phase for jump in source.jumps()] == [0.25, 0.75]
    assert [sun(source, phase).intensity for phase in (0.1, 0.25, 0.7499, 0.75)] == [2, 1, 1, 2]
    assert not source.findings()
