"""The records that a load asked for and the dats lack."""

from collections.abc import Iterator
from typing import Any

from envlight.hooks import Finding, Severity

_LISTED = 8


class Missing:
    def __init__(self) -> None:
        self._records: dict[str, set[int]] = {"models": set()}

    def add(self, kinds: str, record: int) -> None:
        self._records.setdefault(kinds, set()).add(record)

    @property
    def notes(self) -> dict[str, Any]:
        return {f"missing_{kinds}": len(records) for kinds, records in self._records.items()}

    def findings(self, where: str) -> Iterator[Finding]:
        for kinds, records in self._records.items():
            if records:
                ids = ", ".join(f"0x{record:08X}" for record in sorted(records)[:_LISTED])
                message = f"missing {kinds}: {len(records):,} ({ids}{', ...' if len(records) > _LISTED else ''})"
                yield Finding(Severity.FAULT, "missing-records", where, message, "add them, or use dats of one version")
