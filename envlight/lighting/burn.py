"""Burn-in: static light, baked into a cell's vertices."""

import numpy as np

from envlight.contract import FixtureGroup
from envlight.scene import Geometry

from .plan import LightPlan
from .shading import burned_bytes, local_strengths

# Lights times vertices in one step; more would only fall out of the cache.
_BATCH_PAIRS = 1 << 17


class BurnIn:
    """Burns a cell when it is first asked for, and again only after a light that reaches it has changed."""

    def __init__(self, plan: LightPlan) -> None:
        self.plan = plan
        self._burned: dict[int, tuple[int, bytes, np.ndarray]] = {}
        self.burn_count = 0

    def colors(self, cell: int) -> np.ndarray:
        """uint8 (vertices, groups, 4), over the cell's `world_geometry`. The same array comes back until it changes.

        Each `FixtureGroup` is burned apart, so that its dimmer can scale it afterwards.
        """
        plan = self.plan
        revision, signature, colors = self._burned.get(cell, (None, None, None))
        if colors is None or revision != plan.revisions[cell]:
            ids = plan.burned_into(cell)
            records, groups = plan.burning.rows.take(ids), plan.scene.lights.group.take(ids)
            wanted = records.tobytes() + groups.tobytes()
            if colors is None or signature != wanted:
                colors = self._burn(plan.scene.layout.cells[cell].world_geometry, records, groups)
            self._burned[cell] = int(plan.revisions[cell]), wanted, colors
        return colors

    def _burn(self, geometry: Geometry, records: np.ndarray, groups: np.ndarray) -> np.ndarray:
        self.burn_count += 1
        plan, count = self.plan, len(geometry.positions)
        colors = np.zeros((count, len(FixtureGroup), 4), np.uint8)
        for group in (present := set(groups.tolist())):
            own = records[groups == group] if len(present) > 1 else records
            step = max(_BATCH_PAIRS // len(own), 1)
            for start in range(0, count, step):
                points, normals = geometry.positions[start : start + step], geometry.normals[start : start + step]
                direct, ambient = local_strengths(
                    own, plan.burning.falloff, plan.scene.units_per_metre, points, normals
                )
                rgb = (own["color"].T * 255) @ direct
                if np.count_nonzero(own["ambient"]):
                    rgb += (own["ambient"].T * 255) @ ambient
                colors[start : start + step, group, :3].T[:] = burned_bytes(rgb)
        return colors
