"""What the town is made of. The pale ones take their colour from their vertices."""

from dataclasses import replace

import numpy as np

from envlight import Material

from ..kit import textures
from ..kit.textures import material

RED_BRICK = material("red brick", textures.brick((0.66, 0.31, 0.21)))
BROWN_BRICK = material("brown brick", textures.brick((0.4, 0.25, 0.2)))
YELLOW_BRICK = material("yellow brick", textures.brick((0.8, 0.67, 0.45)))
PLASTER = material("plaster", textures.plaster((0.95, 0.95, 0.95)))
TILES = material("clay tiles", textures.tiles((0.74, 0.37, 0.23)))
SLATE = material("slate", textures.tiles((0.34, 0.37, 0.42)), gloss=0.3)
STONE = material("stone", textures.stone((0.7, 0.67, 0.61)))
COBBLES = material("cobbles", textures.cobbles((0.66, 0.62, 0.57)), gloss=0.15)
GRASS = material("grass", textures.grass((0.42, 0.55, 0.26)))
PAINT = Material("paint")
VARNISH = replace(PAINT, name="varnish", gloss=0.5)
_RIPPLES = np.tanh(0.9 * textures.noise(10, 5, 2) + 0.5 * textures.noise(28, 12, 3))[..., None]
WATER = replace(material("water", 0.8 + _RIPPLES * (0.2, 0.17, 0.2)), color=(0.23, 0.48, 0.47, 1.0), water=True)

TRIM = (0.93, 0.91, 0.85)
IRON = (0.11, 0.14, 0.14)
TIMBER = (0.52, 0.36, 0.22)
COPPER = (0.36, 0.62, 0.55)
GREEN, RED, NAVY, OCHRE = (0.12, 0.32, 0.24), (0.66, 0.15, 0.13), (0.13, 0.22, 0.4), (0.88, 0.64, 0.2)
