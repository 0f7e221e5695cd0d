"""The hub's few materials."""

from envlight import Filter, Material

from ..kit import textures


class Materials:
    def __init__(self) -> None:
        self.walls = (
            _material("sandstone", textures.stone((0.72, 0.58, 0.42))),
            _material("crypt stone", textures.stone((0.58, 0.54, 0.46))),
        )
        """For the upper floor, and the lower."""
        self.flags = _material("flagstones", textures.stone((0.5, 0.42, 0.33), 3, 3))
        self.cobbles = _material("cobbles", textures.cobbles((0.46, 0.42, 0.35), 6))
        self.trim = _material("dressed stone", textures.plaster((0.62, 0.52, 0.41)))
        self.boards = _material("boards", textures.planks((0.5, 0.32, 0.19)))


def _material(name: str, picture: textures.Picture) -> Material:
    return textures.material(name, picture, Filter.BILINEAR)
