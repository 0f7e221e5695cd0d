"""GfxObjs and Setups as meshes with their lamps."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from envlight.scene import Blend, Lamp, Mesh, Part, Scene, merged_by_material
from envlight.scene.mesh import as_vec3
from envlight.support import limits
from envlight.support.progress import track

from ..dat.container import Dat
from ..dat.models import GFX_OBJ, SETUP, LightKind, SetupLight
from ..dat.reader import Frame
from ..day import as_rgb
from .materials import Materials
from .meshing import matrices_of, parts_of, patches_of
from .missing import Missing

_GFX_OBJS, _SETUPS = 0x01, 0x02
_IN_PLACE = np.eye(4)
_UNSEEN_WHEN_CLEAR = (Blend.ALPHA, Blend.ALPHA_ADDITIVE)


class Piece(NamedTuple):
    mesh: Mesh
    object_from_mesh: np.ndarray
    """(4, 4)"""


class Instance(NamedTuple):
    model: int
    frame: Frame
    """In the scene's space."""
    cell: int
    is_shell: bool = False


class Models:
    """Each is loaded once. A missing one is counted, and draws nothing."""

    def __init__(self, portal: Dat) -> None:
        self.portal = portal
        self.missing = Missing()
        self.materials = Materials(portal, self.missing)
        self._meshes: dict[tuple[int, bool], Mesh | None] = {}

    def place(self, scene: Scene, instances: Sequence[Instance]) -> None:
        """Each part of a Setup becomes an object, since the client chooses lights part by part."""
        alike: dict[tuple[int, bool], list[Instance]] = defaultdict(list)
        for instance in instances:
            alike[instance.model, instance.is_shell].append(instance)
        batches: dict[Mesh, list[tuple[np.ndarray, list[int]]]] = defaultdict(list)
        objects = lights = 0
        for (model, is_shell), group in track(alike.items(), "Loading models"):
            pieces = self._pieces(model, is_shell)
            objects += len(pieces) * len(group)
            lights += sum(len(piece.mesh.lamps) for piece in pieces) * len(group)
            limits.require_within(self.portal.path, f"objects, with those of 0x{model:08X}", objects, limits.OBJECTS)
            limits.require_within(self.portal.path, f"lights, with those of 0x{model:08X}", lights, limits.LIGHTS)
            world_from_object, cells = matrices_of([one.frame for one in group]), [one.cell for one in group]
            for mesh, object_from_mesh in pieces:
                batches[mesh].append((world_from_object @ object_from_mesh, cells))
        for mesh, batch in track(batches.items(), "Placing objects"):
            transforms, cells = map(np.concatenate, zip(*batch, strict=True))
            scene.add_objects(mesh, transforms, cells=cells)

    def whole(self, model: int) -> Mesh:
        """All of a model as one mesh."""
        pieces = self._pieces(model, is_shell=False)
        triangles = sum(mesh.triangle_count for mesh, _ in pieces)
        limits.require_within(self.portal.path, f"triangles of 0x{model:08X}", triangles, limits.TRIANGLES)
        parts = (Part(part.geometry.transformed(pose), part.material) for mesh, pose in pieces for part in mesh.parts)
        return Mesh(merged_by_material(parts), f"0x{model:08X}")

    def _pieces(self, model: int, is_shell: bool) -> list[Piece]:
        if model >> 24 != _SETUPS:
            mesh = self._mesh(model, is_shell)
            return [Piece(mesh, _IN_PLACE)] if mesh else []
        if (setup := SETUP.read(self.portal, model)) is None:
            self.missing.add("models", model)
            return []
        pieces = []
        for part, matrix in zip(setup.parts, matrices_of([part.frame for part in setup.parts]), strict=True):
            if mesh := self._mesh(part.model, is_shell):
                pieces.append(Piece(mesh, np.vstack([matrix * (*part.scale, 1), _IN_PLACE[3]])))
        if setup.lights:
            # Lights hang on the object's own frame and are ranked by its origin, so an empty mesh there carries them.
            pieces.append(Piece(Mesh((), f"0x{model:08X}", tuple(map(_lamp, setup.lights))), _IN_PLACE))
        return pieces

    def _mesh(self, model: int, is_shell: bool) -> Mesh | None:
        if (key := (model, is_shell)) not in self._meshes:
            self._meshes[key] = None
            if (record := GFX_OBJ.read(self.portal, model) if model >> 24 == _GFX_OBJS else None) is None:
                self.missing.add("models", model)
                return None
            parts = parts_of(patches_of(record.shape), record.surfaces, self.materials, textured_only=is_shell)
            if seen := [
                part for part in parts if part.material.color[3] or part.material.blend not in _UNSEEN_WHEN_CLEAR
            ]:
                self._meshes[key] = Mesh(tuple(seen), f"0x{model:08X}")
        return self._meshes[key]


def _lamp(light: SetupLight) -> Lamp:
    [matrix] = matrices_of([light.frame])
    is_directional, is_spot = (
        light.kind == LightKind.DIRECTIONAL,
        light.kind == LightKind.SPOT and 0 < light.cone_deg < 360,
    )
    half_cone_deg = light.cone_deg / 2 if is_spot else 180.0
    return Lamp(
        as_vec3(matrix[:, 3]),
        as_rgb(light.color),
        light.intensity,
        max(light.falloff_m, 0.0),
        as_vec3(matrix[:, 1] * (is_directional or is_spot)),
        (half_cone_deg, half_cone_deg),
        is_directional,
    )
