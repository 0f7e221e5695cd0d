// What stands in the sun's way, drawn into one shadow map.

@group(0) @binding(0) var<uniform> map_from_world: mat3x4f;

struct Cast {
    @builtin(position) clip: vec4f,
    @location(0) uv_and_alpha: vec3f,
}

@vertex
fn caster_vertex(vertex: Vertex, instance: Instance) -> Cast {
    let place = vec4f(world_from_mesh(instance, vertex.position), 1.0) * map_from_world;
    // What is nearer to the sun than the map begins still casts its shadow.
    let clip = vec4f(place.x * 2.0 - 1.0, 1.0 - place.y * 2.0, max(place.z, 0.0), 1.0);
    return Cast(clip, vec3f(vertex.uv, vertex.color.a * material.color.a));
}

@fragment
fn caster_fragment(caster: Cast) {
    if masked_out(texel_at(caster.uv_and_alpha.xy).a * caster.uv_and_alpha.z) {
        discard;
    }
}

// Empties the scissored part of a map.
@vertex
fn eraser_vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2u(index % 2u, index / 2u)) * 4.0 - 1.0, 1.0, 1.0);
}
