"""Encodes each kind of record. It shares no code with the parsers."""

import math
import struct
from typing import NamedTuple

import numpy as np

SOLID, IMAGE, CLIP_MAP, TRANSLUCENT, ALPHA, INVERSE_ALPHA, ADDITIVE = 0x1, 0x2, 0x4, 0x10, 0x100, 0x200, 0x10000
SPHERE = struct.pack("<4f", 0, 0, 0, 1)


def pack(codes, *values):
    return struct.pack("<" + codes, *values)


def listed(items):
    items = list(items)
    return pack("I", len(items)) + b"".join(items)


def aligned(data):
    return data + bytes(-len(data) % 4)


def text(value):
    """Whole words, so it is aligned wherever it starts aligned."""
    data = value.encode("cp1252")
    return aligned((pack("H", len(data)) if len(data) < 0xFFFF else pack("HI", 0xFFFF, len(data))) + data)


def packed_count(count):
    if count < 0x80:
        return pack("B", count)
    if count < 0x4000:
        return pack("BB", 0x80 | count >> 8, count & 0xFF)
    return pack("BBH", 0xC0 | count >> 24, count >> 16 & 0xFF, count & 0xFFFF)


def color(rgb):
    return bytes([*reversed(rgb), 255])


def frame(origin=(0, 0, 0), yaw_deg=0):
    half = math.radians(yaw_deg) / 2
    return pack("7f", *origin, math.cos(half), 0, 0, math.sin(half))


def placed(model, origin, yaw_deg=0):
    return pack("I", model) + frame(origin, yaw_deg)


class Face(NamedTuple):
    points: list
    """Counter-clockwise from the front."""
    surface: int = 0
    sides: int = 0
    back_surface: int = -1
    stippling: int = 0
    uvs: tuple = ((0, 1), (1, 1), (1, 0), (0, 0))


def vertices_and_polygons(faces):
    """Each face has flat vertices of its own, whose second UV, for a back of its own, is the first turned about."""
    vertices, polygons = [], []
    for number, face in enumerate(faces):
        a, b, c = np.array(face.points[:3], float)
        normal = np.cross(b - a, c - a)
        normal /= np.linalg.norm(normal) or 1
        count = len(face.points)
        keys = range(len(vertices), len(vertices) + count)
        for corner, (key, point) in enumerate(zip(keys, face.points, strict=True)):
            u, v = face.uvs[corner % len(face.uvs)]
            vertices.append(pack("HH10f", key, 2, *point, *normal, u, v, 1 - u, 1 - v))
        head = pack(
            f"HBBihh{count}H", number, count, face.stippling, face.sides, face.surface, face.back_surface, *keys
        )
        front = b"" if face.stippling & 4 else bytes(count)
        polygons.append(head + front + (b"\1" * count if face.sides == 2 and not face.stippling & 8 else b""))
    return pack("I", 1) + listed(vertices), b"".join(polygons)


def leaf(tree):
    return b"FAEL" + pack("i", 0) + (pack("i", 1) + SPHERE + listed([pack("H", 0)]) if tree == "physics" else b"")


def node(tree, tag, *children, plane=(0, 0, 1, 0)):
    if tag == "PORT":
        tail = SPHERE + pack("II3H", 1, 1, 0, 0, 0) if tree == "drawing" else b""
    else:
        tail = {"cell": b"", "physics": SPHERE, "drawing": SPHERE + listed([pack("H", 0)])}[tree]
    return tag.encode()[::-1] + pack("4f", *plane) + b"".join(children) + tail


def gfx_obj(faces, surfaces, *, drawing_tree=None, physics_tree=None):
    vertices, polygons = vertices_and_polygons(faces)
    polygons = packed_count(len(faces)) + polygons
    return b"".join(
        [
            pack("II", 0, 2 | bool(physics_tree)),
            packed_count(len(surfaces)) + pack(f"{len(surfaces)}I", *surfaces),
            vertices,
            polygons + physics_tree if physics_tree else b"",
            bytes(12),
            polygons + (drawing_tree or node("drawing", "BPOL")),
        ]
    )


def light(rgb, intensity=100, falloff=5, origin=(0, 0, 0), kind=0, cone_deg=-431602080.0):
    return pack("i", kind) + frame(origin) + color(rgb) + pack("3f", intensity, falloff, cone_deg)


def setup(parts=(), lights=(), *, poses=None, scales=None, hooks=()):
    """`poses` has a list of frames for each placement."""
    placements = [pack("i", key) + b"".join(frames) + listed(hooks) for key, frames in (poses or {}).items()]
    return b"".join(
        [
            pack("II", 0, 1 | (2 if scales else 0)) + listed(pack("I", part) for part in parts),
            b"\xff\xff\xff\xff" * len(parts) + b"".join(pack("3f", *scale) for scale in scales or ()),
            listed([pack("ii", 1, 0) + frame()]) + listed([]) + listed(placements),
            listed([bytes(20)]) + listed([SPHERE]) + bytes(16) + SPHERE * 2,
            listed(lights) + bytes(20),
        ]
    )


