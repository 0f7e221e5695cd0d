"""The Dear ImGui panel. Importing this needs the `panel` extra."""

import ctypes

import wgpu
from imgui_bundle import imgui
from wgpu.utils.imgui import ImguiWgpuBackend

from ..actions import Actions
from ..window import SURFACE_FORMAT, Window
from . import cards, sidebar, theme, timebar


class Panel:
    def __init__(self, window: Window) -> None:
        self._window = window
        self._context = imgui.create_context()
        # This passes each event on to the callbacks that the window has set.
        imgui.backends.glfw_init_for_other(ctypes.addressof(window.handle.contents), True)
        self._backend = ImguiWgpuBackend(window.device, SURFACE_FORMAT)
        theme.load_fonts()
        self._scale = 0.0

    def update(self, actions: Actions) -> tuple[bool, bool]:
        """Lay the panel out and act on it. Returns whether the mouse and the keys are left for the picture."""
        if (scale := self._window.scale / self._window.px_per_unit) != self._scale:
            self._scale = scale
            theme.apply(scale)
        # The key that ends an edit belongs to it too.
        was_typing = self._typing
        imgui.backends.glfw_new_frame()
        imgui.new_frame()
        if actions.panel_shown:
            sidebar.show(actions)
            timebar.show(actions)
            cards.show_probe(actions)
        cards.show_messages(actions)
        imgui.render()
        return not imgui.get_io().want_capture_mouse, not (was_typing or self._typing)

    @property
    def _typing(self) -> bool:
        """`io.want_text_input` is a frame late, and a slow frame would turn the first letters into shortcuts."""
        return self._context.platform_ime_data.want_text_input

    def draw(self, render_pass: wgpu.GPURenderPassEncoder) -> None:
        self._backend.render(imgui.get_draw_data(), render_pass)

    def close(self) -> None:
        imgui.backends.glfw_shutdown()
        imgui.destroy_context(self._context)
