"""Targets, readback, lifetime, debug views, and what must never reach the adapter."""

import gc
import io
from dataclasses import replace

import numpy as np
import PIL.Image
import pytest
import wgpu

from envlight import (
    Camera,
    Cell,
    DeviceError,
    EnvironLight,
    Fog,
    FogMode,
    Geometry,
    Lamp,
    Look,
    Material,
    Mesh,
    Part,
    Renderer,
    Scene,
    Settings,
    Show,
    Sky,
    SkyStop,
    Stage,
    UsageError,
    Viewport,
    Zone,
    open_device,
    probe_pixel,
)
from envlight.render.floor import RasterFloor
from envlight.samples.scenes import hub_scene
from tests.staging import AC_RULES, NOON, UP, corridor, cottage, cube, differences, draw, ground, lit_by, pixel_of, seen

CAMERA = Camera((2, 5, 1.7), (10, 5, 0.5))
NAN = float("nan")


def gpu_objects():
    gc.collect()
    return {name: row["count"] for name, row in wgpu.diagnostics.object_counts.get_dict().items()}


@pytest.mark.parametrize("look", Look)
@pytest.mark.parametrize("format", ["rgba8unorm", "bgra8unorm", "bgra8unorm-srgb"])
@pytest.mark.parametrize(
    ("usage", "water"), [("COPY_SRC", False), ("COPY_SRC|COPY_DST", False), ("COPY_SRC|COPY_DST", True)]
)
def test_the_callers_own_target_gets_the_same_bytes_and_stays_opaque(format, look, usage, water):
    scene, device = cottage(), open_device()
    scene.add_objects(Mesh((ground(1, material=Material(color=(1, 0.5, 0, 1), water=water)),)), (13, 5, 0.1))
    renderer = Renderer(scene, settings=Settings(look), device=device)
    texture = device.create_texture(size=(64, 48, 1), format=format, usage=f"RENDER_ATTACHMENT|{usage}")
    sample = replace(NOON, sky=Sky((SkyStop(0, (0.2, 0.4, 0.9)), SkyStop(5, (0, 0.1, 0.5)))))
    renderer.draw(texture, CAMERA, sample)
    pixels = np.frombuffer(
        device.queue.read_texture({"texture": texture}, {"bytes_per_row": 256}, (64, 48, 1)), np.uint8
    )
    pixels = pixels.reshape(48, 64, 4)[..., [2, 1, 0, 3] if format.startswith("b") else slice(None)]
    assert differences(pixels[..., :3], renderer.render(CAMERA, sample, (64, 48))).max() <= 1
    assert pixels[..., 3].min() == 255


@pytest.mark.parametrize("look", Look)
def test_the_path_that_a_gpu_takes_draws_what_the_software_one_does(look, monkeypatch):
    def picture():
        return Viewport(Stage("village"), Settings(look, "low", full_detail=True)).render("21:00", size=(160, 90))

    packed = picture()
    monkeypatch.setattr("envlight.render.painter.is_software", lambda _: False)
    assert differences(packed, picture()).mean() < 1


def test_frames_in_flight_keep_their_own_pixels_through_resizes_and_a_close():
    renderer = Renderer(Scene(terrain=[ground()]))
    sizes = [(1, 1), (67, 3), (67, 3), (67, 3), (5, 130)]
    pending = [renderer.submit(Camera((0, 0, 1), (0, 0, 0), 20), lit_by(0.2 * n), size) for n, size in enumerate(sizes)]
    renderer.close()
    for n in (3, 0, 4, 2, 1):
        image = pending[n].result()
        assert image.shape == (*sizes[n][::-1], 3) and (image == 51 * n).all()
    with pytest.raises(UsageError, match="closed"):
        renderer.render(CAMERA, NOON)


def test_a_picture_saves_and_shows_itself(tmp_path):
    image = draw(cottage(), NOON, CAMERA)
    image.save(tmp_path / "a.PNG")
    for stored in (tmp_path / "a.PNG", io.BytesIO(image._repr_png_())):
        assert (np.asarray(PIL.Image.open(stored)) == image).all()
    assert isinstance(image.max(), np.uint8)
    with pytest.raises(UsageError, match="suffix"):
        image.save(tmp_path / "a.txt")


