"""From a document's nodes to a scene."""

from collections import Counter
from os import PathLike
from pathlib import Path

import numpy as np

from envlight.support.errors import UsageError
from envlight.support.progress import track

from ..cells import Cell, Portal
from ..geometry import finite_array
from ..mesh import Mesh, Part, merged_by_material
from ..scene import Scene
from .accessors import Accessors
from .document import Document
from .lamps import add_lights, as_fixture
from .materials import Layer, Materials
from .nodes import NodeTree
from .primitives import Pose, PrimitiveReader, triangle_count
from .roles import Role, facing_inward, outline_of
from .uses import Use, mesh_uses
from .viewpoint import first_camera


def load_gltf(path: str | PathLike[str]) -> Scene:
    """The default scene of a glTF 2.0 or GLB file, in metres, with Z up."""
    # What overflows is not finite, and is refused as such.
    with np.errstate(all="ignore"):
        return _Loader(Document(Path(path))).scene()


class _Loader:
    def __init__(self, document: Document) -> None:
        self._document, self._root = document, document.root
        self._accessors = Accessors(document)
        self._materials = Materials(document)
        self._tree = NodeTree(document, self._accessors)
        self._terrain: list[Part] = []
        self._cells: list[Cell] = []
        self._portals: list[Portal] = []
        self._names: Counter[str] = Counter()

    def scene(self) -> Scene:
        uses = mesh_uses(self._document, self._accessors, self._tree)
        drawn = (use for use in uses if use.role is not Role.PORTAL)
        self._materials.prepare({each.material for use in drawn for each in self._root.meshes[use.mesh].primitives})
        objects: dict[Mesh, np.ndarray] = {}
        for use, nodes in track(uses.items(), "Reading meshes"):
            with self._tree.about(nodes[0]):
                mesh = self._mesh(use)
            if mesh.parts and use.role.instanced:
                objects[mesh] = self._places_of(mesh, nodes)
            elif mesh.parts:
                for node in nodes:
                    self._fix_in_place(mesh, use.role, node)
        terrain = merged_by_material(self._terrain)
        heights = np.concatenate([part.geometry.positions[:, 2] for part in terrain]) if terrain else 0.0
        scene = Scene(
            terrain=terrain, cells=self._cells, portals=self._portals, ground_height=float(np.median(heights))
        )
        try:
            scene.add_meshes(objects)
            add_lights(scene, self._document, self._tree)
        except UsageError as error:
            raise self._document.fault(str(error)) from None
        scene.camera = first_camera(scene, self._document, self._tree)
        scene.files = self._document.files
        scene.notes = dict(+self._document.notes)
        return scene

    def _mesh(self, use: Use) -> Mesh:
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

    def _layers(self, material: int | None, use: Use) -> tuple[Layer, ...]:
        return self._materials.layers(None if use.role is Role.PORTAL else material, use.group)

    def _placements(self, index: int) -> np.ndarray:
        node = self._root.nodes[index]
        if node.skin is not None and node.mesh is not None:
            # Its joints have already placed it.
            return np.eye(4)[None]
        return self._tree.placements(index)

    def _places_of(self, mesh: Mesh, nodes: list[int]) -> np.ndarray:
        where = np.concatenate([self._placements(node) for node in nodes])
        with self._tree.about(nodes[0]):
            finite_array(
                np.abs(where[:, :3, 3]) + np.abs(where[:, :3, :3]) @ np.abs(mesh.bounds).max(axis=0), "positions"
            )
        return where

    def _fix_in_place(self, mesh: Mesh, role: Role, node: int) -> None:
        with self._tree.about(node):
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
