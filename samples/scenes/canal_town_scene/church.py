"""The church that closes the view along the canal."""

from dataclasses import replace

import numpy as np

from envlight import FixtureGroup, Mesh

from ..kit import Builder, blob, box, gable, gabled_roof, lathe
from .glazing import JOINERY, Pane, pane
from .materials import COPPER, NAVY, PAINT, RED_BRICK, SLATE, STONE, TRIM, VARNISH
from .surfaces import ribbon

_GILT = (0.95, 0.75, 0.3)
# The tower is too far off for a place in the pool, so its floodlight is a glow of its own.
_LIT_STONE = replace(STONE, emissive=(0.55, 0.42, 0.22), group=FixtureGroup.LAMPS)
_LIT_BRICK = replace(RED_BRICK, emissive=(0.3, 0.26, 0.16), group=FixtureGroup.LAMPS)
_LIT_PAINT = replace(PAINT, emissive=(0.3, 0.22, 0.1), group=FixtureGroup.LAMPS)


def church() -> Mesh:
    """Its tower stands on the origin, with the nave to the east."""
    whole = Builder().add(box((-3.8, -3.8, 0), (3.8, 3.8, 23), 6.0, "WESN"), _LIT_BRICK, tile_m=2.4)
    whole.add(box((-3, -3, 23), (3, 3, 30.5), sides="WESN"), _LIT_STONE, tile_m=3.0)
    for half, z in ((4.0, 15.5), (4.25, 22.6), (3.45, 30.2)):
        whole.add(box((-half, -half, z), (half, half, z + 0.55)), _LIT_PAINT, tint=TRIM)
    face = _face().parts()
    for yaw_deg in (0.0, 90.0, 180.0, 270.0):
        whole.include(face, yaw_deg=yaw_deg)
    whole.add(lathe([(3.2, 30.7), (2.3, 31.5), (2.0, 32.4)]), VARNISH, tint=COPPER)
    whole.add(lathe([(1.9, 32.4), (1.9, 36), (2.35, 36.3)], smooth=False).faceted(), _LIT_PAINT, tint=TRIM)
    spire = [(2.35, 36.3), (2.3, 37.2), (1.7, 38.3), (0.8, 39.1), (0.6, 40), (0.95, 40.7), (0.4, 41.6), (0, 47)]
    whole.add(lathe(spire), VARNISH, tint=COPPER).add(blob(0.36, 6), VARNISH, (0, 0, 46), tint=_GILT)

    whole.add(box((3.8, -6, 0), (27.8, 6, 12), 6.0, "WESN"), RED_BRICK, tile_m=2.4)
    whole.add(gable(24, 12, 7.5), RED_BRICK, (15.8, 0, 12), tile_m=2.4)
    whole.add(gabled_roof(24, 12, 7.5), SLATE, (15.8, 0, 12), tile_m=3.0)
    for x in np.linspace(7, 24.6, 5).tolist():
        for y, yaw_deg in ((-6.05, 0.0), (6.05, 180.0)):
            whole.add(pane(Pane.SASH, 0, 0, 2.0, 6.5), JOINERY, (x, y, 3.5), yaw_deg, tile_m=1)
    return whole.mesh("church")


def _face() -> Builder:
    """The south side of the tower."""
    face = Builder()
    for x in (-1.4, 1.4):
        face.add(pane(Pane.LOUVRE, x, 17.2, 1.5, 4.2, -3.85), JOINERY, tint=TRIM, tile_m=1)
    face.add(pane(Pane.SASH, 0, 8.0, 1.9, 5.0, -3.85), JOINERY, tile_m=1)
    face.add(pane(Pane.LOUVRE, 0, 32.8, 1.05, 2.8, -1.8), JOINERY, tint=TRIM, tile_m=1)
    face.add(box((3.2, -3.9, 0), (3.9, -3.2, 22.6), sides="WESN"), _LIT_STONE, tile_m=3.0)
    face.add(
        lathe([(0.5, 23.1), (0.5, 24.6), (0, 26.8)], 4, smooth=False).faceted(), _LIT_PAINT, (3.6, -3.6, 0), tint=TRIM
    )
    turn = np.linspace(0, 2 * np.pi, 17)
    circle, middle = np.column_stack([np.cos(turn), np.sin(turn)]), np.array((0, 27.0))
    face.add(ribbon(middle + 0.9 * circle, 1.8, -3.05), PAINT, tint=NAVY)
    face.add(ribbon(middle + 1.8 * circle, 0.3, -3.1), _LIT_PAINT, tint=_GILT)
    hands = middle + np.array([(-0.85, 0.6), (0, 0), (1.25, 0.8)])
    return face.add(ribbon(hands, 0.22, -3.1), _LIT_PAINT, tint=_GILT)
