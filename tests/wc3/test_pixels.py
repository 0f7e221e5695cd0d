import math

import numpy as np
import pytest
from pytest import approx

import envlight
from tests.wc3.builders import (
    LINEAR,
    NONE,
    OMNI,
    at,
    chunk,
    jass,
    light,
    mdl,
    mdx,
    members,
    node,
    opened,
    opened_map,
    track,
    w3e,
    write_folder,
)

SIZE = (33, 33)
# Flat white ground in the game, version 1.27b, by the hour.
MEASURED = {
    "lordaeron": {0: (80, 136, 204), 3: (120, 161, 231), 18: (236, 231, 250), 21: (125, 177, 235)}
    | dict.fromkeys((6, 9, 12, 15), (246, 246, 253)),
    "ashenvale": {0: (66, 121, 161), 3: (98, 165, 223), 18: (251, 255, 255), 21: (115, 184, 234)}
    | dict.fromkeys((6, 9, 12, 15), (255, 255, 255)),
}


@pytest.fixture(scope="module")
def device():
    return envlight.open_device()


def white_ground(units_per_metre=64):
    """With a vertex every half metre."""
    step = units_per_metre / 2
    ground = envlight.height_field(np.zeros((33, 33)), step, (-16 * step, -16 * step))
    return envlight.Scene(terrain=[envlight.Part(ground)], units_per_metre=units_per_metre)


def seen_from_above(renderer, sample, x=0, y=0, height=1000):
    image = renderer.render(envlight.Camera((x, y, height), (x, y, 0), 10), sample, SIZE)
    return np.asarray(image)[16, 16].tolist()


def renderer_for(scene, source, device):
    return envlight.Renderer(scene, source.sky_meshes(), envlight.Settings(full_detail=True), device)


@pytest.mark.parametrize("family", MEASURED)
def test_white_ground_is_as_in_the_game(device, family):
    source = envlight.Stage(f"wc3:{family}").source
    with renderer_for(white_ground(), source, device) as renderer:
        for hour, measured in MEASURED[family].items():
            assert seen_from_above(renderer, at(source, hour / 24)) == approx(measured, abs=1), hour


@pytest.mark.parametrize(
    ("arguments", "depth", "amount"),
    [("0, 2000, 4000, 0", 3000, 0.5), ("1, 0, 0, 0.001", 1000, 0.633), ("2, 0, 0, 0.0005", 1000, 0.22)],
)
def test_fog_is_as_in_the_game(tmp_path, device, arguments, depth, amount):
    source = opened_map(tmp_path, members(j=jass(f"SetTerrainFogEx({arguments}, 1, 0, 0)")))
    expected = [lit * (1 - amount) + fog * amount for lit, fog in zip((246, 246, 253), (255, 0, 0), strict=True)]
    with renderer_for(white_ground(), source, device) as renderer:
        assert seen_from_above(renderer, at(source), height=depth) == approx(expected, abs=1)


def test_the_unit_model_lights_water_and_the_terrain_model_the_ground(tmp_path, device):
    write_folder(tmp_path, {"green.mdx": mdx(light(color=(0, 1, 0))), "blue.mdx": mdx(light(color=(0, 0, 1)))})
    files = members(w3e=w3e(wet=[0, 0, 0, 0, 0, 0, 1, 1, 1], water=9900))
    source = opened_map(tmp_path, files, terrain=tmp_path / "green.mdx", unit=tmp_path / "blue.mdx")
    scene = source.scene()
    scene.remove_objects([i for i in scene.objects.ids if scene.objects.meshes[scene.objects.mesh[i]].name != "water"])
    with renderer_for(scene, source, device) as renderer:
        (_, green, no_blue), (_, through_water, blue) = (seen_from_above(renderer, at(source), x) for x in (-300, 400))
    assert green > 90
    assert no_blue == 0
    assert through_water < 25
    assert blue > 100


def in_the_dark(folder, lamp, place):
    (folder / "my@lamp.mdx").write_bytes(lamp)
    return opened(folder, mdl(""), omni=f"{folder / 'my@lamp.mdx'}@{place}")


def omni_on_the_ground(rgb, ambient, across, height):
    """The game's equation, in its own units."""
    distance = math.hypot(across, height)
    return [255 * min((c * height / distance + ambient) / (distance / 64 + 1) ** 2, 1) for c in rgb]


@pytest.mark.parametrize("units_per_metre", [64, 1])
def test_an_omni_light_falls_off_as_in_the_game_on_any_scale(tmp_path, device, units_per_metre):
    scale = units_per_metre / 64
    lamp = mdx(light(kind=OMNI, color=(1, 0.5, 0), intensity=5, level=0.5), pivots=[(0, 0, 80)])
    source, scene = in_the_dark(tmp_path, lamp, f"{-64 * scale},0,{16 * scale}"), white_ground(units_per_metre)
    source.place_lights(scene)
    with renderer_for(scene, source, device) as renderer:
        # The last is well past the model's own AttenuationEnd.
        for across in (0, 64, 160, 384):
            pixel = seen_from_above(renderer, at(source), (across - 64) * scale, height=200 * scale)
            assert pixel == approx(omni_on_the_ground((5, 2.5, 0), 0.5, across, 96), abs=1.5), across


def test_an_animated_omni_light_frame_by_frame(tmp_path, device):
    tracks = track(b"KLAI", LINEAR, [(0, 1), (1000, 5)]) + track(b"KLAV", LINEAR, [(0, 1), (700, 0), (800, 1)])
    carrier = node(1, tracks=track(b"KGTR", LINEAR, [(0, (0, 0, 0)), (1000, (256, 0, 0))]))
    lift = track(b"KGSC", NONE, [(0, (1, 1, 2))])
    more = chunk(b"HELP", node(2, 1, lift) + carrier)
    lamp = mdx(light(node(0, 2), tracks, kind=OMNI), pivots=[(0, 0, 64), (0, 0, 0), (0, 0, 32)], more=more)
    source, scene = in_the_dark(tmp_path, lamp, "0,0,0"), white_ground()
    source.place_lights(scene)
    with renderer_for(scene, source, device) as renderer:
        for frame in range(12):
            scene.animate(frame / 8)
            way = frame / 8 % 1
            expected = omni_on_the_ground([(1 + 4 * way) * (way != 0.75)] * 3, 0, 256 * way, 96)
            assert seen_from_above(renderer, at(source), height=200) == approx(expected, abs=1.5), frame


def test_omni_lights_go_into_another_scene_at_the_cameras_target(tmp_path):
    (tmp_path / "lamp.mdx").write_bytes(mdx(light(node(name=b"Glow"), kind=OMNI), light(node(1))))
    scene = envlight.Stage("wc3:lordaeron", {"omni": [tmp_path / "lamp.mdx"]}, scene="village").scene
    [placed] = np.flatnonzero(scene.lights.name == "Glow")
    assert scene.lights.position[placed] == approx(scene.default_camera.target)


def test_every_real_map_renders(data_dir, device):
    for path in sorted((data_dir / "wc3").glob("*.w3[mx]")):
        stage = envlight.Stage(path)
        with renderer_for(stage.scene, stage.source, device) as renderer:
            noon, midnight = (
                np.asarray(renderer.render(stage.scene.camera, at(stage.source, phase), (160, 90)), float)[45:]
                for phase in (0.5, 0.0)
            )
        assert len(np.unique(noon.reshape(-1, 3), axis=0)) > 200, path.name
        assert noon[..., 0].mean() > 1.4 * midnight[..., 0].mean() > 0, path.name
