"""What `diff` reports, and the files that it reads."""

import contextlib
import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import envlight
from envlight import EnvlightError, InputError, UsageError
from tests.tools.dumping import as_csv, as_json, changed, day

# The toy's fog is red by 0.2 at midnight, 0.45 at 06:00 and 0.7 at noon.
CLEAN = "time,fog.color.r,fog.mode\n00:00,0.2,linear\n06:00,0.45,linear\n12:00,0.7,linear\n"
RECORDS = [{"phase": phase, "fog": {"color": [red, 0.4, 0.6]}} for phase, red in ((0, 0.2), (0.25, 0.45), (0.5, 0.7))]


def compared(toy, name, text):
    Path(name).write_bytes(text.encode())
    return envlight.diff(toy, name)


def test_the_worst_difference_comes_first_with_its_time_and_values(toy):
    records = day()
    records[24]["fog"]["color"][0] += 0.1
    records[25]["fog"]["color"][0] += 0.05
    records[48]["terrain_light"]["intensity"] = 0.5
    first, second = envlight.diff(as_csv(records), toy).differences
    assert (first.column, first.time, first.a, first.b) == ("terrain_light.intensity", "12:00", [0.5], [0.8])
    assert (second.column, second.time, second.times_over) == ("fog.color.r", "06:00", 2)
    assert (first.worst, second.worst) == pytest.approx((0.3, 0.1))


def test_the_tolerance_is_absolute_for_colours_and_relative_for_distances(toy):
    brighter = as_csv(changed(day(), lambda rgb: [each + 0.02 for each in rgb], "fog.color"))
    farther = as_json(changed(day(), lambda end: end / 0.98, "fog.end"))
    for dump in (brighter, farther):
        assert envlight.diff(toy, dump, tolerance=0.021).equal
        assert not envlight.diff(toy, dump, tolerance=0.019).equal


def test_only_keeps_the_quantities_that_it_names(toy):
    dump = as_csv(changed(day(), lambda end: 1, "fog.end"))
    assert envlight.diff(toy, dump, only=["color"]).quantities == ["terrain_light.color", "fog.color"]
    with pytest.raises(UsageError, match="did you mean 'ambient'"):
        envlight.diff(toy, dump, only=["ambeint"])


def test_two_sources_are_compared_by_what_they_show(toy):
    from tests.hooks.fakes import FakeSource

    def stage(colour, intensity, units_per_metre, **fields):
        light = envlight.EnvironLight.directional((0, 0, 1), colour, intensity)
        fog = envlight.Fog(envlight.FogMode.LINEAR, (0, 0, 0), 0, 100 * units_per_metre)
        opened = envlight.Stage(toy)
        opened.source = FakeSource(
            lambda _: envlight.Environment(light, fog=fog, units_per_metre=units_per_metre, **fields)
        )
        return opened

    plain = stage((1, 0.5, 0), 0.5, 1)
    assert envlight.diff(plain, stage((0.5, 0.25, 0), 1, 40), steps=8).equal
    fill = envlight.EnvironLight.directional((0, 0, 1), (0, 1, 0))
    filled = envlight.diff(plain, stage((1, 0.5, 0), 0.5, 1, fill_lights=(fill,)), steps=8)
    assert "fill_lights.0.color.g" in [each.column for each in filled.differences]
    [gamma] = envlight.diff(plain, stage((1, 0.5**2.2, 0), 0.5, 1), steps=8).mistakes
    assert gamma.kind == "gamma-applied"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", CLEAN),
        ("A Ñ.CSV", "\ufeff" + CLEAN.replace("\n", "\r\n")),
        ("a.csv", CLEAN.replace("\n", "\r")),
        ("a.csv", "My engine, build 7\n,,\n" + CLEAN.replace("\n", "\n\n") + ",,\n"),
        ("a.csv", "sep=;\n" + CLEAN.replace(",", ";").replace("0.", "0,")),
        ("a.tsv", CLEAN.replace(",", "\t")),
        ("a.csv", CLEAN.upper().replace("00:00,", "24:00:00,").replace("06:00", "6:00:00 AM")),
        ("a.csv", CLEAN.replace("fog.color.r", "Fog_Colour_R")),
        ("a.csv", 'phase,fog.color.r\n0,"0,2"\n"0,25","0,45"\n"0,5",7E-01\n'),
        ("a.csv", "time,phase,fog.color.r\n00:00,0.00,0.2\n04:00,0.17,0.325\n08:00,0.33,0.575\n"),
        ("a.csv", "time,phase,fog.color.r\n0,0,0.2\n21600,0.25,0.45\n43200,0.5,0.7\n"),
        ("a.json", "\ufeff" + json.dumps(RECORDS, indent=2).replace("\n", "\r\n")),
        ("a.jsonl", "\n".join(map(json.dumps, RECORDS))),
        ("a.json", json.dumps({"engine": "mine", "samples": RECORDS})),
        ("a.json", json.dumps([{"Phase": r["phase"], "fogColor": {"R": r["fog"]["color"][0]}} for r in RECORDS])),
    ],
)
def test_files_as_people_save_them(toy, name, text):
    comparison = compared(toy, name, text)
    assert (comparison.equal, comparison.times) == (True, 3)
    assert comparison.worst < 1e-9
    assert not compared(toy, name, text.replace("0.2,", "0.3,").replace("0,2", "0,3").replace("0.2", "0.3")).equal


