"""The left side: what is shown and how, then pages of numbers."""

from dataclasses import replace
from pathlib import PurePath

import numpy as np
from imgui_bundle import ImVec2, imgui, imgui_ctx

import envlight
from envlight import Look, Quality, Show

from ..actions import Actions, source_names
from ..command import copy_command
from ..navigation import Mode
from ..readouts import frame_rows, pool_rows, sample_rows
from . import options
from .theme import DIM, WARNING, pt, push_bold
from .widgets import MARGIN_PT, SIDEBAR_PT, button, card, field, label, menu, rows, segments, share_of_line, text

_SHORTEST_PAGE_PT = 160
_MOST_WARNINGS = 3
_OWN_SCENE = "the source's own"
_SHOWS = {
    Show.LIT: "The picture",
    Show.LIGHT: "Light only, on white surfaces",
    Show.SUN: "The sun only",
    Show.BURN: "Burned-in light only",
    Show.HEAT: "How many lights each draw takes",
    Show.CELLS: "Cells and portals",
    Show.RANGES: "How far each light reaches",
    Show.ZONES: "The source's zones of light",
}


def show(actions: Actions) -> None:
    margin, height = pt(MARGIN_PT), imgui.get_io().display_size.y
    with card("sidebar", ImVec2(margin, margin), ImVec2(pt(SIDEBAR_PT), height - 2 * margin)):
        _heading(actions)
        _choices(actions)
        _camera(actions)
        imgui.separator()
        pages, storage, key = list(_PAGES), imgui.get_state_storage(), imgui.get_id("page")
        page = segments(pages, pages[storage.get_int(key)]) or pages[storage.get_int(key)]
        storage.set_int(key, pages.index(page))
        room = max(imgui.get_content_region_avail().y - imgui.get_frame_height_with_spacing(), pt(_SHORTEST_PAGE_PT))
        with imgui_ctx.begin_child(f"{page} page", ImVec2(0, room)), actions.bench.showing_errors():
            _PAGES[page](actions)
        width = share_of_line(2, pt(6))
        if button("Screenshot", "Save the picture in the working folder (G)", width):
            actions.bench.save_screenshot()
        imgui.same_line()
        if button("Copy command", "Copy the command that renders this view (C); with Shift, that opens it", width):
            copy_command(actions.bench, "view" if imgui.get_io().key_shift else "render")


def _heading(actions: Actions) -> None:
    bench = actions.bench
    push_bold(17)
    text(bench.stage.hook.title)
    imgui.pop_font()
    if times := list(bench.frame_times_ms)[-30:]:
        words = f"{np.mean(times, axis=0)[0]:.1f} ms"
        imgui.same_line(pt(SIDEBAR_PT - 12) - imgui.calc_text_size(words).x)
        imgui.text_colored(DIM, words)


def _choices(actions: Actions) -> None:
    bench = actions.bench
    request, settings = bench.request, bench.renderer.settings
    label("Source")
    if source := menu("source", PurePath(request.source).name, source_names()):
        bench.open(request.opening(source))
    label("Scene")
    scenes = dict.fromkeys([_OWN_SCENE, *envlight.sample_names()], "")
    if scene := menu("scene", PurePath(request.scene or _OWN_SCENE).name, scenes):
        bench.open(replace(request, scene=None if scene == _OWN_SCENE else scene))
    label("Open", "A game's file or folder, or a glTF scene")
    if path := (field("open", "", "Type a path, or drop a file") or "").strip(" \"'"):
        bench.open(request.opening(path))
    label("Look")
    if look := segments(list(Look), settings.look):
        bench.adjust(look=look)
    label("Show")
    if shown := menu("show", settings.show, _SHOWS):
        bench.adjust(show=shown)


def _camera(actions: Actions) -> None:
    bench = actions.bench
    label("Camera")
    if mode := segments(list(Mode), bench.rig.mode):
        actions.set_mode(mode)
    label("Player", "The player's cell decides the ambient. Shift+click a surface to park the player there.")
    state = "parked" if bench.parked else "follows"
    if segments(["follows", "parked"], state) not in (None, state):
        actions.toggle_parking()


def _light_page(actions: Actions) -> None:
    for warning in actions.bench.loaded.warnings[:_MOST_WARNINGS]:
        text(warning, WARNING)
    rows(sample_rows(actions.bench.environment))


def _frame_page(actions: Actions) -> None:
    bench = actions.bench
    times = np.array([frame_ms for frame_ms, _ in bench.frame_times_ms] or [0], np.float32)
    imgui.plot_lines("##times", times, 0, None, 0.0, float(times.max()) * 1.2, ImVec2(-1, pt(52)))
    rows(frame_rows(bench))
    imgui.spacing()
    label("Quality", "Of shadows and anti-aliasing. Automatic suits the adapter.")
    if name := menu(
        "quality", bench.renderer.settings.quality or "automatic", dict.fromkeys(["automatic", *Quality], "")
    ):
        bench.adjust(quality=None if name == "automatic" else name)
    label("Full detail", "Draw every triangle, however far away")
    changed, full_detail = imgui.checkbox("##detail", bench.renderer.settings.full_detail)
    if changed:
        bench.adjust(full_detail=full_detail)
    label("Field of view")
    changed, fov_deg = imgui.slider_float(
        "##fov", bench.rig.camera.fov_deg, 10, 120, "%.0f\N{DEGREE SIGN}", imgui.SliderFlags_.always_clamp
    )
    if changed:
        bench.rig.set_fov(fov_deg)


_PAGES = {
    "light": _light_page,
    "pool": lambda actions: rows(pool_rows(actions.bench, actions.inspector.cell), 130),
    "game": lambda actions: options.show(actions.bench),
    "frame": _frame_page,
    "keys": lambda actions: rows(actions.help_rows),
}
