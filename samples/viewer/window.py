"""A GLFW window with a wgpu surface, and its events as a list."""

import warnings
from collections.abc import Generator
from contextlib import contextmanager
from dataclasses import dataclass

import glfw
import wgpu
from wgpu.utils.glfw_present_info import get_glfw_present_info

import envlight

# Colours are display values already, so the surface must not encode them again.
SURFACE_FORMAT = "bgra8unorm"
_SMALLEST_PX = 16

type Pixel = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Key:
    code: int
    """Its place on the keyboard, as a `glfw.KEY_` constant."""
    letter: str | None
    """What is printed on it."""
    action: int
    mods: int


@dataclass(frozen=True, slots=True)
class Button:
    button: int
    down: bool
    mods: int


@dataclass(frozen=True, slots=True)
class Move:
    to_px: Pixel


@dataclass(frozen=True, slots=True)
class Wheel:
    steps: float


@dataclass(frozen=True, slots=True)
class Drop:
    paths: list[str]


type Event = Key | Button | Move | Wheel | Drop | None
"""None asks for nothing but a new picture."""


@contextmanager
def display() -> Generator[None]:
    """GLFW, ready for windows. It would report failures as warnings, but we look at what its calls return."""
    with warnings.catch_warnings(action="ignore", category=glfw.GLFWError):
        if not glfw.init():
            raise envlight.DeviceError(
                "the viewer needs a display, and none could be opened; start it from a desktop (on Wayland, with "
                "XWayland), or draw to a file with `envlight render SOURCE -o picture.png`"
            )
        try:
            yield
        finally:
            glfw.terminate()


class Window:
    def __init__(self, size: tuple[int, int]) -> None:
        glfw.window_hint(glfw.CLIENT_API, glfw.NO_API)
        glfw.window_hint(glfw.SCALE_TO_MONITOR, True)
        glfw.window_hint(glfw.VISIBLE, False)
        self.handle = handle = glfw.create_window(*size, "envlight", None, None)
        if not handle:
            raise envlight.DeviceError(f"the display cannot open a window of {size[0]}x{size[1]}")
        self._title = ""
        self._events: list[Event] = []
        self._surface = wgpu.gpu.get_canvas_context(get_glfw_present_info(handle))
        try:
            self.device = envlight.open_device(self._surface)
        except envlight.DeviceError:
            # A surface must go before its display does.
            del self._surface
            raise
        # A software adapter draws faster into a target that it may copy to.
        usage = (
            "RENDER_ATTACHMENT|COPY_DST" if self.device.adapter.info["adapter_type"] == "CPU" else "RENDER_ATTACHMENT"
        )
        self._surface.configure(device=self.device, format=SURFACE_FORMAT, usage=usage)
        side_px = self.device.limits["max-texture-dimension-2d"]
        glfw.set_window_size_limits(handle, _SMALLEST_PX, _SMALLEST_PX, side_px, side_px)
        self._listen()
        glfw.show_window(handle)

    @property
    def size_px(self) -> tuple[int, int]:
        return glfw.get_framebuffer_size(self.handle)

    @property
    def scale(self) -> float:
        """Pixels to a point: 2 on most high-DPI screens."""
        return glfw.get_window_content_scale(self.handle)[0]

    @property
    def px_per_unit(self) -> float:
        """macOS and Wayland measure windows and the mouse in points; the others, in pixels."""
        return self.size_px[0] / max(glfw.get_window_size(self.handle)[0], 1) or 1.0

    @property
    def visible(self) -> bool:
        return min(self.size_px) > 0 and not glfw.get_window_attrib(self.handle, glfw.ICONIFIED)

    @property
    def closing(self) -> bool:
        return bool(glfw.window_should_close(self.handle))

    def ask_to_close(self) -> None:
        glfw.set_window_should_close(self.handle, True)

    def poll(self, wait_s: float) -> None:
        """Gather events. It raises if the name of a dropped file is not UTF-8."""
        if wait_s:
            glfw.wait_events_timeout(wait_s)
        else:
            glfw.poll_events()

    def take_events(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    def next_texture(self) -> wgpu.GPUTexture | None:
        """None while the window is covered, or between two sizes."""
        self._surface.set_physical_size(*self.size_px)
        try:
            return self._surface.get_current_texture()
        except wgpu.DrawCancelled:
            return None

    def present(self) -> None:
        self._surface.present()

    def set_title(self, title: str) -> None:
        if title != self._title:
            self._title = title
            glfw.set_window_title(self.handle, title)

    def copy(self, text: str) -> None:
        glfw.set_clipboard_string(self.handle, text)

    def close(self) -> None:
        self._surface.unconfigure()
        del self._surface
        glfw.destroy_window(self.handle)

    def _listen(self) -> None:
        def note(event: Event) -> None:
            self._events.append(event)

        def on_key(_: object, code: int, scancode: int, action: int, mods: int) -> None:
            note(Key(code, glfw.get_key_name(code, scancode), action, mods))

        handle = self.handle
        glfw.set_key_callback(handle, on_key)
        glfw.set_mouse_button_callback(handle, lambda _, button, down, mods: note(Button(button, bool(down), mods)))
        glfw.set_cursor_pos_callback(handle, lambda _, x, y: note(Move((x * self.px_per_unit, y * self.px_per_unit))))
        glfw.set_scroll_callback(handle, lambda _, across, up: note(Wheel(up)))
        glfw.set_drop_callback(handle, lambda _, paths: note(Drop(paths)))  # ty: ignore (its stub has the C signature)
        for set_callback in (
            glfw.set_char_callback,
            glfw.set_framebuffer_size_callback,
            glfw.set_window_content_scale_callback,
            glfw.set_window_iconify_callback,
            glfw.set_window_refresh_callback,
        ):
            set_callback(handle, lambda *_: note(None))
