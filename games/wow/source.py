"""One map's lights, and perhaps some of its terrain, evaluated into samples."""

import logging
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from envlight.contract import (
    Conditions,
    EnvironLight,
    Environment,
    Fog,
    FogMode,
    Sky,
    SkyStop,
    Vec3,
    Weather,
    wrap_phase,
)
from envlight.hooks import Finding, Jump, Options, Source, Zone

from ..common.dusk import darkness, dimmers_for
from ..common.sky import sky_meshes
from . import heavens
from .blending import MapLights, shares
from .frames import INCHES_PER_YARD, YARDS_PER_METRE, from_gps
from .synthetic import SYNTHETIC_PARAMS, synthetic_direction
from .tables import Light, Slot, Tables
from .tracks import (
    AMBIENT,
    DAY,
    DIRECT,
    FOG_COLOR,
    FOG_END,
    FOG_FRACTION,
    Params,
    Values,
    color_at,
)
from .water import water_of

if TYPE_CHECKING:
    from envlight.scene import Mesh, Scene

    from .land import Land

# Where the visible sun meets the horizon; the tables say nothing of street lamps.
_DAWN_PHASE, _DUSK_PHASE = 0.257, 0.854

_log = logging.getLogger("envlight")


class WowSource(Source):
    units_per_metre = YARDS_PER_METRE

    def __init__(self, tables: Tables, map_id: int | None, land: Land | None, options: Options) -> None:
        """`map_id` is None for terrain of an unknown map."""
        self.tables, self.map_id, self.land = tables, map_id, land
        self.slots = _slot_weights(options)
        self.lights = MapLights(tables, map_id, list(self.slots))
        self.gps = options["gps"] and from_gps(options["gps"])
        """In the project's axes."""
        self._every_map = options["map"] is None and land is None
        self._underwater = options["underwater"]
        self._rain = 0.0 if options["dead"] or self._underwater else options["storm"]
        self._by_the_sea = land is not None and land.by_the_sea
        self._params_of: dict[Sequence[int], list[tuple[Params, float]]] = {}
        self.files = [*tables.files, *(land.paths if land else ())]
        self._map = None if map_id is None else tables.maps.get(map_id)
        if self._map and self._map.pinned_phase is not None:
            self.start_phase = self._map.pinned_phase
        if tables.lights and not self.lights.base:
            _log.warning("%s: map %s has no default light, so its sun is synthesized", tables.files[0], map_id)
        if left_out := self.lights.left_out:
            _log.warning(
                "%s: %d of map %s's lights name params that have no bands, and were left out (the first is %d)",
                *(tables.files[0], len(left_out), map_id, left_out[0].id),
            )

    def place(self, conditions: Conditions) -> Vec3 | None:
        """On the map's terrain the camera counts, and `gps` is where it starts. Elsewhere `gps` stands for it."""
        if self.land:
            return conditions.position or self.gps or self.land.middle
        return self.gps or conditions.position

    def evaluate(self, conditions: Conditions) -> Environment:
        phase = wrap_phase(conditions.phase)
        time = phase * DAY % DAY
        values = self._blended(self.place(conditions), time)
        synthetic_sun = None if self.lights.base else synthetic_direction(phase)
        direction = synthetic_sun or heavens.light_direction(time)
        light = EnvironLight.directional(direction, color_at(values, DIRECT), 1.0, color_at(values, AMBIENT))
        fog_end = values[FOG_END] / INCHES_PER_YARD
        fog = Fog(FogMode.LINEAR, color_at(values, FOG_COLOR), fog_end * values[FOG_FRACTION], fog_end)
        if self._underwater:
            sky = Sky((SkyStop(0.0, fog.color),))
        else:
            sky = heavens.sky_of(values, time, self._rain, conditions.elapsed_s, synthetic_sun)
        return Environment(
            light,
            light,
            fog=fog,
            sky=sky,
            weather=Weather(self._rain),
            water=water_of(values, conditions.elapsed_s, sea=self._by_the_sea),
            dimmers=dimmers_for(0.0 if synthetic_sun else darkness(phase, _DAWN_PHASE, _DUSK_PHASE)),
            units_per_metre=YARDS_PER_METRE,
        )

    def params_ids(self, light: Light) -> dict[int, float]:
        """The params that a light uses in this weather, with their weights."""
        weights: dict[int, float] = {}
        for slot, weight in self.slots.items():
            if (params_id := self.tables.params_id_for(light, slot)) is not None:
                weights[params_id] = weights.get(params_id, 0.0) + weight
        return weights

    def _blended(self, position: Vec3 | None, time: float) -> Values:
        applied = self.lights.over_base(position) if position else ()
        base_share, parts = shares(applied)
        steps = [(self.lights.base, base_share), *zip([step.light for step in applied], parts, strict=True)]
        values, total = [], 0.0
        for light, share in steps:
            for params, weight in self._params(light) if share else ():
                if weight := weight * share:
                    total += weight
                    more, mix = params.at(time), weight / total
                    values = [a + (b - a) * mix for a, b in zip(values, more, strict=True)] if values else more
        return values

    def _params(self, light: Light | None) -> list[tuple[Params, float]]:
        if light is None:
            return [(SYNTHETIC_PARAMS, 1.0)]
        if (found := self._params_of.get(light.params_ids)) is None:
            found = [(self.tables.params(id_), weight) for id_, weight in self.params_ids(light).items()]
            self._params_of[light.params_ids] = found
        return found

    def describe(self) -> dict[str, Any]:
        tables = self.tables
        described: dict[str, Any] = {"tables": tables.kind}
        if tables.lights:
            described |= {"lights": len(tables.lights), "params": len(tables.params_ids)}
            described |= {"polygons": len(tables.polygons), "maps": sorted({light.map_id for light in tables.lights})}
            described["map"] = {
                "id": self.map_id,
                "name": self._map.name if self._map else None,
                "default_light": self.lights.base.id if self.lights.base and self.lights.has_default else None,
                "spheres": len(self.lights.spheres),
                "polygons": len(self.lights.polygons),
            }
        return described | ({"tiles": [path.name for path in self.land.paths]} if self.land else {})

    def explain(self, conditions: Conditions) -> dict[str, Any]:
        from .explanation import explanation

        return explanation(self, conditions)

    def scene(self) -> Scene | None:
        if self.land is None:
            return None
        from .terrain import build_scene

        fog_end = self._blended(self.place(Conditions()), self.start_phase * DAY)[FOG_END] / INCHES_PER_YARD
        scene = build_scene(self.land, fog_end, self.gps)
        self.files = list(dict.fromkeys([*self.files, *scene.files]))
        return scene

    def sky_meshes(self) -> Mapping[str, Mesh]:
        return sky_meshes(*heavens.meshes_for(self._rain))

    def zones(self) -> Sequence[Zone]:
        spheres = self.lights.spheres
        zones = [Zone(f"light {light.id}", centre, light.inner_yd, light.outer_yd) for centre, light in spheres]
        for polygon, light in self.lights.polygons:
            x, y = (sum(axis) / len(axis) for axis in zip(*polygon.outline_xy, strict=True))
            centre = (x, y, self.land.middle[2] if self.land else 0.0)
            zones.append(Zone(f"{polygon.name} (light {light.id})".strip(), centre, outline_xy=polygon.outline_xy))
        return list(filter(self.land.is_near, zones)) if self.land else zones

    def findings(self) -> Sequence[Finding]:
        from .findings import findings_in

        return list(findings_in(self.tables, None if self._every_map else {self.map_id}))

    def jumps(self) -> Sequence[Jump]:
        used = sorted({params_id for light in self.lights.lights for params_id in self.params_ids(light)})
        steps = {time: id_ for id_ in used for track in self.tables.params(id_).tracks for time in track.steps()}
        return [Jump(time / DAY, time / DAY, f"params {id_} has two keys there") for time, id_ in sorted(steps.items())]


def _slot_weights(options: Options) -> dict[Slot, float]:
    if options["dead"]:
        return {Slot.DEAD: 1.0}
    clear, storm = (Slot.UNDERWATER, Slot.UNDERWATER_STORM) if options["underwater"] else (Slot.CLEAR, Slot.STORM)
    return {slot: weight for slot, weight in ((clear, 1 - options["storm"]), (storm, options["storm"])) if weight}
