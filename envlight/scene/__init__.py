"""Meshes, materials, cells, portals, objects and lights, as arrays."""

from .camera import Camera
from .cells import OUTDOORS, Cell, Portal
from .geometry import Geometry
from .heightfield import height_field
from .material import Blend, Filter, Material, Texture, Wrap
from .mesh import Lamp, Mesh, Part, merged_by_material
from .scene import Scene
from .transforms import placements, rotations_from_quaternions
