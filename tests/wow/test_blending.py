"""Which lights apply where."""

import math
import struct

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import envlight
from tests.wow.made import Made, sample, saved, small_world, under, wdbc

SQUARE = [(0, 0), (1000, 0), (1000, 1000), (0, 1000)]


@pytest.fixture(params=["dbc_files", "csv_files"])
def red_at(request, tmp_path):
    """The red byte of the light at a place, through each format."""

    def red(made, gps, **options):
        return 255 * sample(saved(tmp_path, getattr(made, request.param)()), at=gps, **options).terrain_light.color[0]

    return red


@pytest.mark.parametrize(
    ("gps", "red"), [((900, -2000, 50), 200), ((1000, -2200, 50), 100), ((1000, -2000, 300), 50), ((0, 0, 0), 0)]
)
def test_a_sphere_fades_between_its_radii_in_three_dimensions(red_at, gps, red):
    made = Made().red(1, 0).red(2, 200, at=(1000, -2000, 50), radii=(100, 300))
    assert red_at(made, gps) == approx(red, abs=0.01)


def test_the_nearest_centre_is_blended_last(red_at):
    made = Made().red(1, 0).red(2, 200, at=(100, 0, 0), radii=(0, 200)).red(3, 80, at=(0, 300, 0), radii=(200, 400))
    assert red_at(made, (0, 0, 0)) == approx((0 + 80) / 2 / 2 + 200 / 2, abs=0.01)


def test_of_two_with_one_centre_the_larger_inner_radius_goes_first(red_at):
    made = Made().red(1, 0).red(2, 200, at=(100.2, 0, 0), radii=(150, 160)).red(3, 80, at=(100, 0, 0), radii=(500, 600))
    assert red_at(made, (0, 0, 0)) == approx(200)


def test_equal_radii_make_a_hard_edge_and_tiny_spheres_are_skipped(red_at):
    made = Made().red(1, 10).red(2, 200, at=(100, 0, 0), radii=(50, 50)).red(3, 80, at=(500, 0, 0), radii=(2, 2.9))
    assert [red_at(made, (north, 0, 0)) for north in (149, 151, 500)] == approx([200, 10, 10])


def test_the_default_is_the_maps_last_and_otherwise_light_1(red_at):
    made = Made().red(1, 10).red(5, 50, map_id=1).red(4, 40, map_id=1, radii=(10, 20))
    made.red(6, 210, map_id=489, at=(100, 0, 0), radii=(0, 200))
    assert [red_at(made, (0, 0, 0), map=name) for name in (0, "kalimdor", 369, 489)] == approx(
        [10, 40, 10, 110], abs=0.01
    )


def test_with_no_default_and_no_light_1_spheres_blend_over_the_synthesized_sun(red_at):
    made = Made().red(6, 255, at=(100, 0, 0), radii=(0, 200))
    assert red_at(made, (0, 0, 0)) == approx(0.75 * 255, abs=0.01)


def test_a_light_without_bands_is_left_out_with_a_warning(red_at, caplog):
    assert red_at(Made().red(1, 10).light(2, 77, at=(1, 0, 0), radii=(50, 60)), (0, 0, 0)) == approx(10)
    assert "left out (the first is 2)" in caplog.text


@pytest.mark.parametrize(
    ("gps", "red"),
    [((200, 200, 900), 200), ((25, 200, 0), 150), ((200, -25, 0), 50), ((-15, -20, 0), 50), ((700, 700, 0), 0)],
)
def test_a_concave_polygon_fades_over_50_yards_each_side_of_its_edge(red_at, gps, red):
    outline = [(0, 0), (1000, 0), (1000, 400), (400, 400), (400, 1000), (0, 1000)]
    made = Made().red(1, 0).red(2, 200, map_id=13).polygon(2, outline)
    assert red_at(made, gps) == approx(red)


def test_the_first_five_polygons_go_before_spheres(red_at):
    made = Made().red(1, 0).red(9, 250, at=(500, 600, 0), radii=(0, 200))
    for id_ in range(2, 8):
        made.red(id_, 10 * id_, map_id=13).polygon(id_, SQUARE)
    assert red_at(made, (500, 500, 0)) == approx((60 + 250) / 2, abs=0.01)


def test_fog_start_is_formed_after_blending(tmp_path):
    made = Made().params(1, FogEnd=3600, FogScaler=0).params(2, FogEnd=10800, FogScaler=-5)
    made.light(1, 1).light(2, 2, at=(100, 0, 0), radii=(0, 200))
    fog = sample(saved(tmp_path, made.dbc_files()), at=(0, 0, 0)).fog
    assert (fog.start, fog.end) == approx((-100, 200), abs=0.01)


def test_dire_mauls_lights_count_from_the_origin(tmp_path):
    files = Made().red(1, 0).red(2, 200).dbc_files()
    rows = [(1, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0), (2, 429, -3600, 0, 7200, 360, 720, 2, 0, 0, 0, 0)]
    folder = saved(tmp_path, files | {"Light.dbc": wdbc("Ii5f5I", rows)})
    assert 255 * sample(folder, at=(-200, 100, 0), map=429).terrain_light.color[0] == approx(200)


