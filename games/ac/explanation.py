"""Why a sample is what it is, as values that JSON can carry."""

from typing import Any

from .day import DayGroup, Haze, Span
from .environs import Override
from .sky import Pose

SEALED_AMBIENT = "a flat 0.2, since the player's cell is sealed"
OPEN_AMBIENT = "the outdoor objects', since the player is outdoors or in a cell that sees outside"


def keyframes(group: DayGroup, span: Span | None) -> dict[str, Any] | str:
    if span is None:
        return "none, so the client's fixed light applies"
    ends = {"earlier": span.earlier, "later": span.later}
    named = {name: {"index": index, "begin": round(group.keyframes[index].begin, 6)} for name, index in ends.items()}
    return {**named, "weight": round(span.weight, 6)}


def fog(haze: Haze | None, override: Override, *, sealed: bool, wanted: bool) -> str:
    if sealed:
        return "none in a sealed cell"
    if not wanted:
        return "switched off by the option fog"
    if override.preset:
        return "the override's"
    return "the keyframes'" if haze else "none, since a keyframe has WorldFog off"


def override(state: Override) -> dict[str, Any] | None:
    return state.preset and {"name": state.preset.name, "faded_in": round(state.weight, 6)}


def pose(shown: Pose) -> dict[str, Any]:
    return {
        "index": shown.number,
        "model": f"0x{shown.model:08X}",
        "arc_deg": round(shown.arc_deg, 4),
        "heading_deg": round(shown.heading_deg, 4),
        "luminosity": round(shown.luminosity, 6),
        "max_bright": round(shown.sun_scale, 6),
        "transparency": round(shown.transparency, 6),
    }
