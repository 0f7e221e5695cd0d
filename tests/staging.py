"""Small white scenes, and the figures of Asheron's Call's noon, for tests of light."""

import numpy as np

from envlight import (
    INVERSE_LINEAR,
    WRAPPED,
    Camera,
    Cell,
    EnvironLight,
    Environment,
    Geometry,
    Lamp,
    LightRules,
    Material,
    Mesh,
    Part,
    PoolRules,
    PoolScope,
    Portal,
    Renderer,
    Scene,
    Settings,
    unit,
)

UP = (0.0, 0.0, 1.0)
WHITE = Material("white")
TORCH = Lamp(color=(250 / 255, 200 / 255, 0.0), intensity=100.0, range=5.0)
AC_RULES = LightRules(WRAPPED, INVERSE_LINEAR, PoolRules(PoolScope.CELL), outdoor_lights=False)

# Day group "Sunny" at noon.
SUN_VECTOR, SUN_COLOR = (0.29559, 0.0, 0.70846), (250 / 255, 215 / 255, 151 / 255)
TERRAIN_AMBIENT, WORLD_AMBIENT = (0.31569, 0.31569, 0.35), (0.45416, 0.45416, 0.50353)
NOON = Environment(
    EnvironLight.directional(unit(SUN_VECTOR), SUN_COLOR, 0.76765, TERRAIN_AMBIENT),
    EnvironLight.directional(unit(SUN_VECTOR), SUN_COLOR, 0.76765, WORLD_AMBIENT),
    rules=AC_RULES,
)


def lit_by(ambient=0.0, sun=0.0, toward=UP, **fields):
    """Grey light on everything."""
    return Environment(EnvironLight.directional(unit(toward), (sun,) * 3, 1.0, (ambient,) * 3), **fields)


def sheet(origin, across, along, step=1.0):
    """A rectangle that faces across x along, with a vertex about every `step`."""
    counts = [max(round(np.linalg.norm(side) / step), 1) for side in (across, along)]
    u, v = (grid.ravel() for grid in np.meshgrid(*(np.linspace(0, 1, count + 1) for count in counts)))
    row = counts[0] + 1
    first = np.arange(len(u)).reshape(-1, row)[:-1, :-1].ravel()[:, None]
    points = origin + np.outer(u, across) + np.outer(v, along)
    return Geometry.of(points, first + np.array([0, 1, row + 1, 0, row + 1, row]), uvs=np.column_stack([u, v]))


def ground(half=20.0, step=1.0, material=WHITE, z=0.0):
    return Part(sheet((-half, -half, z), (2 * half, 0, 0), (0, 2 * half, 0), step), material)


def box_inside(low, high, step=1.0):
    x, y, z = np.diag(np.subtract(high, low))
    sides = [(low, x, y), (low, y, z), (low, z, x), (high, -y, -x), (high, -z, -y), (high, -x, -z)]
    return Geometry.joined([sheet(*side, step) for side in sides])


def cube(side=1.0, material=WHITE, step=1.0, name="cube", lamps=()):
    """Standing on the origin."""
    half = side / 2
    return Mesh((Part(box_inside((-half, -half, 0), (half, half, side), step).flipped(), material),), name, lamps)


def door(x, y=5.0, width=2.0):
    """In a wall that runs north and south."""
    return Portal(
        np.array([(x, y - width / 2, 0), (x, y + width / 2, 0), (x, y + width / 2, 3), (x, y - width / 2, 3)])
    )


def room(name, low, size=(10, 10, 4), doors=(), material=WHITE, **fields):
    walls = box_inside(low, np.add(low, size))
    middles = walls.positions[walls.triangles].mean(axis=1)
    kept = np.ones(len(middles), bool)
    for portal in doors:
        kept &= ((middles < portal.polygon.min(axis=0) - 0.01) | (middles > portal.polygon.max(axis=0) + 0.01)).any(
            axis=1
        )
    return Cell(name, (Part(walls.subset(walls.triangles[kept]), material),), **fields)


def corridor(count, **fields):
    """Sealed rooms of 10 m in a row to the east, named a, b, c and so on."""
    doors = [door(10.0 * x) for x in range(1, count)]
    cells = [room(chr(97 + x), (10 * x, 0, 0), doors=doors, sealed=True, **fields) for x in range(count)]
    return Scene(cells=cells, portals=doors)


def cottage():
    """A room from (0, 0) to (10, 10), on land that lies to the east of its door."""
    way_out = door(10.0)
    land = Part(sheet((10, -20, 0), (40, 0, 0), (0, 50, 0)), WHITE)
    return Scene(terrain=[land], cells=[room("cottage", (0, 0, 0), doors=[way_out])], portals=[way_out])


def draw(scene, environment, camera, size=(160, 90), *, player=None, sky=None, **settings):
    with Renderer(scene, sky, Settings(**settings)) as renderer:
        return renderer.render(camera, environment, size, player=player)


def seen(scene, environment, eye, target, **more):
    """The colour at `target`, from 0 to 1. The picture's odd sides put a pixel's centre exactly on it."""
    return np.array(draw(scene, environment, Camera(eye, target, 10.0), (33, 33), **more)[16, 16]) / 255


def pixel_of(camera, point, size):
    x, y, _, w = camera.clip_from_world(size[0] / size[1], 1.0) @ (*point, 1)
    return int((1 - y / w) / 2 * size[1]), int((x / w + 1) / 2 * size[0])


def differences(a, b):
    return np.abs(np.asarray(a, int) - b)
