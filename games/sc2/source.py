"""An opened catalog, mod or map, evaluated into samples."""

import logging
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any
from xml.etree.ElementTree import Element

from envlight.contract import FIXED_SUN, NO_LIGHT, Conditions, EnvironLight, Environment, format_time, wrap_phase
from envlight.hooks import Finding, Options, Source
from envlight.support.errors import InputError, UsageError, did_you_mean
from envlight.support.text import listed

from ..common.archive import open_archive
from ..common.dusk import dimmers_for
from . import findings, sky
from .catalog import ROOT_LIGHT, lineage
from .day import LightDay
from .entry import COMPONENT_LIST
from .ground import MEMBER, STANDARD_HEIGHT, UNITS_PER_METRE, read_ground
from .layers import Layers, is_package
from .lights import Lights
from .stock import DEFAULT_LIGHT, is_game_data
from .terrains import resolve_terrain

if TYPE_CHECKING:
    from envlight.scene import Mesh, Scene

_LISTED_IDS = 40
_log = logging.getLogger("envlight")


class Sc2Source(Source):
    units_per_metre = UNITS_PER_METRE

    def __init__(self, path: Path | None, options: Options) -> None:
        """`path` is a catalog, a map, a mod or the game's data; None is the preset."""
        data = options["data"]
        if path is not None and path.name.lower() in (COMPONENT_LIST.lower(), MEMBER.lower()):
            path = path.parent
        elif path is not None and is_game_data(path):
            path, data = None, path
        self._path, self._hdr_diffuse, self._ground = path, options["hdr_diffuse"], None
        self._layers = Layers(path, data, options["base"])
        self.files = self._files = self._layers.files
        if path is not None and is_package(path):
            with open_archive(path) as package:
                self._ground = read_ground(package)
                self._files += package.files
        self._ground_height = self._ground.standard_height if self._ground else STANDARD_HEIGHT
        catalog = self._layers.catalog
        self._lights = Lights(catalog)
        tile_set = self._ground.tile_set if self._ground else None
        self._terrain_id = _named("terrain", options, catalog.terrains) or tile_set
        self._terrain = None if self._terrain_id is None else resolve_terrain(catalog, self._terrain_id)
        self._fog = self._terrain.fog if self._terrain else None
        asked = _named("light", options, catalog.lights) or (self._terrain.light if self._terrain else None)
        self._own = [] if asked else [name for name in catalog.own_lights() if name != ROOT_LIGHT]
        self._light_id = asked or self._pick_light()
        self._light = self._lights.resolve(self._light_id if self._light_id in catalog.lights else ROOT_LIGHT)
        day = LightDay(self._light, self._lights.keys_of(self._light))
        self._day = day if self._light_id in catalog.lights else None
        self.start_phase, self.day_length_s = day.start_phase, day.length_s
        self._gaps = list(self._find_gaps())
        for gap in self._gaps[:1]:
            _log.warning("%s: %s; %s", gap.where, gap.message, gap.fix)

    def evaluate(self, conditions: Conditions) -> Environment:
        terrain, entity, fills, exposure = NO_LIGHT, NO_LIGHT, (), 1.0
        if self._day is not None:
            key = self._day.key_at(wrap_phase(conditions.phase))
            (toward, color, multiplier), *others = key.lamps
            exposure, on_models, on_ground = key.factors if self._hdr_diffuse else (key.factors[0], 1.0, 1.0)
            terrain = EnvironLight.directional(toward, color, multiplier * on_models * on_ground, key.ambient)
            entity = EnvironLight.directional(toward, color, multiplier * on_models, key.ambient)
            fills = tuple([EnvironLight.directional(way, rgb, level * on_models) for way, rgb, level in others])
        drawn = terrain if terrain.valid else FIXED_SUN
        night = sky.night_under(drawn)
        return Environment(
            terrain,
            entity,
            fill_lights=fills,
            fog=self._fog,
            sky=sky.sky_over(drawn, self._fog, night, conditions.elapsed_s),
            exposure=exposure,
            dimmers=dimmers_for(night),
            units_per_metre=UNITS_PER_METRE,
            ground_height=self._ground_height,
        )

    def describe(self) -> dict[str, Any]:
        catalog = self._layers.catalog
        return {
            "terrain": self._terrain_id,
            "light": self._light_id,
            "parents": lineage(catalog.lights, self._light_id)[1:],
            "keys": [format_time(phase) for phase in self._day.phases] if self._day else [],
            "fog": self._fog and asdict(self._fog),
            "catalogs": [str(layer.where) for layer in catalog.layers],
            "missing_packages": self._layers.missing,
            "lights": catalog.own_lights() if self._path else list(catalog.lights),
            "terrains": [name for name, found in catalog.terrains.items() if found[-1].layer.own or not self._path],
        }

    def explain(self, conditions: Conditions) -> dict[str, Any]:
        why: dict[str, Any] = {"light": self._light_id}
        if day := self._day:
            *places, weight = day.span_at(wrap_phase(conditions.phase))
            keys = [f"key {day.slots[place]} at {format_time(day.phases[place])}" for place in places]
            why |= {"from": keys[0], "to": keys[1], "weight": weight} if len(day.keys) > 1 else {"constant": True}
            why["approximate"] = self._light.lacks is not None
        return why | ({"missing": [f"{gap.message}; {gap.fix}" for gap in self._gaps]} if self._gaps else {})

    def findings(self) -> Sequence[Finding]:
        """Where the user has named no light, for every light of the file."""
        found = list(self._gaps)
        for name in self._own or ([self._light_id] if self._day else []):
            light = self._lights.resolve(name)
            keys = self._lights.keys_of(light)
            where = f"{self._layers.catalog.lights[name][-1].layer.where}: CLight {name}"
            day = LightDay(light, keys)
            found += findings.key_findings(where, day, keys)
            if name == self._light_id and self._terrain is None:
                found += findings.buried_sun(where, day)
        return found

    def scene(self) -> Scene | None:
        if self._path is None or self._ground is None:
            return None
        from .world import load_scene

        with open_archive(self._path) as package:
            try:
                return load_scene(package, self._ground)
            finally:
                self._files += [file for file in package.files if file not in self._files]

    def sky_meshes(self) -> Mapping[str, Mesh]:
        return sky.meshes()

    def _pick_light(self) -> str:
        """The first of the most interesting among a file's own lights."""
        if self._path is None:
            return DEFAULT_LIGHT
        entries = self._layers.catalog.lights
        if not self._own:
            raise InputError(
                self._path, "it has no CLight with an id; open a map or a LightData.xml, or pass -O light=ID"
            )
        name = max(self._own, key=lambda name: _interest(entries[name][-1].element))
        if (count := len(self._own)) > 1:
            _log.warning("%s has %d lights; this is %s. Name another as -O light=ID", self._path, count, name)
        return name

    def _find_gaps(self) -> Iterator[Finding]:
        """The gravest first."""
        where, missing = str(self._path or "sc2:default"), self._layers.missing
        terrain_lacks = self._terrain.lacks if self._terrain else None
        if self._day is None:
            yield findings.missing_light(where, self._light_id, missing)
        elif self._light.lacks:
            yield findings.approximate_light(where, self._light_id, self._light.lacks, missing)
        elif missing and not terrain_lacks:
            yield findings.missing_packages(where, missing)
        if terrain_lacks:
            yield findings.missing_terrain(where, terrain_lacks, missing)


def _interest(light: Element) -> tuple[int, bool]:
    """A day shows more than a constant light, and a tile set's light suits a scene better than a portrait's."""
    categories = (child.get("value", "") for child in light.iterfind("EditorCategories"))
    return len(light.findall("ToDInfoArray")), any("Tilesets" in text for text in categories)


def _named(option: str, options: Options, known: Collection[str]) -> str | None:
    """The id that the user gave. The game tells letter case apart, so another case counts only if it is unambiguous."""
    if (name := options[option]) is None or name in known:
        return name
    if len(alike := [other for other in known if other.casefold() == name.casefold()]) == 1:
        return alike[0]
    names = listed(sorted(known), _LISTED_IDS) or "none"
    guess = did_you_mean(name, known)
    hint = f" ({guess})" if guess.endswith("?") else ""
    supply = "" if options["data"] else ". The stock ones need -O data=FOLDER"
    raise UsageError(f"option {option}: no loaded catalog defines {name!r}{hint}; they have: {names}{supply}")
