"""A small game, built record by record and written as a pair of dats."""

from itertools import pairwise

import numpy as np

from tests.ac.writing import records as r
from tests.ac.writing.container import CELL, PORTAL, write_dat

GREY, GOLD, PURPLE, PALE = (220, 220, 220), (250, 215, 151), (200, 100, 255), (230, 230, 255)
SUNNY_ROWS = [
    (0, 0.25, 90, 0.9, GREY, 0.40, PURPLE, 0, 400, (23, 23, 40)),
    (0.02, 0.25, 90, 0.9, GREY, 0.45, PURPLE, 0, 400, (23, 23, 35)),
    (0.16, 0.40, 90, 0.9, GREY, 0.45, (200, 180, 255), 0, 400, (23, 23, 40)),
    (0.21, 0.50, 90, 10, GOLD, 0.40, (190, 190, 255), 90, 800, (60, 60, 80)),
    (0.27, 0.70, 90, 20, GOLD, 0.35, PALE, 150, 2400, (195, 200, 220)),
    (0.61, 0.80, 90, 90, GOLD, 0.35, PALE, 150, 2400, (195, 200, 220)),
    (0.611, 0.80, 270, 90, GOLD, 0.35, PALE, 150, 2400, (195, 200, 220)),
    (0.84, 0.75, 270, 20, GOLD, 0.35, (200, 200, 255), 150, 2400, (200, 200, 200)),
    (0.90, 0.50, 270, 10, (255, 255, 150), 0.40, (200, 180, 255), 90, 800, (90, 60, 60)),
    (0.96, 0.35, 270, 0.9, GREY, 0.40, PURPLE, 0, 400, (23, 23, 35)),
    (0.999, 0.25, 270, 0.9, GREY, 0.40, PURPLE, 0, 400, (23, 23, 35)),
]
EAST, NORTH, WEST, SOUTH = range(4)
OUTSIDE = 0xFFFF
ROOM_PLANES = [(-1, 0, 0, 5), (1, 0, 0, 5), (0, -1, 0, 5), (0, 1, 0, 5), (0, 0, -1, 4), (0, 0, 1, 0)]
DOORWAY = 3
"""The surface slot of doorways. Before it come the floor, the ceiling and the walls."""


def sunny(objects=(), replaces=()):
    """`replaces` has a list for each keyframe."""
    lists = replaces or [()] * len(SUNNY_ROWS)
    keys = [r.keyframe(*row, replaces=entries) for row, entries in zip(SUNNY_ROWS, lists, strict=True)]
    return r.day_group("Sunny", objects, keys)


def facing_west(x, half_side, z=0, **fields):
    """A square that an eye at the origin sees by looking east."""
    s = half_side
    return r.Face([(x, s, z - s), (x, -s, z - s), (x, -s, z + s), (x, s, z + s)], **fields)


def turned(face, quarter_turns):
    points = np.array(face.points, float)
    for _ in range(quarter_turns):
        points = points[:, [1, 0, 2]] * (-1, 1, 1)
    return face._replace(points=points.tolist())


def reversed_face(face):
    return face._replace(points=face.points[::-1])


def room_faces(doors, steps=2):
    """10 x 10 x 4 m, facing in. The first faces are the doorways, 2 x 3 m, in the middle of the sides `doors`."""

    def wall(side, left, right, low, high, surface=2):
        points = [(5, left, low), (5, right, low), (5, right, high), (5, left, high)]
        return turned(r.Face(points, surface, stippling=1, uvs=[(y / 2, z / 2) for _, y, z in points]), side)

    faces = [wall(side, 1, -1, 0, 3, DOORWAY) for side in doors]
    for side in range(4):
        pieces = [(5, 1, 0, 4), (1, -1, 3, 4), (-1, -5, 0, 4)] if side in doors else [(5, 0, 0, 4), (0, -5, 0, 4)]
        faces += [wall(side, *piece) for piece in pieces]
    for west, east in pairwise(np.linspace(-5, 5, steps + 1)):
        for south, north in pairwise(np.linspace(-5, 5, steps + 1)):
            outline = [(west, south), (east, south), (east, north), (west, north)]
            faces.append(r.Face([(x, y, 0) for x, y in outline], 0, stippling=1, uvs=np.divide(outline, 2)))
            faces.append(r.Face([(x, y, 4) for x, y in outline[::-1]], 1, stippling=1, uvs=np.divide(outline, 2)[::-1]))
    return faces


