"""Reading the cells that a scene needs."""

from collections.abc import Iterable

from envlight.support import limits

from ..dat.container import Dat
from ..dat.places import ENV_CELL, FIRST_CELL, LAST_CELL, Building, EnvCell


class CellRecords:
    def __init__(self, dat: Dat) -> None:
        self.by_id: dict[int, EnvCell] = {}
        self._dat = dat
        self._links = 0

    def add(self, number: int) -> EnvCell | None:
        """The cell, if it exists and is new."""
        if number in self.by_id or (record := ENV_CELL.read(self._dat, number)) is None:
            return None
        self.by_id[number] = record
        self._links += len(record.portals) + len(record.visible) + len(record.objects)
        name, path = f"EnvCell 0x{number:08X}", self._dat.path
        limits.require_within(path, f"{name}: cells in the scene", len(self.by_id), limits.AC_CELLS)
        limits.require_within(path, f"{name}: entries in the cells' lists", self._links, limits.AC_CELL_LINKS)
        return record

    def add_rooms_of(self, buildings: Iterable[Building], landblock: int) -> None:
        """Those that show through their doors, and the cellars and attics that those lead to."""
        pending = [cell for building in buildings for door in building.doors for cell in (door.cell, *door.visible)]
        while pending:
            low_half = pending.pop()
            if FIRST_CELL <= low_half <= LAST_CELL and (record := self.add(landblock << 16 | low_half)):
                pending += [portal.other_cell for portal in record.portals]
