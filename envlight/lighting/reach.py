"""Which cells a light reaches. It never depends on the camera."""

import numpy as np

from envlight.scene import OUTDOORS
from envlight.scene.geometry import normalised, squared_lengths
from envlight.scene.layout import Layout
from envlight.scene.ragged import expand, starts_of


class Reach:
    """A cell with a stored list takes the lights of the cells on it; any other, those that portals let in."""

    def __init__(self, layout: Layout) -> None:
        self._count = len(layout.cells)
        self._exits = exits = layout.exits
        self._has_list = np.array([*(cell.visible is not None for cell in layout.cells), False])
        lists = [(index, cell.visible) for index, cell in enumerate(layout.cells) if cell.visible]
        lister = np.repeat([index for index, _ in lists], [len(listed) for _, listed in lists]).astype(np.int64)
        listed = np.fromiter((other for _, others in lists for other in others), np.int64, len(lister))
        pairs = np.unique((listed * self._count + lister)[(listed != lister) & (listed >= 0) & (listed < self._count)])
        listed, self._listers = np.divmod(pairs, max(self._count, 1))
        self._lister_counts = np.bincount(listed, minlength=self._count + 1)
        self._lister_starts = starts_of(self._lister_counts)

        # Each exit's own space: across and up the portal from its centre, off it, and on the near side of it.
        corners = layout.portal_corners[exits.portal]
        sides = corners[:, [1, 3]] - corners[:, :1]
        axes = np.concatenate([normalised(sides), exits.planes[:, None, :3]], axis=1)
        frames = np.concatenate([axes, -axes @ corners.mean(axis=1)[:, :, None]], axis=2)
        self._exit_from_world = np.concatenate([frames, exits.planes[:, None]], axis=1)
        self._half_sides = np.column_stack([np.linalg.norm(sides, axis=2) / 2, np.zeros(len(sides))])

    def pairs(self, positions: np.ndarray, cells: np.ndarray, reach: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """(light, cell) for every cell that each light reaches, its own included. Infinite reach stays at home."""
        indoors = np.flatnonzero(cells != OUTDOORS)
        found_lights, found_cells = [indoors], [cells[indoors]]
        spreading = np.flatnonzero(np.isfinite(reach))
        if len(self._listers):
            run, entry = expand(self._lister_starts[cells[spreading]], self._lister_counts[cells[spreading]])
            found_lights.append(spreading[run])
            found_cells.append(self._listers[entry])
        if self._has_list[:-1].all():
            spreading = spreading[cells[spreading] == OUTDOORS]
        for light, cell in self._through_portals(positions, spreading, cells[spreading], reach):
            # No stored list names the outdoors, so portals decide for a light that is there.
            taken = ~self._has_list[cell] | (cells[light] == OUTDOORS)
            found_lights.append(light[taken])
            found_cells.append(cell[taken])
        return np.concatenate(found_lights), np.concatenate(found_cells)

    def _through_portals(
        self, positions: np.ndarray, light: np.ndarray, cell: np.ndarray, reach: np.ndarray
    ) -> list[tuple[np.ndarray, np.ndarray]]:
        """One more portal a step. Light passes one that is in range and faces it, so it makes no U-turn."""
        exits, span = self._exits, self._count + 1
        points = np.ones((len(positions), 4, 1))
        points[:, :3, 0] = positions
        steps = []
        seen = {*(light * span + cell % span).tolist()}
        while len(light):
            run, way = expand(exits.starts[cell], exits.counts[cell])
            light, cell = light[run], exits.beyond[way]
            local = (self._exit_from_world[way] @ points[light])[..., 0]
            outside = np.maximum(np.abs(local[:, :3]) - self._half_sides[way], 0)
            passes = (local[:, 3] >= 0) & (squared_lengths(outside) < np.square(reach[light]))
            fresh = {*(light * span + cell)[passes & (cell != OUTDOORS)].tolist()} - seen
            if not fresh:
                break
            seen |= fresh
            light, cell = np.divmod(np.fromiter(fresh, np.int64, len(fresh)), span)
            steps.append((light, cell))
        return steps
