"""The sample `canal-town`: gabled houses along two canals, with hundreds of lamps, lit windows and neon signs."""

from envlight import Camera, Scene, placements

from .dressing import dress
from .fixtures import add_fixtures, plan_fixtures
from .ground import ground
from .streets import plots

CAMERA = Camera((-25.0, -2.5, 3.5), (30.0, 3.2, 5.9), 44.0)


class CanalTown(Scene):
    def __init__(self) -> None:
        super().__init__(terrain=ground(), camera=CAMERA)
        sites = plots()
        for plot in sites:
            self.add_objects(plot.house.mesh, placements(plot.at, plot.yaw_deg, [(plot.stretch, 1, 1)]))
        dress(self)
        self._fixtures = plan_fixtures(sites)
        self._fixture_ids = add_fixtures(self, self._fixtures)

    def rebuild_fixtures(self) -> None:
        """Remove every fixture and add it anew, as a town editor does many times a second during a drag."""
        self.remove_objects(self._fixture_ids)
        # Another order each time hands the lamps other ids, as a real rebuild would.
        self._fixtures = dict(reversed(self._fixtures.items()))
        self._fixture_ids = add_fixtures(self, self._fixtures)


def build() -> CanalTown:
    return CanalTown()
