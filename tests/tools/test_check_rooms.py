from dataclasses import replace

import numpy as np
import pytest
import trimesh

from envlight import Cell, Lamp, LightRules, Material, Part, PoolRules, PoolScope, Portal, Scene, Severity, Stage, check
from envlight.samples.scenes.kit.shapes import box
from tests.hooks.fakes import lit, stage_of


def doorway(x, name="door", y=2.0):
    return Portal(np.array([(x, y - 1, 0), (x, y + 1, 0), (x, y + 1, 2), (x, y - 1, 2)], float), name=name)


def rooms(*portals, sealed=True):
    """A hall from x = 0 to 10, with a torch at x = 8, and a vault from 10 to 20."""
    cells = [
        Cell(name, (Part(box((x, 0, 0), (x + 10, 4, 3)).flipped(), Material()),), sealed)
        for name, x in (("hall", 0), ("vault", 10))
    ]
    scene = Scene(cells=cells, portals=portals)
    scene.add_lights((8, 2, 2), names="torch")
    return scene


def findings(scene, **fields):
    return check(stage_of(lambda _: lit(**fields), scene=scene))


def test_a_room_lit_through_its_door_is_sound():
    assert findings(rooms(doorway(10))) == []


def test_a_room_behind_a_wall_is_dark():
    [finding] = findings(rooms())
    assert (finding.severity, finding.kind, finding.where) == (Severity.FAULT, "dark-room", "cell vault at 15,2,1.5")
    assert "no portal" in finding.message
    assert "add a light" in finding.fix


def test_a_room_out_of_range_is_dark():
    scene = rooms(doorway(10))
    scene.move_lights(scene.lights.ids, (1, 2, 2))
    [finding] = findings(scene)
    assert "none next door reaches it" in finding.message


@pytest.mark.parametrize("lamp", [Lamp(), Lamp(intensity=0), Lamp(color=(0, 0, 0)), Lamp(range=0)])
def test_a_dead_lamp_is_named(lamp):
    scene = rooms()
    scene.switch_lights(scene.add_lights((15, 2, 2), lamp, names="candle"), lamp != Lamp())
    [finding] = findings(scene)
    assert (finding.kind, "candle #1" in finding.message) == ("dark-room", True)


def test_daylight_and_the_games_own_interior_light_excuse_a_room():
    assert [finding.severity for finding in findings(rooms(sealed=False))] == [Severity.NOTE]
    assert findings(rooms(), interior_light=lit().terrain_light) == []


def test_a_games_own_dark_room_is_a_note():
    stage = stage_of()
    stage.source.scene = rooms
    assert [(finding.kind, finding.severity) for finding in check(stage)] == [("dark-room", Severity.NOTE)]


@pytest.mark.parametrize(
    ("static", "scope", "severity", "words"),
    [
        (True, PoolScope.CELL, Severity.NOTE, "43 static lights reach it and its pool keeps 40; the farthest 3"),
        (True, PoolScope.PLAYER, Severity.FAULT, "light nothing here"),
        (False, PoolScope.CELL, Severity.FAULT, "43 moving lights reach it and its pool keeps 7; the farthest 36"),
    ],
)
def test_a_cap_that_drops_lights_names_them(static, scope, severity, words):
    scene = rooms()
    scene.add_lights([(15 + n / 10, 2, 2) for n in range(43)], static=static, names="candle")
    [finding] = findings(scene, rules=LightRules(pool=PoolRules(scope)))
    assert (finding.kind, finding.severity, finding.where) == ("dropped-lights", severity, "cell vault at 15,2,1.5")
    assert words in finding.message
    assert f"candle #{41 if static else 8}" in finding.message


def test_a_crowded_street_is_a_note_where_outdoor_lights_count():
    scene = Scene()
    scene.add_lights([(n, 0, 2) for n in range(17)])
    [finding] = findings(scene)
    assert (finding.kind, finding.severity, finding.where) == ("dropped-lights", Severity.NOTE, "outdoors")
    assert findings(scene, rules=replace(LightRules(), outdoor_lights=False)) == []


@pytest.mark.parametrize(
    ("x", "words"), [(40, "no room is on either side"), (5, "one room, hall"), (20, "the sealed room vault")]
)
def test_a_portal_that_joins_nothing(x, words):
    [finding] = findings(rooms(doorway(10), doorway(x, "stray")))
    assert (finding.kind, finding.severity, finding.where) == (
        "loose-portal",
        Severity.FAULT,
        f"portal stray at {x},2,1",
    )
    assert words in finding.message


def test_a_front_door_is_sound():
    assert check(Stage("profiles:canal", scene=rooms(doorway(10), doorway(0), sealed=False))) == []


def test_buildings_compete_for_the_clients_one_pool():
    scene = rooms(sealed=False)
    scene.add_lights([(x, 2, 2) for x in (5, 15) for _ in range(25)])
    assert findings(scene, rules=LightRules(pool=PoolRules(PoolScope.CELL))) == []
    [finding] = findings(scene, rules=LightRules(pool=PoolRules(PoolScope.PLAYER)))
    assert finding.where == "the one pool of all buildings"
    assert "51 static lights reach it and its pool keeps 40" in finding.message


def test_a_dark_room_in_a_gltf_file_is_a_fault_however_it_is_opened(tmp_path):
    room = trimesh.creation.box((4, 3, 4))
    room.invert()
    document = trimesh.Scene()
    document.add_geometry(room, node_name="vault", metadata={"envlight": "sealed-cell"})
    document.export(path := tmp_path / "vault.glb")
    for stage in (Stage(path), Stage("ac:sunny", scene=path)):
        assert [finding.kind for finding in check(stage) if finding.severity is Severity.FAULT] == ["dark-room"]
