"""Damage anywhere in a pair of dats, from the header to a texel, through a whole load."""

import math
import random
import struct

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import envlight
from tests.ac.writing import records as r
from tests.ac.writing.game import Game, add_cottage, add_dungeon, box_faces, sunny

JUNK = st.binary(min_size=1, max_size=4) | st.sampled_from([struct.pack("<f", x) for x in (math.nan, 3e38, -9e8, 0)])


@pytest.fixture(scope="module")
def sound_dats(tmp_path_factory):
    """The folder, and each file's content with the offsets of its bytes that hold something."""
    game, folder = add_cottage(add_dungeon(Game())), tmp_path_factory.mktemp("damaged")
    game.groups = [sunny([r.sky_object(game.model(box_faces(900)))])]
    game.write(folder, fill=8)
    contents = {path: path.read_bytes() for path in sorted(folder.iterdir())}
    return folder, [
        (path, data, np.flatnonzero(~np.isin(np.frombuffer(data, np.uint8), (0, 0xCD))))
        for path, data in contents.items()
    ]


@pytest.mark.filterwarnings("error")
@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.integers(0, 1 << 30).map(random.Random),
    st.lists(JUNK, min_size=1, max_size=3),
    st.sampled_from([0x0101, 0x7F7F]),
)
def test_a_load_gives_finite_numbers_or_an_error_that_names_the_file(sound_dats, rng, junks, landblock):
    folder, files = sound_dats
    for path, data, _ in files:
        path.write_bytes(data)
    path, data, used = rng.choice(files)
    with path.open("r+b") as file:
        for junk in junks:
            file.seek(rng.choice(used) & ~3)
            file.write(junk)
    try:
        with envlight.Stage(folder, {"landblock": landblock, "radius": 0}) as stage:
            scene, light = stage.scene, stage.evaluate(rng.random()).entity_light
            meshes = stage.sky_meshes.values()
    except envlight.EnvlightError as error:
        assert str(folder) in str(error)
    else:
        parts = [*scene.terrain, *(part for owner in (*meshes, *scene.layout.cells) for part in owner.parts)]
        arrays = [array for part in parts for array in (part.geometry.positions, part.geometry.normals)]
        assert all(np.isfinite(array).all() for array in (scene.bounds, light.direction, light.light_rgb, *arrays))
