"""How far simplified geometry strays from the original."""

from dataclasses import dataclass

import numpy as np

from envlight.scene import Blend, Geometry, Material
from envlight.scene.geometry import area_normals, normalised
from envlight.scene.ragged import expand, run_starts, starts_of

# How much of a change in the normal shows as a change in brightness, for a typical sun and surface.
_NORMAL_WEIGHT = 0.3
_OUTLINE_CONTRAST = 0.15
_SAMPLES = 300
_SAMPLE_WEIGHTS = np.random.default_rng(0).dirichlet((1, 1, 1), _SAMPLES).astype(np.float32)
# The worst points are looked at again, against every triangle, in rounds of so many pairs.
_RECHECK_PAIRS, _RECHECK_ROUNDS = 6000, 4


@dataclass(frozen=True, slots=True)
class Collapsed:
    whole: Geometry
    coarse: Geometry
    cluster: np.ndarray
    """For each vertex of the whole, the cluster that it has gone into."""
    placed: np.ndarray
    """Where each cluster is."""

    def coarse_faces(self) -> Faces:
        clustered = self.cluster[self.whole.triangles]
        return Faces(self.coarse, clustered[have_area(clustered)], len(self.placed))


@dataclass(frozen=True, slots=True)
class Deviation:
    outline: float
    """The farthest that the surface has moved."""
    color: float
    """The mean change in a pixel that shows it, in display values."""
    edge: float
    """The length of the coarse geometry's typical edge."""


def have_area(triangles: np.ndarray) -> np.ndarray:
    a, b, c = triangles.T
    return (a != b) & (b != c) & (c != a)


def deviation(collapsed: Collapsed, material: Material) -> Deviation:
    whole, coarse, cluster = collapsed.whole, collapsed.coarse, collapsed.cluster
    coarse_faces = collapsed.coarse_faces()
    whole_faces = Faces(whole, cluster[whole.triangles], len(collapsed.placed))
    clusters = np.unique(coarse_faces.clusters)
    outline = max(
        coarse_faces.farthest(whole.positions, cluster), whole_faces.farthest(collapsed.placed[clusters], clusters)
    )
    areas = np.linalg.norm(area_normals(coarse.positions, coarse.triangles), axis=1) + 1e-30
    edge = float(np.sqrt(np.average(areas, weights=areas)))
    return Deviation(outline, _color_change(whole, coarse_faces, cluster, material), edge)


def _color_change(whole: Geometry, faces: Faces, cluster: np.ndarray, material: Material) -> float:
    """At points that are spread evenly over the area."""
    areas = np.cumsum(np.linalg.norm(area_normals(whole.positions, whole.triangles), axis=1), dtype=np.float64)
    corners = whole.triangles[np.searchsorted(areas, (np.arange(_SAMPLES) + 0.5) / _SAMPLES * areas[-1])]
    points = whole.positions[corners]
    gaps, face, coarse_weights = faces.nearest(np.einsum("nc,ncj->nj", _SAMPLE_WEIGHTS, points), cluster[corners[:, 0]])
    # Seen at a slant, a surface that has moved shows its texture shifted by about as much.
    along = gaps / np.maximum(np.linalg.norm(points[:, 1] - points[:, 0], axis=1), 1e-12)
    parallax = (whole.uvs[corners[:, 1]] - whole.uvs[corners[:, 0]]) * along[:, None]

    def looks(g: Geometry, rows: np.ndarray, weights: np.ndarray, shift: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        normals, uvs, colors = (
            np.einsum("nc,ncj->nj", weights, values[rows]) for values in (g.normals, g.uvs, g.colors)
        )
        texels = material.texture.texels_at(uvs + shift) / 255 if material.texture else 1
        return normalised(normals), colors / 255 * texels * material.color

    normals, colors = looks(whole, corners, _SAMPLE_WEIGHTS, 0 * parallax)
    coarse_normals, coarse_colors = looks(faces.geometry, faces.geometry.triangles[face], coarse_weights, parallax)
    turned = _NORMAL_WEIGHT * np.linalg.norm(coarse_normals - normals, axis=1) * colors[:, :3].mean(axis=1)
    channels = 3 if material.blend is Blend.OPAQUE and not material.cutoff else 4
    # The share of a ball's pixels that change sides when its outline moves by the mean gap.
    crossing = 2 * gaps.mean() / np.sqrt(areas[-1] / (8 * np.pi) + 1e-30)
    return float(
        (turned + np.abs(coarse_colors - colors)[:, :channels].mean(axis=1)).mean() + crossing * _OUTLINE_CONTRAST
    )


class Faces:
    """Triangles, listed under the clusters of their corners."""

    def __init__(self, geometry: Geometry, clusters: np.ndarray, cluster_count: int) -> None:
        self.geometry, self.clusters = geometry, clusters
        self._by_cluster = np.argsort(clusters.ravel(), kind="stable") // 3
        self._counts = np.bincount(clusters.ravel(), minlength=cluster_count)
        self._starts = starts_of(self._counts)
        # One row a coordinate, so that each step runs along all the pairs at once.
        origin, b, c = geometry.positions[geometry.triangles.T]
        u, v = b - origin, c - origin
        across = np.cross(u, v)
        across /= np.einsum("ij,ij->i", across, across)[:, None] + np.float32(1e-30)
        self._frames = np.concatenate([origin, u, v, np.cross(v, across), np.cross(across, u)], axis=1).T.copy()

    def nearest(self, points: np.ndarray, clusters: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Among the triangles around each point's cluster: the distance, the triangle and its corners' weights."""
        point, entry = expand(self._starts[clusters], np.maximum(self._counts[clusters], 1))
        face = self._by_cluster.take(entry, mode="clip")
        distances, s, t = self._closest(points.T.take(point, axis=1), self._frames.take(face, axis=1))
        best = np.flatnonzero(distances == np.minimum.reduceat(distances, run_starts(point))[point])
        best = best[run_starts(point[best])]
        return distances[best], face[best], np.stack([1 - s[best] - t[best], s[best], t[best]], axis=1)

    def farthest(self, points: np.ndarray, clusters: np.ndarray) -> float:
        """No point is farther than this from the surface."""
        distances = self.nearest(points, clusters)[0]
        order, step = np.argsort(-distances), max(_RECHECK_PAIRS // self._frames.shape[1], 1)
        worst, done = 0.0, 0
        while done < min(len(order), step * _RECHECK_ROUNDS) and distances[order[done]] > worst:
            suspects = points[order[done : done + step]]
            worst = max(worst, self._closest(suspects.T[:, :, None], self._frames[:, None])[0].min(axis=1).max())
            done += step
        return float(max(worst, distances[order[done]] if done < len(order) else 0))

    @staticmethod
    def _closest(points: np.ndarray, frames: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """A point of each triangle: the closest if that is inside it, and otherwise one close to that."""
        offsets = points - frames[:3]
        s, t = np.maximum((offsets * frames[9:12]).sum(axis=0), 0), np.maximum((offsets * frames[12:]).sum(axis=0), 0)
        excess = np.maximum(s + t, 1)
        s, t = s / excess, t / excess
        return np.sqrt(np.square(offsets - s * frames[3:6] - t * frames[6:9]).sum(axis=0)), s, t
