import pytest

from envlight import Severity, Stage, check, installed_hooks, sample_names
from envlight.testing import check_hook

PRESETS = [f"{name}:{preset}" for name, hook in installed_hooks().items() for preset in hook.presets]


@pytest.mark.parametrize("name", ["ac", "profiles", "sc2", "wc3", "wow"])
def test_each_of_our_hooks_keeps_the_contract(name):
    assert check_hook(installed_hooks()[name]) is None


@pytest.mark.parametrize("source", [*PRESETS, *sample_names()])
def test_check_finds_no_fault_in_our_presets_and_samples(source):
    with Stage(source) as stage:
        assert [finding for finding in check(stage) if finding.severity is Severity.FAULT] == []
