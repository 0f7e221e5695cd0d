"""Culling changes no pixel, and levels of detail hardly any."""

from dataclasses import replace

import numpy as np
import pytest

from benchmarks.workloads import town
from envlight import (
    Camera,
    Fog,
    FogMode,
    Material,
    Mesh,
    Part,
    Renderer,
    Scene,
    Settings,
    Sky,
    SkyStop,
    Stage,
    Viewport,
    height_field,
)
from envlight.samples.scenes import hub_scene
from envlight.samples.scenes.kit import lathe
from tests.staging import WHITE, corridor, cube, differences, ground, lit_by

SIZE = (192, 108)


def compare(scene, sample, cameras):
    """The triangles drawn with culling and without, once every frame has been found equal."""
    culled, whole = (Renderer(scene, settings=Settings(culling=on, full_detail=True)) for on in (True, False))
    totals = np.zeros(2, int)
    for camera in cameras:
        assert differences(culled.render(camera, sample, SIZE), whole.render(camera, sample, SIZE)).max() == 0, camera
        totals += culled.stats.triangles, whole.stats.triangles
    return totals


def hills():
    x, y = np.meshgrid(*[np.linspace(-100, 100, 101)] * 2)
    heights = 9 * np.sin(x / 13) * np.cos(y / 17)
    scene = Scene(terrain=[Part(height_field(heights, 2.0, (-100, -100)), WHITE)])
    scene.add_objects(
        cube(1.5, Material(color=(1, 0.3, 0.3, 1)), 2), np.stack([x, y, heights], axis=-1)[::4, ::4].reshape(-1, 3)
    )
    return scene


def test_rooms_from_anywhere_even_in_a_doorway():
    scene, rng = corridor(5), np.random.default_rng(0)
    scene.add_lights(rng.uniform(1, (49, 9, 3), (10, 3)), intensity=20.0)
    scene.add_objects(cube(), [*rng.uniform((1, 1, 0), (49, 9, 2), (20, 3)), (10, 5, 0), (20.3, 4.6, 1)])
    eyes = [
        *rng.uniform(0.3, (49, 9.7, 3.7), (25, 3)),
        *((x, 5.2, 2.5) for x in (19.9, 19.98, 20, 20.02, 20.1) for _ in range(5)),
    ]
    culled, whole = compare(
        scene, lit_by(0.2), [Camera(eye, eye + rng.normal(size=3) * (2, 1, 0.5), 80) for eye in eyes]
    )
    assert culled < whole * 0.5


@pytest.mark.parametrize("name", ["hub", "village"])
def test_the_samples(name):
    stage = Stage(name)
    culled, whole = (Viewport(stage, Settings(culling=on, full_detail=True)) for on in (True, False))
    cameras = hub_scene.walk(8) if name == "hub" else [stage.scene.default_camera]
    for middle in stage.scene.layout.bounds.mean(axis=1)[:4]:
        cameras += [Camera(middle, np.add(middle, (1, 0.2, -0.1)), 80).turned(angle) for angle in (0, 120, 240)]
    for camera in cameras:
        assert differences(culled.render("21:00", camera, SIZE), whole.render("21:00", camera, SIZE)).max() == 0, camera
        assert culled.renderer.stats.triangles < whole.renderer.stats.triangles


def test_what_the_ground_hides_from_valleys_hilltops_and_underneath():
    scene, sample = hills(), lit_by(0.3, 0.6, (1, 1, 1))
    valley = Camera((-20.4, 0, -7), (0, 3, -5))
    cameras = [valley.turned(angle) for angle in range(0, 360, 30)]
    compare(scene, sample, cameras)
    hilly, bare = Renderer(scene), Renderer(Scene())
    bare.scene.add_objects(scene.objects.meshes[0], scene.objects.transform)
    for camera in cameras:
        for renderer in (hilly, bare):
            renderer.render(camera, sample, SIZE)
        assert hilly.stats.objects < bare.stats.objects * 0.6
    others = [((20.4, 0, 11), (0, 5, 9)), ((20, 0, 0), (0, 0, 2)), ((150, 0, -5), (0, 0, 0)), ((0, 0, 90), (0, 1, 0))]
    compare(scene, sample, [Camera(*places).turned(angle) for places in others for angle in (0, 100)])


@pytest.mark.parametrize(
    "fog", [Fog(FogMode.LINEAR, (0.4, 0.6, 0.8), 5, 30), Fog(FogMode.LINEAR, (0.4, 0.6, 0.8), 5, 30, by_distance=True)]
)
def test_fog_hides_only_what_would_not_stand_out_against_the_sky(fog):
    scene = Scene(terrain=[ground(100, 2)])
    scene.add_objects(cube(30, step=30), (0, 80, 0))
    cameras = [Camera((0, 0, 2), (0, 1, 2)).turned(angle) for angle in (0, 45, 180)]
    clear, _ = compare(scene, lit_by(0.5), cameras)
    gradient = (SkyStop(2, fog.color), SkyStop(30, (0, 0, 1)))
    assert compare(scene, lit_by(0.5, fog=fog, sky=Sky(gradient)), cameras)[0] < clear * 0.6
    assert compare(scene, lit_by(0.5, fog=fog), cameras)[0] == clear


