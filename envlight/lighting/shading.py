"""The lighting equations on the CPU, for burn-in and `probe`. Tests hold them equal to wgsl/lighting.wgsl."""

import numpy as np

from envlight.contract import Falloff, LightType
from envlight.contract.pack import ModelLight

OMNI_CORE = 64.0
"""An omni sample falls off as 1 / (d / OMNI_CORE + 1)^2, in the sample's units."""
UNDERSIDE_AMBIENT = 0.6
"""In the modern look, the share of the ambient that a surface gets when it faces straight down."""


def local_strengths(
    records: np.ndarray, falloff: Falloff, units_per_metre: float, points: np.ndarray, normals: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """What multiplies each light's colour, and its own ambient, at each point: two arrays (lights, points)."""
    # Products about a nearby origin keep float32 precise, and replace an array of every difference.
    origin = points[0]
    points = points - origin
    is_point = records["is_point"][:, None]
    sources = records["position"] - origin * is_point
    squared = sources @ (-2 * points.T)
    squared += np.einsum("ij,ij->i", points, points)
    squared += np.einsum("ij,ij->i", sources, sources)[:, None]
    distance = np.sqrt(np.maximum(squared, 0, out=squared))
    facing = sources @ normals.T - np.einsum("ij,ij->i", points, normals)
    per_distance = 1 / np.maximum(distance, 1e-6)

    attenuation = _attenuation(falloff, distance * records["inverse_reach"][:, None], distance / units_per_metre)
    direct = np.maximum(facing + falloff.wrap * distance, 0, out=facing)
    direct *= per_distance
    direct *= attenuation
    direct *= records["intensity"][:, None] / (1 + falloff.wrap)
    np.minimum(direct, min(falloff.cap, 1e30), out=direct)
    if (axes := records["spot_axis"]).any():
        along = np.einsum("ij,ij->i", axes, sources)[:, None] - axes @ points.T
        direct *= np.square(np.clip(along * per_distance + records["spot_offset"][:, None], 0, 1))
    if not is_point.all():
        parallel = is_point[:, 0] == 0
        direct[parallel] = np.maximum(sources[parallel] @ normals.T, 0) * records["intensity"][parallel, None]
        attenuation[parallel] = 1
    return direct, attenuation


def _attenuation(falloff: Falloff, x: np.ndarray, distance_m: np.ndarray) -> np.ndarray:
    (k1, k2, k4), (a, b, c) = falloff.window, falloff.divisor
    within = x <= 1
    x = np.minimum(x, 1, out=x)
    window = 1 + x * (k1 + x * (k2 + k4 * x * x) if k2 or k4 else k1)
    window *= within
    window /= np.maximum((a + distance_m * (b + c * distance_m)), falloff.floor) / falloff.gain
    return window


def burned_bytes(rgb_255: np.ndarray) -> np.ndarray:
    """Truncated, as the game does; the nudge keeps a colour that is a whole byte from losing one."""
    return np.clip(rgb_255 + 1e-3, 0, 255).astype(np.uint8)


def slot_light(
    slot: ModelLight, omni_core: float, points: np.ndarray, normals: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The direct and the ambient RGB (points, 3) that one slot of the pack adds."""
    color, ambient = np.multiply(slot.color, slot.intensity), np.multiply(slot.ambient, slot.ambient_intensity)
    everywhere = np.ones((len(points), 1))
    if slot.type is LightType.AMBIENT:
        return everywhere * np.zeros(3), everywhere * (color + ambient)
    toward, attenuation = np.broadcast_to(slot.direction, points.shape), everywhere
    if slot.type is LightType.OMNI:
        toward = slot.position - points
        attenuation = 1 / np.square(np.linalg.norm(toward, axis=1, keepdims=True) / omni_core + 1)
    cosine = (toward * normals).sum(axis=1) / np.maximum(np.linalg.norm(toward, axis=1), 1e-6)
    return color * attenuation * np.maximum(cosine, 0)[:, None], ambient * attenuation


def sky_openness(normals: np.ndarray) -> np.ndarray:
    """What scales the ambient in the modern look: 1 facing up, and less toward the ground."""
    return UNDERSIDE_AMBIENT + (1 - UNDERSIDE_AMBIENT) * (normals[:, 2:] * 0.5 + 0.5)
