"""Coarser versions of a piece of geometry. The library chooses the collapses; the attributes are carried over here."""

from dataclasses import dataclass

import numpy as np

from envlight.scene import Geometry, Part
from envlight.scene.geometry import normalised

from .deviation import Collapsed, Deviation, deviation, have_area
from .fitting import fitted

# Steps are finer for small meshes, which cost little to simplify and are drawn many times.
_KEPT_A_STEP, _KEPT_A_LARGE_STEP, _LARGE_TRIANGLES = 0.66, 0.4, 250
_FEWEST_TRIANGLES = 6
_FITTED_TRIANGLES = 300
# The library's default of 7 takes its collapses in a rougher order.
_HASTE = 5.5


@dataclass(frozen=True, slots=True)
class Simplified:
    geometry: Geometry
    deviation: Deviation


def simplifications(part: Part, keeps_borders: bool) -> list[Simplified]:
    """Ever coarser steps. With `keeps_borders`, each still meets its neighbours without a crack."""
    import fast_simplification

    if _next_count(len(part.geometry.triangles)) < _FEWEST_TRIANGLES:
        return []
    geometry = _without_twins(part.geometry)
    # The library's thresholds are absolute, so it works at one size.
    low, size = geometry.positions.min(axis=0), float(np.ptp(geometry.positions, axis=0).max()) or 1.0
    first, place = _distinct(geometry.positions)
    points, triangles = (geometry.positions[first] - low).astype(np.float64) / size, place[geometry.triangles]
    triangles = triangles[have_area(triangles)]
    on_border = np.zeros(len(points), bool)
    on_border[_border_points(triangles, len(points))] = True

    def collapsed(pinned: np.ndarray) -> Collapsed:
        # The library joins a border point only to another. Undoing that leaves the border as it was.
        cluster = np.where(pinned, np.arange(len(points)), merged_into)[place]
        placed = np.where(pinned[:, None], geometry.positions[first], moved * size + low).astype(np.float32)
        return Collapsed(geometry, _carried_over(geometry, cluster, placed), cluster, placed)

    def measured(collapsed: Collapsed) -> Simplified:
        return Simplified(collapsed.coarse, deviation(collapsed, part.material))

    steps: list[Simplified] = []
    merged_into, moved = np.arange(len(points)), points.copy()
    while (target := _next_count(len(triangles))) >= _FEWEST_TRIANGLES:
        used, compact = np.unique(triangles, return_inverse=True)
        fewer, _, collapses = fast_simplification.simplify(
            moved[used], compact.reshape(-1, 3), target_count=target, agg=_HASTE, return_collapses=True
        )
        keeper, lost = used[np.asarray(collapses, np.int64).reshape(-1, 2)].T
        merging = _roots(len(points), keeper, lost)
        remaining = merging[triangles][have_area(merging[triangles])]
        if not 0 < len(remaining) < len(triangles) * 0.85 or len(survivors := np.unique(remaining)) != len(fewer):
            break
        triangles, moved[survivors], merged_into = remaining, fewer, merging[merged_into]
        step = measured(plain := collapsed(on_border & keeps_borders))
        if not keeps_borders and len(geometry.triangles) <= _FITTED_TRIANGLES:
            # A fit can round off a sharp corner, and then costs more in outline than it gains.
            step = (
                closer if (closer := measured(fitted(plain))).deviation.outline < 1.5 * step.deviation.outline else step
            )
        elif not keeps_borders and on_border.any() and step.deviation.outline > step.deviation.edge / 4:
            # The library wears rims away long before the surface shows it, so this one may serve much nearer.
            steps.append(measured(collapsed(on_border)))
        steps.append(step)
        if keeps_borders and len(step.geometry.triangles) < 1.5 * on_border.sum():
            break  # Little but its border is left.
    return sorted(steps, key=lambda step: -len(step.geometry.triangles))


def _next_count(triangles: int) -> int:
    return int(triangles * (_KEPT_A_LARGE_STEP if triangles > _LARGE_TRIANGLES else _KEPT_A_STEP))


def _distinct(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The first of each set of equal rows, and for every row the number of its set."""
    rows = np.ascontiguousarray(rows + np.float32(0))
    _, first, number = np.unique(rows.view(f"V{rows.shape[1] * 4}").ravel(), return_index=True, return_inverse=True)
    return first, number


def _without_twins(g: Geometry) -> Geometry:
    first, number = _distinct(np.column_stack([g.positions, g.normals, g.uvs, g.colors]).astype(np.float32))
    return g.subset(first[number][g.triangles])


def _border_points(triangles: np.ndarray, count: int) -> np.ndarray:
    a, b = triangles.ravel(), triangles[:, [1, 2, 0]].ravel()
    edges, uses = np.unique(np.minimum(a, b) * count + np.maximum(a, b), return_counts=True)
    return np.concatenate(np.divmod(edges[uses == 1], count))


def _roots(count: int, keeper: np.ndarray, lost: np.ndarray) -> np.ndarray:
    root = np.arange(count)
    root[lost] = keeper
    while ((further := root[root]) != root).any():
        root = further
    return root


def _carried_over(g: Geometry, cluster: np.ndarray, placed: np.ndarray) -> Geometry:
    """The triangles that are left when each vertex moves to its cluster's place. Seams and creases stay."""
    # Vertices become one if an edge that has collapsed joins them.
    a, b = g.triangles.ravel(), g.triangles[:, [1, 2, 0]].ravel()
    a, b = np.concatenate([a, b]), np.concatenate([b, a])
    a, b = a[cluster[a] == cluster[b]], b[cluster[a] == cluster[b]]
    wedge = np.arange(len(cluster))
    while (wedge[a] != wedge[b]).any():
        np.minimum.at(wedge, a, wedge[b])
        wedge = wedge[wedge]

    # Each takes the looks of the member nearest to its new place, with the texture held where it was.
    shift = placed[cluster] - g.positions
    nearest = np.empty(len(cluster), np.int64)
    by_distance = np.argsort(-np.einsum("ij,ij->i", shift, shift), kind="stable")
    nearest[wedge[by_distance]] = by_distance
    face = np.zeros(len(cluster), np.int64)
    face[g.triangles.T] = np.arange(len(g.triangles))
    used, triangles = np.unique(nearest[wedge[g.triangles[have_area(cluster[g.triangles])]]], return_inverse=True)
    corners = g.triangles[face[used]]
    edges = (g.positions[corners[:, 1:]] - g.positions[corners[:, :1]]).astype(np.float64)
    across = np.cross(edges[:, 0], edges[:, 1])
    duals = np.stack([np.cross(edges[:, 1], across), np.cross(across, edges[:, 0])], axis=1)
    along = np.einsum("nej,nj->ne", duals, shift[used]) / (np.einsum("ij,ij->i", across, across)[:, None] + 1e-30)
    uvs = g.uvs[used] + np.einsum("ne,nej->nj", np.clip(along, -4, 4), g.uvs[corners[:, 1:]] - g.uvs[corners[:, :1]])
    return Geometry(
        placed[cluster[used]],
        triangles.reshape(-1, 3).astype(np.uint32),
        normalised(g.normals[used]),
        uvs.astype(np.float32),
        g.colors[used],
    )
