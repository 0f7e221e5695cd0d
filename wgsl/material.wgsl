// A surface's material: group 1. What would cost time at every pixel is a constant of the pipeline.

override TEXTURED = false;
override MASKED = false;
override BLENDED = false;
override WATER = false;
override GLOSSY = false;
// False for a surface that is unlit, or black but for its glow.
override TAKES_LIGHT = true;
// With a the surface's alpha: pixel = source (SOURCE + SOURCE_A a) + destination (BEHIND + BEHIND_A a).
override SOURCE = 1.0;
override SOURCE_A = 0.0;
override BEHIND = 0.0;
override BEHIND_A = 0.0;

struct Material {
    color: vec4f,
    emissive: vec3f,
    group: u32,
    luminosity: f32,
    diffuse: f32,
    cutoff: f32,
    gloss: f32,
    unlit: u32,
}

@group(1) @binding(0) var<uniform> material: Material;
@group(1) @binding(1) var surface_texture: texture_2d<f32>;
@group(1) @binding(2) var surface_sampler: sampler;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) color: vec4f,
    // A sphere around the triangles that meet here. Its radius is negative if they all lie in this vertex's plane.
    @location(4) around: vec4f,
}

fn texel_at(uv: vec2f) -> vec4f {
    if TEXTURED {
        return textureSample(surface_texture, surface_sampler, uv);
    }
    return vec4f(1.0);
}

fn masked_out(alpha: f32) -> bool {
    return MASKED && alpha < material.cutoff;
}

fn only_adds() -> bool {
    return BEHIND == 1.0 && BEHIND_A == 0.0;
}

// Every blend, as the one premultiplied blend state takes it.
fn premultiplied(color: vec3f, alpha: f32) -> vec4f {
    return vec4f(color * (SOURCE + SOURCE_A * alpha), 1.0 - BEHIND - BEHIND_A * alpha);
}
