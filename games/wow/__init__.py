"""World of Warcraft: the Light tables, as DBC files or CSV exports, and ADT tiles as terrain."""

from .entry import WowHook

hook = WowHook()
