// How much fog lies before a point. The result is not clamped, so that linear fog interpolates exactly.

fn fog_amount(fog: Fog, from_eye: vec3f, depth: f32) -> f32 {
    let d = select(depth, length(from_eye), fog.by_distance != 0u);
    let linear = d * fog.slope + fog.offset;
    let thickness = d * fog.density;
    // Height fog is the integral of density exp(-falloff rise) along the ray.
    let rise = clamp(fog.falloff * from_eye.z, -60.0, 60.0);
    let is_height = fog.mode == FOG_HEIGHT;
    let exponent = select(thickness * select(1.0, thickness, fog.mode == FOG_SQUARED), rise, is_height);
    let absorbed = 1.0 - exp(-exponent);
    let spread = select(1.0, absorbed / rise, abs(rise) > 1e-3);
    let layered = min(thickness * spread * saturate(linear), 1e6);
    return select(select(absorbed, layered, is_height), linear, fog.mode == FOG_LINEAR);
}
