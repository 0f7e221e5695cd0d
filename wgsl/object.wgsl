// Instances of a mesh: lit by `entity_light` outdoors, and by `interior_light` in a cell.

@vertex
fn object_vertex(vertex: Vertex, instance: Instance) -> Shaded {
    let position = world_from_mesh(instance, vertex.position);
    // Scaled up first, since a tiny object's cofactors would vanish when squared.
    let turned = world_from_mesh_normal(instance, vertex.normal);
    let normal = unit_or_zero(turned / max(max(abs(turned.x), abs(turned.y)), max(abs(turned.z), 1e-30)));
    return shade_vertex(Surface(position, normal, vertex.uv, vertex.color, material.luminosity, vec3f(0.0)), instance);
}
