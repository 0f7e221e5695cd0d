"""Plain shapes. `step` is the most that vertices lie apart, which matters where lamps light per vertex."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from envlight import Geometry, Vec3

type Box = tuple[Vec3, Vec3]
"""The low and the high corner."""

# For each side of a box: the axis that it faces along, and which way.
_SIDES = {"W": (0, -1), "E": (0, 1), "S": (1, -1), "N": (1, 1), "B": (2, -1), "T": (2, 1)}


def quad(corner: ArrayLike, right: ArrayLike, up: ArrayLike, step: float = math.inf) -> Geometry:
    """A parallelogram from its bottom left corner, as seen from the front."""
    right, up = np.asarray(right, np.float64), np.asarray(up, np.float64)
    width, height = math.hypot(*right), math.hypot(*up)
    u, v = np.meshgrid(_lines([0, width], step), _lines([0, height], step))
    points = np.asarray(corner) + u[..., None] * right / width + v[..., None] * up / height
    normal = np.cross(right, up)
    return _grid(points, normal / np.linalg.norm(normal), np.stack([u, -v], axis=-1))


def polygon(points: ArrayLike) -> Geometry:
    """A flat, convex polygon, counter-clockwise from the front. Its texture runs along its first edge."""
    corners = np.asarray(points, np.float64)
    right = (corners[1] - corners[0]) / math.dist(corners[1], corners[0])
    normal = np.cross(right, corners[-1] - corners[0])
    normal /= np.linalg.norm(normal)
    uvs = corners @ np.array([right, np.cross(right, normal)]).T
    fan = [(0, index, index + 1) for index in range(1, len(corners) - 1)]
    return Geometry.of(corners, fan, np.broadcast_to(normal, corners.shape), uvs)


def box(
    low: ArrayLike,
    high: ArrayLike,
    step: float = math.inf,
    sides: str = "WESNBT",
    holes: Sequence[Box] = (),
    *,
    inward: bool = False,
) -> Geometry:
    """The named sides (west, east, south, north, bottom, top), less what lies in `holes`.

    All sides of one box have the same vertices along their edges, so that no crack opens between them.
    """
    ends = np.array([low, high], np.float64)
    cuts = np.array(holes, np.float64).reshape(-1, 2, 3)
    marks = np.concatenate([ends, cuts.reshape(-1, 3).clip(*ends)]).T.tolist()
    lines = [_lines(values, step) for values in marks]
    pieces = []
    for axis, sign in map(_SIDES.__getitem__, sides):
        across, up = ((1, 2), (0, 2), (0, 1))[axis]
        facing = -sign if inward else sign
        turn = -facing if axis == 1 else facing
        points = np.empty((len(lines[up]), len(lines[across]), 3))
        points[..., axis] = ends[int(sign > 0), axis]
        points[..., across] = lines[across][::turn]
        points[..., up] = lines[up][:, None]
        keep = None
        if len(cuts):
            middles = (points[1:, 1:, None] + points[:-1, :-1, None]) / 2
            keep = ~((middles >= cuts[:, 0]) & (middles <= cuts[:, 1])).all(axis=-1).any(axis=-1)
        normal = [facing * (index == axis) for index in range(3)]
        pieces.append(_grid(points, normal, points[..., [across, up]] * (turn, -1), keep))
    return Geometry.joined(pieces)


def wall(
    width: float, height: float, openings: Sequence[tuple[float, float, float, float]] = (), step: float = 1.0
) -> Geometry:
    """A wall that runs east from the origin and faces south. An opening is (left, bottom, right, top)."""
    holes = [((left, 0.0, bottom), (right, 0.0, top)) for left, bottom, right, top in openings]
    return box((0, 0, 0), (width, 0, height), step, "S", holes)


def opening(hole: Box) -> np.ndarray:
    """The corners of a flat box, counter-clockwise from the east, the north or above: a portal's polygon."""
    low, high = np.array(hole, np.float32)
    axis = int(np.argmin(high - low))
    corners = np.tile(low, (4, 1))
    corners[1:3, (axis + 1) % 3] = high[(axis + 1) % 3]
    corners[2:, (axis + 2) % 3] = high[(axis + 2) % 3]
    return corners


def planes_of(low: Vec3, high: Vec3) -> np.ndarray:
    """A box's six planes, facing inward, as a `Cell` takes them. The top is last."""
    return np.column_stack([np.concatenate([np.eye(3), -np.eye(3)]), [*np.negative(low), *high]])


def beam(start: Vec3, end: Vec3, width: float, depth: float | None = None, step: float = math.inf) -> Geometry:
    """A square timber between two points. `width` is level, and `depth` across it."""
    length = math.dist(start, end)
    along = np.subtract(end, start) / length
    level = math.hypot(along[0], along[1])
    side = np.array([-along[1], along[0], 0]) / level if level > 1e-6 else np.array([1.0, 0, 0])
    x, y = width / 2, (depth or width) / 2
    return box((-x, -y, 0), (x, y, length), step).transformed(
        np.column_stack([side, np.cross(along, side), along, start])
    )


