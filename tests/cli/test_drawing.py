"""`render`, `probe`, `bench`, `timelapse` and `view`, through the command line."""

import json
from pathlib import Path

import numpy as np
import PIL.Image
import pytest

import envlight
from tests.cli.toy_hook import HOSTILE_NAME, ground_at, sample_at

SMALL = ("--size", "64x36")
IN_THE_ROOM = ("--eye", "102,0.5,3", "--target", "102,2,0")


def pixels(path):
    with PIL.Image.open(path) as picture:
        return np.array(picture, int)


@pytest.fixture
def render(run):
    def render(*words):
        result = run("render", "toy:meadow", "-o", "a.png", *SMALL, *words)
        assert (result.status, result.out) == (0, ""), result.err
        return pixels("a.png")

    return render


def test_render_draws_the_time_at_the_size(render):
    picture = render("--time", "6:30")
    assert picture.shape == (36, 64, 3)
    assert picture[18, 32] == pytest.approx(255 * ground_at(6.5 / 24), abs=1)


def test_render_takes_the_camera(render):
    assert render("--eye", "-5,-5,2", "--target", "-5,-5,9")[18, 32] == pytest.approx((26, 51, 128), abs=3)
    assert len(np.unique(render().reshape(-1, 3), axis=0)) == 1
    assert len(np.unique(render("--fov", 150).reshape(-1, 3), axis=0)) > 1


def test_show_draws_a_debug_view(render):
    light = sample_at(0.5).terrain_light
    sun_alone = 255 * np.multiply(light.light_rgb, light.direction[2])
    assert render("--show", "sun")[18, 32] == pytest.approx(sun_alone, abs=1)


def test_the_drawing_options_become_the_renderers_settings(render, monkeypatch):
    seen, real = [], envlight.Viewport
    monkeypatch.setattr(envlight, "Viewport", lambda stage, settings: seen.append(settings) or real(stage, settings))
    render()
    render("--look", "Modern", "--quality", "low", "--show", "light", "--no-full-detail")
    assert seen == [envlight.Settings(full_detail=True), envlight.Settings("modern", "low", "light")]


def test_probe_adds_up_the_sun_and_the_ambient(run):
    found = run("probe", "toy:meadow", "--at", "-3,-3,0", "--time", "9:00", "--format", "json").json
    light = sample_at(9 / 24).terrain_light
    assert (found["cell"], found["rejected"]) == (None, [])
    assert found["light"] == pytest.approx(ground_at(9 / 24), abs=1e-4)
    assert {term["kind"]: term["rgb"] for term in found["terms"]}["ambient"] == pytest.approx(light.ambient_rgb)
    turned = run(
        "probe", "toy:meadow", "--at", "0,0,0", "--normal", "0,0,-5", "--time", "9:00", "--format", "json"
    ).json
    assert turned["light"] == pytest.approx(light.ambient_rgb)


def test_probe_of_a_pixel_agrees_with_the_picture(run, render):
    found = run("probe", "toy:meadow", "--pixel", "32,18", *SMALL, *IN_THE_ROOM, "--format", "json").json
    assert found["cell"] == HOSTILE_NAME
    assert "static" in [term["kind"] for term in found["terms"]]
    assert render(*IN_THE_ROOM)[18, 32] == pytest.approx(255 * np.array(found["light"]), abs=2)


def test_probe_says_when_a_pixel_is_sky(run):
    words = ("probe", "toy:meadow", "--pixel", "0,0", "--target", "0,0,99")
    assert "sky" in run(*words).out
    assert run(*words, "--format", "json").json["terms"] == []


def test_probe_counts_a_cells_lights(run):
    report = run("probe", "toy:meadow", "--cell", HOSTILE_NAME, "--format", "json").json
    assert (report["registered"], report["pooled"], report["dropped"]) == (1, 1, 0)
    run("probe", "toy:meadow", "--cell", "attic").refused("attic")


@pytest.mark.parametrize(
    "words", [("info",), ("probe", "--at", "102,2,0"), ("probe", "--cell", HOSTILE_NAME), ("probe", "--cell", "x")]
)
def test_names_stay_text_in_the_terminal(run, monkeypatch, words):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    result = run(words[0], "toy:meadow", *words[1:])
    assert "[bold red]=cmd()\\x1b[2J\\x07\\x9b地" in result.out + result.err
    assert not {"\x1b", "\x07", "\x9b"} & set(result.out.replace("\x1b[1m", "").replace("\x1b[0m", "") + result.err)


