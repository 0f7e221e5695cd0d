"""Probing a point, or what a pixel shows."""

from dataclasses import dataclass

import numpy as np

from envlight.contract import RGB, UP, Environment, LightType, Look, Vec3
from envlight.lighting import FrameLights, LightPool, LitBy, plan_for
from envlight.scene import OUTDOORS, Blend, Camera, Material, Scene
from envlight.scene.geometry import finite_array, normalised
from envlight.scene.mesh import as_vec3
from envlight.scene.rays import Hit, hits_along
from envlight.support.errors import UsageError

from .draw import Draw
from .rejections import Rejection, rejections
from .terms import Sum, Term

# How far off the surface the ray toward the sun starts.
_SHADOW_LIFT_M = 0.02


@dataclass(frozen=True, slots=True)
class Probe:
    cell: str | None
    """None is outdoors."""
    surface: str
    """`terrain`, `cell`, or `object` with its mesh's name and its id."""
    position: Vec3
    normal: Vec3
    light: RGB
    """Before the texture, glow and fog. In the modern look it is not clamped, and comes before highlights too."""
    terms: list[Term]
    rejected: list[Rejection]


def probe_point(
    scene: Scene,
    environment: Environment,
    at: Vec3,
    normal: Vec3 = UP,
    *,
    player: Vec3 | None = None,
    camera: Camera | None = None,
    pool: LightPool | None = None,
    look: Look = Look.CLASSIC,
) -> Probe:
    """`at` is lit as a room's own surface would be, or outside as the ground. The player stands there by default."""
    points = finite_array(at, "the probed point").reshape(1, 3)
    normals = normalised(finite_array(normal, "the normal").reshape(1, 3))
    plan = plan_for(scene, environment.rules)
    player = at if player is None else player
    lights = FrameLights(plan, environment, camera, player=player, pool=pool, look=Look(look))
    draw = Draw.of(lights, scene.cell_at(at), None, Material(), points)
    return _probed(lights, draw, points, normals, np.ones(1))


def probe_pixel(
    scene: Scene,
    environment: Environment,
    camera: Camera,
    pixel: tuple[int, int],
    size: tuple[int, int] = (1280, 720),
    *,
    player: Vec3 | None = None,
    pool: LightPool | None = None,
    look: Look = Look.CLASSIC,
) -> Probe | None:
    """What the camera sees at `pixel`, from the top left, as it is drawn in full detail. None is the sky."""
    if not (0 <= pixel[0] < size[0] and 0 <= pixel[1] < size[1]):
        raise UsageError(f"pixel {pixel[0]},{pixel[1]} is outside a picture of {size[0]}x{size[1]}")
    ray = camera.ray_through(pixel, size)
    near = camera.near(scene.units_per_metre) / (ray @ camera.axes[2])
    hits = hits_along(scene, camera.eye + ray * near, ray)
    # What only adds light, as a flame does, is seen through.
    if (hit := next((hit for hit in hits if not hit.material.blend.adds), None)) is None:
        return None
    plan, aspect = plan_for(scene, environment.rules), size[0] / size[1]
    lights = FrameLights(plan, environment, camera, player=player, pool=pool, look=Look(look), aspect=aspect)
    draw = Draw.of(lights, hit.cell, hit.object, hit.material, hit.corners.positions)
    return _probed(lights, draw, hit.corners.positions, hit.corners.normals, hit.weights)


def _probed(lights: FrameLights, draw: Draw, points: np.ndarray, normals: np.ndarray, weights: np.ndarray) -> Probe:
    scene, point, normal = lights.scene, weights @ points, normalised(weights @ normals)
    caster = _shadow_caster(lights, draw, point + normal * _SHADOW_LIFT_M * scene.units_per_metre)
    total = Sum(lights, draw, points, normals, weights, sunlit=caster is None)
    rejected = [Rejection("sun", f"this is in the shadow of {_name_of(scene, caster)}")] if caster else []
    rejected += rejections(lights, draw, point, total.shining)
    cell = scene.layout.name_of(draw.cell)
    return Probe(cell, _name_of(scene, draw), as_vec3(point), as_vec3(normal), total.light, total.terms, rejected)


def _shadow_caster(lights: FrameLights, draw: Draw, point: np.ndarray) -> Hit | None:
    sun = lights.environment.terrain_light
    if not lights.per_pixel or draw.lit_by is LitBy.INTERIOR or sun.type is not LightType.DIRECTIONAL:
        return None
    for hit in hits_along(lights.scene, point, np.array(sun.direction), both_sides=True):
        material = hit.material
        if hit.cell == OUTDOORS and not material.water and (material.cutoff or material.blend is Blend.OPAQUE):
            return hit
    return None


def _name_of(scene: Scene, thing: Draw | Hit) -> str:
    if thing.object is None:
        return "terrain" if thing.cell == OUTDOORS else "cell"
    name = scene.objects.meshes[scene.objects.mesh[thing.object]].name
    return f"object {name} #{thing.object}" if name else f"object #{thing.object}"
