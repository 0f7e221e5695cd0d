// A room's surfaces: in world space, lit by `interior_light`, with their static light burned in and no luminosity.

// One colour for each fixture group, so that a dimmer needs no new burn-in.
struct Burned {
    @location(10) always: vec4f,
    @location(11) lamps: vec4f,
    @location(12) windows: vec4f,
    @location(13) neon: vec4f,
}

@vertex
fn cell_vertex(vertex: Vertex, instance: Instance, groups: Burned) -> Shaded {
    let burned = mat4x3f(groups.always.rgb, groups.lamps.rgb, groups.windows.rgb, groups.neon.rgb) * frame.dimmers;
    return shade_vertex(Surface(vertex.position, vertex.normal, vertex.uv, vertex.color, 0.0, burned), instance);
}
