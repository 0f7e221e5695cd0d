"""What is wrong or odd in a source's models and map."""

import math
from collections.abc import Iterator, Mapping
from itertools import pairwise

from envlight.contract import LightType, format_time
from envlight.hooks import Finding, Jump, Severity

from .choice import Choice
from .maps.contents import FOG_MODES, MapContents
from .models.animation import AnimatedLight
from .models.curves import Curve
from .models.model import Channel, Interpolation, Model, Track, Value
from .stock import Role, stock_at
from .text import readable

FAULT, NOTE = Severity.FAULT, Severity.NOTE
_FIRST_HD_VERSION = 1000
_VISIBLE = 2 / 255


def jumps_of(choices: Mapping[Role, Choice]) -> list[Jump]:
    """The game shows whatever steps the keys make. `findings_of` says which look like mistakes."""
    return [
        Jump(phase, phase, f"the {role} model's {curve.channel} steps between two keys")
        for role, choice in choices.items()
        for curve in (choice.light.curves if choice.light else ())
        for phase in dict.fromkeys(curve.step_phases())
    ]


def findings_of(choices: Mapping[Role, Choice], contents: MapContents | None) -> list[Finding]:
    found = list(_of_map(contents)) if contents else []
    for role, choice in choices.items():
        where = f"{contents.where}, {role} model" if contents else f"{role} model"
        if choice.missing:
            message = f"{choice.missing} is in neither the map nor the data, so a stock model stands in"
            found.append(Finding(FAULT, "missing-model", where, message, f"Import it, or pass -O {role}=FILE."))
        if choice.light:
            found += _of_light(choice.light)
        else:
            fix = "If darkness is not meant, name a model with a light and a sequence."
            found.append(Finding(NOTE, "no-light", where, f"{choice.why_dark}, so there is no light", fix))
    return list(dict.fromkeys(found))


def _of_map(contents: MapContents) -> Iterator[Finding]:
    where, script, fog = contents.where, contents.script, contents.authored_fog
    if script is None:
        message = "it has no script with a main function, so the tileset chooses the light"
        yield Finding(NOTE, "no-script", where, message, "Save the map in the editor, or pass -O terrain= and unit=.")
    else:
        stock = stock_at(contents.model_path(Role.TERRAIN)[0])
        if stock and stock[0] != contents.family:
            message = f"the editor's setting means {contents.family.title()}, but the script gives {stock[0].title()}"
            yield Finding(NOTE, "script-overrides", where, message, "The game follows the script; change it there.")
        for pair in dict.fromkeys(script.later_models):
            if pair != script.models:
                terrain, unit = map(readable, pair)
                message = f"a trigger changes the models to '{terrain}' and '{unit}'"
                yield Finding(NOTE, "later-models", where, message, "See them with -O terrain=PATH -O unit=PATH.")
    if fog and fog.style not in FOG_MODES:
        message = f"fog style {fog.style} has not been measured, and is drawn as linear"
        yield Finding(NOTE, "fog-style", where, message, "Compare the fog in the game.")


def _of_light(light: AnimatedLight) -> Iterator[Finding]:
    model, node, last = light.model, light.node, light.chain[-1]
    where = model.where
    if node.type is not LightType.DIRECTIONAL:
        message = f"its first light is {node.type.name.lower()}, where a day/night model has a directional one"
        fix = "Make it Directional; or, to place omni lights in a scene, pass the model as -O omni=MODEL@X,Y,Z."
        yield Finding(NOTE, "not-directional", where, message, fix)
    if len(model.lights) > 1:
        message = f"it has {len(model.lights)} lights, and only the first, {node.name!r}, counts"
        yield Finding(NOTE, "extra-lights", where, message, "Put the sun first.")
    if model.version >= _FIRST_HD_VERSION:
        message = f"a model of version {model.version} is usually tuned for HD graphics, and may burn out in classic"
        yield Finding(NOTE, "hd-model", where, message, "Give classic graphics a model of their own.")
    if last.parent_id >= 0:
        message = f"the parent of {last.name!r}, node {last.parent_id}, does not exist and is ignored"
        yield Finding(FAULT, "missing-parent", where, message, "Remove the Parent, or correct its id.")
    for curve in light.curves:
        if curve.track:
            place = f"{where}, {curve.channel} of {curve.node.name!r}"
            for severity, kind, message, fix in (*_of_keys(model, curve, curve.track), *_of_day(curve)):
                yield Finding(severity, kind, place, message, fix)


type _Remark = tuple[Severity, str, str, str]


def _of_keys(model: Model, curve: Curve, track: Track) -> Iterator[_Remark]:
    """The first fault of each kind."""
    if pair := next(((a, b) for a, b in pairwise(track.keys) if b.frame < a.frame), None):
        message = f"the key at {pair[1].frame} ms comes after the one at {pair[0].frame} ms; they are read sorted"
        yield FAULT, "unsorted-keys", message, "Put the keys in order: the game may not sort them."
    if twins := [(a.value != b.value, a.frame) for a, b in pairwise(curve.keys) if a.frame == b.frame]:
        differ, frame = max(twins, key=lambda twin: twin[0])
        message = f"two keys at {frame} ms have {'different values' if differ else 'the same value'}"
        yield FAULT if differ else NOTE, "duplicate-keys", message, "Remove one, or move it by a millisecond."
    if track.global_id >= len(model.global_durations_ms):
        message = f"it follows global sequence {track.global_id}, which does not exist, so its first key holds"
        yield FAULT, "missing-global-sequence", message, "Remove the GlobalSeqId, or add the sequence."
    # In a model with more sequences, such keys are theirs.
    if not curve.is_global and len(model.sequences) == 1 and (ignored := len(track.keys) - len(curve.keys)):
        span = f"{curve.start_ms} to {curve.end_ms} ms"
        message = f"keys outside the sequence ({span}) are ignored: {ignored} of {len(track.keys)}"
        yield NOTE, "keys-outside", message, "Move the keys into the sequence, or change its Interval."
    if curve.channel is Channel.ROTATION:
        lengths = (math.hypot(*key.value) for key in curve.keys)
        if (length := next((length for length in lengths if abs(length - 1) > 0.01), None)) is not None:
            message = f"a quaternion has length {length:.3g}; it is used as it is, but some engines normalise it"
            yield NOTE, "non-unit-rotation", message, "Use a unit quaternion, so that all engines agree."


def _of_day(curve: Curve) -> Iterator[_Remark]:
    if curve.constant is not None or curve.is_global:
        return
    first, last = curve.keys[0], curve.keys[-1]
    if not _differ(curve.channel, first.value, last.value) or curve.interpolation is Interpolation.DontInterp:
        return
    fix = f"Give it equal keys at {curve.start_ms} and {curve.end_ms} ms."
    if (first.frame, last.frame) == (curve.start_ms, curve.end_ms):
        yield FAULT, "midnight-jump", "its first and last keys differ, so the light jumps at midnight", fix
    else:
        gap = f"{format_time(curve.phase_of(last.frame))} to {format_time(curve.phase_of(first.frame))}"
        yield NOTE, "open-ends", f"it has no key from {gap}; here it blends round, but some engines hold", fix


def _differ(channel: Channel, a: Value, b: Value) -> bool:
    # A quaternion and its negative are one rotation.
    signs = (1, -1) if channel is Channel.ROTATION else (1,)
    return all(max(abs(x - sign * y) for x, y in zip(a, b, strict=True)) > _VISIBLE for sign in signs)
