"""The Dear ImGui panel. Importing this needs the `panel` extra."""

import ctypes

import wgpu
from imgui_bundle import imgui
from wgpu.utils.imgui import ImguiWgpuBackend

from ..actions import Actions
from ..window import SURFACE_FORMAT, Pixel, Window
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
        self.takes_keys = self._takes_mouse = False

    def update(self, actions: Actions) -> None:
        """Lay the panel out and act on it."""
        if (scale := self._window.scale / self._window.px_per_unit) != self._scale:
            self._scale = scale
            theme.apply(scale)
        # The key that ends an edit belongs to it too.
        was_typing, had_menu = self._typing, self._has_menu
        imgui.backends.glfw_new_frame()
        imgui.new_frame()
        if actions.panel_shown:
            sidebar.show(actions)
            timebar.show(actions)
            cards.show_probe(actions)
        cards.show_messages(actions)
        imgui.render()
        self.takes_keys, self._takes_mouse = was_typing or self._typing, had_menu or self._has_menu

    def covers(self, pixel: Pixel) -> bool:
        """`io.want_capture_mouse` would lag, since Dear ImGui spreads one slow frame's events over several."""
        point = imgui.ImVec2(*(at / self._window.px_per_unit for at in pixel))
        shown = (each for each in self._context.windows if each.active and not each.flags & imgui.WindowFlags_.tooltip)
        return self._takes_mouse or any(each.outer_rect_clipped.contains(point) for each in shown)

    @property
    def _has_menu(self) -> bool:
        return len(self._context.open_popup_stack) > 0

    @property
    def _typing(self) -> bool:
        """`io.want_text_input` is a frame late, and a slow frame would turn the first letters into shortcuts."""
        return self._context.platform_ime_data.want_text_input

    def draw(self, render_pass: wgpu.GPURenderPassEncoder, target: wgpu.GPUTexture) -> None:
        data = imgui.get_draw_data()
        # The window may have shrunk since the layout, and wgpu refuses to clip outside the target.
        data.display_size = imgui.ImVec2(target.width, target.height) / data.framebuffer_scale
        self._backend.render(data, render_pass)

    def close(self) -> None:
        imgui.backends.glfw_shutdown()
        imgui.destroy_context(self._context)
