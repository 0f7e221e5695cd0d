"""The game's axes (X north, Y west, Z up), and its grid of tiles. Lengths are in yards."""

import math

from envlight.contract import Vec3

YARDS_PER_METRE = 1 / 0.9144
INCHES_PER_YARD = 36
TILE_YD = 1600 / 3
HALF_MAP_YD = 32 * TILE_YD

type TileNumbers = tuple[int, int]
"""As in a tile's file name: counted eastward, then southward."""


def from_gps(gps: Vec3) -> Vec3:
    return (0.0 - gps[1], gps[0], gps[2])


def to_gps(position: Vec3) -> Vec3:
    return (position[1], 0.0 - position[0], position[2])


def from_inches(stored: Vec3, half_map_yd: float = HALF_MAP_YD) -> Vec3:
    """A centre as `Light.dbc` stores it: east, up and south of the map's north-west corner."""
    east, up, south = (inches / INCHES_PER_YARD for inches in stored)
    return (east - half_map_yd, half_map_yd - south, up)


def tile_at(position: Vec3) -> TileNumbers:
    return math.floor(32 + position[0] / TILE_YD), math.floor(32 - position[1] / TILE_YD)
