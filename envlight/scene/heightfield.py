"""Ground from a grid of heights."""

import numpy as np
from numpy.typing import ArrayLike

from .geometry import Geometry


def height_field(
    heights: ArrayLike,
    spacing: float,
    origin_xy: tuple[float, float] = (0.0, 0.0),
    *,
    normals: ArrayLike | None = None,
    colors: ArrayLike | None = None,
    split_sw_ne: ArrayLike = False,
    keep: ArrayLike = True,
) -> Geometry:
    """Two triangles a square. Grids are indexed [y, x], from the south-west.

    `normals` and `colors` have a value a point, `split_sw_ne` (the diagonal) and `keep` one a square. Without
    `normals`, they come from the neighbouring heights.
    """
    z = np.asarray(heights, np.float32)
    rows, columns = z.shape
    x, y = np.meshgrid(origin_xy[0] + spacing * np.arange(columns), origin_xy[1] + spacing * np.arange(rows))
    if normals is None:
        slope_y, slope_x = np.gradient(z, spacing)
        normals = np.stack([-slope_x, -slope_y, np.ones_like(z)], axis=-1)
    sw = np.arange(rows * columns).reshape(rows, columns)[:-1, :-1]
    se, nw, ne = sw + 1, sw + columns, sw + columns + 1
    squares = np.where(
        np.asarray(split_sw_ne)[..., None],
        np.stack([sw, se, ne, sw, ne, nw], axis=-1),
        np.stack([sw, se, nw, ne, nw, se], axis=-1),
    )
    return Geometry.of(
        np.stack([x, y, z], axis=-1),
        squares[np.broadcast_to(np.asarray(keep, bool), sw.shape)],
        np.reshape(normals, (-1, 3)),
        np.stack([x - origin_xy[0], origin_xy[1] - y], axis=-1).reshape(-1, 2),
        None if colors is None else np.reshape(colors, (rows * columns, -1)),
    )
