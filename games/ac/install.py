"""Knowing the game's files by sight."""

from pathlib import Path

from envlight.support.files import find_ignoring_case

PORTAL_NAME = "client_portal.dat"
CELL_NAME = "client_cell_1.dat"

MAGIC = b"BT\0\0"
HEADER_OFFSET = 0x140
OLD_HEADER_OFFSET = 0x12C
"""Where files from before 2005 have their header."""


def is_dat(head: bytes) -> bool:
    return head.startswith(MAGIC, HEADER_OFFSET) or head.startswith(MAGIC, OLD_HEADER_OFFSET)


def is_install(folder: Path) -> bool:
    return folder.is_dir() and any(find_dat(folder, name) for name in (PORTAL_NAME, CELL_NAME))


def find_dat(folder: Path, name: str) -> Path | None:
    # People keep one copy of these large files, and link to it.
    return find_ignoring_case(folder, name, confine=False)
