"""Fitting simplified geometry to the whole. On a small mesh, that saves a sixth of the triangles."""

from dataclasses import replace

import numpy as np

from envlight.scene.geometry import area_normals, normalised

from .deviation import Collapsed

# Four points in each triangle of the whole.
_SAMPLE_WEIGHTS = np.array([(4, 1, 1), (1, 4, 1), (1, 1, 4), (2, 2, 2)], np.float32) / 6
_ROUNDS = 10


def fitted(collapsed: Collapsed) -> Collapsed:
    """With its points moved to lie closest to the whole, and then its texture and normals to match."""
    whole, triangles = collapsed.whole, collapsed.coarse.triangles
    rows, weights = np.repeat(whole.triangles, 4, axis=0), np.tile(_SAMPLE_WEIGHTS, (len(whole.triangles), 1))
    points, uvs, normals = (
        np.einsum("nc,ncj->nj", weights, values[rows]) for values in (whole.positions, whole.uvs, whole.normals)
    )
    areas = np.repeat(np.linalg.norm(area_normals(whole.positions, whole.triangles), axis=1), 4)
    areas /= areas.mean() or 1
    near = collapsed.cluster[rows[:, 0]]

    faces = collapsed.coarse_faces()
    gaps, face, weights = faces.nearest(points, near)
    # The worst points count for more, since they decide how soon the level can be used.
    placed = _solved(collapsed.placed, faces.clusters[face], weights, points, areas * (gaps + gaps.mean() + 1e-12))
    positions = collapsed.coarse.positions.copy()
    positions[triangles] = placed[faces.clusters]
    collapsed = replace(collapsed, coarse=replace(collapsed.coarse, positions=positions), placed=placed)

    _, face, weights = collapsed.coarse_faces().nearest(points, near)
    uvs, normals = (
        _solved(start, triangles[face], weights, wanted, areas, resists_outliers=True)
        for start, wanted in ((collapsed.coarse.uvs, uvs), (collapsed.coarse.normals, normalised(normals)))
    )
    return replace(collapsed, coarse=replace(collapsed.coarse, uvs=uvs, normals=normalised(normals)))


def _solved(
    start: np.ndarray,
    corners: np.ndarray,
    weights: np.ndarray,
    wanted: np.ndarray,
    importance: np.ndarray,
    *,
    resists_outliers: bool = False,
) -> np.ndarray:
    """Values whose blends come close to those `wanted`. An outlier is a sample from across a seam or a crease."""
    values, flat = start.T.astype(np.float64), corners.ravel()
    for _ in range(_ROUNDS):
        misses = wanted.T - np.einsum("jnc,nc->jn", values.take(corners, axis=1), weights)
        pull = importance
        if resists_outliers:
            squares = np.einsum("jn,jn->n", misses, misses)
            pull = importance / (
                1 + squares / (4 * np.partition(squares, len(squares) // 2)[len(squares) // 2] + 1e-12)
            )
        shares = weights * pull[:, None]
        totals = np.bincount(flat, shares.ravel(), len(start)) + 1e-30
        values += [np.bincount(flat, (shares * miss[:, None]).ravel(), len(start)) / totals for miss in misses]
    return values.T.astype(np.float32, order="C")
