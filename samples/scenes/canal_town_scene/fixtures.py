"""Where the town's lights are. They can be torn down and made again, as a town editor does at every change."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from envlight import Mesh, Scene, placements

from . import lamps
from .bridges import MAIN_BRIDGES, deck_height
from .glazing import GLOWS, Pane, lit_pane
from .plan import BANK_Y, BRIDGE_WIDTH, BRIDGES_X, CROSS_X, FRONT_Y, SQUARE_X, TOWN_X, TOWN_Y, heading_deg, place
from .streets import Plot
from .surfaces import standing

type Fixtures = dict[Mesh, np.ndarray]
"""Placements for each kind."""

LAMPS_X = [x for x in np.arange(TOWN_X[0] + 8, TOWN_X[1], 14.0).tolist() if not CROSS_X[0] - 4 < x < CROSS_X[1] + 4]
_PINK, _CYAN, _AMBER, _MINT = (1.0, 0.16, 0.42), (0.12, 0.75, 1.0), (1.0, 0.36, 0.08), (0.2, 1.0, 0.5)
# A word, its colour, and where on the map it would like to hang.
_SIGNS = (
    ("HOTEL", _PINK, 14.0, -1),
    ("BAR", _CYAN, 2.0, -1),
    ("CAFE", _AMBER, 22.0, -1),
    ("JAZZ", _CYAN, 20.0, 1),
    ("EAT", _PINK, -3.0, 1),
    ("KINO", _PINK, 60.0, 1),
    ("INN", _MINT, 82.0, 1),
    ("TEA", _MINT, -60.0, -1),
    ("ALE", _AMBER, -34.0, 1),
)
_LIT_SHARE, _LIT_SHARE_BEHIND = 0.42, 0.1


def plan_fixtures(plots: Sequence[Plot]) -> Fixtures:
    found: dict[Mesh, list[np.ndarray]] = defaultdict(list)
    for mesh, where in (*_street_lamps(), *_signs(plots), *_windows(plots)):
        found[mesh].append(where)
    found[lamps.bulb()] = [*map(placements, strands()), *_arch_bulbs()]
    return {mesh: np.concatenate(each) for mesh, each in found.items()}


def add_fixtures(scene: Scene, fixtures: Fixtures) -> np.ndarray:
    """A fixture's key is its index among its kind, so after a change the same key may well be another window's."""
    return np.concatenate([scene.add_objects(mesh, at, keys=np.arange(len(at))) for mesh, at in fixtures.items()])


def strands() -> Iterator[np.ndarray]:
    """Lines of bulbs that hang across the canal."""
    t = np.linspace(0, 1, 23)[1:-1, None]
    for north_x, south_x in ((17.0, 23.0), (29.0, 23.0)):
        north, south = np.array(place(north_x, FRONT_Y, 8.4)), np.array(place(south_x, -FRONT_Y, 8.4))
        yield north + (south - north) * t - (0, 0, 7.5) * t * (1 - t)


def _arch_bulbs() -> Iterator[np.ndarray]:
    for _, arches, bridges_x in MAIN_BRIDGES:
        outline = np.concatenate([arch.outline(round(2 * arch.half_width) + 6)[1:-1] for arch in arches])
        bulbs = placements([standing(outline, side * (BRIDGE_WIDTH / 2 + 0.2)) for side in (1, -1)], scale=0.9)
        for x in bridges_x:
            yield _within(placements(place(x, 0), heading_deg(x) + 90)[0], bulbs)


def _street_lamps() -> Iterator[tuple[Mesh, np.ndarray]]:
    quay_y = BANK_Y + 0.9
    feet = [place(x, side * quay_y) for x in LAMPS_X for side in (1, -1) if min(abs(x - at) for at in BRIDGES_X) > 4]
    for y in np.arange(FRONT_Y + 4, TOWN_Y, 14.0).tolist():
        feet += [place(x, side * y) for x in (CROSS_X[0] - 0.9, CROSS_X[1] + 0.9) for side in (1, -1)]
    feet += [place(x, y) for x in (SQUARE_X[0] + 6, SQUARE_X[1] - 6) for y in (-17.0, -30.0)]
    lamp = lamps.street_lamp()
    yield lamp, placements(feet)
    for x in BRIDGES_X:
        edge, out = BRIDGE_WIDTH / 2 - 0.1, 3.6
        corners = [(-edge, side * out, float(deck_height(out, BANK_Y))) for side in (1, -1)]
        yield lamp, _within(placements(place(x, 0), heading_deg(x))[0], placements(corners, scale=0.8))


def _signs(plots: Sequence[Plot]) -> Iterator[tuple[Mesh, np.ndarray]]:
    for word, color, x, side in _SIGNS:
        plot = min(plots, key=lambda plot: np.linalg.norm(np.subtract(plot.at, place(x, side * FRONT_Y))))
        on_wall = placements((plot.house.width * plot.stretch / 2 - 0.3, 0, 3.9))
        yield lamps.neon_sign(word, color), _within(placements(plot.at, plot.yaw_deg)[0], on_wall)


def _windows(plots: Sequence[Plot]) -> Iterator[tuple[Mesh, np.ndarray]]:
    rng = np.random.default_rng(4)
    panes = {(kind, glow): lit_pane(kind, glow) for kind in Pane if kind <= Pane.SHOP for glow in GLOWS}
    for plot in plots:
        world_from_house = placements(plot.at, plot.yaw_deg, [(plot.stretch, 1, 1)])[0]
        in_the_open = {0.0: True, 180.0: True, -90.0: plot.ends[0], 90.0: plot.ends[1]}
        usual = rng.integers(len(GLOWS))
        for window in plot.house.windows:
            shop = window.kind is Pane.SHOP and plot.prominent
            share = _LIT_SHARE if plot.prominent and window.yaw_deg != 180 else _LIT_SHARE_BEHIND
            if shop or (in_the_open[window.yaw_deg] and rng.random() < share):
                glow = GLOWS[usual if shop or rng.random() < 0.7 else rng.integers(len(GLOWS))]
                where = placements(window.sill, window.yaw_deg, [(window.width, 1, window.height)])
                where[0, :, 3] -= 0.02 * where[0, :, 1]
                yield panes[window.kind, glow], _within(world_from_house, where)


def _within(world_from_parent: np.ndarray, parent_from_local: np.ndarray) -> np.ndarray:
    placed = world_from_parent[:, :3] @ parent_from_local
    placed[:, :, 3] += world_from_parent[:, 3]
    return placed