def test_an_engines_own_columns_are_named_and_left_out(toy, caplog):
    assert compared(toy, "a.csv", "phase,frame,fog.start\n0,first,100\n").equal
    assert "no such column: frame" in caplog.text


@pytest.mark.parametrize(
    ("name", "text", "column"),
    [
        ("a.json", '[{"phase": 0, "fog": null}]', "fog.mode"),
        ("a.json", '[{"phase": 0, "fog": null}, {"phase": 0.5, "fog": {"start": 100}}]', "fog.start"),
        ("a.json", '[{"phase": 0, "entity_light": {"valid": false, "intensity": 9}}]', "entity_light.valid"),
        ("a.json", '[{"phase": 0, "fill_lights": [{"intensity": 1}]}]', "fill_lights.0.intensity"),
        ("a.csv", "phase,fog.mode,fog.start\n0,none,\n", "fog.mode"),
        ("a.csv", "phase,fog.start\n0,\n", "fog.start"),
    ],
)
def test_what_only_one_side_has_is_one_difference(toy, name, text, column):
    assert [each.column for each in compared(toy, name, text).differences] == [column]


def test_what_cannot_show_is_not_compared(toy):
    record = {"phase": 0, "interior_light": {"valid": 0, "intensity": 9}, "fog": {"mode": "Linear", "density": 5}}
    assert compared(toy, "a.json", json.dumps(record)).equal


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.csv", "", "no header row"),
        ("a.csv", "phase,fog.start\n", "no rows"),
        ("a.csv", "phase,fog.strat\n0,1\n", "did you mean 'fog.start'"),
        ("a.csv", "phase,red\n0,1\n", "no column to compare"),
        ("a.csv", "phase,fog.start,fog_start\n0,1,1\n", "are one column"),
        ("a.csv", "phase,fog.start,fog.start\n0,1,1\n", "2 columns are headed"),
        ("a.csv", "phase,fog.start\n0,1\n0.5,nan\n", "line 3, column 'fog.start'"),
        ("a.csv", "phase,fog.start\n0,1\n,2\n", "sample 2 has neither"),
        ("a.csv", "phase,fog.start\n18,1\n", "a fraction of the day"),
        ("a.csv", "time,fog.start\n6.5,1\n", "is not HH:MM"),
        ("a.csv", "phase,fog.mode\n0,thick\n", "is not one of none, linear"),
        ("a.json", "[]", "no samples"),
        ("a.json", '[{"phase": 0, "fog": {"start": 1', "not valid JSON"),
        ("a.json", '[{"phase": 0, "fog": {"start": NaN}}]', "sample 1, fog.start"),
        ("a.json", '[{"phase": 0, "fog": {"start": 1' + "0" * 400 + "}}]", "not a finite number"),
        ("a.json", '[{"fog": {"start": 1}}]', "neither a 'phase' nor a 'time'"),
        ("a.json", "[1, 2]", "not an object"),
        ("a.json", "[" * 1_000_000, "not valid JSON"),
        ("a.json", json.dumps([{"phase": 0, "x": [0] * 5000}]), "outside the limit"),
    ],
    ids=lambda value: value[:40],
)
def test_a_file_that_cannot_be_compared_names_itself_and_the_cause(toy, name, text, cause):
    with pytest.raises(InputError) as caught:
        compared(toy, name, text)
    assert str(caught.value).startswith(name)
    assert cause in str(caught.value)


def test_nothing_compared_is_never_equal(toy):
    with pytest.raises(UsageError, match="nothing was compared"):
        compared(toy, "a.csv", "phase,terrain_light.intensity\n0,\n")
    with pytest.raises(UsageError, match="nothing was compared"):
        envlight.diff(as_csv(day(4)[:1]), as_json(day(4)[1:]))
    with pytest.raises(UsageError, match="no column in common"):
        envlight.diff(as_csv(day(), "a.csv", ["fog.end"]), as_csv(day(), "b.csv", ["fog.start"]))


def test_a_source_that_gives_nan_is_never_equal(toy, monkeypatch):
    broken = envlight.Environment(exposure=float("nan"))
    monkeypatch.setattr("tests.cli.toy_hook.sample_at", lambda _: broken)
    with pytest.raises(UsageError, match="exposure is not a finite number"):
        envlight.diff(toy, toy, steps=4)


def test_two_files_are_matched_by_time_in_any_order(toy, caplog):
    comparison = envlight.diff(as_csv(day(48)), as_json(day(24)[::-1]))
    assert (comparison.equal, comparison.times) == (True, 24)
    assert "24 rows were not compared" in caplog.text


PIECES = st.sampled_from([*',;"\n[]{}:-.', "", "null", "1e308", "-1e308", "true", "phase", "fog", "\0", "é"])


@pytest.mark.filterwarnings("error")
@settings(derandomize=True, deadline=None, max_examples=200, suppress_health_check=list(HealthCheck))
@given(st.sampled_from([as_csv, as_json]), st.lists(st.tuples(st.floats(0, 1), st.integers(0, 20), PIECES), max_size=3))
def test_a_damaged_dump_is_compared_or_refused(toy, write, edits):
    path = Path(write(day(4)))
    text = path.read_text()
    for place, length, piece in edits:
        text = text[: int(place * len(text))] + piece + text[int(place * len(text)) + length :]
    with contextlib.suppress(EnvlightError):
        comparison = compared(toy, path.name, text)
        assert comparison.equal == (not comparison.differences)
        assert 0 <= comparison.worst <= 2
