// The lighting equations, on display values. Tests hold them equal to envlight/lighting/shading.py.

const UNDERSIDE_AMBIENT = 0.6;

struct Lit {
    direct: vec3f,
    ambient: vec3f,
}

// An omni slot falls off as 1 / (d / omni_core + 1)^2.
fn slot_light(slot: ModelLight, omni_core: f32, position: vec3f, normal: vec3f) -> Lit {
    let is_omni = slot.kind == OMNI;
    let toward = select(slot.direction, slot.position - position, is_omni);
    let distance = max(length(toward), 1e-6);
    let nearness = select(1.0, omni_core / (distance + omni_core), is_omni);
    let color = slot.color * slot.intensity;
    let everywhere = f32(slot.kind == AMBIENT);
    let cosine = max(dot(toward, normal), 0.0) / distance * (1.0 - everywhere);
    let attenuation = nearness * nearness;
    return Lit(
        color * (cosine * attenuation),
        (slot.ambient * slot.ambient_intensity + color * everywhere) * attenuation,
    );
}

fn toward_light(light: LocalLight, position: vec3f) -> vec3f {
    return light.position - position * light.is_point;
}

fn attenuation_at(distance: f32, light: LocalLight, falloff: Falloff) -> f32 {
    let x = distance * light.inverse_reach;
    let window = 1.0 + x * (falloff.window.x + x * (falloff.window.y + x * x * falloff.window.z));
    let divisor = falloff.divisor.x + distance * (falloff.divisor.y + distance * falloff.divisor.z);
    return select(0.0, window / max(divisor, falloff.floor), x <= 1.0);
}

fn local_light(light: LocalLight, falloff: Falloff, position: vec3f, normal: vec3f) -> Lit {
    let toward = toward_light(light, position);
    let squared = max(dot(toward, toward), 1e-12);
    let per_distance = inverseSqrt(squared);
    let distance = squared * per_distance;
    let cosine = dot(toward, normal) * per_distance;

    let attenuation = attenuation_at(distance, light, falloff);
    let facing = max(cosine + falloff.wrap, 0.0) * (1.0 / (1.0 + falloff.wrap));
    let cone = saturate(dot(light.spot_axis, toward) * per_distance + light.spot_offset);
    let strength = min(light.intensity * attenuation * facing, falloff.cap) * cone * cone;

    let is_point = light.is_point != 0.0;
    return Lit(
        light.color * select(light.intensity * max(cosine, 0.0), strength, is_point),
        light.ambient * select(1.0, attenuation, is_point),
    );
}

// What scales the ambient in the modern look: 1 facing up, and less toward the ground.
fn sky_openness(normal: vec3f) -> f32 {
    return mix(UNDERSIDE_AMBIENT, 1.0, normal.z * 0.5 + 0.5);
}

// A zero normal stays zero.
fn unit_or_zero(vector: vec3f) -> vec3f {
    return vector * inverseSqrt(max(dot(vector, vector), 1e-30));
}
