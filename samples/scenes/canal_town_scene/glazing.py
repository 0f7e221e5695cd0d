"""Windows and doors, painted on one texture so that their thin bars stay calm in the distance.

A lit window is a second pane in front of the dark one, which only adds light.
"""

from dataclasses import replace
from enum import IntEnum

import numpy as np

from envlight import RGB, Blend, FixtureGroup, Geometry, Material, Mesh, Part, Texture

from ..kit import quad
from .materials import TRIM

_CELL_PX = (128, 64)
_V, _U = (np.mgrid[: _CELL_PX[0], : _CELL_PX[1]] + 0.5) / np.reshape(_CELL_PX, (2, 1, 1))


class Pane(IntEnum):
    SASH = 0
    CURTAINED = 1
    CROSS = 2
    BLIND = 3
    SHOP = 4
    DOOR = 5
    SHUTTER = 6
    LOUVRE = 7


def pane(kind: Pane, x: float, z: float, width: float, height: float, y: float = 0.0) -> Geometry:
    """It faces south, with the middle of its bottom edge at (x, y, z). Add it with `tile_m=1`."""
    face = quad((x - width / 2, y, z), (width, 0, 0), (0, 0, height))
    corners = np.array([(0.01, 0.995), (0.99, 0.995), (0.01, 0.005), (0.99, 0.005)], np.float32)
    return replace(face, uvs=(corners + np.float32((kind, 0))) / np.float32((len(Pane), 1)))


def lit_pane(kind: Pane, glow: Material) -> Mesh:
    """A fixture of one square metre, to be scaled to its window."""
    shop = kind is Pane.SHOP
    mesh = Mesh((Part(pane(kind, 0, 0, 1, 1), glow),), "shop window" if shop else "window")
    return mesh.as_fixture(55.0 if shop else 14.0, 6.0 if shop else 4.0, halo_radius=0.8)


def _bars(across: tuple[float, ...], down: tuple[float, ...], frame: float = 0.1) -> np.ndarray:
    """1 on the glass and 0 on the woodwork."""
    to_bar = [np.minimum(_U, 1 - _U) - frame, (np.minimum(_V, 1 - _V) - frame * 0.6) * 2]
    to_bar += [np.abs(_U - at) - 0.02 for at in across] + [(np.abs(_V - at) - 0.013) * 2 for at in down]
    return np.clip(np.minimum.reduce(to_bar) * _CELL_PX[1] + 0.5, 0, 1)


def _window(glass: np.ndarray, cloth: np.ndarray | float = 0.0) -> tuple[np.ndarray, np.ndarray]:
    """Its picture by day, and that of its light."""
    cloth = (cloth * np.ones_like(_U))[..., None]
    sky = np.clip(0.85 - _V * 1.1 + 0.25 * _U, 0, 1)[..., None]
    behind = (0.09, 0.12, 0.15) + sky * (0.17, 0.23, 0.29)
    behind += (np.array((0.62, 0.62, 0.58)) - behind) * cloth * 0.7
    lamp = (0.55 + 0.45 * np.exp(-((_U - 0.55) ** 2 * 3 + (_V - 0.35) ** 2 * 5)))[..., None]
    light = lamp ** (0.7, 1.0, 1.4) * (1 - cloth * (0.35, 0.48, 0.6))
    return TRIM + (behind - TRIM) * glass[..., None], light * glass[..., None]


def _woodwork(shade: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return shade[..., None].repeat(3, axis=-1), np.zeros((*_CELL_PX, 3))


def _atlases() -> list[Texture]:
    curtains = (np.abs(_U - 0.5) > 0.08 + 0.26 * np.minimum(_V * 1.4, 1) ** 2) * (0.85 + 0.15 * np.sin(_U * 70))
    heights = np.random.default_rng(2).uniform(-0.02, 0.13, (3, 13))[:, (_U * 13).astype(int)] * (_U * 13 % 1 < 0.75)
    shelves = np.reshape((0.5, 0.71, 0.92), (3, 1, 1))
    goods = ((shelves - heights < _V) & (shelves + 0.02 > _V)).any(axis=0)
    panels = _bars((0.5,), (0.3, 0.62), 0.14)
    cells = [
        _window(_bars((0.37, 0.63), (0.28, 0.5, 0.72))),
        _window(_bars((0.5,), (0.32,)), curtains),
        _window(_bars((0.5,), (0.32, 0.63))),
        _window(_bars((0.5,), (0.5,)), _V < 0.42),
        _window(_bars((0.5,), (0.22,), 0.03), goods * 1.1),
        _woodwork(1 - 0.22 * panels),
        _woodwork(1 - 0.3 * _bars((), (0.5,), 0.16) * (0.5 + 0.5 * np.sin(_V * 100))),
        _woodwork(1 - _bars((0.5,), (), 0.08) * (0.75 + 0.12 * np.sin(_V * 60))),
    ]
    pictures = (np.concatenate(row, axis=1) for row in zip(*cells, strict=True))
    return [Texture((np.insert(picture, 3, 1, axis=-1).clip(0, 1) * 255).astype(np.uint8)) for picture in pictures]


_BY_DAY, _LIT = _atlases()
JOINERY = Material("joinery", texture=_BY_DAY, gloss=0.45)


def _glow(color: RGB) -> Material:
    return Material("lit room", (0, 0, 0, 1), _LIT, Blend.ADDITIVE, emissive=color, group=FixtureGroup.WINDOWS)


GLOWS = (_glow((1.25, 0.84, 0.32)), _glow((1.15, 0.64, 0.2)), _glow((1.15, 0.92, 0.52)))