def surface(kind, texture=0, rgb=(255, 255, 255), translucency=0.0, luminosity=0.0, diffuse=0.5):
    return (
        pack("I", kind)
        + (pack("II", texture, 0) if kind & 6 else color(rgb))
        + pack("3f", translucency, luminosity, diffuse)
    )


def surface_texture(*textures):
    return pack("IIB", 0, 0, 2) + listed(pack("I", record) for record in textures)


def texture(width, height, kind, data, palette=None):
    return pack("IIiiIi", 0, 0, width, height, kind, len(data)) + data + (pack("I", palette) if palette else b"")


def palette(colors):
    return pack("I", 0) + listed(map(color, colors))


def environment(shapes):
    """`shapes` has, for each key, its faces, its planes and whether it is drawn."""
    data = pack("II", 0, len(shapes))
    for key, (faces, planes, drawn) in shapes.items():
        vertices, polygons = vertices_and_polygons(faces)
        tree = leaf("cell")
        for plane in reversed(planes):
            tree = node("cell", "BPnn", tree, plane=plane)
        data = aligned(data + pack("4I", key, len(faces), len(faces), 1) + vertices + polygons + pack("H", 0))
        data += tree + polygons + leaf("physics") + pack("I", drawn)
        data = aligned(data + (node("drawing", "BPOL") if drawn else b""))
    return data


def env_cell(surfaces, shape, where, portals=(), visible=(), objects=(), *, seen_outside=False):
    """`shape` is an Environment and a key. A portal is its flags, polygon, other cell and other portal."""
    return b"".join(
        [
            pack("IIIBBH", 0, seen_outside | (2 if objects else 0), 0, len(surfaces), len(portals), len(visible)),
            pack(f"{len(surfaces)}HHH", *(record & 0xFFFF for record in surfaces), shape[0] & 0xFFFF, shape[1]),
            where,
            *(pack("4H", *portal) for portal in portals),
            pack(f"{len(visible)}H", *visible),
            listed(objects) if objects else b"",
        ]
    )


def land_block(heights=0, types=0, roads=0):
    """Grids are indexed [x, y]."""
    words = np.broadcast_to(np.array(types) << 2 | np.array(roads) | 9 << 11, (9, 9)).astype("<u2")
    return pack("II", 0, 0) + words.tobytes() + np.broadcast_to(heights, (9, 9)).astype("u1").tobytes() + b"\0"


def building(shell, doors):
    """`doors` has, for the cell behind each, the cells that show through it."""
    portals = (aligned(pack(f"4H{len(seen)}H", 1, cell, 0, len(seen), *seen)) for cell, seen in doors.items())
    return shell + pack("I", 1) + listed(portals)


def land_block_info(objects=(), buildings=()):
    return pack("II", 0, 0) + listed(objects) + pack("HH", len(buildings), 0) + b"".join(buildings)


def sky_object(model, window=(0, 0), angles=(0, 0), velocity=(0, 0), script=0, properties=0):
    return pack("6f3I", *window, *angles, *velocity, model, script, properties)


def replace(index, model=0, rotate=0, transparent=-1, luminosity=0, max_bright=0):
    return pack("2I4f", index, model, rotate, transparent, luminosity, max_bright)


def keyframe(begin, bright, heading, pitch, sun, level, ambient, fog_min, fog_max, fog, world_fog=1, replaces=()):
    light = pack("4f", begin, bright, heading, pitch) + color(sun) + pack("f", level) + color(ambient)
    return light + pack("2f", fog_min, fog_max) + color(fog) + pack("I", world_fog) + listed(replaces)


def day_group(name, objects, keyframes, chance=5):
    return pack("f", chance) + text(name) + listed(objects) + listed(keyframes)


def region(groups, terrain=(), corners=(), sides=(), roads=(), *, name="Dereth", day_length_s=7620, parts=0x21F):
    """`terrain` is types, SurfaceTextures and tilings; the alpha maps are codes and SurfaceTextures."""
    return b"".join(
        [
            pack("III", 0x13000000, 1, 3) + text(name) + pack("iifiifff", 255, 255, 24, 8, 1, 200, 1000, 5),
            pack("256f", *range(0, 512, 2)),
            pack("dIfI", 3600, 10, day_length_s, 360) + text("P.Y."),
            listed([pack("fI", 0, 1) + text("Dark"), pack("fI", 0.5, 0) + text("Light")]),
            listed([text("Anyday")]) + listed([pack("I", 0) + text("Thaw"), pack("I", 30) + text("Seedtime")]),
            pack("I", parts),
            pack("dd", 0.8, 15) + listed(groups) if parts & 0x10 else b"",
            listed([pack("I", 1) + listed([bytes(20)] * 2)]) if parts & 1 else b"",
            listed([pack("I", 1) + listed([bytes(4)] * 3)]) if parts & 2 else b"",
            listed([text("Grass") + color((0, 99, 0)) + listed([bytes(4)])]) + pack("II", 0, 1024),
            *(listed(pack("II", *entry) for entry in maps) for maps in (corners, sides, roads)),
            listed(pack("III32x", *entry) for entry in terrain),
            bytes(24) if parts & 0x200 else b"",
        ]
    )
