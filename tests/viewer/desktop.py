"""A viewer in a real window on an X server of the tests' own, and a user's hands and eyes."""

import os
import subprocess
import sys
import time

import numpy as np
from PIL import ImageGrab
from Xlib import X, Xatom, display
from Xlib.protocol import event

_PATIENCE_S = 60
WITHOUT_PANEL = "sys.modules['imgui_bundle'] = None"


def envlight_command(*arguments, setup="pass"):
    code = f"import sys; {setup}; from envlight.cli import main; sys.exit(main())"
    return [sys.executable, "-c", code, *map(str, arguments)]


def eventually(look, explain=lambda: ""):
    """What `look` returns, once that is true."""
    deadline = time.monotonic() + _PATIENCE_S
    while not (seen := look()):
        assert time.monotonic() < deadline, f"it never happened: {explain()}"
        time.sleep(0.03)
    return seen


class App:
    def __init__(self, screen, folder, command, title="| envlight"):
        self.folder, self._screen = folder, screen
        self._environment = os.environ | {"DISPLAY": screen, "WAYLAND_DISPLAY": "", "XDG_SESSION_TYPE": "x11"}
        self._x = display.Display(screen)
        self._own_window = self._x.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        with (folder.parent / "stdout").open("w") as out, (folder.parent / "stderr").open("w") as err:
            self.process = subprocess.Popen(command, cwd=folder, env=self._environment, stdout=out, stderr=err)
        self._window = self.until(lambda: next((w for w in self._windows() if title in self._title_of(w)), None))
        self.do("windowmove", self._window.id, 0, 0, "windowfocus", "--sync", self._window.id)
        self.until(lambda: self.pixels().any())

    @property
    def title(self):
        return self._title_of(self._window)

    @property
    def out(self):
        return (self.folder.parent / "stdout").read_text()

    @property
    def err(self):
        return (self.folder.parent / "stderr").read_text()

    def until(self, look):
        def while_alive():
            assert self.process.poll() is None, self.err
            return look()

        return eventually(while_alive, lambda: f"{[self._title_of(w) for w in self._windows()]}\n{self.err}")

    def shows(self, *words):
        self.until(lambda: all(word in self.title for word in words))

    def turns(self, pixel, rgb):
        self.until(lambda: np.abs(self.pixels()[pixel[1], pixel[0]].astype(int) - rgb).max() <= 2)

    def pixels(self):
        size = self._window.get_geometry()
        return np.asarray(ImageGrab.grab((0, 0, size.width, size.height), xdisplay=self._screen))

    def do(self, *words):
        subprocess.run(["xdotool", *map(str, words)], env=self._environment, check=True)

    def key(self, *keys):
        self.do("key", *keys)

    def click(self, x, y):
        self.do("mousemove", x, y, "click", 1)

    def drag(self, start, end, button=1):
        self.do("mousemove", *start, "mousedown", button, "mousemove", *end, "mouseup", button)

    def resize(self, width, height):
        self._window.configure(width=int(width), height=int(height))
        self._x.sync()
        time.sleep(0.01)

    def printed_by(self, act, ending="\n"):
        """What it prints in answer to `act`."""
        before = len(self.out)
        act()
        return self.until(lambda: ending in (new := self.out[before:]) and new)

    def clipboard(self):
        self._own_window.convert_selection(*map(self._atom, ("CLIPBOARD", "UTF8_STRING", "PASTED")), X.CurrentTime)
        self._await(X.SelectionNotify)
        return self._own_window.get_full_property(self._atom("PASTED"), X.AnyPropertyType).value.decode()

    def drop(self, path):
        """As a file manager does, by the XDND protocol."""
        uris, own = self._atom("text/uri-list"), self._own_window
        own.set_selection_owner(self._atom("XdndSelection"), X.CurrentTime)
        self._tell("XdndEnter", own.id, 5 << 24, uris)
        self._tell("XdndDrop", own.id)
        asked = self._await(X.SelectionRequest)
        asked.requestor.change_property(asked.property, uris, 8, f"{path.as_uri()}\r\n".encode())
        fields = ("time", "requestor", "selection", "target", "property")
        asked.requestor.send_event(event.SelectionNotify(**{field: getattr(asked, field) for field in fields}))
        self._x.flush()

    def set_minimised(self, minimised):
        """As a window manager does."""
        self._window.change_property(self._atom("WM_STATE"), self._atom("WM_STATE"), 32, [3 if minimised else 1, 0])
        (self._window.unmap if minimised else self._window.map)()
        self._x.sync()
        if not minimised:
            self.do("windowfocus", "--sync", self._window.id)

    def close_window(self):
        self._tell("WM_PROTOCOLS", self._atom("WM_DELETE_WINDOW"))
        return self.process.wait(_PATIENCE_S)

    def end(self):
        self.process.kill()
        self.process.wait()
        self._x.close()

    def _atom(self, name):
        return self._x.intern_atom(name)

    def _windows(self):
        return [w for w in self._x.screen().root.query_tree().children if w.get_attributes().map_state == X.IsViewable]

    def _title_of(self, window):
        title = window.get_full_property(self._atom("_NET_WM_NAME"), X.AnyPropertyType)
        return title.value.decode() if title else ""

    def _tell(self, kind, *values):
        data = 32, [*values, 0, 0, 0, 0][:5]
        self._window.send_event(event.ClientMessage(window=self._window, client_type=self._atom(kind), data=data))
        self._x.flush()

    def _await(self, kind):
        self._x.flush()
        return self.until(lambda: self._x.pending_events() and (got := self._x.next_event()).type == kind and got)


def set_dpi(screen, dpi):
    connection = display.Display(screen)
    connection.screen().root.change_property(Xatom.RESOURCE_MANAGER, Xatom.STRING, 8, f"Xft.dpi: {dpi}\n".encode())
    connection.sync()
    connection.close()
