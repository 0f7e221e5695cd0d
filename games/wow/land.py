"""The tiles to show. Only the middle one is read before a scene is asked for."""

from pathlib import Path

from envlight.hooks import Zone

from .adt import Tile
from .frames import TILE_YD
from .install import tile_name, tiles_in
from .liquids import Liquid, sheets_of


class Land:
    def __init__(self, path: Path, radius: int) -> None:
        """The tile at `path`, and those of its map in its folder that are within `radius` tiles."""
        self.tile = Tile(path)
        self.middle = self.tile.middle
        self.paths = [path]
        self._surroundings_yd = (radius + 1) * TILE_YD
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

    def is_near(self, zone: Zone) -> bool:
        """Whether the box around a zone comes within half a tile of this land."""
        reach = self._surroundings_yd + zone.outer_radius
        axes = zip(zip(*zone.outline_xy or [zone.centre[:2]], strict=True), self.middle[:2], strict=True)
        return all(min(values) - reach < middle < max(values) + reach for values, middle in axes)
