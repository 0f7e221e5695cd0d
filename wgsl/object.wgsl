// Instances of a mesh: lit by `entity_light` outdoors, and by `interior_light` in a cell.

@vertex
fn object_vertex(vertex: Vertex, instance: Instance) -> Shaded {
    var surface = surface_of(vertex);
    surface.position = world_from_mesh(instance, vertex.position);
    // Scaled up first, since a tiny object's cofactors would vanish when squared.
    let turned = world_from_mesh_normal(instance, vertex.normal);
    surface.normal = unit_or_zero(turned / max(max(abs(turned.x), abs(turned.y)), max(abs(turned.z), 1e-30)));
    surface.around = vec4f(world_from_mesh(instance, vertex.around.xyz), vertex.around.w * instance.stretch);
    return shade_vertex(surface, instance);
}