@pytest.mark.parametrize(
    ("words", "eyes"), [((), [(0, -6)] * 4), (("--target", "0,0,0"), [(0, -6), (6, 0), (0, 6), (-6, 0)])]
)
def test_bench_turns_twice_about_the_target_or_the_eye(run, monkeypatch, words, eyes):
    cameras, real = [], envlight.Viewport.render

    def noting(self, time, camera, *rest, **more):
        cameras.append(camera)
        return real(self, time, camera, *rest, **more)

    monkeypatch.setattr(envlight.Viewport, "render", noting)
    result = run("bench", "toy:meadow", "--frames", 4, *SMALL, *words, "--format", "json").json
    assert np.allclose([camera.eye[:2] for camera in cameras], eyes * 2)
    assert np.allclose([camera.axes[0][:2] for camera in cameras], [(1, 0), (0, 1), (-1, 0), (0, -1)] * 2)
    assert result["floor_ratio"] == pytest.approx(result["frame_ms"] / result["floor_ms"])
    assert result["adapter"] in envlight.list_adapters()
    assert min(result["cpu_ms"], result["triangles"]) > 0


def test_timelapse_takes_a_span_and_a_range(run):
    words = ("--frames", 5, "--start", "6:00", "--end", "10:00", "--first", 3)
    assert "f-0003.png to f-0004.png" in run("timelapse", "toy:meadow", "-o", "f.png", *SMALL, *words).err
    assert pixels("f-0004.png")[18, 32] == pytest.approx(255 * ground_at(10 / 24), abs=1)


def test_a_long_job_shows_a_bar_in_a_terminal_and_lines_in_a_log(run, monkeypatch):
    monkeypatch.setattr("envlight.cli.progress.QUIET_S", 0)
    words = ("timelapse", "toy:meadow", "-o", "f.gif", "--frames", 7, *SMALL)
    assert "Drawing: 1 of 7" in run(*words).err
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    result = run(*words)
    assert (result.out, "7/7" in result.err) == ("", True)


def test_view_hands_its_arguments_to_the_viewer(run, monkeypatch):
    calls = []
    monkeypatch.setattr("envlight.samples.viewer.view", lambda *given, **named: calls.append((given, named)))
    assert run("view", "toy:meadow", "-O", "shift=1", "--time", "6:00", "--eye", "-1,2,3", "--show", "heat").status == 0
    [(given, named)] = calls
    assert (given, named["time"], named["show"]) == (("toy:meadow", ("shift=1",)), 0.25, "heat")
    assert named["camera"](envlight.Stage("toy:meadow").scene) == envlight.Camera((-1, 2, 3), (0, 0, 0), 40)


@pytest.mark.parametrize(
    "words", [("render", "-o", "t-0000.png"), ("plot", "-o", "t-0000.png"), ("timelapse", "-o", "t.png")]
)
def test_no_picture_goes_over_a_scenes_texture(run, words):
    PIL.Image.new("RGB", (2, 2)).save("t-0000.png")
    Path("a.bin").write_bytes(np.float32([0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1]).tobytes())
    floats = {"bufferView": 0, "componentType": 5126, "count": 3}
    scene = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0}],
        "images": [{"uri": "t-0000.png"}],
        "accessors": [floats | {"type": "VEC3"}, floats | {"type": "VEC2", "byteOffset": 36}],
        "bufferViews": [{"buffer": 0, "byteLength": 60}],
        "buffers": [{"uri": "a.bin", "byteLength": 60}],
    }
    Path("a.gltf").write_text(json.dumps(scene))
    run(*words, "a.gltf").refused("is an input")
    run(*words, "toy:meadow", "--scene", "a.gltf").refused("is an input")
    assert pixels("t-0000.png").shape == (2, 2, 3)


def test_timelapse_starts_at_a_phase_as_at_a_time(run):
    for name, *when in (("a.gif", "--phase", 0.75), ("b.gif", "--time", "18:00"), ("c.gif", "--time", "12:00")):
        assert run("timelapse", "toy:meadow", "-o", name, "--frames", 1, *SMALL, *when).status == 0
    assert Path("a.gif").read_bytes() == Path("b.gif").read_bytes() != Path("c.gif").read_bytes()


def test_showing_zones_says_when_there_are_none(run):
    assert "toy:meadow has no zones" in run("render", "toy:meadow", "-o", "a.png", *SMALL, "--show", "zones").err
