"""Each classic mistake is planted in a dump, and must be named, alone."""

import numpy as np
import pytest

import envlight
from tests.tools.dumping import as_csv, as_json, changed, day

COLOURS = ("terrain_light.color", "terrain_light.ambient", "fog.color")


def swapped(records, *fields):
    return changed(records, lambda rgb: rgb[::-1], *(fields or COLOURS))


def negated(records):
    return changed(records, lambda xyz: [-each for each in xyz], "terrain_light.direction")


def raised(records, power):
    return changed(records, lambda rgb: [each**power for each in rgb], *COLOURS)


def srgb_decoded(records):
    return changed(records, lambda rgb: [((each + 0.055) / 1.055) ** 2.4 for each in rgb], *COLOURS)


def held(phase):
    """The first key is at 03:00 and the last at 21:00, and nothing blends between them."""
    return min(max(phase, 3 / 24), 21 / 24)


def flashing(phase):
    """From 23:00 the clock is blended to 0 the long way round."""
    return phase if phase < 23 / 24 else (1 - phase) * 23


PLANTED = {
    "swapped": (lambda: swapped(day()), ["swapped-red-blue"]),
    "negated": (lambda: negated(day()), ["negated-direction"]),
    "half a day": (lambda: day(shown=lambda phase: phase + 0.5), ["half-day-offset"]),
    "held at night": (lambda: day(shown=held), ["no-wrap-at-midnight"]),
    "held at night, hourly": (lambda: day(24, held), ["no-wrap-at-midnight"]),
    "held from the last key": (lambda: day(shown=lambda phase: min(phase, 0.8)), ["no-wrap-at-midnight"]),
    "noon flash": (lambda: day(288, flashing), ["no-wrap-at-midnight"]),
    "noon flash in one row": (lambda: day(48, lambda phase: phase or 0.5), ["no-wrap-at-midnight"]),
    "gamma decoded": (lambda: raised(day(), 2.2), ["gamma-applied"]),
    "gamma encoded": (lambda: raised(day(), 1 / 2.2), ["gamma-applied"]),
    "sRGB decoded": (lambda: srgb_decoded(day()), ["gamma-applied"]),
    "bytes": (lambda: changed(day(), lambda rgb: [round(255 * c) for c in rgb], *COLOURS), ["byte-colours"]),
    "Y up": (lambda: changed(day(), lambda v: [v[0], v[2], -v[1]], "terrain_light.direction"), ["y-up"]),
    "swapped and held": (lambda: swapped(day(shown=held)), ["swapped-red-blue", "no-wrap-at-midnight"]),
    "four at once": (
        lambda: raised(negated(swapped(day(shown=lambda phase: phase + 0.5))), 2.2),
        ["swapped-red-blue", "negated-direction", "half-day-offset", "gamma-applied"],
    ),
}


def kinds(comparison):
    assert not comparison.equal
    return [mistake.kind for mistake in comparison.mistakes]


@pytest.mark.parametrize("write", [as_csv, as_json])
@pytest.mark.parametrize("name", PLANTED)
def test_a_planted_mistake_is_named(toy, name, write):
    records, expected = PLANTED[name]
    dump = write(records())
    assert kinds(envlight.diff(toy, dump)) == expected
    assert kinds(envlight.diff(dump, toy)) == expected


@pytest.mark.parametrize("name", ["swapped", "negated", "half a day", "held at night", "gamma decoded"])
def test_it_is_named_between_two_files(toy, name):
    records, expected = PLANTED[name]
    assert kinds(envlight.diff(as_json(day()), as_csv(records()))) == expected


def test_a_half_day_offset_is_named_between_two_sources(toy):
    assert kinds(envlight.diff(toy, envlight.Stage(toy, {"shift": 0.5}))) == ["half-day-offset"]


def test_a_mistake_in_one_quantity_names_that_one(toy):
    [mistake] = envlight.diff(toy, as_csv(swapped(day(), "fog.color"))).mistakes
    assert mistake.quantities == ["fog.color"]


def test_one_column_is_enough(toy):
    assert kinds(envlight.diff(toy, as_csv(swapped(day()), columns=["fog.color.r"]))) == ["swapped-red-blue"]


def test_rounding_and_a_stray_row_do_not_hide_it(toy):
    records = changed(swapped(day()), lambda rgb: [int(255 * each) / 255 for each in rgb], *COLOURS)
    records[40]["fog"]["color"] = [1, 1, 1]
    [mistake] = envlight.diff(toy, as_csv(records)).mistakes
    assert (mistake.kind, mistake.quantities) == ("swapped-red-blue", list(COLOURS))


def darker_night(records):
    for record in records:
        record["terrain_light"]["intensity"] -= max(0, 0.2 - min(record["phase"], 1 - record["phase"]))
    return records


def one_slip(row):
    records = day()
    records[row]["fog"]["color"][1] += 0.2
    return records


@pytest.mark.parametrize(
    "records",
    [
        changed(day(), lambda rgb: [each * 0.8 for each in rgb], *COLOURS),
        changed(day(), lambda rgb: [each + 0.1 for each in rgb], *COLOURS),
        changed(day(), lambda rgb: list(np.random.default_rng(0).random(3)), *COLOURS),
        day(shown=lambda phase: phase + 0.1),
        darker_night(day()),
        *map(one_slip, (0, 30, 95)),
    ],
    ids=["dimmer", "brighter", "unrelated", "hours late", "darker night", "first row", "one row", "last row"],
)
def test_other_differences_are_given_no_classic_name(toy, records):
    assert kinds(envlight.diff(toy, as_csv(records))) == []
