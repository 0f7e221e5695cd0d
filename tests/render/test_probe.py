"""The CPU's shading against the shaders', and the reasons that it gives."""

from dataclasses import replace

import numpy as np
import pytest

from envlight import (
    Camera,
    Dimmers,
    EnvironLight,
    Falloff,
    FixtureGroup,
    Lamp,
    LightRules,
    LightType,
    Look,
    Material,
    Mesh,
    PoolRules,
    PoolScope,
    Scene,
    UsageError,
    ViewerLight,
    placements,
    probe_pixel,
    probe_point,
)
from tests.staging import AC_RULES, TORCH, corridor, cottage, cube, draw, ground, lit_by, room

SIZE = (96, 54)
RULES = {
    "wrapped": replace(AC_RULES, viewer_light=ViewerLight(0.4, 10), outdoor_lights=True),
    "smooth": LightRules(),
    "rangeless": LightRules(Falloff.rangeless(1.5, 0.3), Falloff.rangeless(1.5, 0.3)),
}


def furnished(brightness):
    scene, rng = cottage(), np.random.default_rng(1)
    places = [(7, 3.5, 0), (8, 6.5, 0), (13, 4.7, 0), (16, 6, 0)]
    scene.add_objects(
        cube(step=0.5), placements(places, [10, 40, 70, 20], [(1, 1, 1), (-1, 1, 2), (1, 0.6, 1), (1, 1, 1.5)])
    )
    scene.add_objects(cube(0.6, Material(luminosity=0.1, diffuse=0.5)), [(6, 5.5, 0), (12, 5.8, 0)])
    scene.add_lights(
        rng.uniform((3, 1, 1), (18, 9, 3), (14, 3)),
        Lamp(intensity=brightness),
        color=rng.uniform(0, 1, (14, 3)),
        static=rng.random(14) < 0.6,
        group=rng.integers(0, 4, 14),
    )
    scene.add_lights([(6, 5, 3), (14, 5, 3)], Lamp(intensity=brightness, direction=(0.3, 0, -1), cone_deg=(20, 60)))
    scene.add_lights(
        [(8, 4, 2), (12, 4, 2)], Lamp(intensity=0.0, ambient=(0.1 * brightness, 0, 0)), static=[True, False]
    )
    scene.add_lights((5, 5, 2), Lamp(intensity=0.1, direction=(1, 0, -1), directional=True))
    return scene


@pytest.mark.parametrize("look", Look)
@pytest.mark.parametrize(("rules", "brightness"), [("wrapped", 0.4), ("smooth", 8.0), ("rangeless", 1.0)])
def test_a_probed_pixel_is_within_2_of_the_picture_on_every_class_of_draw(rules, brightness, look):
    scene, kinds = furnished(brightness), set()
    sample = lit_by(
        0.1, 0.3 * (look is Look.CLASSIC), (-0.5, 0.3, 0.8), rules=RULES[rules], dimmers=Dimmers(0.9, 0.5, 0.2)
    )
    omni = EnvironLight((0, 0, 1), (0, 0.1, 0.1), 1.0, type=LightType.OMNI, valid=True)
    sample = replace(sample, fill_lights=(EnvironLight.directional((-1, 0, 0), (0.1, 0, 0.1)), omni))
    for camera in (Camera((2, 5, 2), (10, 5, 0.5), 40), Camera((21, 4, 2.5), (10, 5, 0.5), 30)):
        picture = draw(scene, sample, camera, SIZE, look=look, full_detail=True).astype(int)
        for x, y in np.random.default_rng(2).integers(1, np.subtract(SIZE, 1), (70, 2)).tolist():
            probe = probe_pixel(scene, sample, camera, (x, y), SIZE, look=look)
            # The modern look smooths edges, and bends what is near white.
            around = picture[y - 1 : y + 2, x - 1 : x + 2]
            if look is Look.MODERN and (np.ptp(around, axis=(0, 1)).max() > 12 or around.max() > 200):
                continue
            assert np.multiply(probe.light if probe else 0, 255) == pytest.approx(picture[y, x], abs=2), (x, y, probe)
            if probe:
                kinds.add((probe.surface.split()[0], probe.cell))
    assert kinds == {("terrain", None), ("cell", "cottage"), ("object", None), ("object", "cottage")}


