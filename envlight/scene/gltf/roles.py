"""What a node's custom properties make of its mesh: ground, a room, a doorway or a fixture."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any

import numpy as np

from envlight.contract import FixtureGroup
from envlight.support.errors import UsageError, did_you_mean

from ..geometry import Geometry, area_normals
from ..mesh import Part

_ROLE_KEY, _GROUP_KEY = "envlight", "envlight-group"
# A portal may be a thin slab, up to this fraction of its width.
_PORTAL_THICKNESS = 0.35


class Role(StrEnum):
    OBJECT = "object"
    FIXTURE = "fixture"
    TERRAIN = "terrain"
    CELL = "cell"
    SEALED_CELL = "sealed-cell"
    PORTAL = "portal"

    @property
    def instanced(self) -> bool:
        """The others are fixed in the world, with geometry of their own."""
        return self in (Role.OBJECT, Role.FIXTURE)


def role_and_group(*extras: Any) -> tuple[Role, FixtureGroup]:
    """From the `extras` of a mesh and then of its node. An object that names a group is a fixture."""
    properties = {_plain(key): value for each in extras if isinstance(each, dict) for key, value in each.items()}
    group = _choice(properties, _GROUP_KEY, {group.name.lower(): group for group in FixtureGroup})
    role = _choice(properties, _ROLE_KEY, {role.value: role for role in Role})
    if group is None:
        return role or Role.OBJECT, FixtureGroup.LAMPS if role is Role.FIXTURE else FixtureGroup.ALWAYS
    return role or Role.FIXTURE, group


def _plain(word: str) -> str:
    return word.strip().lower().replace("_", "-").replace(" ", "-")


def _choice[T](properties: dict[str, Any], key: str, known: dict[str, T]) -> T | None:
    if (value := properties.get(key)) in (None, ""):
        return None
    word = value[:80] if isinstance(value, str) else type(value).__name__
    if _plain(word) not in known:
        raise UsageError(f"its property {key.replace('-', '_')} is {word!r}; {did_you_mean(word, known)}")
    return known[_plain(word)]


def facing_inward(parts: Sequence[Part]) -> tuple[Part, ...]:
    """A room's parts, turned inside out if they all face away from its middle, as a modeller's new cube does."""
    whole = Geometry.joined([part.geometry for part in parts])
    spokes = whole.positions[whole.triangles[:, 0]] - whole.positions.mean(axis=0)
    volumes = np.einsum("ij,ij->i", area_normals(whole.positions, whole.triangles), spokes)
    if volumes.sum() <= 0.99 * np.abs(volumes).sum() or np.ptp(whole.positions, axis=0).min() == 0:
        return tuple(parts)
    return tuple(Part(part.geometry.flipped(), part.material) for part in parts)


def outline_of(parts: Sequence[Part]) -> np.ndarray:
    """A portal's points, on their plane and in order around their middle."""
    points = np.unique(np.concatenate([part.geometry.positions for part in parts]), axis=0).astype(np.float64)
    middle = points.mean(axis=0)
    axes = np.linalg.eigh((points - middle).T @ (points - middle)).eigenvectors.T[::-1]
    local = (points - middle) @ axes.T
    length, width, thickness = np.ptp(local, axis=0)
    if width <= length * 1e-6 or thickness > width * _PORTAL_THICKNESS:
        raise UsageError("a portal must be one flat polygon; give each doorway a node of its own")
    return middle + local[np.argsort(np.arctan2(local[:, 1], local[:, 0])), :2] @ axes[:2]
