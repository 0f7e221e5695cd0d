import pytest

import envlight
from tests.gltf.building import Gltf


@pytest.fixture
def gltf():
    return Gltf()


@pytest.fixture
def load(gltf, tmp_path):
    """Saves `gltf` as it stands, and loads it."""
    return lambda name="scene.glb": envlight.load_gltf(gltf.save(tmp_path / name))
