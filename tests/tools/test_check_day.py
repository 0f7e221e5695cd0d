import math
from dataclasses import replace

import pytest

from envlight import Conditions, EnvironLight, Environment, Finding, Fog, FogMode, Jump, Look, Severity, check
from tests.hooks.fakes import lit, smooth_day, stage_of

DOWN = (0.0, 0.0, -1.0)


def noon_bump(phase):
    """1 at noon, and 0 before 09:00 and after 15:00."""
    return max(0.0, 1 - abs(phase - 0.5) * 8)


def sun_path(phase):
    return (math.sin(math.tau * phase), 0.0, -math.cos(math.tau * phase))


@pytest.mark.parametrize(
    "day",
    [
        smooth_day,
        lambda p: lit(direction=sun_path(p)),
        lambda p: lit(0.0, DOWN),
        lambda p: lit(0.75),
        lambda p: Environment(),
    ],
    ids=["smooth", "under the ground by night", "a sun that is out", "exactly white", "no light"],
)
def test_a_sound_day_has_no_finding(day):
    assert check(stage_of(day)) == []


@pytest.mark.parametrize(
    ("day", "severity", "kind", "where", "words"),
    [
        (lambda p: lit(p / 2), "fault", "midnight-jump", "00:00", "terrain_light colour by 50%"),
        (lambda p: lit(max(0.0, 0.5 - p) * (p >= 0.25)), "note", "jump", "06:00", "by 25%"),
        (lambda p: lit(0.49 + noon_bump(p)), "note", "burn-out", "terrain_light, 10:35 to 13:25", "1.74) at 12:00"),
        (lambda p: lit(255 * noon_bump((p + 0.5) % 1)), "fault", "burn-out", "terrain_light, 21:05 to 02:55", "255"),
        (lambda p: lit(0, ambient=3), "fault", "burn-out", "terrain_light, all day", "all but the darkest"),
        (lambda p: lit(fog=Fog(FogMode.LINEAR, (90, 120, 200))), "fault", "burn-out", "fog, all day", "(90, 120, 200)"),
        (
            lambda p: replace(lit(), entity_light=EnvironLight.directional((0, 0, 1), (2, 0, 0))),
            *("note", "burn-out", "entity_light, all day", "(2, 0, 0)"),
        ),
        (
            lambda p: lit(direction=sun_path(p + 0.5)),
            *("fault", "sun-underground", "terrain_light, 09:00 to 15:00", "90 degrees below"),
        ),
        (lambda p: lit(exposure=math.nan if p == 0.5 else 1), "fault", "broken-value", "exposure, 12:00", "is nan"),
    ],
)
def test_a_planted_fault_is_found_with_its_place_and_fix(day, severity, kind, where, words):
    [finding] = check(stage_of(day))
    assert (finding.severity, finding.kind, finding.where) == (severity, kind, where)
    assert words in finding.message
    assert finding.fix


def test_the_modern_look_has_headroom_which_exposure_uses_up():
    assert check(stage_of(lambda _: lit(2.5), look=Look.MODERN)) == []
    [finding] = check(stage_of(lambda _: lit(2.5, exposure=5.0), look=Look.MODERN))
    assert (finding.kind, finding.severity) == ("burn-out", Severity.FAULT)


def test_a_declared_jump_is_a_note():
    [finding] = check(stage_of(lambda p: lit(p / 2), jumps=lambda: [Jump(0, 0, "the sun swings round")]))
    assert (finding.severity, finding.where, finding.message) == (Severity.NOTE, "00:00", "the sun swings round")


def test_the_hooks_findings_come_through_and_its_verdict_stands():
    usual = Finding(Severity.NOTE, "sun-underground", "key 1", "it is a cave", "nothing")
    doubled = Finding(Severity.FAULT, "duplicate-keys", "key 2", "two keys at noon", "remove one")
    assert check(stage_of(lambda _: lit(direction=DOWN), findings=lambda: [usual, doubled])) == [doubled, usual]


def test_the_day_is_checked_at_the_given_place():
    stage = stage_of(evaluate=lambda conditions: lit(50 if conditions.position else 0.5))
    assert check(stage) == []
    assert [finding.kind for finding in check(stage, Conditions(position=(1, 2, 3)))] == ["burn-out"]


def test_a_long_list_is_cut_and_counted():
    many = [Finding(Severity.FAULT, "duplicate-keys", f"key {n}", "twice", "remove one") for n in range(1020)]
    found = check(stage_of(findings=lambda: many))
    assert found[:-1] == many[:20]
    assert found[-1].where == "1,000 more places"
