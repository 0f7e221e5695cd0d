"""Street lamps, strings of bulbs and neon signs. Each takes its light from its own glowing part."""

import numpy as np

from envlight import RGB, WHITE, FixtureGroup, Geometry, Material, Mesh, lerp3

from ..kit import Builder, blob, box, lathe, turned_round
from .materials import IRON, PAINT
from .surfaces import ribbon

_LANTERN = Material("lantern", (0.7, 0.72, 0.68, 1.0), emissive=(2.4, 1.7, 0.8), group=FixtureGroup.LAMPS)
_LETTER_M = (0.5, 0.62)
_LETTER_PITCH = 0.86
# Strokes on a grid of 4 by 4: each pair of digits is a point.
_STROKES = {
    "A": "00 24 40, 11 31",
    "B": "00 04 34 43 32 41 30 00, 02 32",
    "C": "43 34 14 03 01 10 30 41",
    "E": "44 04 00 40, 02 32",
    "F": "44 04 00, 02 32",
    "H": "00 04, 40 44, 02 42",
    "I": "20 24, 10 30, 14 34",
    "J": "44 41 30 10 01",
    "K": "00 04, 44 02 40",
    "L": "04 00 40",
    "N": "00 04 40 44",
    "O": "24 14 03 01 10 30 41 43 34 24",
    "R": "00 04 34 43 32 02, 22 40",
    "T": "04 44, 24 20",
    "Z": "04 44 00 40",
}


def street_lamp() -> Mesh:
    post = [(0.19, 0), (0.15, 0.7), (0.07, 0.95), (0.05, 3.2), (0.15, 3.42)]
    lamp = Builder().add(lathe(post, 6), PAINT, tint=IRON)
    lamp.add(lathe([(0.15, 3.42), (0.28, 3.92)], 6), _LANTERN)
    lamp.add(lathe([(0, 3.92), (0.36, 3.92), (0.1, 4.14), (0, 4.4)], 6, smooth=False), PAINT, tint=IRON)
    return lamp.mesh("street lamp").as_fixture(150.0, 9.0, halo_radius=1.3)


def bulb() -> Mesh:
    return Builder().add(blob(0.085, 4), _LANTERN).mesh("bulb").as_fixture(3.0, 1.5, halo_radius=0.45)


def neon_sign(word: str, color: RGB) -> Mesh:
    """A board that stands out to the south of a wall at the origin, with a word down each face."""
    width, height = _LETTER_M[0] + 0.55, len(word) * _LETTER_PITCH + 0.4
    left, right, top = 0.08 - width / 2, width / 2 - 0.08, height - 0.08
    tubes = [ribbon([(0, 0.08), (right, 0.08), (right, top), (left, top), (left, 0.08), (0, 0.08)], 0.04, -0.09)]
    for row, letter in enumerate(reversed(word)):
        for stroke in _STROKES[letter].split(","):
            points = np.array([(int(x), int(z)) for x, z in stroke.split()]) / 4 * _LETTER_M
            tubes.append(ribbon(points + np.array((-_LETTER_M[0] / 2, 0.32 + row * _LETTER_PITCH)), 0.095, -0.09))
    face = Geometry.joined(tubes)
    r, g, b = color
    gas = Material(
        "neon", (*lerp3(color, WHITE, 0.12), 1), emissive=(r * 2.3, g * 2.3, b * 2.3), group=FixtureGroup.NEON
    )
    sign = Builder().add(Geometry.joined([face, turned_round(face)]), gas)
    sign.add(box((-width / 2, -0.07, 0), (width / 2, 0.07, height)), PAINT, tint=(0.09, 0.09, 0.11))
    for z in (0.3, height - 0.3):
        sign.add(box((width / 2, -0.03, z), (width / 2 + 0.45, 0.03, z + 0.06), sides="SNBT"), PAINT, tint=IRON)
    hung = Builder().include(sign.parts(), (0, -width / 2 - 0.45, 0), 90.0)
    return hung.mesh(f"{word} sign").as_fixture(75.0, 8.0, halo_radius=2.0)
