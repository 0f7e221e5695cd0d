"""What is missing from a source, and what is odd about a light's keys."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from envlight.contract import format_time
from envlight.hooks import Finding, Severity
from envlight.support.text import listed

from .day import LightDay
from .lights import Fields

_SUPPLY = "pass -O data=FOLDER, the extracted game data that holds Mods and Campaigns, or a catalog as -O base=FILE"
_SHOWN_PACKAGES = 8


def missing_light(where: str, name: str, packages: Sequence[str]) -> Finding:
    message = f"no loaded catalog defines the light {name}, so the samples are invalid{_not_found(packages)}"
    fix = _SUPPLY if packages else "define it in the map's LightData.xml, or name another as -O light=ID"
    # With every dependency at hand, the game cannot find it either.
    return Finding(Severity.NOTE if packages else Severity.FAULT, "missing-light", where, message, fix)


def approximate_light(where: str, name: str, lacks: str, packages: Sequence[str]) -> Finding:
    cause = "it may patch a stock light" if lacks == name else f"it builds on {lacks}, which is not fully loaded"
    message = f"the light {name} is approximate: {cause}, so DefaultLight fills its gaps{_not_found(packages)}"
    return Finding(Severity.NOTE, "approximate-light", where, message, _SUPPLY)


def missing_terrain(where: str, name: str, packages: Sequence[str]) -> Finding:
    message = f"no loaded catalog defines the terrain {name}, so its fog is unknown{_not_found(packages)}"
    return Finding(Severity.NOTE, "missing-terrain", where, message, _SUPPLY)


def missing_packages(where: str, packages: Sequence[str]) -> Finding:
    message = f"a dependency is left out, with any change that it makes to the light{_not_found(packages)}"
    return Finding(Severity.NOTE, "missing-dependency", where, message, "add it to the folder that -O data= names")


def key_findings(where: str, day: LightDay, keys: dict[int, Fields]) -> Iterator[Finding]:
    if any(early > late for early, late in pairwise(day.phase_of_slot.values())):
        times = ", ".join(map(format_time, list(day.phase_of_slot.values())[:12]))
        message = f"its keys are not stored in the order of the day ({times}); the game sorts them"
        yield Finding(Severity.NOTE, "unsorted-keys", where, message, "sort them before blending, in your own code")
    kept = dict(zip(day.phases, day.slots, strict=True))
    for slot, phase in day.phase_of_slot.items():
        place = f"{where}, key {slot} at {format_time(phase)}"
        if kept[phase] != slot:
            # Blizzard's own maps append a second key with no time, which falls at midnight.
            severity = Severity.FAULT if phase and keys[slot] != keys[kept[phase]] else Severity.NOTE
            message = f"key {kept[phase]} has the same time, so this one is ignored"
            fix = f'give it a TimeOfDay of its own, or write index="{kept[phase]}" to patch the other'
            yield Finding(severity, "duplicate-keys", place, message, fix)
        if not any(keys[slot]["Key Direction"]):
            message = "the Key light's Direction is 0,0,0, and is taken as straight down"
            yield Finding(Severity.NOTE, "zero-direction", place, message, "give it the way that the light travels")


def buried_sun(where: str, day: LightDay) -> Iterator[Finding]:
    """For a light that no terrain uses. Portraits and menus are often lit from below."""
    if len(day.keys) == 1 and day.keys[0].lamps[0][0][2] < 0:
        message = "its Key light shines upward, which suits a portrait but misses the ground"
        fix = "if it is for a map, make the z of its Direction negative: that is the way that the light travels"
        yield Finding(Severity.NOTE, "sun-underground", where, message, fix)


def _not_found(packages: Sequence[str]) -> str:
    return f" (not found: {listed(packages, _SHOWN_PACKAGES)})" if packages else ""