def gabled_roof(
    length: float, span: float, rise: float, overhang: float = 0.4, thickness: float = 0.15, step: float = math.inf
) -> Geometry:
    """Two slabs on walls whose tops are at z = 0, centred on the origin, with the ridge running east."""
    x, y = length / 2 + overhang, span / 2 + overhang
    eave = rise - rise * y / (span / 2)
    slope, up = np.array([0, y, rise - eave]), np.array([0, 0, thickness])
    corner, right = np.array([-x, -y, eave]), np.array([2 * x, 0, 0])
    south = Geometry.joined(
        [
            quad(corner + up, right, slope, step),
            quad(corner, right, slope).flipped(),
            quad(corner, right, up),
            quad(corner + slope, -slope, up),
            quad(corner + right, slope, up),
        ]
    )
    return Geometry.joined([south, turned_round(south)])


def gable(length: float, span: float, rise: float) -> Geometry:
    """The two triangles of wall under `gabled_roof`."""
    x, y = length / 2, span / 2
    return Geometry.joined([polygon([(s * x, -s * y, 0), (s * x, s * y, 0), (s * x, 0, rise)]) for s in (1, -1)])


def lathe(profile: Sequence[tuple[float, float]], sides: int = 8, *, smooth: bool = True) -> Geometry:
    """(radius, z) points turned about Z. A rising profile faces out; one that runs toward the axis faces up.

    It is always round from side to side; without `smooth`, each ring of the profile is a sharp edge.
    """
    outline = np.array(profile, np.float64)
    edges = np.diff(outline, axis=0)
    lengths = np.hypot(*edges.T)
    facing = edges[:, ::-1] * (1, -1) / lengths[:, None]
    along = np.concatenate([[0], np.cumsum(lengths)])
    if smooth:
        facing = np.concatenate([facing[:1], facing[1:] + facing[:-1], facing[-1:]])
        facing /= np.hypot(*facing.T)[:, None]
    else:
        outline, along = outline.repeat(2, axis=0)[1:-1], along.repeat(2)[1:-1]
        facing = facing.repeat(2, axis=0)
    turns = np.arange(sides + 1) / sides
    # Half a side round, so that four sides make a square along the axes.
    angles = (turns % 1 + 0.5 / sides) * math.tau
    ring = np.stack([np.cos(angles), np.sin(angles), np.ones(sides + 1)], axis=-1)
    uvs = np.stack(np.meshgrid(turns * math.tau * outline[:, 0].max(), -along), axis=-1)
    bands = np.ones((len(outline) - 1, sides), bool)
    bands[1::2] = smooth
    shape = _grid(outline[:, None, [0, 0, 1]] * ring, facing[:, None, [0, 0, 1]] * ring, uvs, bands)
    # A ring on the axis is one point, so half of the triangles that meet it have no area.
    on_axis = (outline[:, 0] == 0).repeat(sides + 1)
    triangles = shape.triangles[on_axis[shape.triangles].sum(axis=1) < 2]
    return Geometry(shape.positions, triangles, shape.normals, shape.uvs, shape.colors)


def blob(radius: float, sides: int = 7, roughness: float = 0.0, seed: int = 0) -> Geometry:
    """A ball about the origin, dented by up to `roughness` of its radius: a rock, or a clump of leaves."""
    rings = max(3, (sides + 1) // 2)
    angles = np.linspace(0, math.pi, rings + 1)
    ball = lathe(list(zip(radius * np.sin(angles).round(6), -radius * np.cos(angles), strict=True)), sides)
    waves = np.random.default_rng(seed).normal(0, 2.6 / radius, (3, 4))
    dents = 1 + roughness * np.sin(ball.positions @ waves + seed).mean(axis=1, keepdims=True) * 2
    return Geometry.of(ball.positions * dents, ball.triangles, ball.positions, ball.uvs)


def turned_round(shape: Geometry) -> Geometry:
    """Half a turn about Z."""
    return shape.transformed(np.diag([-1.0, -1, 1, 1]))


def _lines(marks: Sequence[float], step: float) -> np.ndarray:
    """Every mark, and enough lines between them."""
    ordered = sorted(set(marks))
    lines = ordered[:1]
    for start, end in pairwise(ordered):
        count = math.ceil((end - start) / step - 1e-6)
        lines += [*(start + (end - start) * index / count for index in range(1, count)), end]
    return np.array(lines, np.float64)


def _grid(points: np.ndarray, normals: ArrayLike, uvs: np.ndarray, keep: np.ndarray | None = None) -> Geometry:
    """Points (rows, columns, 3), from the bottom left as seen from the front. `keep` has a value a square."""
    rows, columns, _ = points.shape
    corners = np.arange(rows * columns, dtype=np.uint32).reshape(rows, columns)[:-1, :-1]
    offsets = np.array([0, 1, columns + 1, 0, columns + 1, columns], np.uint32)
    facing = np.empty(points.shape, np.float32)
    facing[:] = normals
    return Geometry(
        points.reshape(-1, 3).astype(np.float32),
        ((corners if keep is None else corners[keep])[..., None] + offsets).reshape(-1, 3),
        facing.reshape(-1, 3),
        uvs.reshape(-1, 2).astype(np.float32),
        np.full((rows * columns, 4), 255, np.uint8),
    )
