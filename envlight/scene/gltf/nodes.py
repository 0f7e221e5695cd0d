"""The node tree: where everything is, and what is shown."""

from collections.abc import Generator
from contextlib import contextmanager

import numpy as np
from numpy.typing import ArrayLike

from envlight.contract import FixtureGroup
from envlight.support import limits
from envlight.support.errors import UsageError

from ..transforms import rotations_from_quaternions
from .accessors import Accessors
from .conventions import z_up_matrices
from .document import Document
from .roles import Role, role_and_group

NO_PARENT = -1


class NodeTree:
    def __init__(self, document: Document, accessors: Accessors) -> None:
        self._document, self._accessors = document, accessors
        nodes = self.nodes = document.root.nodes
        self.parents = self._parents()
        local = _composed(
            [node.translation for node in nodes], [node.rotation for node in nodes], [node.scale for node in nodes]
        )
        if stated := [index for index, node in enumerate(nodes) if node.matrix]:
            local[stated] = np.array([nodes[index].matrix for index in stated]).reshape(-1, 4, 4).mT
            local[:, 3] = (0, 0, 0, 1)
        self.world = z_up_matrices(local)
        """World from node, (n, 4, 4), in our axes."""
        in_scene = self._listed()
        visible = np.array([node.extensions.visibility.visible for node in nodes], bool)
        for level in self._levels()[1:]:
            above = self.parents[level]
            self.world[level] = self.world[above] @ self.world[level]
            in_scene[level] |= in_scene[above]
            visible[level] &= visible[above]
        self.shown: list[int] = np.flatnonzero(in_scene & visible).tolist()
        self.lights = [index for index in self.shown if nodes[index].extensions.light]

    def label(self, index: int) -> str:
        name = self.nodes[index].name
        return f"node {name[:80]!r}" if name else f"node {index}"

    @contextmanager
    def about(self, index: int) -> Generator[None]:
        """What the scene refuses is here the file's fault."""
        try:
            yield
        except UsageError as error:
            raise self._document.fault(f"{self.label(index)}: {error}") from None

    def role_and_group(self, index: int) -> tuple[Role, FixtureGroup]:
        document, node = self._document, self.nodes[index]
        on_mesh = None if node.mesh is None else document.item(document.root.meshes, node.mesh, "mesh").extras
        if node.extras is None and on_mesh is None:
            return Role.OBJECT, FixtureGroup.ALWAYS
        with self.about(index):
            return role_and_group(on_mesh, node.extras)

    def copies(self, index: int) -> int:
        """How many times the node shows its mesh."""
        instancing = self.nodes[index].extensions.instancing
        counts = {self._accessors.count(accessor) for accessor in instancing.attributes.values()} if instancing else ()
        if len(counts) > 1:
            raise self._document.fault(f"the instance attributes of {self.label(index)} differ in length")
        return max(counts, default=1)

    def placements(self, index: int) -> np.ndarray:
        """World from mesh, (copies, 4, 4)."""
        if (instancing := self.nodes[index].extensions.instancing) is None:
            return self.world[index : index + 1]
        columns = [
            self._accessors.reals(instancing.attributes[name], f"VEC{len(default)}")
            if name in instancing.attributes
            else np.tile(default, (self.copies(index), 1))
            for name, default in (("TRANSLATION", (0, 0, 0)), ("ROTATION", (0, 0, 0, 1)), ("SCALE", (1, 1, 1)))
        ]
        return self.world[index] @ z_up_matrices(_composed(*columns))

    def joint_matrices(self, skin_index: int) -> np.ndarray:
        """World from mesh for each joint, as the nodes stand."""
        document = self._document
        skin = document.item(document.root.skins, skin_index, "skin")
        document.item(self.nodes, max(skin.joints), "node")
        posed = self.world[list(skin.joints)]
        if skin.inverse_bind_matrices is None:
            return posed
        unbind = self._accessors.reals(skin.inverse_bind_matrices, "MAT4").reshape(-1, 4, 4).mT
        if len(unbind) < len(posed):
            raise document.fault(f"skin {skin_index} has {len(posed)} joints, but {len(unbind)} bind matrices")
        return posed @ z_up_matrices(unbind[: len(posed)])

    def _parents(self) -> np.ndarray:
        parents = [NO_PARENT] * len(self.nodes)
        for index, node in enumerate(self.nodes):
            for child in node.children:
                if self._document.item(parents, child, "node") not in (NO_PARENT, index):
                    raise self._document.fault(f"{self.label(child)} has two parents, but nodes must form a tree")
                parents[child] = index
        return np.array(parents, np.int64)

    def _levels(self) -> list[np.ndarray]:
        """The nodes at each depth, from the roots down."""
        levels = []
        level = np.flatnonzero(self.parents == NO_PARENT).tolist()
        while level:
            levels.append(np.array(level))
            limits.require_within(self._document.path, "depth of nodes", len(levels), limits.NESTING)
            level = list({child for index in level for child in self.nodes[index].children})
        if sum(map(len, levels)) < len(self.nodes):
            raise self._document.fault("its nodes form a cycle: one is its own ancestor")
        return levels

    def _listed(self) -> np.ndarray:
        """Which nodes the scene names. A file with no scenes shows them all."""
        document = self._document
        listed = np.full(len(self.nodes), not document.root.scenes)
        if document.root.scenes and (roots := document.item(document.root.scenes, document.root.scene, "scene").nodes):
            document.item(self.nodes, max(roots), "node")
            listed[list(roots)] = True
        return listed


def _composed(translations: ArrayLike, rotations: ArrayLike, scales: ArrayLike) -> np.ndarray:
    linear = rotations_from_quaternions(np.reshape(rotations, (-1, 4))) * np.reshape(scales, (-1, 1, 3))
    matrices = np.zeros((len(linear), 4, 4))
    matrices[:, :3, :3] = linear
    matrices[:, :3, 3] = np.reshape(translations, (-1, 3))
    matrices[:, 3, 3] = 1
    return matrices
