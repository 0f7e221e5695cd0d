"""The hub's few materials."""

from dataclasses import replace

from envlight import Filter, Material

from ..kit import textures


class Materials:
    def __init__(self) -> None:
        self.walls = (
            _material("sandstone", textures.stone((0.82, 0.68, 0.52))),
            _material("crypt stone", textures.stone((0.7, 0.66, 0.6))),
        )
        """For the upper floor, and the lower."""
        self.flags = _material("flagstones", textures.stone((0.68, 0.59, 0.48), 3, 3))
        self.cobbles = _material("cobbles", textures.cobbles((0.68, 0.62, 0.54), 6))
        self.trim = Material("dressed stone", (0.78, 0.68, 0.56, 1.0))
        self.wet_stone = replace(
            self.walls[1], name="wet stone", color=(0.72, 0.88, 1.0, 1.0), emissive=(0.12, 0.24, 0.32), gloss=0.5
        )
        self.boards = _material("boards", textures.planks((0.6, 0.42, 0.27)))


def _material(name: str, picture: textures.Picture) -> Material:
    return textures.material(name, picture, Filter.BILINEAR)
