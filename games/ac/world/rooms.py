"""EnvCells as cells, with their portals and the objects in them."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

import numpy as np

from envlight.scene import OUTDOORS, Cell, Part, Portal
from envlight.scene.mesh import as_vec3
from envlight.support import limits
from envlight.support.progress import track

from ..dat.places import ENVIRONMENT, OUTSIDE, CellPortal, CellShape, EnvCell
from .grid import in_scene, sibling
from .meshing import Patch, matrices_of, parts_of, patches_of
from .models import Instance, Models


class _Shape:
    """What the rooms of one shape share."""

    def __init__(self, record: CellShape) -> None:
        self.record = record
        self.points = np.array([vertex.position for vertex in record.shape.vertices.values()] or [(0.0, 0.0, 0.0)])
        planes = np.array(record.planes).reshape(-1, 4)
        lengths = np.linalg.norm(planes[:, :3], axis=1, keepdims=True)
        self.planes = planes[lengths[:, 0] > 1e-6] / lengths[lengths[:, 0] > 1e-6]
        self.parts: dict[tuple[int, ...], tuple[Part, ...]] = {}
        """By the list of surfaces that they wear."""

    @cached_property
    def patches(self) -> list[Patch]:
        return patches_of(self.record.shape) if self.record.drawn else []

    @cached_property
    def vertex_count(self) -> int:
        return len(self.points) + sum(len(patch.geometry.positions) for patch in self.patches)

    def outline(self, polygon_key: int) -> list[tuple[float, ...]]:
        vertices, polygons = self.record.shape
        return [vertices[key].position for key in polygons[polygon_key].vertex_keys] if polygon_key in polygons else []


class Rooms:
    """The cells of `records`, by id, in a scene whose origin is that of the landblock `origin`."""

    def __init__(self, records: Mapping[int, EnvCell], models: Models, origin: int) -> None:
        self._models = models
        self._environments: dict[int, dict[int, _Shape]] = {}
        shaped = {number: self._shape_of(record) for number, record in track(records.items(), "Loading room shapes")}
        self._records = {number: record for number, record in records.items() if shaped[number]}
        shapes = [shape for shape in shaped.values() if shape]
        vertex_count = sum(shape.vertex_count for shape in shapes)
        limits.require_within(models.portal.path, "vertices of rooms", vertex_count, limits.VERTICES)
        self.indices = {number: index for index, number in enumerate(self._records)}
        self.cells: list[Cell] = []
        self.portals: list[Portal] = []
        self.instances: list[Instance] = []
        matrices = matrices_of(
            [in_scene(record.frame, number >> 16, origin) for number, record in self._records.items()]
        )
        rooms = list(zip(self._records.items(), shapes, matrices, strict=True))
        for (number, record), shape, matrix in track(rooms, "Building rooms"):
            self.cells.append(self._cell(number, record, shape, matrix))
            self.portals += self._portals(number, record, shape, matrix)
            self.instances += [
                Instance(model, in_scene(frame, number >> 16, origin), self.indices[number])
                for model, frame in record.objects
            ]

    def _shape_of(self, record: EnvCell) -> _Shape | None:
        if record.environment not in self._environments:
            shapes = ENVIRONMENT.read(self._models.portal, record.environment) or {}
            self._environments[record.environment] = {key: _Shape(shape) for key, shape in shapes.items()}
        if (shape := self._environments[record.environment].get(record.shape_key)) is None:
            self._models.missing.add("environments", record.environment)
        return shape

    def _cell(self, number: int, record: EnvCell, shape: _Shape, matrix: np.ndarray) -> Cell:
        if record.surfaces not in shape.parts:
            materials = self._models.materials
            shape.parts[record.surfaces] = parts_of(shape.patches, record.surfaces, materials, textured_only=True)
        turn, origin = matrix[:, :3].T, matrix[:, 3]
        points, planes = shape.points @ turn + origin, shape.planes.copy()
        planes[:, :3] = shape.planes[:, :3] @ turn
        planes[:, 3] -= planes[:, :3] @ origin
        return Cell(
            f"0x{number:08X}",
            shape.parts[record.surfaces],
            sealed=not record.seen_outside,
            transform=matrix,
            planes=planes if len(planes) else None,
            extent=np.array([points.min(axis=0), points.max(axis=0)]),
            visible=self._indices_of(number, record.visible),
            origin=as_vec3(origin),
        )

    def _indices_of(self, number: int, others: Iterable[int]) -> tuple[int, ...]:
        landblock, indices = sibling(number, 0), self.indices
        return tuple([index for other in others if (index := indices.get(landblock | other)) is not None])

    def _portals(self, number: int, record: EnvCell, shape: _Shape, matrix: np.ndarray) -> Iterator[Portal]:
        for place, portal in enumerate(record.portals):
            other = sibling(number, portal.other_cell)
            if portal.other_cell != OUTSIDE and other not in self.indices:
                self._models.missing.add("cells", other)
            elif not self._is_given_earlier(number, portal) and len(outline := shape.outline(portal.polygon)) >= 3:
                here, beyond = self.indices[number], self.indices.get(other, OUTDOORS)
                polygon = np.array(outline) @ matrix[:, :3].T + matrix[:, 3]
                sides = (here, beyond) if portal.seen_from_front else (beyond, here)
                yield Portal(polygon, sides, f"0x{number:08X} portal {place}")

    def _is_given_earlier(self, number: int, portal: CellPortal) -> bool:
        """Both rooms list a doorway."""
        if (other := sibling(number, portal.other_cell)) >= number:
            return False
        backs = self._records[other].portals[portal.other_portal : portal.other_portal + 1]
        return any(sibling(other, back.other_cell) == number for back in backs)
