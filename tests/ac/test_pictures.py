"""Rendered pixels, against the client's formulas. Surfaces are white, so a pixel is its light."""

import numpy as np
import pytest

import envlight
from envlight import Camera
from tests.ac.test_sky import OVERRIDES
from tests.ac.writing import records as r
from tests.ac.writing.game import EAST, WEST, add_cottage, add_dungeon, facing_west, sunny

SIDE_PX = 65
NIGHT_AMBIENT, NOON_AMBIENT = np.array([0.40224, 0.26950, 0.51286]), np.array([0.45416, 0.45416, 0.50353])
NOON_SUN, NOON_GROUND = np.array([250, 215, 151]) / 255, np.array([1, 0.91301, 0.76952])
GREY = 128 / 255


@pytest.fixture(scope="module")
def device():
    return envlight.open_device()


@pytest.fixture
def viewed(opened, device):
    viewports = []

    def view(source, **options):
        viewports.append(envlight.Viewport(opened(source, **options), device=device))
        return viewports[-1]

    yield view
    for viewport in viewports:
        viewport.close()


def seen(viewport, eye, target, phase=0.5, **more):
    """The colour at `target`, from 0 to 1."""
    return viewport.render(phase, Camera(eye, target, 1), (SIDE_PX, SIDE_PX), **more)[SIDE_PX // 2, SIDE_PX // 2] / 255


def like(rgb):
    return pytest.approx(np.clip(rgb, 0, 1), abs=2 / 255)


def test_the_dungeon_has_its_torches_and_the_room_below_tints_nothing(game, viewed):
    view = viewed(add_dungeon(game), viewer_light=0)
    for phase in (0.0, 0.5):
        assert seen(view, (12, -10, 2), (10, -10, 0), phase) == like(0.2 + np.array([97, 77, 0]) / 255)
        assert seen(view, (12, -10, 2), (20, -10, 0), phase) == like([0.2] * 3)
        assert seen(view, (20, -10, 2), (24.98, -10, 0), phase) == like([0.2] * 3)
    assert seen(view, (21, -10, -2), (20, -10, -4.5)) == like(0.2 + np.array([200, 0, 200]) / 255)


def test_the_published_dungeon_is_the_same_without_the_lamp_below(viewed, data_dir):
    view = viewed(data_dir / "ac", landblock=0x0101)
    scene, camera = view.stage.scene, Camera((16, -10, 2), (25, -10, 0), 90)
    before = view.render(0.5, camera, (160, 90))
    scene.remove_lights(np.flatnonzero(scene.lights.cell == scene.layout.index_of("0x01010103")))
    assert np.array_equal(view.render(0.0, camera, (160, 90)), before)
    scene.remove_lights(scene.lights.ids)
    assert view.render(0.0, camera, (160, 90)).mean() < before.mean() - 2


def test_the_viewer_light(game, viewed):
    assert seen(viewed(add_dungeon(game)), (19, -9, 1), (20, -10, 0), player=(17, -10, 0)) == like([0.54615] * 3)


@pytest.mark.parametrize("eye", [(110, 96, 21.7), (93, 96, 21.7)], ids=["from the street", "from the room"])
def test_the_cottage_from_both_sides_of_its_door(game, viewed, eye):
    view = viewed(add_cottage(game), viewer_light=0, fog=False)
    assert seen(view, eye, (99, 96, 20.02)) == like(NOON_AMBIENT), "the room has no sun"
    assert seen(view, eye, (104, 96, 20)) == like(GREY * NOON_GROUND), "the land has, and no light from its lamp"
    assert seen(view, eye, (99, 96, 20.02), 0.08) == like(NIGHT_AMBIENT)


def test_a_shell_takes_the_sun_and_the_objects_ambient(game, viewed):
    view = viewed(add_cottage(game))
    assert seen(view, (110, 96, 22), (101, 99, 22)) == like(NOON_AMBIENT + NOON_SUN * 0.29559)
    assert seen(view, (80, 96, 22), (91, 96, 22)) == like(NOON_AMBIENT)


def test_the_published_cottage_shows_its_room_and_the_land_through_its_door(viewed, data_dir):
    view = viewed(data_dir / "ac", viewer_light=0)
    street, room, floor, grass = (112, 96, 23), (93, 96, 23), (99.3, 94.3, 20.02), (105, 96, 20)
    assert seen(view, street, floor) == pytest.approx(seen(view, room, floor), abs=6 / 255)
    assert seen(view, street, grass) == pytest.approx(seen(view, room, grass), abs=6 / 255)
    assert seen(view, room, grass).argmax() == 1


SOURCE, BEHIND = np.array([120, 40, 200]) / 255, np.array([60, 140, 30]) / 255
BLENDS = {
    "opaque": (0, 64, 0, lambda a: (1, 0)),
    "alpha": (r.ALPHA, 64, 0, lambda a: (a, 1 - a)),
    "alpha, additive": (r.ALPHA | r.ADDITIVE, 64, 0, lambda a: (a, 1)),
    "alpha before inverse alpha": (r.ALPHA | r.INVERSE_ALPHA, 64, 0, lambda a: (a, 1 - a)),
    "inverse alpha": (r.INVERSE_ALPHA, 64, 0, lambda a: (1 - a, a)),
    "inverse alpha, additive": (r.INVERSE_ALPHA | r.ADDITIVE, 64, 0, lambda a: (1 - a, 1)),
    "additive": (r.ADDITIVE, 64, 0, lambda a: (1, 1)),
    "clip map, kept": (r.CLIP_MAP, 201, 0, lambda a: (1, 1 - a)),
    "clip map, cut": (r.CLIP_MAP, 199, 0, lambda a: (0, 1)),
    "clip map, alpha": (r.CLIP_MAP | r.ALPHA, 210, 0, lambda a: (a, 1 - a)),
    "clip map, additive, cut": (r.CLIP_MAP | r.ADDITIVE, 100, 0, lambda a: (0, 1)),
    "translucent": (r.TRANSLUCENT, 200, 0.5, lambda a: (a / 2, 1 - a / 2)),
    "translucent without its flag": (0, 255, 0.25, lambda a: (0.75, 0.25)),
    "translucent clip map": (r.CLIP_MAP | r.TRANSLUCENT, 100, 0.5, lambda a: (a / 2, 1 - a / 2)),
    "translucent additive": (r.ADDITIVE | r.TRANSLUCENT, 255, 0.5, lambda a: (1, 1)),
    "translucent solid": (r.SOLID, 255, 0.25, lambda a: (0.75**2, 1 - 0.75**2)),
}


def blended_surface(game, kind, alpha, translucency):
    rgb, fields = (SOURCE * 255).round().astype(int), {"translucency": translucency, "luminosity": 1}
    if kind == r.SOLID:
        return game.add(0x08, r.surface(kind, rgb=rgb, **fields))
    return game.painted((*rgb, alpha), kind | r.IMAGE, **fields)


@pytest.mark.parametrize("place", ["room", "sky"])
def test_each_blend_mode(game, viewed, place):
    distance, rows = (
        (3, np.linspace(-2, 2, len(BLENDS))) if place == "room" else (900, np.linspace(-600, 600, len(BLENDS)))
    )
    backdrop = game.painted((*(BEHIND * 255).round(), 255), luminosity=1)
    models = [game.model([facing_west(distance * 1.2, distance)], backdrop)]
    for y, (*surface, _) in zip(rows, BLENDS.values(), strict=True):
        face = facing_west(distance, distance / 30)
        face = face._replace(points=np.add(face.points, (0, y, 0)))
        models.append(game.model([face], blended_surface(game, *surface)))
    if place == "room":
        game.room(0x00010100, (0, 0, -2), objects=[r.placed(model, (0, 0, 0)) for model in models])
    else:
        game.groups, game.cell[0x0001FFFF] = [sunny(list(map(r.sky_object, models)))], r.land_block()
    view = viewed(game, fog=place == "sky")
    eye = np.array([0, 0, 0] if place == "room" else [-500, 0, 0])
    for y, (name, (_, alpha, _, factors)) in zip(rows, BLENDS.items(), strict=True):
        source, destination = factors(alpha / 255)
        assert seen(view, eye, np.add(eye, (distance, y, 0.01))) == like(SOURCE * source + BEHIND * destination), name


def test_luminosity_adds_on_objects_but_not_on_rooms(game, viewed):
    glowing = game.painted((255, 255, 255, 255), luminosity=0.5)
    game.room(
        0x00010100,
        (0, 0, 0),
        surfaces=[glowing] * 3,
        objects=[r.placed(game.model([facing_west(3, 1)], glowing), (0, 0, 2))],
    )
    view = viewed(game, viewer_light=0)
    assert seen(view, (0, 0, 2), (3, 0, 2)) == like([0.7] * 3)
    assert seen(view, (0, 0, 2), (-5, 0, 2)) == like([0.2] * 3)


def add_sky(game, *more):
    """A blue dome in the east that black stars cover by night, and a white cloud high on it, over level land."""
    dome = game.model([facing_west(1000, 3000)], game.painted((80, 140, 240, 255), luminosity=1))
    stars = game.model([facing_west(990, 3000)], game.painted((0, 0, 0, 255)))
    cloud = game.model([facing_west(980, 100, z=600)], game.painted((255, 255, 255, 255), r.IMAGE | r.ALPHA))
    objects = [r.sky_object(dome), r.sky_object(stars), r.sky_object(cloud, properties=2), *more]
    replaces = [
        [r.replace(2, luminosity=15, max_bright=15), r.replace(1, transparent=percent), r.replace(0, luminosity=11)]
        for percent in (0, 0, 0, 70, 100, 100, 100, 100, 30, 0, 0)
    ]
    game.groups = [sunny(objects, replaces)]
    return add_cottage(game)


STREET, AT_DOME, AT_CLOUD = (110, 96, 22), (1110, 96, 300), (1090, 96, 600)


def test_the_night_sky_is_dark_with_purple_clouds_and_no_fog(game, viewed):
    view, dome = viewed(add_sky(game)), np.array([80, 140, 240]) / 255
    assert seen(view, STREET, AT_DOME, 0.08) == like([0, 0, 0])
    assert seen(view, STREET, AT_CLOUD, 0.08) == like(0.15 + NIGHT_AMBIENT)
    assert seen(view, STREET, AT_DOME, 0.185) == like(dome * 0.35)
    assert seen(view, STREET, AT_DOME, 0.5) == like(dome)
    # In the afternoon the sun is in the west, which the cloud faces.
    sunlit = 0.15 * np.array([0.75456, 0.64892, 0.45575]) * 0.67545
    assert seen(view, STREET, AT_CLOUD, 0.75) == like(0.15 + np.array([0.41698, 0.41698, 0.50393]) + sunlit)


def test_a_sealed_cell_shows_nothing_outside(game, viewed):
    add_sky(game).room(0x7F7F0100, (96, 96, 20.02), {EAST: (0xFFFF, 0)})
    assert seen(viewed(game), (96, 96, 21), (101, 96, 22)) == like([0, 0, 0])


def test_the_generated_night_sky_has_stars_two_moons_and_purple_clouds(device):
    with envlight.Viewport(envlight.Stage("ac:sunny", scene=envlight.Scene()), device=device) as view:
        camera = Camera((0, 0, 0), (0.5, 1, 0.6), 70)
        night, noon = (view.render(phase, camera, (480, 270)).reshape(-1, 3).astype(int) for phase in (0.08, 0.5))
    red, green, blue = night.T
    assert np.median(night.max(axis=1)) < 70
    assert ((green > red + 20) & (green > 90)).sum() > 900, "the green moon, some 37 pixels wide"
    assert ((red > blue + 60) & (red > 150)).sum() > 100, "the amber moon"
    assert ((blue > red) & (red > green + 12) & (red > 35)).sum() > 3000, "purple clouds"
    assert ((blue > 110) & (blue >= green)).sum() > 10, "stars"
    assert (noon[:, 2] > 190).mean() > 0.95


def test_sky_textures_scroll_frame_by_frame(game, viewed):
    stripes = game.painted([[(255, 0, 0, 255)] * 8 + [(0, 0, 255, 255)] * 8], luminosity=1)
    model = game.model([facing_west(900, 100, z=300, stippling=1)], stripes)
    view = viewed(add_sky(game, r.sky_object(model, velocity=(0.125, 0))))
    colors = [seen(view, STREET, (1010, 96, 300), elapsed_s=second + 0.5).argmax() for second in range(9)]
    assert colors == [2, 2, 2, 2, 0, 0, 0, 0, 2]


def test_rain_follows_the_viewer_and_stays_out_of_rooms(game, viewed):
    sheets = [facing_west(113, 300), facing_west(-113, 300, sides=1)]
    rain = game.model(sheets, game.painted((0, 0, 100, 255), r.IMAGE | r.ADDITIVE, luminosity=1))
    add_sky(game, r.sky_object(rain, velocity=(0, -2), properties=5))
    wet, dry = viewed(game), viewed(game, weather=False)

    def added(eye, target):
        return seen(wet, eye, target, 0.08) - seen(dry, eye, target, 0.08)

    assert added(STREET, (130, 96, 20)) == like([0, 0, 100 / 255]), "in front of the land"
    assert added((5000, 96, 22), (5020, 96, 25)) == like([0, 0, 100 / 255]), "far away"
    assert added((96, 96, 22), (101, 99, 22)) == like([0, 0, 0]), "in a room"


def test_the_generated_rain_shows_through_a_door_and_not_on_the_walls(game, opened, device):
    scene, camera = opened(add_cottage(game)).scene, Camera((97, 92.5, 21.5), (101, 96, 21.5))

    def frames(**options):
        with envlight.Viewport(envlight.Stage("ac:rainy", options, scene=scene), device=device) as view:
            return np.array([view.render(0.6, camera, (240, 240), elapsed_s=frame / 10) for frame in range(10)], int)

    dry = frames(weather=False)
    # Only a room takes the viewer light.
    is_room = (frames(weather=False, viewer_light=1000) != dry).any(axis=(0, 3))
    rained_on = (frames() != dry).any(axis=(0, 3))
    assert is_room.mean() > 0.8
    assert rained_on.sum() > 100
    assert not (rained_on & is_room).any()


def test_lightning_lights_the_sky_alone(device):
    plain = envlight.Part(envlight.height_field(np.zeros((2, 2)), 2000, (-1000, -1000)))
    with envlight.Viewport(envlight.Stage("ac:rainy", scene=envlight.Scene(terrain=[plain])), device=device) as view:
        camera = Camera((0, 0, 2), (0, 10, 2), 90)
        frames = np.array([view.render(0.1, camera, (96, 96), elapsed_s=frame / 15) for frame in range(30)])
    sky, ground = frames[:, :44].mean(axis=(1, 2, 3)), frames[:, 56:].mean(axis=(1, 2, 3))
    assert sky.max() > 2 * np.median(sky)
    assert np.ptp(ground) < 2


@pytest.mark.parametrize("name", OVERRIDES)
def test_each_override(game, viewed, name):
    _, end_m, fog, ambient, level = OVERRIDES[name]
    fog, ambient = np.array(fog) / 255, np.array(ambient) / 255
    view = viewed(add_sky(game), environ=name)
    assert seen(view, STREET, AT_DOME) == like(fog), "the sky is fogged"
    # Fog is taken at vertices, so look at one.
    lit = GREY * np.minimum(ambient * level + NOON_SUN * 0.70846, 1)
    assert seen(view, (120, 95.9, 35), (120, 96, 20)) == like(lit + (fog - lit) * 15 / end_m)


def test_additive_surfaces_get_no_fog(game, viewed):
    glow = game.model([facing_west(0, 5)], game.painted((0, 90, 0, 255), r.IMAGE | r.ADDITIVE, luminosity=1))
    game.cell |= {0x0001FFFF: r.land_block(), 0x0001FFFE: r.land_block_info([r.placed(glow, (45, 0, 10))])}
    assert seen(viewed(game, environ="black-fog"), (10, 0, 10), (45, 0, 10)) == like([0, 90 / 255, 0])


def test_the_clients_pool_starves_a_room_that_ours_lights(game, viewed):
    candle, torch = game.lamp((0, 0, 255), falloff=0.1), game.lamp((250, 200, 0))
    candles = [r.placed(candle, (-4 + 0.2 * n, 3, 1)) for n in range(40)]
    game.room(0x00010100, (0, 0, 0), {EAST: (0x101, 0)}, visible=[0x101], objects=candles)
    game.room(0x00010101, (10, 0, 0), {WEST: (0x100, 0)}, visible=[0x100], objects=[r.placed(torch, (10, 0, 2))])
    ours, retail = (viewed(game, pool=pool, viewer_light=0) for pool in ("cell", "retail"))
    eye, floor, lit = (0, 0, 1.7), (10, 0, 0), 0.2 + np.array([250, 200, 0]) / 255
    assert seen(ours, eye, floor) == like(lit)
    assert seen(retail, eye, floor) == like([0.2] * 3), "forty nearer lights fill the one pool"
    assert seen(retail, eye, floor, player=(8, 0, 0)) == like(lit), "until the player walks in"
