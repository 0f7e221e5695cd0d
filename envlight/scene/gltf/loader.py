"""From a document's nodes to a scene."""

from collections import Counter
from collections.abc import Generator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import numpy as np

from envlight.contract import FixtureGroup
from envlight.support import limits
from envlight.support.errors import UsageError
from envlight.support.progress import track

from ..camera import Camera
from ..cells import OUTDOORS, Cell, Portal
from ..geometry import finite_array, normalised
from ..mesh import Mesh, Part, merged_by_material
from ..scene import Scene
from .accessors import Accessors
from .conventions import forward_of
from .document import Document
from .lamps import as_fixture, lamp_of
from .materials import Layer, Materials
from .nodes import NodeTree
from .primitives import Pose, PrimitiveReader, triangle_count
from .roles import Role, facing_inward, outline_of, role_and_group
from .viewpoint import authored_camera, indoor_camera

_INSTANCED_ROLES = (Role.OBJECT, Role.FIXTURE)


def load_gltf(path: str | PathLike[str]) -> Scene:
    """The default scene of a glTF 2.0 or GLB file, in metres, with Z up."""
    # What overflows is not finite, and is refused as such.
    with np.errstate(all="ignore"):
        return _Loader(Document(Path(path))).scene()


class _Use(NamedTuple):
    """Nodes that agree on all of this share one mesh."""

    mesh: int
    role: Role
    group: FixtureGroup
    skin: int | None
    morph_weights: tuple[float, ...]


