"""A day of samples as the arrays that the page draws."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from envlight.contract import BLACK, RGB, Environment, Fog, FogMode, scaled

SKY_ELEVATIONS_DEG = np.linspace(-10, 90, 41)
_LUMA = (0.2126, 0.7152, 0.0722)
_LAMPLIGHT = (1.0, 0.8, 0.5)
_EYE_HEIGHT_M = 2.0
# Exponential fog is 95% thick at this optical depth.
_OPAQUE_DEPTH = 3.0
_FARTHEST_M = 20_000.0


@dataclass(frozen=True)
class DaySeries:
    """Samples at even steps from midnight, as the hook gave them."""

    raw: Sequence[Environment]

    @cached_property
    def samples(self) -> list[Environment]:
        return [sample.with_fallbacks() for sample in self.raw]

    @cached_property
    def hours(self) -> np.ndarray:
        return np.arange(len(self.raw)) * 24 / len(self.raw)

    def of(self, value: Callable[[Environment], RGB | float]) -> np.ndarray:
        return np.nan_to_num(np.array([value(sample) for sample in self.samples], float), posinf=0, neginf=0)

    @cached_property
    def sun(self) -> np.ndarray:
        return self.of(lambda sample: sample.terrain_light.light_rgb)

    @cached_property
    def ambient(self) -> np.ndarray:
        return self.of(lambda sample: sample.terrain_light.ambient_rgb)

    @cached_property
    def toward_sun(self) -> np.ndarray:
        return self.of(lambda sample: sample.terrain_light.direction)

    @property
    def ground(self) -> np.ndarray:
        """What level white ground shows."""
        return self.ambient + self.sun * np.maximum(self.toward_sun[:, 2:], 0)

    @property
    def elevation_deg(self) -> np.ndarray:
        return np.degrees(np.arcsin(np.clip(self.toward_sun[:, 2], -1, 1)))

    @property
    def azimuth_rad(self) -> np.ndarray:
        """Clockwise from north."""
        return np.arctan2(self.toward_sun[:, 0], self.toward_sun[:, 1])

    @property
    def has_gradient(self) -> bool:
        """A sky may be made of meshes alone."""
        return any(sample.sky and sample.sky.gradient for sample in self.raw)

    @property
    def sky(self) -> np.ndarray:
        """(elevation, time, RGB)"""
        black = [BLACK] * len(SKY_ELEVATIONS_DEG)
        columns = [list(map(sample.sky.color_at, SKY_ELEVATIONS_DEG)) if sample.sky else black for sample in self.raw]
        return np.nan_to_num(np.array(columns, float)).swapaxes(0, 1)

    @cached_property
    def strips(self) -> dict[str, np.ndarray]:
        """Colours through the day, without those that are absent or only repeat another."""
        strips = {"Sun": self.sun, "Ambient": self.ambient, "Level ground": self.ground}
        others = {
            "Sun on objects": self.of(lambda sample: sample.entity_light.light_rgb),
            "Object ambient": self.of(lambda sample: sample.entity_light.ambient_rgb),
            "Room ambient": self.of(lambda sample: sample.interior_light.ambient_rgb),
        }
        for index in range(max(len(sample.fill_lights) for sample in self.samples)):
            others[f"Fill light {index + 1}"] = self.of(
                lambda sample, i=index: sample.fill_lights[i].light_rgb if i < len(sample.fill_lights) else BLACK
            )
        for name, colours in others.items():
            if colours.any() and not any(np.allclose(colours, shown, atol=1 / 255) for shown in strips.values()):
                strips[name] = colours
        if any(sample.fog for sample in self.raw):
            strips["Fog"] = self.of(lambda sample: sample.fog.color if sample.fog else BLACK)
        if any(sample.water for sample in self.raw):
            strips["Water"] = self.of(lambda sample: sample.water.color if sample.water else BLACK)
        if np.ptp(lamps := self.of(lambda sample: scaled(_LAMPLIGHT, sample.dimmers.lamps)), axis=0).any():
            strips["Lamps"] = lamps
        return strips

    @cached_property
    def fog_distances(self) -> np.ndarray:
        """From the eye to a little past where the day's thinnest fog hides everything, in the game's units."""
        farthest = _FARTHEST_M * self.raw[0].units_per_metre
        reach = max((_reach(sample.fog, sample) for sample in self.raw if sample.fog), default=0.0)
        return np.linspace(0, min(1.12 * reach, farthest) if reach > 0 else 1.0, 200)

    @property
    def fog_amounts(self) -> np.ndarray:
        """(distance, time), along level ground."""
        return np.nan_to_num(np.transpose([_amounts(sample, self.fog_distances) for sample in self.raw]))


def luma(rgb: np.ndarray) -> np.ndarray:
    return rgb @ _LUMA


def _density_at_eye(fog: Fog, sample: Environment) -> float:
    if fog.mode is not FogMode.HEIGHT:
        return fog.density
    eye_z = sample.ground_height + _EYE_HEIGHT_M * sample.units_per_metre
    return fog.density * math.exp(min(fog.falloff * (fog.height - eye_z), 50))


def _reach(fog: Fog, sample: Environment) -> float:
    if fog.mode is FogMode.LINEAR:
        return fog.end
    depth = math.sqrt(_OPAQUE_DEPTH) if fog.mode is FogMode.SQUARED else _OPAQUE_DEPTH
    return depth / density if (density := _density_at_eye(fog, sample)) > 0 else 0.0


def _amounts(sample: Environment, distances: np.ndarray) -> np.ndarray:
    if (fog := sample.fog) is None:
        return np.zeros_like(distances)
    along = (distances - fog.start) / max(fog.end - fog.start, 1e-6)
    if fog.mode is FogMode.LINEAR:
        return np.clip(along, 0, 1)
    depth = np.maximum(_density_at_eye(fog, sample) * distances, 0)
    amounts = 1 - np.exp(-(depth**2 if fog.mode is FogMode.SQUARED else depth))
    return amounts * np.clip(fog.ramp * along, 0, 1) if fog.mode is FogMode.HEIGHT and fog.ramp > 0 else amounts
