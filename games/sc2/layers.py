"""Loading a source's catalogs in the game's order: the core, each dependency, then the source."""

import os
import struct
from collections.abc import Iterable
from pathlib import Path

from envlight.hooks.opening import head_of
from envlight.support import limits
from envlight.support.errors import InputError
from envlight.support.files import find_ignoring_case, read_bytes

from ..common.archive import Archive, open_archive
from . import stock
from .catalog import CLASSES, Catalog, Layer
from .markup import parse_xml

_BASE = "Base.SC2Data"
_STANDARD = ("GameData/LightData.xml", "GameData/TerrainData.xml")
_HEADER = struct.Struct("<4s40xI")


class Layers:
    def __init__(self, source: Path | None, data: Path | None, bases: Iterable[Path]) -> None:
        """`source` is a catalog or a package; None is the stock data alone."""
        self.catalog = Catalog()
        self.files: list[Path] = []
        self.missing: list[str] = []
        """Dependencies that were not found."""
        self._data = data and _checked_data(data)
        self._source = source
        self._bases = [base for base in bases if not (source and _same(base, source))]
        self._seen: set[str] = set()
        self._loaded: set[Path] = set()
        # A stock package that the user opens is the top layer: what the game loads after it stays out.
        own_name = stock.package_of(source) if source else None
        self._seen |= {own_name} if own_name else set()
        self._load_dependencies([stock.CORE, *stock.CHAINS.get(own_name or "", ())], 0)
        if source is not None and is_package(source):
            with open_archive(source) as package:
                self._load_dependencies(_dependencies(package), 0)
                self._load_bases()
                self._load_package(package, own=True)
            return
        # A catalog by itself lists no dependencies, so it takes whatever stock data there is, and misses none.
        self._load_dependencies([] if own_name else [stock.EVERYTHING], 0)
        self.missing.clear()
        self._load_bases()
        if source is not None:
            self._load_file(source, own=True)

    def _load_dependencies(self, names: Iterable[str], depth: int) -> None:
        limits.require_within(self._source or "sc2", "depth of dependencies", depth, limits.NESTING)
        for name in names:
            if name.casefold() not in self._seen:
                self._seen.add(name.casefold())
                limits.require_within(self._source or name, "dependencies", len(self._seen), limits.SC2_PACKAGES)
                self._load_dependency(name, depth)

    def _load_dependency(self, name: str, depth: int) -> None:
        self._load_dependencies(stock.CHAINS.get(name.casefold(), ()), depth + 1)
        if path := self._data and find_ignoring_case(self._data, name):
            with open_archive(path) as package:
                self._load_dependencies(_dependencies(package), depth + 1)
                self._load_package(package, is_stock=name.casefold() in stock.CHAINS)
        elif name != stock.CORE and not any(stock.is_part_of(base, name) for base in self._bases):
            self.missing.append(name)

    def _load_bases(self) -> None:
        for base in self._bases:
            if is_package(base):
                with open_archive(base) as package:
                    self._load_package(package, is_stock=True)
            else:
                self._load_file(base)

    def _load_file(self, path: Path, *, own: bool = False) -> None:
        """A LightData.xml brings the TerrainData.xml beside it, and the other way round."""
        names = [name.rpartition("/")[2] for name in _STANDARD]
        pair = [find_ignoring_case(path.parent, name) for name in names if path.name.lower() in map(str.lower, names)]
        for file in (path, *filter(None, pair)):
            if self._is_new(file):
                self.files.append(file)
                self.catalog.add(read_bytes(file, limits.TEXT_BYTES), Layer(file, own))

    def _load_package(self, package: Archive, *, own: bool = False, is_stock: bool = False) -> None:
        for name in {name.casefold(): name for name in (*_STANDARD, *_includes(package))}.values():
            member = f"{_BASE}/{name}"
            content = package.find(member)
            # Included files are mostly of units and effects, and megabytes long.
            wanted = content and (name in _STANDARD or any(f"<{tag}".encode() in content for tag in CLASSES))
            if content and wanted and self._is_new(find_ignoring_case(package.path, member)):
                self.catalog.add(content, Layer(package.where(member), own, bool(self.missing) and not is_stock))
        self.files += package.files

    def _is_new(self, file: Path | None) -> bool:
        """Loading a file twice would append its keys twice. None is a member of an archive."""
        if file is None:
            return True
        new = file.resolve() not in self._loaded
        self._loaded.add(file.resolve())
        return new


def is_package(path: Path) -> bool:
    """Whether it is a folder or an archive, and not a catalog."""
    return head_of(path, str(path)).startswith(b"MPQ") if os.path.isfile(path) else os.path.isdir(path)


def _checked_data(data: Path) -> Path:
    if not os.path.isdir(data):
        raise InputError(data, "option data: no such folder")
    if not any(find_ignoring_case(data, name) for name in ("Mods", "Campaigns")):
        raise InputError(
            data,
            "option data: it holds neither Mods nor Campaigns. An installed game keeps them in CASC storage: "
            "extract them with a CASC tool, and name the folder that holds them",
        )
    return data


def _same(a: Path, b: Path) -> bool:
    return os.path.realpath(a) == os.path.realpath(b)


def _dependencies(package: Archive) -> list[str]:
    if content := package.find("DocumentInfo"):
        root = parse_xml(content, package.where("DocumentInfo"), "DocInfo")
        listed = [value.text or "" for value in root.iterfind("Dependencies/Value")]
    elif content := package.find("DocumentHeader"):
        magic, count = _HEADER.unpack_from(content.ljust(_HEADER.size, b"\xff"))
        *strings, _ = content[_HEADER.size :].split(b"\0", min(count, limits.SC2_PACKAGES))
        if magic != b"H2CS" or len(strings) != count:
            raise InputError(package.where("DocumentHeader"), "its list of dependencies is damaged")
        listed = [string.decode(errors="replace") for string in strings]
    else:
        return []
    # One that is only on Battle.net has no file, and is reported under its name there.
    return [name for text in listed if (name := text.rpartition("file:")[2].strip().replace("\\", "/"))]


def _includes(package: Archive) -> list[str]:
    member = f"{_BASE}/GameData.xml"
    if not (content := package.find(member)):
        return []
    included = parse_xml(content, package.where(member), "Includes").findall("Catalog[@path]")
    limits.require_within(package.where(member), "included catalogs", len(included), limits.SC2_PACKAGES)
    return [os.path.normpath(entry.attrib["path"].replace("\\", "/")).replace(os.sep, "/") for entry in included]
