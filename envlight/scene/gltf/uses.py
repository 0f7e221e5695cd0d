"""Which nodes can share a mesh."""

from collections.abc import Callable
from typing import NamedTuple

from envlight.contract import FixtureGroup
from envlight.support import limits

from . import schema
from .accessors import Accessors
from .document import Document
from .nodes import NodeTree
from .primitives import content_key, outline_key, triangle_count, vertex_count
from .roles import Role


class Use(NamedTuple):
    """Nodes that agree on all of this share one mesh."""

    mesh: int
    role: Role
    group: FixtureGroup
    skin: int | None
    morph_weights: tuple[float, ...]


type Uses = dict[Use, list[int]]


def mesh_uses(document: Document, accessors: Accessors, tree: NodeTree) -> Uses:
    """The nodes of each use. Meshes that are copies, as a modeller's plain duplicates are, count as one."""
    uses = _stated(document, tree)
    _check_counts(document, accessors, tree, uses)

    def alike(group: list[Use], key: Callable[[Accessors, schema.Primitive], object]) -> list[list[Use]]:
        if len(group) == 1:
            return [group]
        groups: dict[object, list[Use]] = {}
        for use in group:
            primitives = document.root.meshes[use.mesh].primitives
            identity = tuple(key(accessors, each) for each in primitives) if use.role.instanced else use.mesh
            groups.setdefault((identity, use[1:]), []).append(use)
        return list(groups.values())

    copies = (same for similar in alike(list(uses), outline_key) for same in alike(similar, content_key))
    return {same[0]: [node for use in same for node in uses[use]] for same in copies}


def _stated(document: Document, tree: NodeTree) -> Uses:
    lit = {*tree.lights, *tree.parents[tree.lights].tolist()}
    uses: Uses = {}
    for index in tree.shown:
        node = tree.nodes[index]
        role, group = tree.role_and_group(index)
        if node.mesh is None:
            if not role.instanced:
                raise document.fault(f"{tree.label(index)} is a {role}, but has no mesh of its own")
            continue
        if role is Role.FIXTURE and index in lit:
            role = Role.OBJECT
        use = Use(node.mesh, role, group, node.skin, node.weights or document.root.meshes[node.mesh].weights)
        uses.setdefault(use, []).append(index)
    return uses


def _check_counts(document: Document, accessors: Accessors, tree: NodeTree, uses: Uses) -> None:
    """Refuse an outsized scene from its JSON, before any geometry is read."""
    for use, nodes in uses.items():
        primitives = document.root.meshes[use.mesh].primitives
        copies = sum(map(tree.copies, nodes))
        stored = 1 if use.role.instanced else max(copies, 1)
        document.spend("objects", copies, limits.OBJECTS)
        document.spend("primitives", stored * len(primitives), limits.PARTS)
        for what, count, limit in (
            ("triangles", triangle_count, limits.TRIANGLES),
            ("vertices", vertex_count, limits.VERTICES),
        ):
            document.spend(what, stored * sum(count(accessors, each) for each in primitives), limit)
