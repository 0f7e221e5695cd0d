"""Frame by frame, through a full turn and a walk across ten rooms, no static light changes."""

from itertools import pairwise

import numpy as np
import pytest

from envlight import Camera, Settings, Show, Stage, Viewport, probe_pixel
from envlight.lighting import BurnIn, FrameLights, LightPlan
from envlight.samples.scenes import hub_scene

SIZE = WIDTH, HEIGHT = 256, 144
HUB = hub_scene.build()
FOUNTAIN = HUB.layout.index_of("fountain")
TURN = [HUB.default_camera.turned(angle) for angle in range(0, 361, 10)]
WALK = hub_scene.walk(60)


def static_light_by_frame(*options):
    """For each frame: the plan, every wall's colours, and every object's static lights."""
    stage, objects, cells = Stage("ac:sunny", options, scene=HUB), HUB.objects.ids, range(len(HUB.layout.cells))
    plan = LightPlan(HUB, stage.evaluate().rules)
    burn = BurnIn(plan)
    for camera in TURN + WALK:
        lights = FrameLights(plan, stage.evaluate(camera=camera), camera)
        chosen, _ = lights.for_indoor_objects(objects)
        yield (
            plan,
            np.concatenate([burn.colors(cell) for cell in cells]),
            np.stack(chosen.pairs(np.arange(len(objects)))),
        )


def light_viewport(*options):
    """Light alone, without the viewer's, which is meant to move."""
    return Viewport(Stage("ac:sunny", ["viewer_light=0", *options], scene=HUB), Settings(show=Show.LIGHT))


@pytest.fixture(scope="module")
def viewport():
    with light_viewport() as viewport:
        yield viewport


def pixels_of(points, camera):
    """Where each point shows, and whether it is a pixel or more inside the picture."""
    x, y, _, w = camera.clip_from_world(WIDTH / HEIGHT, 1.0) @ np.column_stack([points, np.ones(len(points))]).T
    pixels = np.floor(np.column_stack([(1 + x / w) * WIDTH / 2, (1 - y / w) * HEIGHT / 2])).astype(int)
    return pixels, (w > 0) & ((pixels >= 1) & (pixels < np.subtract(SIZE, 1))).all(axis=1)


def gaps(before, pixels_before, after, pixels_after):
    """How far the light around each point in one picture lies from that around it in the other, in levels of 255."""
    steps = np.mgrid[-1:2, -1:2].reshape(2, -1, 1)
    a, b = (
        np.asarray(picture, int)[pixels[:, 1] + steps[0], pixels[:, 0] + steps[1]]
        for picture, pixels in ((before, pixels_before), (after, pixels_after))
    )
    return np.maximum(a.min(axis=0) - b.max(axis=0), b.min(axis=0) - a.max(axis=0)).max(axis=1)


def test_no_wall_or_object_changes_its_static_lights_and_the_fountain_keeps_its_fixtures():
    fixtures = {*np.flatnonzero(HUB.lights.alive & (HUB.lights.cell == FOUNTAIN))}
    assert len(fixtures) == 13
    frames = static_light_by_frame()
    _, first_walls, first_objects = next(frames)
    assert first_walls.any() and first_objects.shape[1] > len(HUB.objects) / 2
    for plan, walls, objects in frames:
        assert np.array_equal(walls, first_walls)
        assert np.array_equal(objects, first_objects)
        assert fixtures <= {*plan.burned_into(FOUNTAIN)} & {*plan.static_pool[FOUNTAIN]}


def test_a_turn_shows_the_same_light_along_each_ray(viewport):
    grid = np.mgrid[1 : WIDTH - 1 : 5, 1 : HEIGHT - 1 : 5].reshape(2, -1).T
    for (camera, before), (turned, after) in pairwise((view, viewport.render(camera=view, size=SIZE)) for view in TURN):
        pixels, shown = pixels_of(camera.eye + np.array([camera.ray_through(pixel, SIZE) for pixel in grid]), turned)
        assert before.std() > 10
        assert gaps(before, grid[shown], after, pixels[shown]).max() <= 2


def test_a_walk_shows_the_same_light_on_each_point(viewport):
    grid, compared = np.mgrid[40:WIDTH:44, 24:HEIGHT:32].reshape(2, -1).T, 0

    def seen(camera, pixels):
        probes = (probe_pixel(HUB, viewport.environment, camera, tuple(pixel), SIZE) for pixel in pixels.tolist())
        return np.array([probe.position for probe in probes]).reshape(-1, 3)

    for (camera, before), (moved, after) in pairwise((view, viewport.render(camera=view, size=SIZE)) for view in WALK):
        points = seen(camera, grid)
        pixels, shown = pixels_of(points, moved)
        shown[shown] = np.linalg.norm(seen(moved, pixels[shown]) - points[shown], axis=1) < 0.05
        assert gaps(before, grid[shown], after, pixels[shown]).max(initial=0) <= 2
        compared += shown.sum()
    assert compared > 200


def distinct_pictures(viewport, watcher):
    """How many a fixed camera takes while the player turns and walks."""
    return len({viewport.render(camera=watcher, size=SIZE, player=view.eye).tobytes() for view in TURN[:1] + WALK})


@pytest.mark.parametrize("watcher", [TURN[0], WALK[20], WALK[45]], ids=["fountain", "stair", "crypt"])
def test_a_room_looks_the_same_wherever_the_player_is(viewport, watcher):
    assert distinct_pictures(viewport, watcher) == 1


def test_the_retail_pool_would_fail_that():
    with light_viewport("pool=retail") as retail:
        assert distinct_pictures(retail, TURN[0]) > 1


def test_every_fixture_of_the_fountain_room_shows_while_the_player_is_far_away(viewport):
    for light in np.flatnonzero(HUB.lights.alive & (HUB.lights.cell == FOUNTAIN)):
        camera = Camera((0.5, -4.0, 3.0), HUB.lights.position[light])
        lit = viewport.render(camera=camera, size=SIZE, player=WALK[-1].eye).astype(int)
        HUB.switch_lights(light, False)
        dark = viewport.render(camera=camera, size=SIZE, player=WALK[-1].eye)
        HUB.switch_lights(light, True)
        assert ((lit - dark).max(axis=2) > 8).sum() > 300