@pytest.mark.parametrize("look", Look)
def test_empty_and_degenerate_scenes_draw_cleanly(look):
    assert draw(Scene(), NOON, CAMERA, look=look).max() == 0
    scene = Scene(cells=[Cell("bare", ())])
    sliver = Geometry.of([(9, 5, 0)] * 3, [(0, 1, 2)] * 40)
    no_normals = replace(ground().geometry, normals=ground().geometry.normals * 0)
    for geometry in (Geometry.of([], []), sliver, no_normals):
        scene.add_objects(Mesh((Part(geometry),)), [(0, 0, 0), (500, 5, 0)])
    scene.add_lights((0, 0, 0), range=0.0, halo_radius=1.0)
    level = seen(scene, lit_by(0.5, 0.5), (3, 3, 1), (3, 3, 0), look=look)
    assert level == pytest.approx(0.5 if look is Look.CLASSIC else 0.4, abs=1 / 255)


@pytest.mark.parametrize("look", Look)
@pytest.mark.parametrize(
    "sample",
    [
        replace(NOON, terrain_light=EnvironLight.directional((NAN, 0, 0), (1, 1, 1))),
        replace(NOON, entity_light=EnvironLight.directional(UP, (1, 1, 1), 1e99)),
        replace(NOON, fog=Fog(FogMode.EXPONENTIAL, (0, 0, 0), density=NAN)),
        replace(NOON, exposure=NAN),
    ],
)
def test_a_sample_that_is_not_finite_is_refused_and_the_next_frame_is_right(sample, look):
    renderer = Renderer(cottage(), settings=Settings(look))
    good = renderer.render(CAMERA, NOON, (32, 32))
    with pytest.raises(UsageError, match="finite"):
        renderer.render(CAMERA, sample, (32, 32))
    assert (renderer.render(CAMERA, NOON, (32, 32)) == good).all()


@pytest.mark.parametrize("size", [(0, 10), (10, -1), (9000, 10), (10.5, 10)])
def test_an_impossible_size_is_refused(size):
    with pytest.raises(UsageError, match="from 1 to 8192"):
        draw(Scene(), NOON, CAMERA, size)


def test_a_mesh_past_the_adapters_limit_is_refused():
    device = open_device().adapter.request_device_sync(required_limits={"max-buffer-size": 1 << 20})
    scene = Scene()
    scene.add_objects(Mesh((ground(100),)), (0, 0, 0))
    with pytest.raises(DeviceError, match="the adapter's largest has 1"):
        Renderer(scene, device=device).render(CAMERA, NOON, (32, 32))


@pytest.mark.parametrize(("name", "look"), [("canal-town", Look.MODERN), ("village", Look.CLASSIC)])
def test_no_pipeline_is_made_after_the_first_frame(name, look, monkeypatch):
    # A device of its own, on which no other test has made them.
    stage, device = Stage(name), open_device().adapter.request_device_sync()
    viewport, scene = Viewport(stage, Settings(look, full_detail=True), device), stage.scene
    scene.switch_lights(scene.lights.ids, False)
    viewport.render("12:00", size=(32, 18))
    made = []
    monkeypatch.setattr(device, "create_render_pipeline", lambda **described: made.append(described))
    cameras = [scene.default_camera, *(Camera(at, np.add(at, (1, 0, 0))) for at in scene.layout.bounds.mean(axis=1))]
    for step, hour in enumerate(range(0, 24, 3)):
        scene.switch_lights(scene.lights.ids, scene.lights.ids % 3 != step % 3)
        viewport.render(hour / 24, cameras[step % len(cameras)].turned(70 * step), (32, 18), elapsed_s=step)
    assert made == []


def test_rebuilds_resizes_and_closed_renderers_leave_no_gpu_objects_behind():
    def cycle(step):
        scene = cottage()
        with Renderer(scene, settings=Settings(Look.MODERN)) as renderer:
            for _ in range(3):
                ids = scene.add_objects(cube(material=Material(), lamps=(Lamp(),)), (12, 5, 0))
                renderer.render(CAMERA, NOON, (32 + step, 32))
                scene.remove_objects(ids)
        return renderer

    kept = [cycle(0)]
    before = gpu_objects()
    kept += [cycle(step) for step in range(1, 5)]
    assert gpu_objects() == before


