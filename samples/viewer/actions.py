"""What the keys do, and the buttons that stand for them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

import envlight
from envlight import Look, Show

from .command import copy_command
from .inspection import Inspector
from .navigation import Mode
from .readouts import Row, frame_rows, pool_rows, print_rows, probe_rows, sample_rows
from .workbench import Workbench


def source_names() -> dict[str, str]:
    """Every sample and preset, with a line about each preset."""
    hooks = envlight.installed_hooks().values()
    presets = {f"{hook.name}:{name}": line for hook in hooks for name, line in hook.presets.items()}
    return dict.fromkeys(envlight.sample_names(), "A sample scene, with its own preset") | presets


def _after[T](current: object, choices: Sequence[T], step: int = 1) -> T:
    places = [place for place, choice in enumerate(choices) if choice == current]
    return choices[(places[0] + step) % len(choices) if places else 0]


@dataclass(frozen=True, slots=True)
class Binding:
    keys: dict[str, Callable[[], object]]
    help: str
    repeats: bool = False


class Actions:
    def __init__(self, bench: Workbench, leave: Callable[[], None]) -> None:
        self.bench, self.inspector = bench, Inspector(bench)
        self.panel_shown = False
        timeline = bench.timeline
        self.bindings = (
            Binding(
                {str(key): lambda mode=mode: self.set_mode(mode) for key, mode in enumerate(Mode, 1)},
                "fly, orbit, walk",
            ),
            Binding({"F": bench.rig.go_home}, "back to the first view"),
            Binding({"P": self.toggle_parking}, "park the player, or pick it up"),
            Binding({"Space": timeline.toggle_play}, "play or pause the day"),
            Binding({"X": timeline.toggle_suspend}, "suspend: stop all that moves"),
            Binding(
                {",": lambda: timeline.step(-15), ".": lambda: timeline.step(15)}, "15 minutes earlier, later", True
            ),
            Binding({"Shift+,": lambda: timeline.step(-120), "Shift+.": lambda: timeline.step(120)}, "two hours", True),
            Binding(
                {
                    "-": lambda: timeline.set_speed(timeline.speed / 2),
                    "+": lambda: timeline.set_speed(timeline.speed * 2),
                },
                "slower, faster",
            ),
            Binding({"L": self._next_look}, "classic or modern look"),
            Binding(
                {"V": lambda: self._next_show(1), "Shift+V": lambda: self._next_show(-1)}, "next, previous debug view"
            ),
            Binding(
                {"N": lambda: self._next_source(1), "Shift+N": lambda: self._next_source(-1)}, "next, previous source"
            ),
            Binding({"M": self._next_scene}, "next scene"),
            Binding({"R": lambda: bench.open(bench.request)}, "reload"),
            Binding({"G": bench.save_screenshot, "F12": bench.save_screenshot}, "save a screenshot"),
            Binding(
                {"C": lambda: copy_command(bench, "render"), "Shift+C": lambda: copy_command(bench, "view")},
                "copy the render, view command",
            ),
            Binding({"I": self._print_readouts}, "print all the numbers"),
            Binding({"H": lambda: print_rows(self.help_rows)}, "print these keys"),
            Binding({"Tab": self._toggle_panel}, "hide or show the panel"),
            Binding({"Esc": self._dismiss}, "dismiss the probe and errors"),
            Binding({"Ctrl+Q": leave}, "quit"),
        )

    @property
    def help_rows(self) -> list[Row]:
        return [
            Row("Mouse"),
            Row("drag", "look around, or orbit"),
            Row("middle drag", "pan"),
            Row("wheel", "flying speed, or zoom"),
            Row("click", "probe a surface"),
            Row("Shift+click", "park the player there"),
            Row("Keys"),
            Row("W  A  S  D", "move; faster with Shift"),
            Row("Q  E", "down, up"),
            Row("arrows", "turn"),
            *(
                Row("  ".join(binding.keys).replace(",", "comma").replace(".", "period"), binding.help)
                for binding in self.bindings
            ),
        ]

    def set_mode(self, mode: Mode) -> None:
        width, height = self.bench.size_px
        seen = None if mode is Mode.FLY else self.inspector.pick(((width - 1) / 2, (height - 1) / 2))
        self.bench.rig.set_mode(mode, seen.position if seen else None)

    def toggle_parking(self) -> None:
        bench = self.bench
        if bench.parked:
            bench.parked = None
            bench.say("Picked the player up")
        else:
            x, y, _ = eye = bench.rig.camera.eye
            floor = bench.rig.walker.floor_under(np.array(eye))
            bench.parked = bench.rig.feet if floor is None else (x, y, floor)
            bench.say("Parked the player under the camera")

    def park_at(self, pixel: tuple[float, float]) -> None:
        """On the floor, a little in front of whatever is there."""
        if seen := self.inspector.pick(pixel):
            x, y, z = point = seen.position + np.array(seen.normal) * 0.3 * self.bench.scene.units_per_metre
            floor = self.bench.rig.walker.floor_under(point)
            self.bench.parked = float(x), float(y), float(z if floor is None else floor)

    def probe_at(self, pixel: tuple[float, float]) -> None:
        self.inspector.pin(pixel)
        if (probe := self.inspector.probe) is None:
            self.inspector.pin(None)
            self.bench.say("No surface there")
        elif not self.panel_shown:
            print_rows(probe_rows(probe))

    def _next_look(self) -> None:
        self.bench.adjust(look=_after(self.bench.renderer.settings.look, list(Look)))

    def _next_show(self, step: int) -> None:
        self.bench.adjust(show=_after(self.bench.renderer.settings.show, list(Show), step))

    def _next_source(self, step: int) -> None:
        request = self.bench.request
        self.bench.open(request.opening(_after(request.source, list(source_names()), step)))

    def _next_scene(self) -> None:
        request = self.bench.request
        self.bench.open(replace(request, scene=_after(request.scene, [None, *envlight.sample_names()])))

    def _print_readouts(self) -> None:
        bench = self.bench
        if probe := self.inspector.probe:
            print_rows(probe_rows(probe))
        print_rows([*sample_rows(bench.environment), *pool_rows(bench, self.inspector.cell), *frame_rows(bench)])

    def _toggle_panel(self) -> None:
        self.panel_shown = not self.panel_shown

    def _dismiss(self) -> None:
        self.inspector.pin(None)
        self.bench.error = ""
