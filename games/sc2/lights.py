"""Resolving a `CLight`: its parents, its patches and its array of keys."""

from dataclasses import dataclass, field, replace
from typing import Any
from xml.etree.ElementTree import Element

from envlight.support import limits

from .catalog import ROOT_LIGHT, Catalog, Entry, lineage, parent_of
from .markup import fields_of, number, numbers, seconds
from .stock import DEFAULT_LIGHT

type Fields = dict[str, Any]
"""A key's values under names such as `AmbientColor`, `Key Direction` and `HDRExposure`."""

LAMP_NAMES = ("Key", "Fill", "Back")
_PARAMS = ("HDRExposure", "HDRDiffuseMultiplier", "TerrainHDRDiffuse")
_VECTORS = ("AmbientColor", *(f"{lamp} {name}" for lamp in LAMP_NAMES for name in ("Color", "Direction")))
_NUMBERS = ("OperatorHDR", *(f"{lamp} ColorMultiplier" for lamp in LAMP_NAMES))
_CLOCK = {"TimePerDay": 86400.0, "TimeStart": 21600.0, "TimePerLoop": 5.0}


@dataclass(frozen=True, slots=True)
class Light:
    clock_s: dict[str, float] = field(default_factory=_CLOCK.copy)
    slots: dict[int, Fields | None] = field(default_factory=dict)
    """By index. None is a slot that nothing has been written to."""
    removed: frozenset[int] = frozenset()
    lacks: str | None = None
    """The light that it patches or inherits from, if that was never loaded: its values are then approximate."""


class Lights:
    """Made from a complete catalog: a light inherits whatever any later layer has changed in its ancestors."""

    def __init__(self, catalog: Catalog) -> None:
        self._entries = catalog.lights
        self._resolved: dict[str, Light] = {}
        self._blank: Fields = {}
        for entry in catalog.defaults["SLightInfo"]:
            try:
                self._blank = _patched(self._blank, entry.element)
            except ValueError as error:
                raise entry.fault(error) from None

    def keys_of(self, light: Light) -> dict[int, Fields]:
        """The keys that count, by slot. There is always one."""
        live = {index: key for index, key in light.slots.items() if key and index not in light.removed}
        return dict(sorted(live.items())) or {0: self._blank}

    def resolve(self, name: str) -> Light:
        for ancestor in reversed(lineage(self._entries, name)):
            if ancestor not in self._resolved:
                light = self._start_of(ancestor)
                for entry in self._entries.get(ancestor, ()):
                    try:
                        light = self._applied(light, entry)
                    except ValueError as error:
                        raise entry.fault(error) from None
                self._resolved[ancestor] = light
        return self._resolved[name]

    def _start_of(self, name: str) -> Light:
        entries = self._entries.get(name, [])
        if parent := parent_of(entries):
            return self._resolved[parent]
        if name == ROOT_LIGHT:
            return Light()
        if ROOT_LIGHT not in self._resolved and (parent := parent_of(self._entries[ROOT_LIGHT])):
            raise self._entries[ROOT_LIGHT][-1].fault(f"it is the root of all lights, so {parent} cannot be its parent")
        root = self.resolve(ROOT_LIGHT)
        if name == DEFAULT_LIGHT or (entries and not entries[0].layer.above_gap):
            return root
        if name in lineage(self._entries, DEFAULT_LIGHT):
            return replace(root, lacks=name)
        stand_in = next(iter(self.keys_of(self.resolve(DEFAULT_LIGHT)).values()))
        return replace(root, slots=root.slots | {0: stand_in}, lacks=name)

    def _applied(self, light: Light, entry: Entry) -> Light:
        times = {name: seconds(name, text) for name, text in fields_of(entry.element) if name in _CLOCK}
        elements = entry.element.findall("ToDInfoArray")
        slots, removed = dict(light.slots) if elements else light.slots, set()
        end = max(slots, default=-1) + 1 if elements else 0
        for element in elements:
            index = _index_of(element, end)
            end = max(end, index + 1)
            limits.require_within(entry.layer.where, f"keys of {entry.element.get('id')}", end, limits.SC2_KEYS)
            if element.get("removed", "0") != "0":
                removed.add(index)
            elif len(element) or element.attrib.keys() - {"index"}:
                slots[index] = _patched(slots.get(index) or self._blank, element)
            slots.setdefault(index, None)
        return Light(light.clock_s | times, slots, light.removed | removed if removed else light.removed, light.lacks)


def _index_of(element: Element, end: int) -> int:
    text = element.get("index", str(end)).strip()
    if not (text.isascii() and text.isdecimal() and len(text) < 10):
        raise ValueError(f"the index of a ToDInfoArray is {text[:20]!r}, not a whole number from 0")
    return int(text)


def _patched(key: Fields, element: Element) -> Fields:
    key = dict(key)
    _write(key, element, "")
    for child in element:
        name = child.get("index")
        if child.tag == "DirectionalLight" and name in LAMP_NAMES:
            _write(key, child, f"{name} ")
        elif child.tag == "Param" and name in _PARAMS and "value" in child.attrib:
            key[name] = number(name, child.attrib["value"])
    return key


def _write(key: Fields, element: Element, prefix: str) -> None:
    for tag, text in fields_of(element):
        name = prefix + tag
        if name in _VECTORS:
            key[name] = numbers(name, text, 3)
        elif name in _NUMBERS:
            key[name] = number(name, text)
        elif name == "TimeOfDay":
            key[name] = seconds(name, text)
    for child in element:
        # A vector may also be given by component, and keeps those that it leaves out.
        if (name := prefix + child.tag) in _VECTORS and "value" not in child.attrib:
            given = zip(map(child.get, "XYZ"), key[name], strict=True)
            key[name] = tuple(old if text is None else number(name, text) for text, old in given)
