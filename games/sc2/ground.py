"""What `t3Terrain.xml` says of a map's ground."""

from dataclasses import dataclass
from xml.etree.ElementTree import Element

from envlight.support.errors import InputError

from ..common.archive import Archive
from .markup import number, parse_xml

MEMBER = "t3Terrain.xml"
UNITS_PER_METRE = 0.5
"""A marine is about 0.9 cells tall."""
STANDARD_HEIGHT = 8.0


@dataclass(frozen=True, slots=True)
class Ground:
    tile_set: str
    quantize_scale: float
    quantize_bias: float
    standard_height: float
    textures: dict[str, str]
    """Their names, by number as it is written."""
    block_sets: dict[str, str]
    """For each block of 8 by 8 cells, which set of eight textures it is painted with."""


def read_ground(package: Archive) -> Ground | None:
    """None for a mod, which has no ground."""
    if (content := package.find(MEMBER)) is None:
        return None
    where = package.where(MEMBER)
    height_map = parse_xml(content, where, "terrain").find("heightMap[@tileSet]")
    vertices = None if height_map is None else height_map.find("vertData")
    if height_map is None or vertices is None:
        raise InputError(where, "it has no heightMap with a tileSet and a vertData")
    try:
        scale, bias = (number(name, vertices.get(name, "")) for name in ("quantizeScale", "quantizeBias"))
        standard_height = number("standardHeight", vertices.get("standardHeight", str(STANDARD_HEIGHT)))
    except ValueError as error:
        raise InputError(where, str(error)) from None
    textures = _numbered(height_map, "textureList/texture", "name")
    block_sets = _numbered(height_map, "blockTextureSetList/blockTextureSet", "tileSet")
    return Ground(height_map.attrib["tileSet"], scale, bias, standard_height, textures, block_sets)


def _numbered(parent: Element, path: str, attribute: str) -> dict[str, str]:
    return {element.get("i", ""): element.get(attribute, "") for element in parent.iterfind(path)}
