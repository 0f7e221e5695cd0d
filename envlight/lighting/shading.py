"""The lighting equations on the CPU, for burn-in and `probe`. Tests hold them equal to wgsl/lighting.wgsl."""

import math

import numpy as np

from envlight.contract import Falloff, LightType
from envlight.contract.pack import ModelLight
from envlight.scene.geometry import squared_lengths

OMNI_CORE = 64.0
"""An omni sample falls off as 1 / (d / OMNI_CORE + 1)^2, in the sample's units."""
UNDERSIDE_AMBIENT = 0.6
"""In the modern look, the share of the ambient that a surface gets when it faces straight down."""


def local_strengths(
    records: np.ndarray, falloff: Falloff, units_per_metre: float, points: np.ndarray, normals: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """What multiplies each light's colour, and its own ambient, at each point: two arrays (lights, points)."""
    # Products about a nearby origin keep float32 precise, and replace an array of every difference.
    origin, is_point = points[0], records["is_point"]
    sources = np.ones((len(records), 5), np.float32)
    sources[:, :3] = records["position"] - origin * is_point[:, None]
    sources[:, 4] = squared_lengths(sources[:, :3])
    at, planes = np.ones((5, len(points)), np.float32), np.empty((4, len(points)), np.float32)
    np.subtract(origin[:, None], points.T, out=at[:3])
    planes[:3] = normals.T
    (at[:3] * planes[:3]).sum(axis=0, out=planes[3])
    (at[:3] * at[:3]).sum(axis=0, out=at[3])
    at[:3] *= 2
    distance = sources @ at
    np.sqrt(np.maximum(distance, 0, out=distance), out=distance)
    direct = sources[:, :4] @ planes

    attenuation = _attenuation(falloff, distance * records["inverse_reach"][:, None], distance, units_per_metre)
    if falloff.wrap:
        direct += falloff.wrap * distance
    np.maximum(direct, 0, out=direct)
    direct /= np.maximum(distance, 1e-6, out=distance)
    direct *= attenuation
    direct *= records["intensity"][:, None] / (1 + falloff.wrap)
    if falloff.cap < math.inf:
        np.minimum(direct, falloff.cap, out=direct)
    if np.count_nonzero(axes := records["spot_axis"]):
        along = np.einsum("ij,ij->i", axes, sources[:, :3])[:, None] + axes @ at[:3] / 2
        direct *= np.square(np.clip(along / distance + records["spot_offset"][:, None], 0, 1))
    if np.count_nonzero(is_point) < len(records):
        parallel = is_point == 0
        direct[parallel] = np.maximum(sources[parallel, :3] @ normals.T, 0) * records["intensity"][parallel, None]
        attenuation[parallel] = 1
    return direct, attenuation


def _attenuation(falloff: Falloff, x: np.ndarray, distance: np.ndarray, units_per_metre: float) -> np.ndarray:
    (k1, k2, k4), _, (a, b, c), floor, _ = falloff.in_units(units_per_metre)
    within = x <= 1
    window = np.minimum(x, 1, out=x)
    window *= k1 + x * (k2 + k4 * x * x) if k2 or k4 else k1
    window += 1
    window *= within
    divisor = c * distance + b if b else c * distance
    divisor *= distance
    if a:
        divisor += a
    window /= np.maximum(divisor, floor, out=divisor)
    return window


def burned_bytes(rgb_255: np.ndarray) -> np.ndarray:
    """Truncated, as the game does; the nudge keeps a colour that is a whole byte from losing one."""
    return np.minimum(np.maximum(rgb_255 + 1e-3, 0), 255).astype(np.uint8)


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
