"""The tiles to show. Only the middle one is read before a scene is asked for."""

from pathlib import Path

from .adt import Tile
from .install import tile_name, tiles_in
from .liquids import Liquid, sheets_of


class Land:
    def __init__(self, path: Path, radius: int) -> None:
        """The tile at `path`, and those of its map in its folder that are within `radius` tiles."""
        self.tile = Tile(path)
        self.middle = self.tile.middle
        self.paths = [path]
        if radius and (name := tile_name(path)):
            map_name, (x, y) = name[0].lower(), name[1]
            self.paths += (
                other
                for (other_map, (other_x, other_y)), other in tiles_in(path.parent).items()
                if other_map == map_name and 0 < max(abs(other_x - x), abs(other_y - y)) <= radius
            )
        sheets = sheets_of(self.tile)
        river, ocean = (sum(sum(s.shown) for s in sheets if s.liquid is kind) for kind in (Liquid.RIVER, Liquid.OCEAN))
        self.by_the_sea = ocean > river
        """Whether the ocean's bands colour the water, and not the river's."""
