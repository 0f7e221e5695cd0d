import gc
import logging
import os
import subprocess
from contextlib import closing
from dataclasses import replace

import pytest
import wgpu

import envlight
from envlight.samples.viewer.actions import Actions
from envlight.samples.viewer.command import command_words, quoted_for_powershell, quoted_for_sh
from envlight.samples.viewer.loading import Request, load
from envlight.samples.viewer.readouts import pool_rows, print_rows
from envlight.samples.viewer.timeline import Timeline
from envlight.samples.viewer.workbench import Workbench
from tests.gltf.building import png
from tests.viewer.desktop import eventually
from tests.viewer.world import day, yard


@pytest.fixture
def bench(folder):
    loaded = load(Request.of(folder / "day.toml", (), folder / "yard.glb"))
    with closing(Workbench(loaded, envlight.open_device(), envlight.Settings(), print)) as bench:
        bench.timeline.start("12:00", 0)
        bench.adjust(look=envlight.Look.CLASSIC)
        yield bench


def run_until(bench, happened):
    eventually(lambda: bench.advance(0.1) or happened(), lambda: bench.error)


def after(bench, act):
    serial = bench.loaded.serial
    act()
    run_until(bench, lambda: bench.loaded.serial != serial and not bench.loading)


def test_reloading_a_day_keeps_the_scene_on_the_adapter(bench, folder):
    scene, renderer = bench.scene, bench.renderer
    after(bench, lambda: (folder / "day.toml").write_text(day("#ff0000") + "\n"))
    assert (bench.scene, bench.renderer) == (scene, renderer)
    assert bench.environment.terrain_light.ambient_rgb == (1, 0, 0)


def test_reloads_and_resizes_leave_no_gpu_object_or_scene_behind(bench, folder):
    def counts_after(rounds):
        for number in rounds:
            after(bench, lambda number=number: yard(ground=(number / 9, 1, 1)).save(folder / "yard.glb"))
            size = 32 + number, 32, 1
            bench.draw(bench.renderer.device.create_texture(size=size, format="rgba8unorm", usage="RENDER_ATTACHMENT"))
        gc.collect()
        scenes = sum(type(thing) is envlight.Scene for thing in gc.get_objects())
        return wgpu.diagnostics.object_counts.get_dict()["total"]["count"], scenes

    assert counts_after(range(2)) == counts_after(range(2, 8))
    assert not bench.error


def test_a_scene_that_names_a_missing_file_loads_once_that_is_there(bench, folder):
    gltf = yard()
    gltf.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = gltf.texture(uri="late.png")
    gltf.save(folder / "yard.glb")
    run_until(bench, lambda: "late.png" in bench.error)
    after(bench, lambda: (folder / "late.png").write_bytes(png([[(1, 2, 3)]])))
    assert bench.scene.terrain[0].material.texture.rgba.tolist() == [[[1, 2, 3, 255]]]
    assert not bench.error


def test_another_source_keeps_the_scene_camera_and_time(bench):
    bench.rig.turn(0.3, 0)
    scene, camera = bench.scene, bench.rig.camera
    after(bench, lambda: bench.open(bench.request.opening("ac:sunny")))
    assert (bench.stage.hook.name, bench.scene, bench.rig.camera, bench.timeline.phase) == ("ac", scene, camera, 0.5)


def test_another_game_runs_at_a_speed_that_suits_its_day(bench):
    after(bench, lambda: bench.open(bench.request.opening("wc3:lordaeron")))
    assert bench.timeline.speed == 1
    after(bench, lambda: bench.open(bench.request.opening("wow:synthetic")))
    assert bench.timeline.speed == 32


def test_a_probe_outlasts_the_source_but_not_the_scene(bench, folder):
    inspector = Actions(bench, print).inspector
    inspector.pin((640, 360))
    after(bench, lambda: bench.open(bench.request.opening("ac:sunny")))
    assert inspector.probe
    gltf = yard()
    gltf.node(mesh=gltf.mesh(), translation=[0, 30, 0])
    after(bench, lambda: bench.open(bench.request.opening(str(gltf.save(folder / "b.glb")))))
    assert inspector.probe is None


def test_options_add_up_and_a_bad_one_changes_nothing(bench):
    after(bench, lambda: bench.open(bench.request.opening("ac:sunny")))
    after(bench, lambda: (bench.set_option("fog", False), bench.set_option("viewer_light", "9")))
    bench.set_option("pool", "retial")
    run_until(bench, lambda: "did you mean 'retail'" in bench.error)
    assert bench.environment.fog is None
    assert list(command_words(bench, "view"))[2:7] == ["ac:sunny", "-O", "fog=off", "-O", "viewer_light=9.0"]
    after(bench, lambda: bench.set_option("fog", None))
    assert bench.request.options == {"viewer_light": 9}


def test_a_parked_player_decides_the_shelter_and_the_pool_shown(bench, folder, capsys):
    gltf = yard()
    for number in range(44):
        gltf.light({"translation": [11 + number / 10, 1, 1], "name": "\x1b[2Jcandle"})
    after(bench, lambda: bench.open(replace(bench.request.opening("ac:sunny"), scene=str(gltf.save(folder / "b.glb")))))
    bench.parked = 13, 0, 0.01
    bench.advance(0)
    assert bench.conditions.shelter is envlight.Shelter.SEALED
    rows = list(pool_rows(bench, Actions(bench, print).inspector.cell))
    assert [row.value for row in rows[1:5]] == ["45", "45", "40", "5"]
    assert sum(row.warns for row in rows[5:]) == 5
    print_rows(rows)
    assert r"\x1b[2Jcandle" in capsys.readouterr().out


def test_the_strip_has_the_days_colours(bench):
    colors = Actions(bench, print).inspector.day_colors
    assert colors[0][2] == pytest.approx([0x20 / 255] * 3)
    assert colors[len(colors) // 2][2] == pytest.approx((0.2, 0.4, 0.6))


def test_pausing_holds_the_time_and_suspending_holds_everything():
    timeline = Timeline(0.25, day_length_s=100)
    timeline.advance(10.1)
    assert timeline.phase == pytest.approx(0.35, abs=1e-4)
    timeline.start("18:30", 0)
    timeline.advance(5)
    assert (envlight.format_time(timeline.phase), timeline.clock.elapsed_s) == ("18:30", 15.1)
    timeline.toggle_play()
    timeline.toggle_suspend()
    timeline.advance(5)
    assert (envlight.format_time(timeline.phase), timeline.clock.elapsed_s) == ("18:30", 15.1)


@pytest.mark.parametrize("name", ["a b", "it's", "$(echo x) `y` *", "line\nbreak'\\", "\x1b[201~é", "\udcff.toml", "~"])
def test_a_shell_reads_a_quoted_name_back_as_it_was(name):
    quoted = quoted_for_sh(name)
    assert quoted.isprintable()
    assert subprocess.check_output(["bash", "-c", f"printf %s {quoted}"]) == os.fsencode(name)


def test_powershell_quoting():
    words = ["--look=modern", "--eye=1,2,3", "it's \u2019$x"]
    assert list(map(quoted_for_powershell, words)) == ["--look=modern", "'--eye=1,2,3'", "'it''s \u2019\u2019$x'"]


def test_a_sources_warnings_are_kept_for_the_panel(monkeypatch, caplog):
    monkeypatch.setattr(
        envlight.Source, "place_lights", lambda *_: logging.getLogger("envlight.a").warning("odd %d", 7)
    )
    assert "odd 7" in load(Request("ac:sunny")).warnings
    assert "odd 7" in caplog.messages
