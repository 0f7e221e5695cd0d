"""What is wrong or odd in a source and its scene, with where it is and what to do."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from envlight.contract import Conditions
from envlight.hooks import Finding, Severity, Stage

from .day import day_findings

SHOWN_OF_A_KIND = 20


def check(stage: Stage, under: Conditions = Conditions()) -> list[Finding]:
    """Faults, then notes: about the authored data, the day and place of `under`, and the scene if there is one."""
    source = stage.source
    found = list(source.findings())
    # A hook knows what is usual in its game, so its verdict on a kind stands.
    judged = {finding.kind for finding in found}
    found += (finding for finding in day_findings(source, under) if finding.kind not in judged)
    if (scene := stage.given_scene) is not None:
        from .rooms import scene_findings

        in_scene = scene_findings(scene, source.evaluate(replace(under, phase=stage.start_phase)))
        # The games' own levels are full of unlit corners and crowded halls. A glTF scene is the user's work.
        authentic = stage.has_own_scene and not any(file.suffix.lower() in (".gltf", ".glb") for file in scene.files)
        found += (replace(finding, severity=Severity.NOTE) if authentic else finding for finding in in_scene)
    return sorted(_shortened(found), key=lambda finding: finding.severity is not Severity.FAULT)


def _shortened(found: Iterable[Finding]) -> Iterator[Finding]:
    """The first of each kind, and a count of the rest."""
    counts: Counter[tuple[Severity, str]] = Counter()
    last = {}
    for finding in found:
        group = finding.severity, finding.kind
        counts[group] += 1
        last[group] = finding
        if counts[group] <= SHOWN_OF_A_KIND:
            yield finding
    for group, count in counts.items():
        if count > SHOWN_OF_A_KIND:
            message = f"only the first {SHOWN_OF_A_KIND} of {count:,} are listed"
            yield replace(last[group], where=f"{count - SHOWN_OF_A_KIND:,} more places", message=message)
