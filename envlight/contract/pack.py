"""The shader's 8-slot pack, and its conversions to and from a sample."""

from dataclasses import dataclass

import numpy as np

from .light import BLACK, NO_LIGHT, ORIGIN, RGB, EnvironLight, LightType, Vec3

SLOT_COUNT = 8

# The layouts of wgsl/contract.wgsl; a test holds them equal.
MODEL_LIGHT_DTYPE = np.dtype(
    [
        ("position", "<f4", 3),
        ("kind", "<u4"),
        ("direction", "<f4", 3),
        ("attenuation_start", "<f4"),
        ("color", "<f4", 3),
        ("intensity", "<f4"),
        ("ambient", "<f4", 3),
        ("ambient_intensity", "<f4"),
    ]
)
MODEL_LIGHTING_DTYPE = np.dtype([("slots", MODEL_LIGHT_DTYPE, SLOT_COUNT), ("ambient", "<f4", 3), ("count", "<u4")])


@dataclass(frozen=True, slots=True)
class ModelLight:
    """One source in the pack: a sample with a place."""

    position: Vec3 = ORIGIN
    type: LightType = LightType.OMNI
    direction: Vec3 = ORIGIN
    """Toward the light."""
    attenuation_start: float = 0.0
    color: RGB = BLACK
    intensity: float = 0.0
    ambient: RGB = BLACK
    ambient_intensity: float = 0.0


@dataclass(frozen=True, slots=True)
class ModelLighting:
    """What one draw is lit by. Its sun comes first, and fill lights before local ones."""

    slots: tuple[ModelLight, ...] = ()
    ambient: RGB = BLACK
    """The scene ambient, added once and never attenuated."""

    def __post_init__(self) -> None:
        if len(self.slots) > SLOT_COUNT:
            raise ValueError(f"a pack holds {SLOT_COUNT} lights, not {len(self.slots)}")

    @property
    def count(self) -> int:
        return len(self.slots)

    def packed(self) -> np.ndarray:
        """The record that the shaders read."""
        record = np.zeros((), MODEL_LIGHTING_DTYPE)
        for index, s in enumerate(self.slots):
            place = (s.position, s.type, s.direction, s.attenuation_start)
            record["slots"][index] = (*place, s.color, s.intensity, s.ambient, s.ambient_intensity)
        record["ambient"] = self.ambient
        record["count"] = self.count
        return record


def environ_from_model(light: ModelLight | None) -> EnvironLight:
    """A source as a sample. Its position and attenuation are dropped; nothing is normalised or clamped."""
    if light is None:
        return NO_LIGHT
    return EnvironLight(
        light.direction, light.color, light.intensity, light.ambient, light.ambient_intensity, light.type, valid=True
    )


def lighting_from_environ(*samples: EnvironLight | None) -> ModelLighting:
    """The valid `samples` as a pack, in order. An omni sample has no place, so it stands at the origin."""
    return ModelLighting(
        tuple(
            ModelLight(ORIGIN, s.type, s.direction, 0.0, s.color, s.intensity, s.ambient, s.ambient_intensity)
            for s in samples
            if s is not None and s.valid
        )[:SLOT_COUNT]
    )