def test_the_terms_add_up_and_there_is_one_for_each_light():
    scene = corridor(1)
    scene.add_lights([(4, 5, 2), (6, 5, 2)], Lamp(intensity=0.5), names=["left", "right"], static=[True, False])
    probe = probe_point(scene, lit_by(0.1, rules=RULES["wrapped"]), (5, 5, 0))
    assert [(term.kind, term.light) for term in probe.terms] == [
        ("ambient", None),
        ("viewer", None),
        ("static", "left #0"),
        ("dynamic", "right #1"),
    ]
    assert np.sum([term.rgb for term in probe.terms], axis=0) == pytest.approx(probe.light, abs=1 / 255)


def reasons(probe):
    return {rejection.light.split(" #")[0]: rejection.reason for rejection in probe.rejected}


def test_each_nearby_light_that_is_left_out_has_its_reason():
    scene = Scene(cells=[room("hall", (0, 0, 0)), room("cellar", (0, 0, -4))])
    scene.add_lights([(5, 5, 0.5 + 0.01 * step) for step in range(7)], TORCH, static=False)
    left_out = {
        "below": ((5, 5, -1), {}, "cell cellar, and no chain of portals"),
        "street": ((11, 5, 1), {}, "outdoors"),
        "weak": ((5, 5, 3), {"range": 1}, "out of range"),
        "eighth": ((5, 5, 3), {"static": False}, "cap of 7 dynamic"),
        "unlit": ((5, 5, 2), {"group": FixtureGroup.NEON}, "dimmer for neon"),
        "spot": ((5, 5, 2), {"direction": (0, 0, 1), "cone_deg": (10, 20)}, "cone"),
        "off": ((5, 5, 2), {}, "switched off"),
    }
    for name, (place, fields, _) in left_out.items():
        last = scene.add_lights(place, TORCH, names=name, **fields)
    scene.switch_lights(last, False)
    found = reasons(probe_point(scene, lit_by(sun=1, rules=AC_RULES, dimmers=Dimmers(neon=0)), (5, 5, 0)))
    assert found.keys() == {"sun", *left_out}
    assert all(words in found[name] for name, (*_, words) in left_out.items()), found


def test_an_object_tells_a_failed_sphere_test_from_full_slots():
    scene = corridor(1)
    scene.add_objects(cube(), (5, 5, 0))
    scene.add_lights([(5, 5, 2 + 0.01 * step) for step in range(8)], TORCH)
    scene.add_lights([(5, 5, 3), (5, 5, 3.9)], TORCH, names=["ninth", "short"], range=[5, 2.2])
    found = reasons(probe_pixel(scene, lit_by(rules=AC_RULES), Camera((5, 4.9, 3), (5, 5, 0)), (16, 16), (33, 33)))
    assert "8 slots" in found["ninth"] and "sphere test" in found["short"]


def test_outdoors_it_names_the_pool_the_rules_and_what_casts_the_shadow():
    scene = Scene(terrain=[ground()])
    scene.add_lights([(0, 0, 2), (0, 0, 3)], TORCH, names=["near", "far"])
    scene.add_objects(Mesh((ground(1),), "awning"), (3, 0, 4))
    small_pool = lit_by(sun=0.5, toward=(0.6, 0, 0.8), rules=LightRules(pool=PoolRules(PoolScope.VIEW, view_budget=1)))
    found = reasons(probe_point(scene, small_pool, (0, 0, 0), camera=Camera((0, -5, 1), (0, 0, 1)), look=Look.MODERN))
    assert found.keys() == {"sun", "far"} and "awning" in found["sun"] and "outdoor pool" in found["far"]
    assert "nothing outdoors" in reasons(probe_point(scene, lit_by(rules=AC_RULES), (0, 0, 0)))["near"]


def test_a_pixel_outside_the_picture_is_refused():
    with pytest.raises(UsageError, match="outside a picture of 96x54"):
        probe_pixel(Scene(), lit_by(), Camera((0, 0, 0), (1, 0, 0)), (96, 0), SIZE)
