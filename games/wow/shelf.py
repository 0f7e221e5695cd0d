"""One set of tables, in a folder or an archive, looked up by name."""

from abc import ABC, abstractmethod
from pathlib import Path

from envlight.support.errors import InputError
from envlight.support.files import read_bytes

from ..common.archive import Archive
from .install import TABLE_FOLDER, entries_of, table_name


class Shelf(ABC):
    def __init__(self, path: Path) -> None:
        self.path = path
        self.files = [path]
        """What has been read."""

    @abstractmethod
    def dbc(self, table: str) -> tuple[str, bytes] | None:
        """What to call a table in a message, and its content."""


class Folder(Shelf):
    """The file that the user `named` stands for its table, and brings the others that are named like it."""

    def __init__(self, path: Path, named: Path | None = None) -> None:
        super().__init__(path)
        self._names = {entry: name for entry in entries_of(path) if (name := table_name(entry))}
        self._named = table_name(named) if named else None
        if named and not self._named:
            raise InputError(named, "its name is not a Light table's; tables are told apart by name, as Light.dbc is")

    @property
    def format(self) -> str:
        """`dbc`, `csv` or `db2`: the named file's, or else the first that has tracks, or else that has anything."""
        if self._named:
            return self._named[2]
        present = {(table, kind) for table, _, kind in self._names.values()}
        with_tracks = [
            kind for table, kind in (("lightintband", "dbc"), ("lightdata", "csv")) if (table, kind) in present
        ]
        return [*with_tracks, *sorted({kind for table, kind in present if table != "map"}), "dbc"][0]

    def find(self, table: str, kind: str) -> Path | None:
        by_path = {path: name[1] for path, name in self._names.items() if name[::2] == (table.lower(), kind)}
        for wanted in (self._named[1] if self._named else "", ""):
            by_path = {path: build for path, build in by_path.items() if build == wanted} or by_path
        if len(by_path) > 1:
            names = " and ".join(path.name for path in list(by_path)[:2])
            raise InputError(self.path, f"{names} are both {table} tables; open one of them, or move the other away")
        self.files += by_path
        return next(iter(by_path), None)

    def dbc(self, table: str) -> tuple[str, bytes] | None:
        path = self.find(table, "dbc")
        return (str(path), read_bytes(path)) if path else None


class Packed(Shelf):
    def __init__(self, archive: Archive) -> None:
        super().__init__(archive.path)
        self._archive = archive

    def dbc(self, table: str) -> tuple[str, bytes] | None:
        name = f"{TABLE_FOLDER}/{table}.dbc"
        content = self._archive.find(name)
        return None if content is None else (self._archive.where(name), content)
