"""StarCraft II: light catalogs, and maps with their dependencies, fog and terrain."""

from .entry import Sc2Hook

hook = Sc2Hook()
