"""What is wrong or odd in the day groups, and where they change abruptly by design."""

from collections.abc import Collection, Iterator, Sequence

from envlight.hooks import Finding, Jump, Severity

from .day import AMBIENT_FLOOR, DayGroup, Keyframe, float32

# Less than a quarter of an hour, in which the real groups turn the sun about: overhead, and at midnight.
_SWING_PHASE = 0.01


def findings_in(groups: Sequence[DayGroup]) -> list[Finding]:
    found = []
    if len({group.chance for group in groups}) > 1:
        message = "the groups have different chances, but the client picks them all equally often"
        found.append(Finding(Severity.NOTE, "unused-chance", "day groups", message, "repeat a group to see it more"))
    for index, group in enumerate(groups):
        for severity, kind, where, message, fix in (*_of_keyframes(group), *_of_objects(group)):
            found.append(Finding(severity, kind, f"day group {index} ({group.name}){where}", message, fix))
    return found


def jumps_in(groups: Collection[DayGroup]) -> list[Jump]:
    found = [Jump(0.0, 0.0, "the day group changes at midnight, with no fade")] if len(groups) > 1 else []
    for group in groups:
        for before, key, after, end in _neighbours(group):
            if abs(after.heading_deg - key.heading_deg) >= 90 and 0 <= end - key.begin < _SWING_PHASE:
                found.append(Jump(key.begin % 1, end % 1, "the sun swings round"))
            if key.has_fog and before.has_fog != after.has_fog:
                found.append(Jump(key.begin % 1, key.begin % 1, "a keyframe switches the fog"))
        edges = [edge for body in group.objects if body.is_rain and body.begin < body.end for edge in body[:2]]
        found += [Jump(edge % 1, edge % 1, "the rain starts or stops") for edge in edges]
    return sorted(set(found), key=lambda jump: (jump.start_phase, jump.end_phase, jump.reason))


def _neighbours(group: DayGroup) -> Iterator[tuple[Keyframe, Keyframe, Keyframe, float]]:
    """Each keyframe between those on its two sides, and where its span ends."""
    keys = group.keyframes
    for index, key in enumerate(keys):
        later = (index + 1) % len(keys)
        yield keys[index - 1], key, keys[later], keys[later].begin if later else 1.0


type _Remark = tuple[Severity, str, str, str, str]


def _of_keyframes(group: DayGroup) -> Iterator[_Remark]:
    fault, note = Severity.FAULT, Severity.NOTE
    if not group.keyframes:
        yield fault, "no-keys", "", "it has no keyframes, so its light never changes", "add one that begins at 0"
    for index, (_, key, after, end) in enumerate(_neighbours(group)):
        where = f", keyframe {index}"
        if not index and key.begin > 0:
            message = f"it begins at {key.begin:.4g}; before that, the client extrapolates and its colours wrap"
            yield fault, "late-first-key", where, message, "begin it at 0"
        if key.begin == end:
            message = f"its span, from {key.begin:.4g}, has no length, so the light jumps there"
            yield fault, "duplicate-keys", where, message, "begin the two keyframes a little apart"
        elif not 0 <= key.begin < end:
            message = f"it begins at {key.begin:.4g}, which is not from 0 up to the next, at {end:.4g}"
            yield fault, "unsorted-keys", where, message, "put the keyframes in ascending order, from 0 to under 1"
        if key.has_fog and key.fog_start_m >= key.fog_end_m:
            message = f"its fog starts at {key.fog_start_m:g} m and ends at {key.fog_end_m:g} m"
            yield fault, "reversed-fog", where, message, "make MinWorldFog less than MaxWorldFog"
        if not key.has_fog:
            message = "WorldFog is off; on both sides of it the client keeps its last fog, and envlight shows none"
            yield note, "fog-off", where, message, "set WorldFog to 1"
        if key.ambient_level < float32(AMBIENT_FLOOR):
            message = f"AmbBright is {key.ambient_level:.4g}, but the client raises it to {AMBIENT_FLOOR}"
            yield note, "ambient-floor", where, message, "darken AmbColor instead"
        if abs(after.heading_deg - key.heading_deg) > 180:
            message = f"the heading goes the long way from {key.heading_deg:g} to {after.heading_deg:g} degrees"
            yield note, "long-turn", where, message, "add or take 360 degrees from one of them"
        for entry in key.replaces:
            if entry.object_index >= len(group.objects):
                message = f"it sets values for sky object {entry.object_index}, but there are {len(group.objects)}"
                yield fault, "no-such-object", where, message, "correct its ObjectIndex"


def _of_objects(group: DayGroup) -> Iterator[_Remark]:
    for number, body in enumerate(group.objects):
        if body.begin > body.end:
            message = f"it is never shown: its window, {body.begin:.4g} to {body.end:.4g}, does not wrap at midnight"
            yield Severity.FAULT, "never-shown", f", sky object {number}", message, "split it into two objects"
