"""A model's omni lights, placed in any scene."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from envlight.contract import LightType, Vec3, scaled
from envlight.hooks.options import parse_path, parse_point
from envlight.support import limits
from envlight.support.errors import InputError

from .models.animation import AnimatedLight
from .models.model import Channel, Model
from .rules import OMNI_GAIN, UNITS_PER_METRE

if TYPE_CHECKING:
    from envlight.scene import Scene


@dataclass(frozen=True, slots=True)
class Placement:
    lights: tuple[AnimatedLight, ...]
    origin: Vec3 | None
    """In the scene's units; None for the target of its camera."""

    def add_to(self, scene: Scene) -> None:
        """Lights that are animated loop through their first sequence, by the elapsed seconds."""
        origin = self.origin or scene.default_camera.target
        scale = scene.units_per_metre / UNITS_PER_METRE
        animated = []
        for light in self.lights:
            position, columns = _state(light, origin, scale, 0.0)
            reach = max(light.node.static(Channel.RANGE)[0], 0.0) * scale
            ids = scene.add_lights(position, static=light.is_still, names=light.node.name, range=reach, **columns)
            if not light.is_still:
                animated.append((light, ids))
        animate_rest = scene.animate

        def animate(elapsed_s: float) -> None:
            if animate_rest:
                animate_rest(elapsed_s)
            for light, ids in animated:
                position, columns = _state(light, origin, scale, elapsed_s)
                scene.move_lights(ids, position)
                scene.set_lights(ids, **columns)

        if animated:
            scene.animate = animate


def parse_placement(text: str, load: Callable[[Path], Model]) -> Placement:
    """`MODEL` or `MODEL@X,Y,Z`. A name may hold an @ too."""
    name, at, place = text.rpartition("@")
    if not at or place.lower().endswith((".mdx", ".mdl")):
        name, place = text, None
    origin = None if place is None else parse_point(place)
    model = load(parse_path(name.strip()))
    chains = [chain for chain in model.lights if chain[0].type is LightType.OMNI]
    if not chains:
        raise InputError(model.where, "the model has no omni light to place")
    # Each light follows its own parents, so shared ones count again.
    keys = sum(1 + sum(len(track.keys) for track in node.tracks.values()) for chain in chains for node in chain)
    limits.require_within(model.where, "nodes and keys to animate", keys, limits.MODEL_KEYS)
    return Placement(tuple(AnimatedLight(model, chain) for chain in chains), origin)


def _state(light: AnimatedLight, origin: Vec3, scale: float, elapsed_s: float) -> tuple[list[float], dict[str, Any]]:
    """Its position and its columns. They undo the gain of the rules, which leaves the game's own result."""
    _, start_ms, end_ms = light.model.sequences[0] if light.model.sequences else ("", 0, 0)
    phase = elapsed_s * 1000 / (end_ms - start_ms) % 1 if end_ms > start_ms else 0.0
    sample = light.sample(phase, elapsed_s)
    level = (light.visibility.at(phase, elapsed_s)[0] > 0) / OMNI_GAIN
    position = [base + offset * scale for base, offset in zip(origin, light.position(phase, elapsed_s), strict=True)]
    ambient = scaled(sample.ambient_rgb, level)
    return position, {"color": sample.color, "intensity": sample.intensity * level, "ambient": ambient}
