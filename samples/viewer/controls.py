"""From a window's events to actions and camera moves."""

import math
from typing import TYPE_CHECKING

import glfw

from .actions import Actions
from .window import Button, Drop, Event, Key, Move, Pixel, Wheel

if TYPE_CHECKING:
    from .panel import Panel

# By place and not by letter, so that they lie under the left hand on any keyboard.
_PUSH_KEYS = (glfw.KEY_D, glfw.KEY_A), (glfw.KEY_W, glfw.KEY_S), (glfw.KEY_E, glfw.KEY_Q)
_TURN_KEYS = (glfw.KEY_RIGHT, glfw.KEY_LEFT), (glfw.KEY_UP, glfw.KEY_DOWN)
_MOTION_KEYS = {key for pair in (*_PUSH_KEYS, *_TURN_KEYS) for key in pair}
_SHIFT_KEYS = {glfw.KEY_LEFT_SHIFT, glfw.KEY_RIGHT_SHIFT}
_NAMES = {glfw.KEY_SPACE: "Space", glfw.KEY_TAB: "Tab", glfw.KEY_ESCAPE: "Esc", glfw.KEY_F12: "F12"}
_NAMES |= {glfw.KEY_1: "1", glfw.KEY_2: "2", glfw.KEY_3: "3"}
_HURRY = 3.0
_KEY_TURN_RAD_PER_S = 1.6
_CLICK_SLOP_PT = 4
_LONGEST_STEP_S = 0.25


class Controls:
    def __init__(self, actions: Actions, panel: Panel | None) -> None:
        self._actions, self._bench, self._panel = actions, actions.bench, panel
        self._held: set[int] = set()
        self._tapped: set[int] = set()
        """A key that goes down and up within one slow frame still counts for that frame."""
        self._pointer_px: Pixel = (0.0, 0.0)
        self._button: int | None = None
        self._pressed_at_px: Pixel | None = None
        """Until the press turns out to be a drag."""

    def handle(self, event: Event, scale: float) -> None:
        match event:
            case Key(code, action=glfw.RELEASE):
                self._held.discard(code)
            case Key() if not (self._panel and self._panel.takes_keys):
                self._press(event)
            case Button(button, True) if self._over_picture:
                self._button, self._pressed_at_px = button, self._pointer_px
            case Button(button, False, mods) if button == self._button:
                self._button = None
                if self._pressed_at_px is not None and button == glfw.MOUSE_BUTTON_LEFT:
                    (self._actions.park_at if mods & glfw.MOD_SHIFT else self._actions.probe_at)(self._pointer_px)
            case Move(to_px):
                self._move_pointer(to_px, scale)
            case Wheel(steps) if self._over_picture:
                self._bench.rig.wheel(min(max(steps, -10), 10))
            case Drop(paths):
                for path in paths:
                    self._bench.open(self._bench.request.opening(path))

    def steer(self, dt_s: float) -> None:
        down, dt_s, rig = self._held | self._tapped, min(dt_s, _LONGEST_STEP_S), self._bench.rig
        self._tapped.clear()
        pace = _HURRY if down & _SHIFT_KEYS else 1.0
        right, ahead, up = (pace * ((more in down) - (less in down)) for more, less in _PUSH_KEYS)
        rig.move((right, ahead, up), dt_s)
        if any(turn := [((more in down) - (less in down)) * _KEY_TURN_RAD_PER_S * dt_s for more, less in _TURN_KEYS]):
            rig.turn(*turn)

    @property
    def _over_picture(self) -> bool:
        return not (self._panel and self._panel.covers(self._pointer_px))

    def _press(self, key: Key) -> None:
        control = key.mods & (glfw.MOD_CONTROL | glfw.MOD_SUPER)
        if key.mods & glfw.MOD_ALT:
            return
        if not control and key.code in _MOTION_KEYS | _SHIFT_KEYS:
            self._held.add(key.code)
            self._tapped.add(key.code)
            return
        name = _NAMES.get(key.code) or (key.letter or "").upper()
        if name in ("=", "+"):
            name = "+"
        elif control or key.mods & glfw.MOD_SHIFT:
            name = f"{'Ctrl' if control else 'Shift'}+{name}"
        for binding in self._actions.bindings:
            if name in binding.keys and (binding.repeats or key.action == glfw.PRESS):
                binding.keys[name]()

    def _move_pointer(self, to_px: Pixel, scale: float) -> None:
        from_px, self._pointer_px = self._pressed_at_px or self._pointer_px, to_px
        if self._button is None:
            self._pressed_at_px = None
        elif self._pressed_at_px is None or math.dist(from_px, to_px) > _CLICK_SLOP_PT * scale:
            self._pressed_at_px, rig = None, self._bench.rig
            per_px = 2 * math.tan(math.radians(rig.camera.fov_deg / 2)) / self._bench.size_px[1]
            right, down = (to_px[0] - from_px[0]) * per_px, (to_px[1] - from_px[1]) * per_px
            if self._button == glfw.MOUSE_BUTTON_MIDDLE:
                rig.pan(-right, down)
            else:
                rig.turn(right * rig.turn_gain, -down * rig.turn_gain)