def outline_strays(a, b, pixels=2):
    """Whether mask `a` has a pixel that is farther than so many from all of `b`'s."""
    padded = np.pad(b, pixels, mode="edge")
    shifts = [(y, x) for y in range(2 * pixels + 1) for x in range(2 * pixels + 1)]
    return (a & ~np.any([padded[y : y + a.shape[0], x : x + a.shape[1]] for y, x in shifts], axis=0)).any()


@pytest.fixture(scope="module")
def flight(tmp_path_factory):
    """The benchmark's town, and a flight from high above it down to its streets."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(town, "OUT", tmp_path_factory.mktemp("town"))
        workload = town.load(town.write())
    heights = np.geomspace(70, 6, 10)
    return workload, [
        Camera((0, -2.5 * z, z), (0, 0, 0)).turned(37 * step, (0, 0, 0)) for step, z in enumerate(heights)
    ]


def test_levels_of_detail_keep_the_mean_difference_under_one_and_a_half(flight):
    workload, cameras = flight
    simple, full = (Renderer(workload.scene, settings=Settings(full_detail=on)) for on in (False, True))
    for step, camera in enumerate([*cameras, *workload.cameras]):
        workload.move(step % len(workload.cameras))
        mean = differences(
            simple.render(camera, workload.environment), full.render(camera, workload.environment)
        ).mean()
        assert mean < 1.5, (step, mean)
        assert simple.stats.triangles < full.stats.triangles * 0.75


def test_levels_of_detail_move_no_outline_by_more_than_two_pixels(flight):
    workload, cameras = flight
    meshes, objects = workload.scene.objects.meshes, workload.scene.objects
    # Each object alone against the sky, and the ground alone, so that every outline is one that can be found.
    things, land = Scene(), Scene(terrain=workload.scene.terrain)
    for index, mesh in enumerate(meshes):
        things.add_objects(mesh, objects.transform[objects.alive & (objects.mesh == index)][::8])
    magenta = replace(lit_by(), sky=Sky((SkyStop(0, (1, 0, 1)),)))
    for scene in (things, land):
        simple, full = (Renderer(scene, settings=Settings(full_detail=on)) for on in (False, True))
        for camera in cameras:
            a, b = (np.asarray(renderer.render(camera, magenta))[..., 0] == 0 for renderer in (simple, full))
            assert b.any() and simple.stats.triangles < full.stats.triangles
            assert not outline_strays(a, b) and not outline_strays(b, a), camera
            # Where two objects overlap, a chink between them may close however little each outline moves.
            assert scene is things or not (outline_strays(~a, ~b) or outline_strays(~b, ~a)), camera


def test_an_open_vessel_is_simplified_without_wearing_its_rim_away():
    outline = [(0.3, 0), *((1 - z * z / 2, z + 1) for z in np.linspace(-0.9, 0.9, 30)), (0.4, 1.9), (0.3, 1.9)]
    scene, camera = Scene(), Camera((0, -30, 12), (0, 0, 1))
    scene.add_objects(Mesh((Part(lathe(outline, 48)),)), [(x, 0, 0) for x in range(-12, 13, 3)])
    simple, full = (Renderer(scene, settings=Settings(full_detail=on)) for on in (False, True))
    a, b = (np.asarray(renderer.render(camera, lit_by(1.0)))[..., 0] > 0 for renderer in (simple, full))
    assert simple.stats.triangles < full.stats.triangles / 3
    assert not outline_strays(a, b) and not outline_strays(b, a)


def test_a_window_gains_levels_frame_by_frame_and_a_picture_never_depends_on_earlier_ones():
    camera, sample = Camera((0, -400, 200), (0, 0, 0)), lit_by(0.3, 0.6, (1, 1, 1))
    renderer, triangles = Renderer(hills()), []
    texture = renderer.device.create_texture(size=(*SIZE, 1), format="rgba8unorm", usage="RENDER_ATTACHMENT")
    # At least one of its 16 chunks is simplified in each frame.
    for _ in range(20):
        renderer.draw(texture, camera, sample)
        triangles.append(renderer.stats.triangles)
    assert triangles[0] > triangles[-1] == triangles[-2]
    assert (renderer.render(camera, sample, SIZE) == Renderer(hills()).render(camera, sample, SIZE)).all()


def test_a_picture_does_not_wait_for_meshes_that_would_never_repay_it(monkeypatch):
    simplified, scene, rock = [], Scene(), cube(step=0.3)
    monkeypatch.setattr("envlight.render.bank.levels_of", lambda mesh, _: simplified.append(mesh) or [])
    scene.add_meshes({cube(step=0.5): (x, 0, 0) for x in range(300)})
    scene.add_objects(rock, [(x, 5, 0) for x in range(300)])
    Renderer(scene).render(Camera((0, -500, 200), (150, 0, 0)), lit_by(), SIZE)
    assert simplified == [rock]


@pytest.mark.parametrize(("name", "time"), [("village", "12:00"), ("canal-town", "21:00")])
def test_levels_of_detail_hardly_show_in_the_samples(name, time):
    stage = Stage(name)
    simple, full = (Viewport(stage, Settings(full_detail=on)) for on in (False, True))
    start = stage.scene.default_camera
    for step in range(4):
        camera = replace(start, eye=np.add(start.eye, np.multiply((-20, -15, 12), step)))
        assert differences(simple.render(time, camera), full.render(time, camera)).mean() < 1.5
