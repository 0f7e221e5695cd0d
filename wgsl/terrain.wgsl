// The ground: already in world space, and lit by `terrain_light`.

@vertex
fn terrain_vertex(vertex: Vertex, instance: Instance) -> Shaded {
    let surface = Surface(vertex.position, vertex.normal, vertex.uv, vertex.color, material.luminosity, vec3f(0.0));
    return shade_vertex(surface, instance);
}
