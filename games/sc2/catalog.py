"""The entries of every layer, by class and id, in the order of loading."""

from collections import defaultdict
from dataclasses import dataclass
from xml.etree.ElementTree import Element

from envlight.support import limits
from envlight.support.errors import InputError

from .markup import Place, parse_xml
from .stock import BUILT_IN

ROOT_LIGHT = "default"
CLASSES = ("CLight", "CTerrain", "SLightInfo")


@dataclass(frozen=True, slots=True)
class Layer:
    """One catalog file."""

    where: Place
    own: bool = False
    """It belongs to what the user opened."""
    above_gap: bool = False
    """It is no stock file, and a package under it is missing, so an entry may patch one that was never loaded."""


@dataclass(frozen=True, slots=True)
class Entry:
    element: Element
    layer: Layer

    def fault(self, cause: object) -> InputError:
        name = f"{self.element.tag} {self.element.get('id', '')}".strip()
        return InputError(self.layer.where, f"{name}: {cause}")


type Entries = dict[str, list[Entry]]
"""By id. A later entry patches the earlier ones."""


class Catalog:
    def __init__(self) -> None:
        self.lights: Entries = {}
        self.terrains: Entries = {}
        self.defaults: dict[str, list[Entry]] = defaultdict(list)
        """By class, the entries that every one of its members starts from."""
        self.layers: list[Layer] = []
        self._tags = 0
        self._built_in = Layer("the built-in values")
        self._index(parse_xml(BUILT_IN, self._built_in.where, "Catalog"), self._built_in)

    def add(self, content: bytes, layer: Layer) -> None:
        self._tags += content.count(b"<")
        limits.require_within(layer.where, "XML tags, with the catalogs before it", self._tags, limits.XML_TAGS)
        self._index(parse_xml(content, layer.where, "Catalog"), layer)
        self.layers.append(layer)

    def own_lights(self) -> list[str]:
        return [name for name, entries in self.lights.items() if entries[-1].layer.own]

    def _index(self, root: Element, layer: Layer) -> None:
        # The real core appends the keys that the built-in values stand in for, and they must not count twice.
        starts = root.iterfind(f"CLight[@id='{ROOT_LIGHT}'][@default='1']/ToDInfoArray")
        is_core = any("index" not in key.attrib for key in starts)
        for element in root:
            name = element.get("id")
            if element.tag not in CLASSES:
                continue
            if element.tag == "SLightInfo" or (element.tag == "CTerrain" and not name and element.get("default")):
                self.defaults[element.tag].append(Entry(element, layer))
            elif name:
                entries = (self.lights if element.tag == "CLight" else self.terrains).setdefault(name, [])
                if is_core and entries and entries[0].layer is self._built_in:
                    del entries[0]
                entries.append(Entry(element, layer))


def parent_of(entries: list[Entry]) -> str | None:
    return next((parent for entry in reversed(entries) if (parent := entry.element.get("parent"))), None)


def lineage(by_id: Entries, name: str) -> list[str]:
    """`name` and its ancestors, nearest first. Only the last may be undefined."""
    chain = [name]
    while chain[-1] in by_id and (parent := parent_of(by_id[chain[-1]])):
        if parent in chain:
            raise by_id[name][-1].fault(f"its parents form a cycle: {' > '.join([*chain, parent])}")
        if len(chain) == limits.NESTING:
            raise by_id[name][-1].fault(f"its chain of parents is past the limit of {limits.NESTING}")
        chain.append(parent)
    return chain