def test_gps_is_a_position_in_the_games_axes(tmp_path):
    folder = saved(tmp_path, small_world().dbc_files())
    assert sample(folder, gps="-300,64,0") == sample(folder, at=(-300, 64, 0)) != sample(folder)
    assert sample(folder, at=(1, 2, 3), gps="-300,64,0") == sample(folder, gps="-300,64,0")


def test_map_dbc_names_maps_and_pins_their_clocks(tmp_path):
    row = struct.pack("<iI240xi12x", 609, 1, 360)
    folder = saved(tmp_path, Made().red(1, 0).red(2, 70, map_id=609).dbc_files())
    (folder / "Map.dbc").write_bytes(wdbc("264s", [(row,)], b"\0DeathKnightStart\0"))
    stage = envlight.Stage(folder, ["map=deathknightstart"])
    assert (stage.start_phase, 255 * stage.evaluate().terrain_light.color[0]) == approx((0.25, 70))
    with pytest.raises(envlight.UsageError, match="did you mean 'Kalimdor'"):
        envlight.Stage(folder, ["map=Kalimdr"])


def test_explain_lists_weights_and_shares_in_blending_order(tmp_path):
    made = Made().red(1, 0).red(2, 9, at=(100, 0, 0), radii=(0, 400)).red(3, 9, map_id=13).polygon(3, SQUARE)
    source = envlight.Stage(saved(tmp_path, made.dbc_files())).source
    why = source.explain(under(gps=(0, 0, 0)))
    assert [(row["light"], row["kind"]) for row in why["lights"]] == [(1, "default"), (3, "polygon"), (2, "sphere")]
    assert [row["weight"] for row in why["lights"]] == approx([1, 0.5, 0.75], abs=1e-4)
    assert [row["share"] for row in why["lights"]] == approx([0.125, 0.125, 0.75], abs=1e-4)
    assert why["lights"][1]["zone"] == "Vale"
    assert "no position" in source.explain(under())["notes"][0]


def test_zones_are_in_the_projects_axes(tmp_path):
    sphere, _, polygon = envlight.Stage(saved(tmp_path, small_world().dbc_files())).source.zones()
    assert (*sphere.centre, sphere.inner_radius, sphere.outer_radius) == approx(
        (-64.5, -500.25, 0, 100.5, 300), abs=0.01
    )
    assert polygon.outline_xy == ((0, 0), (0, 400.5), (-400, 400), (-400, 0))


def _by_the_book(spheres, outline, gps):
    """Every sphere and every edge, with no index, and a winding angle in place of counting crossings."""
    here, corners = complex(*gps[:2]), [complex(*corner) for corner in outline]
    edges = list(zip(corners, corners[1:] + corners[:1], strict=True))
    gap = min(abs(a + (b - a) * min(max(((here - a) / (b - a)).real, 0), 1) - here) for a, b in edges)
    turns = sum(math.atan2((r := (b - here) * (a - here).conjugate()).imag, r.real) for a, b in edges)
    red = 255 * min(max(((gap if abs(turns) > 3 else -gap) + 50) / 100, 0), 1)
    for centre, inner, outer, level in sorted(spheres, key=lambda sphere: -math.dist(sphere[0], gps)):
        red += (level - red) * min(max((outer - math.dist(centre, gps)) / (outer - inner), 0), 1)
    return red


@settings(derandomize=True, deadline=None, max_examples=25, database=None)
@given(st.randoms(use_true_random=True), st.sampled_from([0, -17000, 17000, 40000]))
def test_any_layout_blends_as_an_exhaustive_search_does(tmp_path_factory, random, north):
    def place():
        return (north + random.uniform(-900, 900), random.uniform(-900, 900), random.uniform(-50, 50))

    spheres = [(place(), inner := random.uniform(0, 200), inner + random.uniform(5, 400), 20 * n) for n in range(10)]
    reaches = [random.uniform(100, 900) for _ in range(12)]
    outline = [
        (north + r * math.cos(n * math.tau / 12), r * math.sin(n * math.tau / 12)) for n, r in enumerate(reaches)
    ]
    made = Made().red(1, 0).red(2, 255, map_id=13).polygon(2, outline)
    made.lights += [(100 + n, 13, (1, 1, 1), (0, 0), [1] * 8) for n in range(20)]
    for id_, (centre, inner, outer, level) in enumerate(spheres, 3):
        made.red(id_, level, at=centre, radii=(inner, outer))
    source = envlight.Stage(saved(tmp_path_factory.mktemp("layout"), made.csv_files())).source
    for gps in (place() for _ in range(60)):
        assert 255 * source.evaluate(under(gps=gps)).terrain_light.color[0] == approx(
            _by_the_book(spheres, outline, gps)
        )
