// The ground: already in world space, and lit by `terrain_light`.

@vertex
fn terrain_vertex(vertex: Vertex, instance: Instance) -> Shaded {
    return shade_vertex(surface_of(vertex), instance);
}
