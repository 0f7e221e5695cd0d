// The evaluated sample, as shaders read it. It depends on nothing, so that other engines can take it as it is.

const OMNI = 0u;
const DIRECTIONAL = 1u;
const AMBIENT = 2u;
const SLOT_COUNT = 8u;

struct ModelLight {
    position: vec3f,
    kind: u32,
    // Toward the light.
    direction: vec3f,
    attenuation_start: f32,
    color: vec3f,
    intensity: f32,
    ambient: vec3f,
    ambient_intensity: f32,
}

// Slots past `count` are zero.
struct ModelLighting {
    slots: array<ModelLight, SLOT_COUNT>,
    ambient: vec3f,
    count: u32,
}

struct LocalLight {
    // For a directional light, this points toward it.
    position: vec3f,
    inverse_reach: f32,
    color: vec3f,
    intensity: f32,
    // The cone is saturate(dot(spot_axis, unit vector toward the light) + spot_offset), squared.
    spot_axis: vec3f,
    spot_offset: f32,
    ambient: vec3f,
    // 1, or 0 for a directional light.
    is_point: f32,
}

// min(cap, intensity window(x) (cos + wrap) / max(floor, divisor(d))), for x = d / reach up to 1.
struct Falloff {
    // k1, k2, k4 in 1 + k1 x + k2 x^2 + k4 x^4.
    window: vec3f,
    wrap: f32,
    // a, b, c in a + b d + c d^2, with d in the scene's units and the gain divided in.
    divisor: vec3f,
    floor: f32,
    cap: f32,
}

const FOG_LINEAR = 0u;
const FOG_EXPONENTIAL = 1u;
const FOG_SQUARED = 2u;
const FOG_HEIGHT = 3u;

// All zero is no fog.
struct Fog {
    color: vec3f,
    mode: u32,
    // Linear fog, and the ramp of height fog, is d slope + offset.
    slope: f32,
    offset: f32,
    // For height fog, the density at the eye.
    density: f32,
    falloff: f32,
    by_distance: u32,
}
