"""What opens, but is probably not what the author meant."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from envlight.contract import FogMode, format_time
from envlight.contract.clock import SECONDS_PER_DAY
from envlight.hooks import Finding, Jump, Severity

from .document import NO_FOG, Document
from .keys import LIGHTS, Profile
from .sample import FOG_KEYS

_CUT_PHASE = 1.001 / SECONDS_PER_DAY
# Directions more than about 155 degrees apart.
_OPPOSED_COSINE = -0.9


def cuts_in(document: Document) -> list[Jump]:
    """Two profiles within a second of each other are a cut that the author wants."""
    return [
        Jump(start, end, f"the file cuts from {before!r} to {after!r}")
        for (start, before), (end, after) in _neighbours(document)
        if (end - start) % 1 <= _CUT_PHASE
    ]


def findings_in(document: Document, profiles: Mapping[str, Profile]) -> Iterator[Finding]:
    """`profiles` have a value for every key."""
    for name in document.unused:
        message = "it has no time, and no other profile is like it, so it never shows"
        yield Finding(Severity.FAULT, "unused-profile", f"profiles.{name}", message, 'add at = "HH:MM", or remove it')
    yield from _unread_fog_keys(document)
    for name in dict.fromkeys(name for _, name in document.schedule):
        yield from _faults_of(f"profiles.{name}", profiles[name], document.fog_mode)
    for (start, before), (end, after) in _neighbours(document):
        a, b = profiles[before]["key.direction"], profiles[after]["key.direction"]
        opposed = a and b and sum(x * y for x, y in zip(a, b, strict=True)) < _OPPOSED_COSINE
        if opposed and (end - start) % 1 > _CUT_PHASE:
            message = f"it is opposite to the one at {format_time(start)}, so the light flips round on the way"
            fix = "add a profile between the two, with a direction between theirs"
            yield Finding(Severity.FAULT, "opposed-directions", f"profiles.{after}.key.direction", message, fix)


def _neighbours(document: Document) -> Iterator[tuple[tuple[float, str], tuple[float, str]]]:
    return (pair for pair in pairwise([*document.schedule, document.schedule[0]]) if pair[0][1] != pair[1][1])


def _unread_fog_keys(document: Document) -> Iterator[Finding]:
    mode = document.fog_mode
    read = [] if mode is None else ["color", *FOG_KEYS[mode]]
    unread: dict[str, str] = {}
    for name, stated in document.profiles.items():
        for key in stated:
            if key.startswith("fog.") and key.removeprefix("fog.") not in read:
                unread.setdefault(key, name)
    for key, name in unread.items():
        message = f'it has no effect, since fog_mode is "{mode or NO_FOG}"'
        yield Finding(Severity.NOTE, "unread-key", f"profiles.{name}.{key}", message, "remove it, or change fog_mode")


def _faults_of(where: str, profile: Profile, fog_mode: FogMode | None) -> Iterator[Finding]:
    if fog_mode is FogMode.LINEAR and profile["fog.end"] < profile["fog.start"]:
        message = f"the fog ends at {profile['fog.end']:g} m, before it starts at {profile['fog.start']:g} m"
        yield Finding(Severity.FAULT, "reversed-fog", f"{where}.fog.end", message, "swap fog.start and fog.end")
    negative = (
        light for light in LIGHTS if any(c * profile[f"{light}.intensity"] < 0 for c in profile[f"{light}.color"])
    )
    if light := next(negative, None):
        fix = "make its colour and intensity positive"
        yield Finding(Severity.NOTE, "negative-light", f"{where}.{light}", "it takes light away", fix)
