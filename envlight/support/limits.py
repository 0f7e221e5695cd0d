"""Limits on input, far above real files, so that a damaged count fails before it takes the memory."""

from os import PathLike

from .errors import InputError

# The largest game member that we read is a terrain of a few megabytes; glTF buffers reach hundreds.
FILE_BYTES = 1 << 30
UNPACKED_BYTES = 256 << 20
# Text formats parse to some 20 times their size. The largest real one, a LightData export, has 15 MB.
TEXT_BYTES = 64 << 20
# Real parent chains and XML trees are under 20 deep, and skeletons under 100.
NESTING = 256
# WebGPU guarantees textures of 8192 a side; a picture is a texture too.
TEXTURE_SIDE_PX = 8192
PICTURE_SIDE_PX = 8192
# At 52 bytes a vertex, this is what fits the buffers of common adapters.
VERTICES = 1 << 25
TRIANGLES = 1 << 25
OBJECTS = 1 << 21
LIGHTS = 1 << 20
# Each part of a mesh is a draw. The largest glTF scenes in common use have some 20,000.
PARTS = 1 << 17
# A glTF node takes about 15 values. Embedded buffers are single strings, so the size of the text says little.
JSON_VALUES = 1 << 23
# One scene's geometry, and apart from that its textures: 32 images of 4096 a side.
DECODED_BYTES = 2 << 30
# Written days have under ten profiles, and exported ones a few hundred, of some 500 characters each.
PROFILES = 5000
PROFILES_CHARACTERS = 1 << 20
# All of StarCraft II's stock light and terrain catalogs together have some 25,000 tags.
XML_TAGS = 1 << 21
# A real map has under 20 dependencies, a package some 100 included files, and a light under 10 keys.
SC2_PACKAGES = 1000
SC2_KEYS = 2000
# The editor's largest map has 257 vertices a side, and its ground is within 100 of zero.
SC2_SIDE_VERTICES = 1001
SC2_HEIGHT = 100_000
# Past this, float32 is coarser than 64 units, and squared distances near its range.
COORDINATE = 1e9
# Ten samples or frames for each second of the day are under a million.
DAY_STEPS = 10_000_000
# A sample has some 150 numbers, and an engine may dump some of its own beside them.
DUMP_COLUMNS = 4096
# Over four hours of film at 60 frames a second.
FRAMES = 1_000_000
# Days or seconds on a source's clock. Past this, a double is too coarse for the time within them.
CLOCK = 1_000_000_000
# The largest skinned models have some 500 nodes. Only lights and their parents are read: a few hundred keys.
MODEL_RECORDS = 1 << 15
MODEL_KEYS = 1 << 16
MODEL_LIGHT_BYTES = 2 << 20
# Warcraft III's editor stops at 480 tiles a side.
MAP_SIDE_TILES = 1024
# A client's largest lighting table has tens of thousands of rows; its spheres and outline points number thousands.
TABLE_ROWS = 1 << 19
LIGHT_ZONES = 1 << 16
# A terrain tile has some 270 blocks.
TILE_BLOCKS = 1 << 12
# Textures aside, the largest Asheron's Call records have under 1 MB, and its day groups 19 objects by 13 keyframes.
AC_RECORD_BYTES = 8 << 20
AC_SKY_STATES = 1 << 14
# The densest dungeon has 4,213 cells, each of which lists tens of others. No Setup has more than one light.
AC_CELLS = 1 << 17
AC_CELL_LINKS = 1 << 22
AC_SETUP_LIGHTS = 256


def require_within(file: str | PathLike[str], what: str, count: float, limit: int) -> None:
    """Refuse `file` if its `count` of `what` is negative or past `limit`."""
    if not 0 <= count <= limit:
        raise InputError(file, f"{what}: {count:,} is outside the limit of {limit:,}")
