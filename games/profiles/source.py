"""An open profiles file, and the glTF scene that it may be lighting."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from envlight.contract import (
    Conditions,
    Dimmers,
    Environment,
    LightRules,
    Look,
    PoolRules,
    PoolScope,
    Vec3,
    Water,
    Weather,
    format_time,
    lerp3,
    unit,
    wrap_phase,
)
from envlight.hooks import Finding, Jump, Options, Source
from envlight.support.errors import UsageError

from ..common.sky import sky_meshes
from . import values
from .document import NO_FOG, VERSION, Document
from .findings import cuts_in, findings_in
from .keys import Profile, blended, completed
from .rain import rained_on
from .sample import SKY_MESHES, fog_of, light_of, sky_of

if TYPE_CHECKING:
    from envlight.scene import Mesh, Scene

_ON_THE_PATH = ("key.direction", "object_key.direction")


class ProfilesSource(Source):
    look = Look.MODERN

    def __init__(self, document: Document, options: Options, gltf: Path | None = None) -> None:
        self.files = [document.path] if gltf is None else [gltf]
        # A model is best met by daylight.
        self.start_phase = document.start_phase if gltf is None else 10 / 24
        self._document, self._gltf = document, gltf
        self._rain = document.rain if options["rain"] is None else options["rain"]
        try:
            budget = document.budget if options["lights"] is None else values.budget(options["lights"])
        except UsageError as mistake:
            raise UsageError(f"option lights: {mistake}") from None
        self._rules = LightRules(pool=PoolRules(PoolScope.VIEW, view_budget=budget))
        self._profiles = {name: completed(stated) for name, stated in document.profiles.items()}
        self._phases = [phase for phase, _ in document.schedule]
        self._fills = [
            name for name in ("fill", "rim") if any(any(each[f"{name}.color"]) for each in self._profiles.values())
        ]

    def evaluate(self, conditions: Conditions) -> Environment:
        phase, path = wrap_phase(conditions.phase), self._document.sun
        earlier, later, weight = self._around(phase)
        a, b = self._profiles[earlier[1]], self._profiles[later[1]]
        key, sun = path.key_at(phase), path.sun_at(phase)
        now = rained_on(blended(_aimed(a, key), _aimed(b, key), weight), self._rain)
        # A key light with a direction of its own takes the sun with it.
        disc = unit(lerp3(a["key.direction"] or sun, b["key.direction"] or sun, weight))
        return Environment(
            terrain_light=light_of(now, "key", "ambient"),
            entity_light=light_of(now, "object_key", "object_ambient"),
            interior_light=light_of(now, None, "indoors"),
            fill_lights=tuple(light_of(now, name, None) for name in self._fills),
            fog=fog_of(now, self._document.fog_mode),
            sky=sky_of(now, disc, path.moon, self._rain, conditions.elapsed_s),
            weather=Weather(self._rain),
            water=Water(now["water.color"], now["water.opacity"], conditions.elapsed_s),
            exposure=now["exposure"],
            dimmers=Dimmers(now["lamps"], now["windows"], now["neon"], now["glow"], now["reflections"]),
            rules=self._rules,
        )

    def scene(self) -> Scene | None:
        if self._gltf is None:
            return None
        from envlight.scene.gltf import load_gltf

        scene = load_gltf(self._gltf)
        self.files = list(dict.fromkeys([*self.files, *scene.files]))
        return scene

    def sky_meshes(self) -> Mapping[str, Mesh]:
        return sky_meshes(*SKY_MESHES)

    def describe(self) -> dict[str, Any]:
        document, budget = self._document, self._rules.pool.view_budget
        times: dict[str, list[str]] = {name: [] for name in document.profiles}
        for phase, name in document.schedule:
            times[name].append(format_time(phase))
        return {
            **({} if self._gltf is None else {"lit_by": "profiles:canal"}),
            "version": VERSION,
            "profiles": [{"name": name, "at": at} for name, at in times.items()],
            "sunrise": format_time(document.sun.rise_phase),
            "sunset": format_time(document.sun.set_phase),
            "fog_mode": document.fog_mode or NO_FOG,
            "rain": self._rain,
            "lights": values.UNLIMITED if budget is None else budget,
        }

    def explain(self, conditions: Conditions) -> dict[str, Any]:
        phase, path = wrap_phase(conditions.phase), self._document.sun
        earlier, later, weight = self._around(phase)
        key = "sun" if path.sun_at(phase)[2] >= 0 else "twilight"
        if any(self._profiles[name]["key.direction"] for _, name in (earlier, later)):
            key = "key.direction"
        elif all(abs(x - y) < 1e-9 for x, y in zip(path.key_at(phase), path.moon, strict=True)):
            key = "moon"
        return {
            "profiles": [
                {"name": name, "at": format_time(at), "weight": share}
                for (at, name), share in ((earlier, 1 - weight), (later, weight))
            ],
            "key_light_from": key,
            "rain": self._rain,
        }

    def findings(self) -> Sequence[Finding]:
        return list(findings_in(self._document, self._profiles))

    def jumps(self) -> Sequence[Jump]:
        return cuts_in(self._document)

    def _around(self, phase: float) -> tuple[tuple[float, str], tuple[float, str], float]:
        """The entries of the schedule before and after `phase`, through midnight, and the weight of the second."""
        schedule, index = self._document.schedule, bisect_right(self._phases, phase)
        earlier, later = schedule[index - 1], schedule[index % len(schedule)]
        return earlier, later, (phase - earlier[0]) % 1 / ((later[0] - earlier[0]) % 1 or 1)


def _aimed(profile: Profile, key: Vec3) -> Profile:
    return profile | {name: profile[name] or key for name in _ON_THE_PATH}
