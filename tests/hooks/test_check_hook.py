import itertools
import math
import random
from pathlib import Path

import pytest

from envlight import Fog, FogMode, Jump, Mesh, Shelter, Sky, SkyLayer, SkyStop, Water, wrap_phase
from envlight.testing import check_hook
from tests.hooks.fakes import FakeHook, lit, smooth_day

GREY = (0.5, 0.5, 0.5)


def step_at(phase_of_step, width=0.0):
    """Rises by 0.5 over `width`, and is back down, smoothly, a quarter of a day later."""

    def day(phase):
        since = (phase - phase_of_step) % 1
        return lit(0.5 * min(since / width if width else 1, max(0, 1 - 4 * since)))

    return day


def test_a_sound_hook_passes():
    assert check_hook(FakeHook()) is None


@pytest.mark.parametrize(
    ("day", "words"),
    [
        (lambda p: lit(math.nan if p == 0.25 else 1), "terrain_light.intensity is nan at 06:00"),
        (lambda p: lit(fog=Fog(FogMode.LINEAR, (0.0, math.inf, 0.0))), "fog.color[1] is inf at 00:00"),
        (lambda p: lit(direction=(0.0, 0.0, 2.0)), "entity_light.direction has length 2, not 1"),
        (lambda p: lit(fill_lights=(lit(direction=(0, 0, 0)).entity_light,)), "fill_lights[0].direction has length 0"),
        (lambda p: lit(sky=Sky(layers=(SkyLayer("moon"),))), "sky.layers[0].mesh is 'moon'"),
        (lambda p: lit(sky=Sky((SkyStop(90, GREY), SkyStop(0, GREY)))), "ascending"),
        (lambda p: lit(units_per_metre=3.0), "units_per_metre is 3"),
        (lambda p: None, "NoneType, not an Environment"),
        (lambda p: lit(random.random()), "not deterministic"),
        (lambda p: lit(p), "a jump at 00:00: terrain_light colour by 100%"),
        (step_at(0.3), "a jump at 07:12: terrain_light colour by 50%"),
        (lambda p: lit(direction=(0.0, 1.0 if p < 0.5 else -1.0, 0.0)), "a jump at 12:00: terrain_light direction"),
        (lambda p: lit(fog=Fog(FogMode.LINEAR, GREY, 0, 100 + 900 * p)), "a jump at 00:00: fog distance by 90%"),
        (lambda p: lit(sky=Sky((SkyStop(0, (p, p, p)),))), "a jump at 00:00: sky colour"),
        (lambda p: lit(water=Water(GREY) if p > 0.75 else None), "a jump at 18:00: water colour"),
    ],
)
def test_a_planted_fault_is_named(day, words):
    with pytest.raises(AssertionError) as caught:
        check_hook(FakeHook(day))
    assert words in str(caught.value)
    assert str(caught.value).startswith("the hook 'fake' breaks the contract:\n  day: ")


@pytest.mark.parametrize(
    "day",
    [
        step_at(0.3, width=1 / 86400),
        step_at(1 - 0.5 / 86400, width=1 / 86400),
        lambda p: lit(int(255 * math.sin(math.pi * p)) / 255),
        lambda p: lit(abs(math.sin(math.tau * p)), direction=(0.0, 1.0 if p < 0.5 else -1.0, 0.0)),
        lambda p: lit(fog=Fog(FogMode.SQUARED, GREY, density=(p - 0.5) * (1 - p)) if p > 0.5 else None),
    ],
    ids=["one-second ramp", "ramp across midnight", "byte steps", "turning while out", "fog from nothing"],
)
def test_what_only_resembles_a_jump_passes(day):
    assert check_hook(FakeHook(day)) is None


@pytest.mark.parametrize(("at", "span"), [(0.0, (0, 0)), (0.0, (1, 1)), (0.01, (0.98, 0.02)), (0.3, (0.3, 0.3))])
def test_a_declared_jump_passes_and_excuses_no_other(at, span):
    declared = {"jumps": lambda: [Jump(*span, "the game does")]}
    check_hook(FakeHook(step_at(at), **declared))
    with pytest.raises(AssertionError, match="a jump at 14:24"):
        check_hook(FakeHook(step_at(0.6), **declared))


def test_midnight_leads_into_the_next_day():
    def moon(conditions):
        return lit(0.5 + 0.4 * math.sin(conditions.day + wrap_phase(conditions.phase)))

    check_hook(FakeHook(evaluate=moon))
    with pytest.raises(AssertionError, match="a jump at 00:00"):
        check_hook(FakeHook(evaluate=lambda conditions: lit(conditions.day % 2)))


def test_every_shelter_is_tried():
    hook = FakeHook(evaluate=lambda c: lit(wrap_phase(c.phase) if c.shelter is Shelter.SEALED else 0))
    with pytest.raises(AssertionError, match=r"a jump at 00:00 \(shelter: sealed\)"):
        check_hook(hook)


def test_a_sample_that_differs_between_openings_is_caught():
    class Drifting(FakeHook):
        openings = itertools.count()

        def open(self, target, options):
            level = next(self.openings)
            return FakeHook(lambda _: lit(level)).open(target, options)

    with pytest.raises(AssertionError, match="not deterministic"):
        check_hook(Drifting())


def test_a_phase_that_is_not_wrapped_is_caught():
    with pytest.raises(AssertionError, match="wrap_phase"):
        check_hook(FakeHook(evaluate=lambda conditions: smooth_day(min(max(conditions.phase, 0), 1))))


def test_noise_ends_quickly_in_a_short_message():
    with pytest.raises(AssertionError, match=r"and \d+ more$"):
        check_hook(FakeHook(lambda phase: lit(random.Random(phase).random())))


def test_a_layer_may_name_a_supplied_mesh():
    hook = FakeHook(lambda _: lit(sky=Sky(layers=(SkyLayer("moon"),))), sky_meshes=lambda: {"moon": Mesh(())})
    assert check_hook(hook) is None


def test_descriptions_must_suit_json():
    with pytest.raises(AssertionError, match=r"describe\(\) gives what JSON cannot carry"):
        check_hook(FakeHook(describe=lambda: {"file": Path("a")}))


def test_a_file_must_be_recognised(tmp_path):
    (tmp_path / "day.fake").write_text("day")
    with pytest.raises(AssertionError, match=r"day\.fake: recognises\(\) turns it down"):
        check_hook(FakeHook(), [tmp_path / "day.fake"])


def test_checking_nothing_is_no_pass():
    with pytest.raises(AssertionError, match="nothing to check"):
        check_hook(FakeHook(), [])
