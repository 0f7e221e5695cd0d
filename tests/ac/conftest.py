from contextlib import ExitStack
from itertools import count

import pytest

import envlight
from tests.ac.writing import records as r
from tests.ac.writing.game import Game, facing_west, sunny


@pytest.fixture
def game():
    return Game()


@pytest.fixture
def opened(tmp_path):
    """Opens a `Game`, a path or a preset, with options."""
    folders = count()
    with ExitStack() as stack:

        def open_stage(source, **options):
            if isinstance(source, Game):
                (folder := tmp_path / str(next(folders))).mkdir()
                source = source.write(folder)
            return stack.enter_context(envlight.Stage(source, options))

        yield open_stage


@pytest.fixture(params=["written", "published"])
def two_groups(request, game):
    """A dat whose groups are the game's first one and a set of edge cases."""
    if request.param == "published":
        return request.getfixturevalue("data_dir") / "ac"
    game.portal |= dict.fromkeys(range(0x01000011, 0x01000017), r.gfx_obj([facing_west(1000, 100)], [game.white]))
    objects = [
        r.sky_object(0x01000011),
        r.sky_object(0x01000012),
        r.sky_object(0x01000013, (0.04, 0.21), (-20, 190)),
        r.sky_object(0x01000014, (0, 0.23), (-20, 190)),
        r.sky_object(0x01000015, velocity=(-0.013, 0.013), properties=2),
        r.sky_object(0x01000016, (0.16, 0.94), (-23, 203)),
    ]
    stars = [[r.replace(1, transparent=percent)] for percent in (0, 0, 0, 70, 100, 100, 100, 100, 30, 0, 0)]
    edge_objects = [
        r.sky_object(0x01000011),
        r.sky_object(0x01000016, (0.8, 0.9), (0, 90)),
        r.sky_object(0x01000013, (0.9, 0.1)),
        r.sky_object(0x01000015, velocity=(0.02, -2), properties=4),
        r.sky_object(0x01000015, velocity=(0.02, -2), properties=5),
    ]
    first = [r.replace(3, transparent=0, luminosity=10, max_bright=20), r.replace(1, 0x01000014, rotate=90)]
    second = [r.replace(3, transparent=100, luminosity=30)]
    edge_keys = [
        r.keyframe(0, 0.5, 350, 0, (255, 128, 0), 0.1, (0, 255, 128), 10, 100, (16, 32, 48), replaces=first),
        r.keyframe(0.5, 1, 10, 60, (0, 128, 255), 0.5, (255, 0, 129), 50, 500, (64, 80, 96), replaces=second),
        r.keyframe(0.75, 0, 180, 30, (255, 255, 255), 0.3, (255, 255, 255), 20, 200, (128, 128, 128), world_fog=0),
    ]
    game.groups = [sunny(objects, stars), r.day_group("Edge cases", edge_objects, edge_keys, chance=95)]
    return game
