"""The parts of glTF's JSON that are read. Everything else in a file is passed over."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from envlight.support import limits

type Index = Annotated[int, Meta(ge=0, le=1 << 48)]
# Wide enough for any unit of length, and narrow enough that a product of a few cannot overflow.
type Real = Annotated[float, Meta(ge=-1e18, le=1e18)]
type Amount = Annotated[float, Meta(ge=0, le=1e18)]
type Triple = tuple[Real, Real, Real]
type Quadruple = tuple[Real, Real, Real, Real]
type ComponentType = Literal[5120, 5121, 5122, 5123, 5125, 5126]


class Record(Struct, rename="camel", frozen=True, gc=False):
    pass


def _named(extension: str, default: Any = None) -> Any:
    return field(name=extension, default=default)


class Asset(Record, frozen=True):
    version: str


class Header(Record, frozen=True):
    """Read first, since a file that fails these may not fit the rest."""

    asset: Asset
    extensions_required: tuple[str, ...] = ()


class Buffer(Record, frozen=True):
    byte_length: Index
    uri: str | None = None


class BufferView(Record, frozen=True):
    buffer: Index
    byte_length: Index
    byte_offset: Index = 0
    byte_stride: Index = 0


class SparseIndices(Record, frozen=True):
    buffer_view: Index
    component_type: Literal[5121, 5123, 5125]
    byte_offset: Index = 0


class SparseValues(Record, frozen=True):
    buffer_view: Index
    byte_offset: Index = 0


class Sparse(Record, frozen=True):
    count: Index
    indices: SparseIndices
    values: SparseValues


class Accessor(Record, frozen=True):
    component_type: ComponentType
    count: Index
    type: Literal["SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4"]
    buffer_view: Index | None = None
    byte_offset: Index = 0
    normalized: bool = False
    sparse: Sparse | None = None


class Image(Record, frozen=True):
    uri: str | None = None
    buffer_view: Index | None = None


class Sampler(Record, frozen=True):
    mag_filter: int | None = None
    min_filter: int | None = None
    wrap_s: Literal[33071, 33648, 10497] = 10497
    wrap_t: Literal[33071, 33648, 10497] = 10497


class OtherSource(Record, frozen=True):
    source: Index | None = None


class TextureExtensions(Record, frozen=True):
    webp: OtherSource = _named("EXT_texture_webp", OtherSource())
    avif: OtherSource = _named("EXT_texture_avif", OtherSource())


class Texture(Record, frozen=True):
    source: Index | None = None
    sampler: Index | None = None
    extensions: TextureExtensions = TextureExtensions()


class TextureTransform(Record, frozen=True):
    offset: tuple[Real, Real] = (0.0, 0.0)
    rotation: Real = 0.0
    scale: tuple[Real, Real] = (1.0, 1.0)
    tex_coord: Index | None = None


class TextureUseExtensions(Record, frozen=True):
    transform: TextureTransform = _named("KHR_texture_transform", TextureTransform())


class TextureUse(Record, frozen=True):
    index: Index
    tex_coord: Index = 0
    extensions: TextureUseExtensions = TextureUseExtensions()


class MetallicRoughness(Record, frozen=True):
    base_color_factor: Quadruple = (1.0, 1.0, 1.0, 1.0)
    base_color_texture: TextureUse | None = None
    roughness_factor: Real = 1.0


class SpecularGlossiness(Record, frozen=True):
    diffuse_factor: Quadruple = (1.0, 1.0, 1.0, 1.0)
    diffuse_texture: TextureUse | None = None


class EmissiveStrength(Record, frozen=True):
    emissive_strength: Amount = 1.0


class Transmission(Record, frozen=True):
    transmission_factor: Amount = 0.0


class MaterialExtensions(Record, frozen=True):
    unlit: Record | None = _named("KHR_materials_unlit")
    strength: EmissiveStrength = _named("KHR_materials_emissive_strength", EmissiveStrength())
    transmission: Transmission = _named("KHR_materials_transmission", Transmission())
    specular_glossiness: SpecularGlossiness | None = _named("KHR_materials_pbrSpecularGlossiness")


class Material(Record, frozen=True):
    name: str = ""
    pbr_metallic_roughness: MetallicRoughness = MetallicRoughness()
    emissive_factor: Triple = (0.0, 0.0, 0.0)
    emissive_texture: TextureUse | None = None
    alpha_mode: Literal["OPAQUE", "MASK", "BLEND"] = "OPAQUE"
    alpha_cutoff: Amount = 0.5
    double_sided: bool = False
    extensions: MaterialExtensions = MaterialExtensions()


class Primitive(Record, frozen=True):
    attributes: dict[str, Index]
    indices: Index | None = None
    material: Index | None = None
    mode: Literal[0, 1, 2, 3, 4, 5, 6] = 4
    targets: tuple[dict[str, Index], ...] = ()


class Mesh(Record, frozen=True):
    primitives: tuple[Primitive, ...] = ()
    name: str = ""
    weights: tuple[Real, ...] = ()
    extras: Any = None


class Skin(Record, frozen=True):
    joints: Annotated[tuple[Index, ...], Meta(min_length=1)]
    inverse_bind_matrices: Index | None = None


class Perspective(Record, frozen=True):
    yfov: Real


class Camera(Record, frozen=True):
    perspective: Perspective | None = None


class Spot(Record, frozen=True):
    inner_cone_angle: Amount = 0.0
    outer_cone_angle: Amount = 0.7853981633974483


class Light(Record, frozen=True):
    type: Literal["point", "spot", "directional"]
    name: str = ""
    color: Triple = (1.0, 1.0, 1.0)
    intensity: Amount = 1.0
    range: Annotated[float, Meta(ge=0)] | None = None
    spot: Spot = Spot()


class LightUse(Record, frozen=True):
    light: Index


class Instancing(Record, frozen=True):
    attributes: dict[str, Index]


class Visibility(Record, frozen=True):
    visible: bool = True


class NodeExtensions(Record, frozen=True):
    light: LightUse | None = _named("KHR_lights_punctual")
    instancing: Instancing | None = _named("EXT_mesh_gpu_instancing")
    visibility: Visibility = _named("KHR_node_visibility", Visibility())


class Node(Record, frozen=True):
    name: str = ""
    children: tuple[Index, ...] = ()
    matrix: Annotated[tuple[Real, ...], Meta(min_length=16, max_length=16)] | None = None
    translation: Triple = (0.0, 0.0, 0.0)
    rotation: Quadruple = (0.0, 0.0, 0.0, 1.0)
    scale: Triple = (1.0, 1.0, 1.0)
    mesh: Index | None = None
    skin: Index | None = None
    camera: Index | None = None
    weights: tuple[Real, ...] = ()
    extensions: NodeExtensions = NodeExtensions()
    extras: Any = None


class Scene(Record, frozen=True):
    nodes: tuple[Index, ...] = ()


class LightList(Record, frozen=True):
    lights: tuple[Light, ...] = ()


class RootExtensions(Record, frozen=True):
    punctual: LightList = _named("KHR_lights_punctual", LightList())


class Root(Record, frozen=True):
    scene: Index = 0
    scenes: tuple[Scene, ...] = ()
    nodes: Annotated[tuple[Node, ...], Meta(max_length=limits.OBJECTS)] = ()
    meshes: tuple[Mesh, ...] = ()
    skins: tuple[Skin, ...] = ()
    cameras: tuple[Camera, ...] = ()
    materials: tuple[Material, ...] = ()
    textures: tuple[Texture, ...] = ()
    samplers: tuple[Sampler, ...] = ()
    images: tuple[Image, ...] = ()
    accessors: tuple[Accessor, ...] = ()
    buffer_views: tuple[BufferView, ...] = ()
    buffers: tuple[Buffer, ...] = ()
    extensions: RootExtensions = RootExtensions()
