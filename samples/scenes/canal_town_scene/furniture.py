"""What stands on the quays."""

from envlight import RGB, Mesh

from ..kit import Builder, box, lathe
from .materials import COPPER, IRON, PAINT, STONE, TIMBER, TRIM, VARNISH


def bollard() -> Mesh:
    post = Builder().add(lathe([(0.12, 0), (0.09, 0.62)], 5), PAINT, tint=IRON)
    return post.add(lathe([(0.13, 0.62), (0, 0.78)], 5), PAINT, tint=TRIM).mesh("bollard")


def fountain() -> Mesh:
    basin = lathe([(3.0, 0), (3.0, 0.6), (2.65, 0.6), (2.65, 0.3)], 12, smooth=False)
    stem = lathe([(0.6, 0.3), (0.3, 1.4), (1.2, 1.8), (0.25, 1.85), (0.16, 2.7), (0.34, 3.0), (0, 3.5)], 8)
    stonework = Builder().add(basin, STONE).add(stem, VARNISH, tint=COPPER)
    return stonework.add(lathe([(2.7, 0.42), (0, 0.42)], 12), VARNISH, tint=(0.25, 0.48, 0.5)).mesh("fountain")


def bench() -> Mesh:
    seat = Builder().add(box((-0.9, -0.25, 0.42), (0.9, 0.22, 0.48)), PAINT, tint=TIMBER)
    seat.add(box((-0.9, 0.22, 0.6), (0.9, 0.27, 0.92)), PAINT, tint=TIMBER)
    for x in (-0.75, 0.7):
        seat.add(box((x, -0.2, 0), (x + 0.06, 0.3, 0.6), sides="WESN"), PAINT, tint=IRON)
    return seat.mesh("bench")


def cafe_table(parasol: RGB) -> Mesh:
    table = Builder().add(lathe([(0.035, 0), (0.03, 2.3)], 4), PAINT, tint=IRON)
    table.add(lathe([(0.45, 0.7), (0.45, 0.75), (0, 0.75)], 8, smooth=False), PAINT, tint=TRIM)
    canopy = lathe([(1.2, 1.95), (1.2, 2.1), (0, 2.62)], 8).faceted()
    table.add(canopy, PAINT, tint=parasol).add(canopy.flipped(), PAINT, tint=parasol)
    for yaw_deg in (90.0, 270.0):
        table.add(box((-0.2, 0.6, 0.38), (0.2, 1.0, 0.45)), PAINT, yaw_deg=yaw_deg, tint=TIMBER)
        table.add(box((-0.2, 0.97, 0), (0.2, 1.02, 0.88)), PAINT, yaw_deg=yaw_deg, tint=TIMBER)
        table.add(box((-0.2, 0.6, 0), (0.2, 0.64, 0.38)), PAINT, yaw_deg=yaw_deg, tint=IRON)
    return table.mesh("cafe table")
