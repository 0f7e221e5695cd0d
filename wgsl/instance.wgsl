// One drawn thing: an object, a cell or a piece of terrain.

struct Instance {
    // The rows of world-from-mesh.
    @location(5) row_x: vec4f,
    @location(6) row_y: vec4f,
    @location(7) row_z: vec4f,
    // Its local lights, as `walk_through` takes them.
    @location(8) lights: vec2u,
    @location(9) cell: i32,
    // x: whether the viewer light reaches it. y: whether its fixtures glow.
    @location(10) switches: vec4f,
    // The most that its transform lengthens anything.
    @location(11) stretch: f32,
}

fn world_from_mesh(instance: Instance, position: vec3f) -> vec3f {
    return vec4f(position, 1.0) * mat3x4f(instance.row_x, instance.row_y, instance.row_z);
}

// By cofactors, which unlike the inverse exist for a flattening matrix too.
fn world_from_mesh_normal(instance: Instance, normal: vec3f) -> vec3f {
    let x = instance.row_x.xyz;
    let y = instance.row_y.xyz;
    let z = instance.row_z.xyz;
    let turned = normal * mat3x3f(cross(y, z), cross(z, x), cross(x, y));
    return select(turned, -turned, dot(x, cross(y, z)) < 0.0);
}
