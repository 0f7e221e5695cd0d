"""Finding a model by name: in the map, then in the game's data, then among the built-in figures."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from envlight.support.errors import InputError, did_you_mean
from envlight.support.files import find_ignoring_case, read_bytes

from ..common.archive import Archive, open_archive
from .models.model import Model
from .models.reading import read_model
from .stock import FAMILIES, Role, stock_at, stock_model, stock_path
from .text import readable

# In an installed game, earlier wins. The last is where Reforged's files land when they are extracted.
_WITHIN_INSTALL = ("War3Patch.mpq", "War3xLocal.mpq", "War3x.mpq", "War3Local.mpq", "War3.mpq", "war3.w3mod")
_OTHER_SUFFIX = {".mdl": ".mdx", ".mdx": ".mdl"}


@dataclass(frozen=True, slots=True)
class Found:
    model: Model
    family: str | None = None
    """The stock family that it is, or that it replaces."""


class Library(ExitStack):
    """Holds archives open until it is closed."""

    def __init__(self) -> None:
        super().__init__()
        self._archives: list[Archive] = []
        self._loose_files: list[Path] = []

    @property
    def files(self) -> list[Path]:
        return [*self._loose_files, *(file for archive in self._archives for file in archive.files)]

    def add(self, path: Path) -> Archive:
        """A folder or an archive, to be searched after those that were added before."""
        self._archives.append(self.enter_context(open_archive(path)))
        return self._archives[-1]

    def add_data(self, paths: Sequence[Path]) -> None:
        for path in reversed(paths):
            self.add(path)
            if path.is_dir():
                inner = [found for name in _WITHIN_INSTALL if (found := find_ignoring_case(path, name))]
                if not inner and (path / ".build.info").exists():
                    cause = "this game keeps its files in CASC storage; extract its Environment folder and name that"
                    raise InputError(path, cause)
                for found in inner:
                    self.add(found)

    def file(self, path: Path) -> Found:
        self._loose_files.append(path)
        return Found(read_model(read_bytes(path), str(path)))

    def find(self, name: str) -> Found | None:
        """As the game looks: scripts say .mdl where archives hold .mdx."""
        stock, stem = stock_at(name), name[:-4]
        other = _OTHER_SUFFIX.get(name[-4:].lower())
        spellings = (name, stem + other) if other else (name, f"{name}.mdx", f"{name}.mdl")
        for archive in self._archives:
            for spelling in spellings:
                if (data := archive.find(spelling)) is not None:
                    return Found(read_model(data, archive.where(readable(spelling))), stock and stock[0])
        return stock and Found(stock_model(*stock), stock[0])

    def stock(self, family: str, role: Role) -> Found:
        found = self.find(stock_path(family, role))
        assert found
        return found

    def named(self, path: Path, role: Role) -> Found:
        """What the user named: a file, a path in the map or the data, or a preset."""
        if path.is_file():
            return self.file(path)
        if (family := str(path).lower().removeprefix("wc3:")) in FAMILIES:
            return self.stock(family, role)
        if found := self.find(str(path)):
            return found
        if not path.suffix:
            raise InputError(path, f"no such model or preset; {did_you_mean(family, FAMILIES)}")
        raise InputError(path, "no such file" + (", on disk or in the map or data" if self._archives else ""))
