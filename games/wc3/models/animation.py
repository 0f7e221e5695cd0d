"""A model's light through its first sequence."""

import math
from collections.abc import Sequence
from typing import Any, cast

from envlight.contract import RGB, UP, EnvironLight, Vec3, format_time, unit

from .curves import Curve
from .model import Channel, Model, Node, Value

_SHADE = (Channel.COLOR, Channel.INTENSITY, Channel.AMBIENT, Channel.AMBIENT_INTENSITY)


class AnimatedLight:
    """`chain` is the light's node, then its ancestors. Global sequences follow the elapsed seconds, not the phase."""

    def __init__(self, model: Model, chain: Sequence[Node]) -> None:
        self.model, self.chain, self.node = model, chain, chain[0]
        self.visibility = Curve(model, self.node, Channel.VISIBILITY)
        self._shade = [Curve(model, self.node, channel) for channel in _SHADE]
        self._poses = [
            [Curve(model, node, channel) for channel in (Channel.SCALING, Channel.ROTATION, Channel.TRANSLATION)]
            for node in chain
        ]
        # A light with no parent takes its direction from its rotation alone.
        self._turns = [(scaling if len(chain) > 1 else None, rotation) for scaling, rotation, _ in self._poses]
        turning = [curve for pair in self._turns for curve in pair if curve]
        self._fixed_direction = None
        if all(curve.constant is not None for curve in turning):
            self._fixed_direction = self.direction(0.0, 0.0)
        self.curves = [*self._shade, *turning]
        """Those that shape its sample."""

    @property
    def is_still(self) -> bool:
        curves = [self.visibility, *self._shade, *(curve for pose in self._poses for curve in pose)]
        return all(curve.constant is not None for curve in curves)

    def sample(self, phase: float, elapsed_s: float = 0.0) -> EnvironLight:
        """Visible or not, as the game takes a day/night model's light."""
        color, (intensity,), ambient, (ambient_intensity,) = [curve.at(phase, elapsed_s) for curve in self._shade]
        direction = self.direction(phase, elapsed_s)
        return EnvironLight(
            direction, cast(RGB, color), intensity, cast(RGB, ambient), ambient_intensity, self.node.type, True
        )

    def direction(self, phase: float, elapsed_s: float) -> Vec3:
        """Toward the light: its node's +Z."""
        if self._fixed_direction:
            return self._fixed_direction
        axis = UP
        for scaling, rotation in self._turns:
            axis = rotated(
                rotation.at(phase, elapsed_s), _times(axis, scaling.at(phase, elapsed_s)) if scaling else axis
            )
        return unit(axis)

    def position(self, phase: float, elapsed_s: float = 0.0) -> Vec3:
        """In the model's space."""
        x, y, z = self.node.pivot
        for node, pose in zip(self.chain, self._poses, strict=True):
            scaling, rotation, (tx, ty, tz) = [curve.at(phase, elapsed_s) for curve in pose]
            px, py, pz = node.pivot
            x, y, z = rotated(rotation, _times((x - px, y - py, z - pz), scaling))
            x, y, z = x + px + tx, y + py + ty, z + pz + tz
        return x, y, z

    def explain(self, phase: float, elapsed_s: float) -> dict[str, Any]:
        """Where each value comes from."""
        values: dict[str, Any] = {}
        for curve in self.curves:
            if curve.node is self.node:
                values[str(curve.channel)] = _explain(curve, phase, elapsed_s)
            elif curve.keys:
                values[f"{curve.channel} of {curve.node.name}"] = _explain(curve, phase, elapsed_s)
        return values


def rotated(xyzw: Value, vector: Vec3) -> Vec3:
    """By the usual matrix of a quaternion, which is not normalised first."""
    (x, y, z, w), (a, b, c) = xyzw, vector
    return (
        a + 2 * (-(y * y + z * z) * a + (x * y - w * z) * b + (x * z + w * y) * c),
        b + 2 * ((x * y + w * z) * a - (x * x + z * z) * b + (y * z - w * x) * c),
        c + 2 * ((x * z - w * y) * a + (y * z + w * x) * b - (x * x + y * y) * c),
    )


def rotation_toward(direction: Vec3) -> Value:
    """The shortest turn that takes +Z to the unit vector `direction`."""
    x, y, z = direction
    length = math.hypot(x, y, 1 + z)
    return (-y / length, x / length, 0.0, (1 + z) / length) if length > 1e-7 else (1.0, 0.0, 0.0, 0.0)


def _times(vector: Vec3, scaling: Value) -> Vec3:
    return (vector[0] * scaling[0], vector[1] * scaling[1], vector[2] * scaling[2])


def _explain(curve: Curve, phase: float, elapsed_s: float) -> str:
    value = " ".join(f"{number:.4g}" for number in curve.at(phase, elapsed_s))
    if not curve.keys:
        return f"{value} (static{', since no key lies in the sequence' if curve.track else ''})"
    if curve.constant is not None:
        return f"{value} (all day, from the key at {curve.keys[0].frame:g} ms)"
    before, after, way = curve.segment(phase, elapsed_s)
    ends = [
        f"{key.frame:g} ms" + ("" if curve.is_global else f" ({format_time(curve.phase_of(key.frame))})")
        for key in (before, after)
    ]
    clock = " of a global sequence" if curve.is_global else ""
    return f"{value} ({curve.interpolation.name}, {way:.0%} from {ends[0]} to {ends[1]}{clock})"
