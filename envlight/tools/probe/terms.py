"""The light on a triangle, term by term, as the shaders add it up."""

from dataclasses import dataclass

import numpy as np

from envlight.contract import RGB, Falloff, FixtureGroup, LightType
from envlight.lighting import FrameLights, LitBy
from envlight.lighting.frame import takes_a_slot
from envlight.lighting.shading import burned_bytes, local_strengths, sky_openness, slot_light
from envlight.scene.geometry import normalised
from envlight.scene.mesh import as_vec3

from .draw import Draw


@dataclass(frozen=True, slots=True)
class Term:
    kind: str
    """`ambient`, `sun`, `static`, `dynamic` or `viewer`."""
    rgb: RGB
    """Before any clamp."""
    light: str | None = None


class Sum:
    """At the place that `weights` give between `points`. With one point, its weight is 1."""

    def __init__(
        self,
        lights: FrameLights,
        draw: Draw,
        points: np.ndarray,
        normals: np.ndarray,
        weights: np.ndarray,
        *,
        sunlit: bool,
    ) -> None:
        self._lights, self._draw = lights, draw
        self._points, self._normals, self._weights = points, normals, weights
        self.terms: list[Term] = []
        self.shining: set[int] = set()
        """The local lights that add anything."""
        self._total = np.zeros((len(points), 3))
        if draw.material.unlit:
            self._add("ambient", "unlit material", self._total + 1)
            return
        self._add_broad(sunlit)
        self._add_burned()
        self._add_live()

    @property
    def light(self) -> RGB:
        """The classic look clamps at each vertex, and then interpolates."""
        return as_vec3(self._weights @ np.clip(self._total, 0, None if self._lights.per_pixel else 1))

    def _add(self, kind: str, name: str | None, rgb: np.ndarray) -> None:
        self._total += rgb
        self.terms.append(Term(kind, as_vec3(self._weights @ rgb), name))

    def _add_broad(self, sunlit: bool) -> None:
        lights, material = self._lights, self._draw.material
        pack = lights.packs[self._draw.lit_by]
        slots = [slot_light(slot, lights.omni_core, self._points, self._normals) for slot in pack.slots]
        ambient = sum((own for _, own in slots), self._total + pack.ambient)
        self._add("ambient", None, ambient * (sky_openness(self._normals) if lights.per_pixel else 1))
        if material.luminosity and not self._draw.is_cell_geometry:
            self._add("ambient", "luminosity", np.full_like(self._total, material.luminosity))
        first_fill = int(self._draw.lit_by is not LitBy.ENTITY or takes_a_slot(lights.environment.entity_light))
        for index, (slot, (direct, _)) in enumerate(zip(pack.slots, slots, strict=True)):
            shaded = index == 0 and slot.type is LightType.DIRECTIONAL and not sunlit
            name = f"fill light {index - first_fill + 1}" if index >= first_fill else None
            self._add("sun", name, direct * material.diffuse * (not shaded))
        if self._draw.takes_viewer:
            (rgb,) = self._each(lights.viewer, lights.rules.live_falloff, self._points, self._normals, material.diffuse)
            if rgb.any():
                self._add("viewer", None, rgb)

    def _add_burned(self) -> None:
        lights, ids = self._lights, self._draw.burned
        each = self._each(lights.plan.burning.rows[ids], lights.rules.burn_falloff, self._points, self._normals, 1.0)
        diffuse, groups = self._draw.material.diffuse, lights.scene.lights.group[ids]
        self._list(ids, self._weights @ each * lights.levels[ids, None] * diffuse)
        for group in FixtureGroup:
            stored = burned_bytes(each[groups == group].sum(axis=0) * 255) / 255
            self._total += stored * lights.environment.dimmers.by_group[group] * diffuse

    def _add_live(self) -> None:
        lights, ids, diffuse = self._lights, self._draw.live, self._draw.material.diffuse
        records, falloff = lights.scaled_records(ids), lights.records.falloff
        if not lights.per_pixel:
            each = self._each(records, falloff, self._points, self._normals, diffuse)
            self._total += each.sum(axis=0)
            self._list(ids, self._weights @ each)
            return
        # Lamps add as the root of their squares; each is given the share of that which its square has.
        point, normal = self._weights @ self._points, normalised(self._weights @ self._normals)
        squares = np.square(self._each(records, falloff, point[None], normal[None], diffuse)[:, 0])
        shares = squares / np.sqrt(np.maximum(squares.sum(axis=0), 1e-30))
        self._total += shares.sum(axis=0)
        self._list(ids, shares)

    def _each(
        self, records: np.ndarray, falloff: Falloff, points: np.ndarray, normals: np.ndarray, diffuse: float
    ) -> np.ndarray:
        """RGB (lights, points, 3)."""
        direct, ambient = local_strengths(records, falloff, self._lights.scene.units_per_metre, points, normals)
        return (
            direct[..., None] * records["color"][:, None] * diffuse + ambient[..., None] * records["ambient"][:, None]
        )

    def _list(self, ids: np.ndarray, colors: np.ndarray) -> None:
        table = self._lights.scene.lights
        for light, rgb in sorted(zip(ids.tolist(), colors, strict=True), key=lambda pair: -np.abs(pair[1]).sum()):
            if rgb.any():
                self.shining.add(light)
                self.terms.append(
                    Term("static" if table.static[light] else "dynamic", as_vec3(rgb), table.label(light))
                )
