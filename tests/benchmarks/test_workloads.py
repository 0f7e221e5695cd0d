"""The benchmark scenes keep the sizes that the published figures were measured on."""

import numpy as np
import pytest

from benchmarks.workloads import hub, town
from envlight import OUTDOORS, Renderer


@pytest.fixture(autouse=True)
def scratch_folder(monkeypatch, tmp_path):
    for module in (hub, town):
        monkeypatch.setattr(module, "OUT", tmp_path)


def test_the_hub():
    scene = hub.load(hub.write()).scene
    assert (len(scene.layout.cells), len(scene.layout.portals), len(scene.objects)) == (200, 270, 2000)
    assert scene.triangle_count == 153_520 + 2000 * 100
    assert np.bincount(scene.lights.static[scene.lights.ids]).tolist() == [7, 463]
    assert OUTDOORS not in {*scene.layout.portal_cells.ravel(), *scene.objects.cell[scene.objects.ids]}


def test_the_town():
    scene = town.load(town.write()).scene
    assert (scene.triangle_count, len(scene.objects), len(scene.lights)) == (73_728 + 2000 * 100, 2000, 16)


def test_ten_times_the_hub_shows_the_same_views():
    def lap(workload):
        with Renderer(workload.scene) as renderer:
            for view, camera in enumerate(workload.cameras):
                workload.move(view)
                yield renderer.render(camera, workload.environment, (160, 90))

    small, large = hub.load(hub.write()), hub.load(hub.write(ten_times=True))
    assert (len(large.scene.layout.cells), large.scene.lights.static.sum()) == (2000, 4630)
    for ours, theirs in zip(lap(small), lap(large), strict=True):
        assert ours.any()
        assert np.array_equal(ours, theirs)
