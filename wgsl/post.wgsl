// Passes over a whole picture: bloom, anti-aliasing and the tone map, or a plain copy.

// What 1 in the source stands for, in display values.
override RANGE = 1.0;
override SMOOTH_EDGES = false;
override SRGB_TARGET = false;

const BLOOM_THRESHOLD = 1.05;
const BLOOM_STRENGTH = 0.55;
// The tone map leaves colours alone up to here.
const KNEE = 0.82;

// The modern look's exposure, as a factor on display values.
@group(0) @binding(0) var<uniform> gain: vec4f;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var bloom: texture_2d<f32>;
@group(0) @binding(3) var bilinear: sampler;

struct Covering {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    // One texel of the source, and the exposure.
    @location(1) @interpolate(flat, either) texel_and_gain: vec3f,
}

@vertex
fn covering_vertex(@builtin(vertex_index) index: u32) -> Covering {
    let uv = vec2f(vec2u(index % 2u, index / 2u)) * 2.0;
    let clip = vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0);
    return Covering(clip, uv, vec3f(1.0 / vec2f(textureDimensions(source)), gain.x * RANGE));
}

fn tap(uv: vec2f) -> vec3f {
    return textureSampleLevel(source, bilinear, uv, 0.0).rgb;
}

fn overflow(color: vec3f, gain: f32) -> vec3f {
    let peak = max(max(color.r, color.g), color.b) * gain;
    return color * (max(peak - BLOOM_THRESHOLD, 0.0) / max(peak, 1e-4));
}

// To a quarter of the size, keeping what is too bright for the screen.
@fragment
fn bright_fragment(pixel: Covering) -> @location(0) vec4f {
    let step = pixel.texel_and_gain.xy;
    let cross = vec2f(step.x, -step.y);
    let gain = pixel.texel_and_gain.z;
    let sum = overflow(tap(pixel.uv - step), gain) + overflow(tap(pixel.uv + step), gain)
        + overflow(tap(pixel.uv - cross), gain) + overflow(tap(pixel.uv + cross), gain);
    return vec4f(sum / 4.0, 1.0);
}

// Four bilinear taps make a tent, on the way down to half the size and on the way back up.
@fragment
fn blur_fragment(pixel: Covering) -> @location(0) vec4f {
    let step = pixel.texel_and_gain.xy * 0.9;
    let cross = vec2f(step.x, -step.y);
    return vec4f((tap(pixel.uv - step) + tap(pixel.uv + step) + tap(pixel.uv - cross) + tap(pixel.uv + cross)) / 4.0, 1.0);
}

// Averages along an edge, found from the four corners of the pixel, and leaves the rest as it is.
fn smoothed(uv: vec2f, texel: vec2f, gain: f32) -> vec3f {
    let green = min(textureGather(1, source, bilinear, uv + texel * 0.5) * gain, vec4f(1.0));
    let gradient = vec2f(green.y + green.z - green.x - green.w, green.x + green.y - green.z - green.w);
    let contrast = max(abs(gradient.x), abs(gradient.y));
    let along = vec2f(gradient.y, -gradient.x) / max(contrast, 1e-4) * saturate(contrast * 8.0 - 0.6);
    let step = along * texel * 0.7;
    return (tap(uv - step) + tap(uv + step)) / 2.0;
}

// It keeps the hue, and whitens only what is far too bright.
fn tone_mapped(color: vec3f) -> vec3f {
    let peak = max(max(color.r, color.g), max(color.b, KNEE));
    let room = 1.0 - KNEE;
    let shown = 1.0 - room * room / (peak + room - KNEE);
    let kept = 1.0 / (1.0 + 0.7 * (peak - shown));
    return color * (shown / peak * kept) + shown * (1.0 - kept);
}

// An sRGB target encodes what it is given, and display values are encoded already.
fn for_target(color: vec3f) -> vec4f {
    if SRGB_TARGET {
        return vec4f(select(pow((color + 0.055) / 1.055, vec3f(2.4)), color / 12.92, color <= vec3f(0.04045)), 1.0);
    }
    return vec4f(color, 1.0);
}

fn developed(pixel: Covering) -> vec4f {
    let gain = pixel.texel_and_gain.z;
    var color: vec3f;
    if SMOOTH_EDGES {
        color = smoothed(pixel.uv, pixel.texel_and_gain.xy, gain);
    } else {
        color = textureLoad(source, vec2u(pixel.clip.xy), 0).rgb;
    }
    let glow = textureSampleLevel(bloom, bilinear, pixel.uv, 0.0).rgb;
    return for_target(tone_mapped(max(color + glow * BLOOM_STRENGTH, vec3f(0.0)) * gain));
}

@fragment
fn develop_fragment(pixel: Covering) -> @location(0) vec4f {
    return developed(pixel);
}

@fragment
fn develop_fragment_packed(pixel: Covering) -> @location(0) u32 {
    return packed(developed(pixel));
}

@fragment
fn copy_fragment(pixel: Covering) -> @location(0) vec4f {
    return for_target(textureLoad(source, vec2u(pixel.clip.xy), 0).rgb);
}