class _Loader:
    def __init__(self, document: Document) -> None:
        self._document, self._root = document, document.root
        self._accessors = Accessors(document)
        self._materials = Materials(document)
        self._tree = NodeTree(document, self._accessors)
        self._light_nodes = [index for index in self._tree.shown if self._root.nodes[index].extensions.light]
        self._terrain: list[Part] = []
        self._cells: list[Cell] = []
        self._portals: list[Portal] = []
        self._names: Counter[str] = Counter()

    def scene(self) -> Scene:
        uses = self._uses()
        self._check_counts(uses)
        objects = []
        for use, nodes in track(uses.items(), "Reading meshes"):
            with self._about(nodes[0]):
                mesh = self._mesh(use)
            if mesh.parts and use.role in _INSTANCED_ROLES:
                objects.append((mesh, nodes))
            elif mesh.parts:
                for node in nodes:
                    self._fix_in_place(mesh, use.role, node)
        terrain = merged_by_material(self._terrain)
        heights = np.concatenate([part.geometry.positions[:, 2] for part in terrain]) if terrain else 0.0
        scene = Scene(
            terrain=terrain, cells=self._cells, portals=self._portals, ground_height=float(np.median(heights))
        )
        for mesh, nodes in objects:
            with self._about(nodes[0]):
                where = np.concatenate([self._placements(node) for node in nodes])
                finite_array(where[:, :3, 3] + np.abs(where[:, :3, :3]) @ np.abs(mesh.bounds).max(axis=0), "positions")
                scene.add_objects(mesh, where)
        self._add_lights(scene)
        scene.camera = self._camera(scene)
        scene.files = self._document.files
        scene.notes = dict(+self._document.notes)
        return scene

    @contextmanager
    def _about(self, node: int) -> Generator[None]:
        """What the scene refuses is here the file's fault."""
        try:
            yield
        except UsageError as error:
            raise self._document.fault(f"{self._tree.label(node)}: {error}") from None

    def _role_and_group(self, index: int) -> tuple[Role, FixtureGroup]:
        node = self._root.nodes[index]
        on_mesh = None if node.mesh is None else self._document.item(self._root.meshes, node.mesh, "mesh").extras
        if node.extras is None and on_mesh is None:
            return Role.OBJECT, FixtureGroup.ALWAYS
        with self._about(index):
            return role_and_group(on_mesh, node.extras)

    def _uses(self) -> dict[_Use, list[int]]:
        lit = {*self._light_nodes, *self._tree.parents[self._light_nodes].tolist()}
        uses: dict[_Use, list[int]] = {}
        for index in self._tree.shown:
            node = self._root.nodes[index]
            role, group = self._role_and_group(index)
            if node.mesh is None:
                if role not in _INSTANCED_ROLES:
                    raise self._document.fault(f"{self._tree.label(index)} is a {role}, but has no mesh of its own")
                continue
            if role is Role.FIXTURE and index in lit:
                role = Role.OBJECT
            use = _Use(node.mesh, role, group, node.skin, node.weights or self._root.meshes[node.mesh].weights)
            uses.setdefault(use, []).append(index)
        return uses

    def _check_counts(self, uses: dict[_Use, list[int]]) -> None:
        """Refuse an outsized scene from its JSON, before any geometry is read."""
        spend = self._document.spend
        for use, nodes in uses.items():
            primitives = self._root.meshes[use.mesh].primitives
            copies = sum(map(self._tree.copies, nodes))
            stored = 1 if use.role in _INSTANCED_ROLES else copies
            spend("objects", copies, limits.OBJECTS)
            spend("primitives", stored * len(primitives), limits.PARTS)
            triangles = sum(triangle_count(self._accessors, primitive) for primitive in primitives)
            spend("triangles", max(stored, 1) * triangles, limits.TRIANGLES)

    def _mesh(self, use: _Use) -> Mesh:
        source = self._root.meshes[use.mesh]
        pose = Pose(use.morph_weights, None if use.skin is None else self._tree.joint_matrices(use.skin))
        parts = []
        for primitive in source.primitives:
            if triangle_count(self._accessors, primitive):
                layers = self._layers(primitive.material, use)
                parts += PrimitiveReader(self._document, self._accessors, primitive).parts(layers, pose)
            else:
                self._document.notes["primitives_without_triangles"] += 1
        mesh = Mesh(tuple(parts), source.name)
        return as_fixture(mesh) if use.role is Role.FIXTURE else mesh

    def _layers(self, material: int | None, use: _Use) -> tuple[Layer, ...]:
        return self._materials.layers(None if use.role is Role.PORTAL else material, use.group)

    def _placements(self, index: int) -> np.ndarray:
        node = self._root.nodes[index]
        if node.skin is not None and node.mesh is not None:
            # Its joints have already placed it.
            return np.eye(4)[None]
        return self._tree.placements(index)

    def _fix_in_place(self, mesh: Mesh, role: Role, node: int) -> None:
        with self._about(node):
            for placement in finite_array(self._placements(node), "placements"):
                parts = [Part(part.geometry.transformed(placement), part.material) for part in mesh.parts]
                for part in parts:
                    finite_array(part.geometry.positions, "positions")
                if role is Role.TERRAIN:
                    self._terrain += parts
                elif role is Role.PORTAL:
                    self._portals.append(Portal(outline_of(parts), name=self._unique_name(node, "portal")))
                else:
                    name, sealed = self._unique_name(node, "cell"), role is Role.SEALED_CELL
                    self._cells.append(Cell(name, facing_inward(merged_by_material(parts)), sealed))

    def _unique_name(self, node: int, kind: str) -> str:
        name = self._root.nodes[node].name or f"{kind}-{node}"
        self._names[f"{kind} {name}"] += 1
        return name if (uses := self._names[f"{kind} {name}"]) == 1 else f"{name} ({uses})"

    def _add_lights(self, scene: Scene) -> None:
        """All in one call, with a column for each field."""
        lights, lamps, names = self._root.extensions.punctual.lights, [], []
        for index in self._light_nodes:
            node = self._root.nodes[index]
            assert node.extensions.light
            light = self._document.item(lights, node.extensions.light.light, "light")
            # A light takes the group of the fixture that it hangs from.
            role, group = self._role_and_group(index)
            if role is Role.OBJECT and (parent := self._tree.parents[index]) >= 0:
                parent_role, parent_group = self._role_and_group(parent)
                group = parent_group if parent_role is Role.FIXTURE else group
            lamps.append(lamp_of(light, group))
            names.append(node.name or light.name)
        if not lamps:
            return
        world = self._tree.world[self._light_nodes]
        fields = ("color", "intensity", "range", "cone_deg", "directional", "group", "halo_radius")
        columns = {field: np.array([getattr(lamp, field) for lamp in lamps]) for field in fields}
        aimed = columns["directional"] | (columns["cone_deg"][:, 1] < 180)
        columns["direction"] = normalised(forward_of(world)) * aimed[:, None]
        try:
            positions = finite_array(world[:, :3, 3], "the positions of lights")
            kept = ~columns["directional"] | (scene.layout.locate(positions) != OUTDOORS)
            columns = {field: column[kept] for field, column in columns.items()}
            scene.add_lights(positions[kept], names=np.array(names, object)[kept].tolist(), **columns)
        except UsageError as error:
            raise self._document.fault(str(error)) from None
        self._document.notes["outdoor_directional_lights_left_out"] += int(np.count_nonzero(~kept))

    def _camera(self, scene: Scene) -> Camera | None:
        nodes = self._root.nodes
        cameras = sorted((camera, index) for index in self._tree.shown if (camera := nodes[index].camera) is not None)
        # A few are enough to try, and each looks at the whole scene.
        for camera, index in cameras[:16]:
            lens = self._document.item(self._root.cameras, camera, "camera").perspective
            if lens and (usable := authored_camera(scene, self._tree.world[index], lens.yfov)):
                return usable
        return indoor_camera(scene)
