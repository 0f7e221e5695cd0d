// The sky: a gradient of bands, then the source's own meshes. It lies at infinity, behind all else.

const BAND_SEGMENTS = 48u;
// Where a fogged gradient is taken to be.
const DOME_M = 1000.0;

// Below and above: a colour, and an elevation in radians.
struct Band {
    @location(0) lower: vec4f,
    @location(1) upper: vec4f,
    @location(2) fogged: f32,
}

struct Banded {
    @builtin(position) clip: vec4f,
    @location(0) color: vec3f,
}

// A triangle strip round the eye.
@vertex
fn band_vertex(@builtin(vertex_index) index: u32, band: Band) -> Banded {
    let edge = select(band.lower, band.upper, index % 2u == 1u);
    let azimuth = f32(index / 2u % BAND_SEGMENTS) * (6.2831853 / f32(BAND_SEGMENTS));
    let direction = vec3f(cos(edge.w) * vec2f(cos(azimuth), sin(azimuth)), sin(edge.w));
    let fog = saturate(fog_before(direction * (DOME_M * frame.units_per_metre))) * band.fogged;
    let clip = clip_from_eye(direction);
    return Banded(vec4f(clip.xy, 0.0, clip.w), mix(edge.rgb, frame.fog.color, fog) * OUTPUT_SCALE);
}

@fragment
fn band_fragment(banded: Banded) -> @location(0) vec4f {
    return vec4f(banded.color, 1.0);
}

@fragment
fn band_fragment_packed(banded: Banded) -> @location(0) u32 {
    return packed(vec4f(banded.color, 1.0));
}

struct Layer {
    // The rows of eye-from-mesh, in metres.
    @location(5) row_x: vec4f,
    @location(6) row_y: vec4f,
    @location(7) row_z: vec4f,
    @location(8) tint_and_luminosity: vec4f,
    @location(9) sun_tint_and_opacity: vec4f,
    @location(10) scroll_uv: vec2f,
    // Whether it is fogged, and its depth: at 0 it shows only where nothing was drawn.
    @location(11) switches: vec2f,
}

struct Layered {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
    @location(1) uv_and_opacity: vec3f,
    @location(2) haze: vec3f,
}

@vertex
fn layer_vertex(vertex: Vertex, layer: Layer) -> Layered {
    let eye_from_mesh = mat3x4f(layer.row_x, layer.row_y, layer.row_z);
    let from_eye = vec4f(vertex.position, 1.0) * eye_from_mesh * frame.units_per_metre;
    let sunward = max(dot(vec4f(vertex.normal, 0.0) * eye_from_mesh, lighting.slots[0].direction), 0.0);
    let luminosity = select(layer.tint_and_luminosity.w, material.luminosity, material.luminosity > 0.0);
    let light = saturate(luminosity + layer.tint_and_luminosity.rgb + layer.sun_tint_and_opacity.rgb * sunward);
    let tint = material.color * vertex.color;
    let color = tint.rgb * select(light, vec3f(1.0), material.unlit != 0u) + material.emissive;

    let fog = saturate(fog_before(from_eye)) * layer.switches.x;
    let clip = clip_from_eye(from_eye);
    return Layered(
        vec4f(clip.xy, clip.w * layer.switches.y, clip.w),
        vec4f(color * ((1.0 - fog) * OUTPUT_SCALE), tint.a),
        vec3f(vertex.uv + layer.scroll_uv, layer.sun_tint_and_opacity.w),
        frame.fog.color * (fog * f32(!only_adds()) * OUTPUT_SCALE),
    );
}

@fragment
fn layer_fragment(layered: Layered) -> @location(0) vec4f {
    let color = texel_at(layered.uv_and_opacity.xy) * layered.color;
    if masked_out(color.a) {
        discard;
    }
    return premultiplied(color.rgb + layered.haze, color.a) * layered.uv_and_opacity.z;
}
