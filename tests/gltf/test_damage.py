"""Whatever is done to a file, it loads as a scene that is safe to draw, or is refused by name."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from envlight import InputError, load_gltf
from tests.gltf.building import one_of_everything

ODD_VALUES = [None, True, -1, 0, 1, 2, 3, 5, 9, 5121, 5126, 1 << 31, 1 << 70, 0.5, 1e-30, 1e8, -1e17, 1e300]
ODD_VALUES += ["", "x", "\0", "VEC2", "MAT4", "cell", "portal", "terrain", "directional", [], [0], [0, 0, 0], {}]
SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=300)


def slots(value):
    """Every (container, key) in some JSON."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from slots(value[key])


def loads_safely_or_is_refused(path, content):
    path.write_bytes(content)
    try:
        scene = load_gltf(path)
    except InputError as error:
        assert path.name in str(error)
        return False
    parts = [*scene.terrain, *(part for whole in (*scene.layout.cells, *scene.objects.meshes) for part in whole.parts)]
    arrays = [scene.objects.transform, scene.bounds, scene.default_camera.axes, scene.layout.portal_corners]
    arrays += [getattr(scene.lights, name) for name in ("position", "direction", "color", "intensity", "range")]
    for part in parts:
        geometry = part.geometry
        arrays += [geometry.positions, geometry.normals, geometry.uvs, part.material.color, part.material.emissive]
        assert geometry.triangles.max() < len(geometry.positions)
    assert all(np.isfinite(array).all() for array in arrays)
    return True


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("damage") / "scene.glb"


def test_the_undamaged_file_loads(path):
    assert loads_safely_or_is_refused(path, one_of_everything().glb())


@SEEDED
@given(st.lists(st.tuples(st.integers(0, 9999), st.sampled_from(ODD_VALUES)), min_size=1, max_size=2))
def test_any_values_in_the_json(path, edits):
    gltf = one_of_everything()
    places = list(slots(gltf.json))
    for place, value in edits:
        container, key = places[place % len(places)]
        container[key] = value
    loads_safely_or_is_refused(path, gltf.glb())


@SEEDED
@given(st.lists(st.tuples(st.integers(0, 9999), st.integers(0, 255)), min_size=1, max_size=6), st.booleans())
def test_any_bytes(path, edits, anywhere):
    gltf = one_of_everything()
    content = bytearray(gltf.glb())
    for place, byte in edits:
        content[-1 - place % len(content if anywhere else gltf.binary)] = byte
    loads_safely_or_is_refused(path, content)