@pytest.mark.parametrize("look", Look)
def test_a_hub_of_10000_lights_draws_as_it_is_probed(look):
    scene, size = hub_scene.build(fixtures=10_000), (96, 54)
    # Dimmed, since so many would turn every pixel white and hide a missing one.
    ids = scene.lights.ids
    scene.set_lights(
        ids, intensity=scene.lights.intensity[ids] * (0.02 if look is Look.CLASSIC else 0.05), halo_radius=0
    )
    sample, camera, checked = lit_by(rules=AC_RULES), hub_scene.walk(10)[4], 0
    picture = draw(scene, sample, camera, size, look=look, show=Show.LIGHT).astype(int)
    assert len(scene.lights) == 10_000
    for x, y in np.random.default_rng(0).integers(1, np.subtract(size, 1), (40, 2)).tolist():
        probe, around = (
            probe_pixel(scene, sample, camera, (x, y), size, look=look),
            picture[y - 1 : y + 2, x - 1 : x + 2],
        )
        if np.ptp(around, axis=(0, 1)).max() < 12 and 5 < around.max() < 200:
            assert np.multiply(probe.light, 255) == pytest.approx(picture[y, x], abs=2)
            checked += len(probe.terms) > 10
    assert checked > 10


def test_the_debug_views_take_the_light_apart():
    scene, red = cottage(), Material(color=(1, 0, 0, 1))
    scene.add_objects(cube(material=red), (15, 5, 0))
    scene.add_lights((5, 5, 2), color=(0, 0.4, 0))
    sample = lit_by(0.2, 0.3, rules=AC_RULES)

    def shown(show):
        return np.array([seen(scene, sample, (x, 4.9, 3), (x, 5, 0), show=show) for x in (15, 5)])

    assert shown(Show.LIT) == pytest.approx(np.array([(0.5, 0, 0), (0.2, 0.6, 0.2)]), abs=1 / 255)
    assert shown(Show.LIGHT) == pytest.approx(np.array([(0.5, 0.5, 0.5), (0.2, 0.6, 0.2)]), abs=1 / 255)
    assert shown(Show.SUN) == pytest.approx(np.array([(0.3, 0.3, 0.3), (0, 0, 0)]), abs=1 / 255)
    assert shown(Show.BURN) == pytest.approx(np.array([(0, 0, 0), (0, 0.4, 0)]), abs=1 / 255)


@pytest.mark.parametrize(("count", "hottest"), [(2, 2), (4, 1), (8, 0)])
def test_heat_runs_from_blue_through_green_to_red(count, hottest):
    scene = corridor(1)
    scene.add_objects(cube(), (5, 5, 0))
    scene.add_lights([(5, 5, 3)] * count)
    assert seen(scene, lit_by(rules=AC_RULES), (5, 4.9, 2), (5, 5, 0), show=Show.HEAT).argmax() == hottest


@pytest.mark.parametrize(
    ("show", "place"), [(Show.CELLS, (10, 5, 3)), (Show.RANGES, (8, 5, 2.3)), (Show.ZONES, (8, 5, 2.5))]
)
def test_outlines_lie_on_portals_ranges_and_zones(show, place):
    scene, size = corridor(2), (160, 90)
    scene.add_lights((8, 5, 1), intensity=0.0, range=1.0)
    sample, zones = lit_by(rules=AC_RULES, units_per_metre=2.0), [Zone("zone", (16, 10, 2), 1.0, 3.0)]
    picture = Renderer(scene, settings=Settings(show=show)).render(CAMERA, sample, size, zones=zones)
    row, column = pixel_of(CAMERA, place, size)
    assert picture[row - 1 : row + 2, column - 1 : column + 2].max() > 200
    assert np.count_nonzero(picture.max(axis=2) > 200) < picture[..., 0].size / 10


def test_the_raster_floor_fills_the_picture_with_its_texture():
    picture = RasterFloor(open_device(), (640, 360)).render()
    assert picture.shape == (360, 640, 3) and 120 < picture.mean() < 135 and picture[::40, ::40].std() > 30
