// One textured triangle over the whole screen: the least that a textured picture can cost.

@group(0) @binding(0) var surface_texture: texture_2d<f32>;
@group(0) @binding(1) var surface_sampler: sampler;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn floor_vertex(@builtin(vertex_index) index: u32) -> Corner {
    let corner = vec2f(vec2u(index % 2u, index / 2u)) * 4.0 - 1.0;
    return Corner(vec4f(corner, 0.5, 1.0), corner * 2.0);
}

@fragment
fn floor_fragment(corner: Corner) -> @location(0) vec4f {
    return textureSample(surface_texture, surface_sampler, corner.uv);
}