def box_faces(half_side):
    s = half_side
    top = r.Face([(-s, -s, 2 * s), (s, -s, 2 * s), (s, s, 2 * s), (-s, s, 2 * s)])
    return [top, *(turned(facing_west(-s, s, s), side) for side in range(4))]


class Game:
    def __init__(self):
        self.portal, self.cell = {}, {}
        self._last_ids, self._shapes = {}, {}
        self.groups = [sunny()]
        self.white = self.painted((255, 255, 255, 255))
        self.black = self.add(0x08, r.surface(r.SOLID, rgb=(0, 0, 0)))
        self.ground = {"terrain": [(0, self.image((128, 128, 128, 255)), 2)]}
        """What `records.region` takes."""

    def add(self, kind, data):
        record = self._last_ids[kind] = self._last_ids.get(kind, kind << 24) + 1
        self.portal[record] = data
        return record

    def image(self, rgba):
        """A SurfaceTexture of one colour, or of a picture."""
        pixels = np.array(rgba, np.uint8, ndmin=3)
        height, width, _ = pixels.shape
        texture = self.add(0x06, r.texture(width, height, 21, pixels[..., [2, 1, 0, 3]].tobytes()))
        return self.add(0x05, r.surface_texture(texture))

    def painted(self, rgba, kind=r.IMAGE, **fields):
        return self.add(0x08, r.surface(kind, self.image(rgba), **fields))

    def model(self, faces, *surfaces):
        return self.add(0x01, r.gfx_obj(faces, surfaces or [self.white]))

    def lamp(self, rgb, intensity=100, falloff=5, origin=(0, 0, 0), parts=()):
        return self.add(0x02, r.setup(parts, [r.light(rgb, intensity, falloff, origin)]))

    def room(self, number, origin, doors=None, *, yaw_deg=0, surfaces=None, steps=2, **fields):
        """`doors` has, for each side that has one, the cell beyond it and that cell's portal back."""
        doors = doors or {}
        if (key := (tuple(doors), steps)) not in self._shapes:
            self._shapes[key] = self.add(0x0D, r.environment({7: (room_faces(*key), ROOM_PLANES, True)}))
        portals = [(3, polygon, *beyond) for polygon, beyond in enumerate(doors.values())]
        surfaces = [*(surfaces or [self.white] * 3), self.black]
        self.cell[number] = r.env_cell(surfaces, (self._shapes[key], 7), r.frame(origin, yaw_deg), portals, **fields)

    def write(self, folder, **how):
        """Returns the portal dat's path."""
        self.portal.setdefault(0x13000000, r.region(self.groups, **self.ground))
        self.written = write_dat(folder / "client_portal.dat", self.portal, PORTAL, **how)
        if self.cell:
            write_dat(folder / "client_cell_1.dat", self.cell, CELL, block_bytes=256, **how)
        return folder / "client_portal.dat"


def add_dungeon(game):
    """Landblock 0x0101: three rooms in a row with a torch at each end, and a purple lamp under the middle one."""
    torch, purple = game.lamp((250, 200, 0), origin=(-0.0325, 0.0525, 0.4975)), game.lamp((200, 0, 200), falloff=6)
    game.cell[0x0101FFFF] = r.land_block()
    first, last = [r.placed(torch, (10, -5.3, 2))], [r.placed(torch, (30, -14.7, 2), 180)]
    game.room(0x01010100, (10, -10, 0), {EAST: (0x101, 1)}, visible=[0x101, 0x102], objects=first)
    game.room(0x01010101, (20, -10, 0), {EAST: (0x102, 0), WEST: (0x100, 0)}, visible=[0x100, 0x102])
    game.room(0x01010102, (30, -10, 0), {EAST: (0x101, 0)}, yaw_deg=180, visible=[0x100, 0x101], objects=last)
    game.room(0x01010103, (20, -10, -4.5), objects=[r.placed(purple, (20, -10, -1))])
    return game


def add_cottage(game, landblock=0x7F7F):
    """Level land at 20 m, with a white cottage at (96, 96) whose door faces east, and a lamp outside it."""
    shell = game.model(list(map(reversed_face, room_faces([EAST]))), game.white, game.white, game.white, game.black)
    cottage = r.building(r.placed(shell, (96, 96, 20.02)), {0x100: [0x100]})
    game.cell[landblock << 16 | 0xFFFF] = r.land_block(10)
    game.cell[landblock << 16 | 0xFFFE] = r.land_block_info(
        [r.placed(game.lamp((255, 0, 0)), (103, 96, 22))], [cottage]
    )
    game.room(landblock << 16 | 0x100, (96, 96, 20.02), {EAST: (OUTSIDE, 0)}, seen_outside=True)
    return game
