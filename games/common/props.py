"""The stand-ins' low-poly meshes, in metres. Each reaches below z = 0, so that none floats on a slope."""

from collections.abc import Sequence

import numpy as np

from envlight.contract import RGB, FixtureGroup
from envlight.scene import Geometry, Material, Mesh, Part, placements

_PAINT = Material("stand-in")
_GLASS = Material("stand-in window", (0.16, 0.2, 0.26, 1.0), emissive=(1.0, 0.68, 0.26), group=FixtureGroup.WINDOWS)

_BARK = (0.40, 0.29, 0.20)
_PLASTER = (0.90, 0.86, 0.77)
_STONE = (0.72, 0.71, 0.69)


def fir() -> Mesh:
    tiers = [
        _turned([(0, low), (radius, low), (0, high)], 6, color)
        for radius, low, high, color in (
            (2.7, 1.6, 6.0, (0.17, 0.36, 0.23)),
            (2.1, 4.0, 8.0, (0.20, 0.41, 0.25)),
            (1.4, 6.3, 10.2, (0.24, 0.47, 0.27)),
        )
    ]
    return _mesh("fir", [_turned([(0.4, -1.5), (0.3, 2)], 4, _BARK), *tiers])


def oak() -> Mesh:
    crown = _turned([(0, 2.3), (2.5, 3.0), (3.2, 4.9), (2.2, 6.8), (0, 7.6)], 6, (0.33, 0.52, 0.22))
    bough = _turned([(0, 2.4), (1.8, 3.1), (1.6, 4.6), (0, 5.3)], 5, (0.41, 0.58, 0.24), at=(2.3, 0.7))
    return _mesh("oak", [_turned([(0.6, -1.5), (0.35, 3)], 4, _BARK), crown, bough])


def hut() -> Mesh:
    body = [
        _box((0, 0), (7.3, 5.3), -1.5, 0.6, _STONE),
        _box((0, 0), (7, 5), 0.6, 3.1, _PLASTER),
        _turned([(0, 3.1), (1, 3.1), (0.25, 5.8), (0, 5.8)], 4, (0.66, 0.29, 0.20), stretch=(5.9, 4.4)),
        _box((2, 0.6), (0.8, 0.8), 3.1, 6.4, _STONE),
        _box((0, -2.6), (1.2, 0.3), 0, 2.3, _BARK),
    ]
    # A pane runs through the house, and so shows on both sides.
    panes = [_box((x, 0), (1, 5.12), 1.4, 2.4) for x in (-2.1, 2.1)] + [_box((0, 0), (7.12, 1), 1.4, 2.4)]
    return _mesh("hut", body, panes)


def tower() -> Mesh:
    body = [
        _turned([(3.1, -2), (2.5, 9), (3.2, 9.8), (3.2, 12)], 8, _STONE),
        _turned([(0, 12), (3.9, 12), (1.6, 14.6), (0, 18)], 8, (0.24, 0.36, 0.60)),
        _box((0, -2.6), (1.3, 0.6), 0, 2.4, _BARK),
    ]
    return _mesh("tower", body, [_box((0, 0), sides, 10.3, 11.5) for sides in ((0.8, 6.05), (6.05, 0.8))])


def figure() -> Mesh:
    cloak = _turned([(0.48, -0.3), (0.28, 1.0), (0.36, 1.45), (0, 1.6)], 6, (0.88, 0.88, 0.90))
    head = _turned([(0, 1.5), (0.19, 1.62), (0.19, 1.82), (0, 1.94)], 6, (0.87, 0.68, 0.54))
    return _mesh("figure", [cloak, head])


def _mesh(name: str, painted: Sequence[Geometry], panes: Sequence[Geometry] = ()) -> Mesh:
    groups = ((painted, _PAINT), (panes, _GLASS))
    return Mesh(tuple(Part(Geometry.joined(pieces), material) for pieces, material in groups if pieces), name)


def _box(
    at: tuple[float, float], sides: tuple[float, float], low: float, high: float, color: RGB = (1, 1, 1)
) -> Geometry:
    return _turned([(0.5**0.5, low), (0.5**0.5, high), (0, high)], 4, color, at, sides)


def _turned(
    profile: Sequence[tuple[float, float]],
    sides: int,
    color: RGB,
    at: tuple[float, float] = (0.0, 0.0),
    stretch: tuple[float, float] = (1.0, 1.0),
) -> Geometry:
    """A faceted solid of revolution from (radius, z) pairs, bottom first, with a flat side to the south."""
    radii, heights = np.array(profile, np.float64).T
    angles = (np.arange(sides) + 0.5) * 2 * np.pi / sides
    rings = [np.outer(radii, np.sin(angles)), -np.outer(radii, np.cos(angles)), np.outer(heights, np.ones(sides))]
    here = np.arange(len(radii) * sides).reshape(-1, sides)
    beside = np.roll(here, -1, axis=1)
    lower = np.stack([here[:-1], beside[:-1], beside[1:]], axis=-1)[radii[:-1] > 0]
    upper = np.stack([here[:-1], beside[1:], here[1:]], axis=-1)[radii[1:] > 0]
    solid = Geometry.of(np.stack(rings, axis=-1), np.concatenate([lower, upper]), colors=color)
    return solid.transformed(placements((*at, 0), scale=[(*stretch, 1)])[0]).faceted()
