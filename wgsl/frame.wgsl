// What every draw of a frame shares: group 0.

// Brings the modern look's high range into a target that ends at 1.
override OUTPUT_SCALE = 1.0;

const SHADOW_MAPS = 3u;

struct Frame {
    // Clip x, y and w are the dot products of these three with a position less the eye's.
    right: vec3f,
    near: f32,
    up: vec3f,
    omni_core: f32,
    forward: vec3f,
    units_per_metre: f32,
    eye: vec3f,
    ripple_s: f32,
    // By fixture group.
    dimmers: vec4f,
    // Takes the place of a water material's colour, unless its alpha is negative.
    water: vec4f,
    horizon: vec3f,
    rain: f32,
    zenith: vec3f,
    size_px: vec2f,
    fog: Fog,
    viewer_falloff: Falloff,
    viewer: LocalLight,
}

// The sun's shadow, from the three nearest directions of a fixed grid. All zero is no shadow.
struct Shadows {
    // Each gives u, v and depth.
    map_from_world: array<mat3x4f, SHADOW_MAPS>,
    weights: vec3f,
    normal_offset: f32,
    // Shadows fade out toward the edge of this disc of ground.
    centre: vec2f,
    per_radius: f32,
    texel: f32,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<uniform> lighting: ModelLighting;
@group(0) @binding(2) var<uniform> shadows: Shadows;
@group(0) @binding(3) var shadow_maps: texture_depth_2d_array;
@group(0) @binding(4) var shadow_sampler: sampler_comparison;

// Depth is reversed and endless: 1 at the near plane, 0 at infinity.
fn clip_from_eye(from_eye: vec3f) -> vec4f {
    return vec4f(dot(frame.right, from_eye), dot(frame.up, from_eye), frame.near, dot(frame.forward, from_eye));
}

fn eye_from_fragment(fragment: vec4f) -> vec3f {
    let screen = (fragment.xy / frame.size_px * 2.0 - 1.0) * vec2f(1.0, -1.0);
    let across = frame.right * (screen.x / dot(frame.right, frame.right));
    let upward = frame.up * (screen.y / dot(frame.up, frame.up));
    return (frame.forward + across + upward) / fragment.w;
}

fn fog_before(from_eye: vec3f) -> f32 {
    return fog_amount(frame.fog, from_eye, dot(frame.forward, from_eye));
}
