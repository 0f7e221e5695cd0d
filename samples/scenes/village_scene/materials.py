"""The village's materials. Pale ones take their colour from their vertices."""

import numpy as np

from envlight import Filter, FixtureGroup, Material, Texture

from ..kit import textures

LAMPLIGHT = (1.0, 0.68, 0.32)


class Materials:
    def __init__(self) -> None:
        self.ground = textures.material("ground", textures.grass((0.8, 0.8, 0.76)))
        self.cobbles = textures.material("cobbles", textures.cobbles((0.66, 0.62, 0.56)))
        self.plaster = textures.material("plaster", textures.plaster((0.98, 0.95, 0.88)), Filter.BILINEAR)
        self.stone = textures.material("stone", textures.stone((0.7, 0.66, 0.6)))
        self.timber = textures.material("timber", textures.wood((0.38, 0.26, 0.18)), Filter.BILINEAR)
        self.boards = textures.material("boards", textures.planks((0.64, 0.45, 0.28)))
        self.tiles = textures.material("tiles", textures.tiles((0.7, 0.34, 0.23)))
        self.thatch = textures.material("thatch", textures.thatch((0.7, 0.57, 0.33)))
        self.leaves = textures.material("leaves", textures.leaves((0.36, 0.53, 0.2)))
        self.needles = Material("needles", color=(0.22, 0.42, 0.27, 1.0))
        self.water = Material("pond", color=(0.42, 0.66, 0.92, 1.0), water=True, gloss=0.9)
        self.window = Material(
            "window", (0.36, 0.46, 0.6, 1.0), _panes(), emissive=(1.35, 0.8, 0.28), group=FixtureGroup.WINDOWS
        )
        self.lantern = Material("lantern", (0.6, 0.58, 0.46, 1.0), emissive=(2.0, 1.2, 0.4), group=FixtureGroup.LAMPS)


def _panes() -> Texture:
    """Four panes in a dark frame, brighter toward the sill."""
    down, across = (np.mgrid[:32, :32] + 0.5) / 32
    to_bar = np.minimum(0.25 - np.abs(down % 0.5 - 0.25), 0.25 - np.abs(across % 0.5 - 0.25))
    rgba = np.full((32, 32, 4), 255, np.uint8)
    rgba[..., :3] = np.where(to_bar < 0.035, 45, 185 + 70 * down)[..., None]
    return Texture(rgba)
