// A room's surfaces: in world space, lit by `interior_light`, with their static light burned in and no luminosity.

// One colour for each fixture group, so that a dimmer needs no new burn-in.
struct Burned {
    @location(12) always: vec4f,
    @location(13) lamps: vec4f,
    @location(14) windows: vec4f,
    @location(15) neon: vec4f,
}

@vertex
fn cell_vertex(vertex: Vertex, instance: Instance, groups: Burned) -> Shaded {
    var surface = surface_of(vertex);
    surface.luminosity = 0.0;
    surface.burned = mat4x3f(groups.always.rgb, groups.lamps.rgb, groups.windows.rgb, groups.neon.rgb) * frame.dimmers;
    return shade_vertex(surface, instance);
}
