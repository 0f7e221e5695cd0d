// The modern look: lamps and the sun's shadow at every pixel, with highlights, and no clamp.

// 0 for no shadows; otherwise the side of the square of taps in each map.
override SHADOW_TAPS = 0u;
override LAMP_HIGHLIGHTS = true;

struct Shaded {
    @builtin(position) @invariant clip: vec4f,
    // What multiplies the lamps' light.
    @location(0) tint: vec4f,
    // The next two are tinted already, and carry the UV.
    @location(1) steady_and_u: vec4f,
    @location(2) sun_and_v: vec4f,
    @location(3) position_and_fog: vec4f,
    @location(4) normal_and_diffuse: vec4f,
    // A place in each shadow map. The fourth lanes hold the place in the shadowed disc.
    @location(5) in_map_0: vec4f,
    @location(6) in_map_1: vec4f,
    @location(7) in_map_2: vec3f,
    @location(8) @interpolate(flat, either) fog_color: vec3f,
    @location(9) @interpolate(flat, either) lights: vec4u,
    @location(10) @interpolate(flat, either) map_weights: vec3f,
}

// All the lamps that a triangle passes over, for being faint, add less than this together.
const UNSEEN = 1.5 / 255.0;

// At least as much as a light adds anywhere on the triangles that meet at this vertex.
fn most_from(light: LocalLight, surface: Surface) -> f32 {
    let radius = abs(surface.around.w);
    let toward = toward_light(light, surface.around.xyz);
    let distance = length(toward);
    // Flat triangles lie in a disc, which is thinner than the sphere and faces one way. Water's normal is bent later.
    let is_flat = surface.around.w < 0.0 && !WATER;
    let height = dot(toward_light(light, surface.position), surface.normal);
    let across = length(toward - surface.normal * dot(toward, surface.normal));
    let gap = max(select(distance - radius, length(vec2f(max(across - radius, 0.0), height)), is_flat), 1e-6);
    let facing = select(1.0, max(height / gap, height / (distance + radius)) + WRAP, is_flat);
    let steepness = length(light.spot_axis);
    let cone = saturate((dot(light.spot_axis, toward) + 2.0 * steepness * radius) / max(distance, 1e-6) + light.spot_offset);
    let color = abs(light.color * light.intensity) * (saturate(facing) * cone * cone * material.diffuse) + abs(light.ambient);
    return max(max(color.r, color.g), color.b) * select(1e9, attenuation_at(gap, light, lamp_falloff()), light.is_point != 0.0);
}

// The walk without the runs that cannot show here, so that a pixel pays only for the lamps around it.
fn lights_near(surface: Surface, lights: vec2u) -> vec4u {
    let faintest = UNSEEN * inverseSqrt(f32(max(lights.y, 1u)));
    var walk = walk_through(lights);
    var runs = 0u;
    loop {
        let lowest_bit = walk.runs & (0u - walk.runs);
        runs |= select(0u, lowest_bit, most_from(light_at(walk), surface) > faintest);
        walk = stepped(walk);
        continuing {
            break if walk.runs == 0u;
        }
    }
    return vec4u(runs, walk.first, walk.end, walk.shift);
}

fn shade_vertex(surface: Surface, instance: Instance) -> Shaded {
    let broad = broad_light(surface, instance);
    var steady = surface.luminosity + broad.ambient * sky_openness(surface.normal) + material.diffuse * broad.direct;
    var sun = broad.sun * material.diffuse;
    var lights = instance.lights;
    if material.unlit != 0u || SHOW == SHOW_HEAT {
        steady = select(vec3f(1.0), heat_color(instance, surface.normal), SHOW == SHOW_HEAT);
        sun = vec3f(0.0);
        lights = vec2u(0u);
    }
    if SHOW == SHOW_SUN {
        steady = vec3f(0.0);
        lights = vec2u(0u);
    }

    let tint = tint_of(surface, instance) * vec4f(vec3f(OUTPUT_SCALE), 1.0);
    let from_eye = surface.position - frame.eye;
    var shaded: Shaded;
    shaded.clip = clip_from_eye(from_eye);
    shaded.tint = tint;
    shaded.steady_and_u = vec4f(tint.rgb * steady + glow_of(instance) * OUTPUT_SCALE, surface.uv.x);
    shaded.sun_and_v = vec4f(tint.rgb * sun, surface.uv.y);
    shaded.position_and_fog = vec4f(surface.position, fog_before(from_eye));
    shaded.normal_and_diffuse = vec4f(surface.normal, material.diffuse);
    shaded.fog_color = frame.fog.color * OUTPUT_SCALE;
    shaded.lights = lights_near(surface, lights);
    if SHADOW_TAPS > 0u {
        let lifted = vec4f(surface.position + surface.normal * shadows.normal_offset, 1.0);
        let in_disc = (surface.position.xy - shadows.centre) * shadows.per_radius;
        shaded.in_map_0 = vec4f(lifted * shadows.map_from_world[0], in_disc.x);
        shaded.in_map_1 = vec4f(lifted * shadows.map_from_world[1], in_disc.y);
        shaded.in_map_2 = lifted * shadows.map_from_world[2];
        shaded.map_weights = shadows.weights;
    }
    return shaded;
}

fn shade_in_map(map: u32, place: vec3f) -> f32 {
    if SHADOW_TAPS == 1u {
        return 1.0 - textureSampleCompareLevel(shadow_maps, shadow_sampler, place.xy, map, place.z);
    }
    var lit = 0.0;
    for (var tap = 0u; tap < SHADOW_TAPS * SHADOW_TAPS; tap++) {
        let step = vec2f(vec2u(tap % SHADOW_TAPS, tap / SHADOW_TAPS)) - f32(SHADOW_TAPS - 1u) / 2.0;
        lit += textureSampleCompareLevel(shadow_maps, shadow_sampler, place.xy + step * shadows.texel, map, place.z);
    }
    return 1.0 - lit / f32(SHADOW_TAPS * SHADOW_TAPS);
}

fn sunlit(shaded: Shaded) -> f32 {
    if SHADOW_TAPS == 0u {
        return 1.0;
    }
    let shade = vec3f(
        shade_in_map(0u, shaded.in_map_0.xyz),
        shade_in_map(1u, shaded.in_map_1.xyz),
        shade_in_map(2u, shaded.in_map_2),
    );
    let in_disc = vec2f(shaded.in_map_0.w, shaded.in_map_1.w);
    return 1.0 - dot(shade, shaded.map_weights) * saturate((1.0 - dot(in_disc, in_disc)) * 5.0);
}

// Blinn's highlight, with Schlick's stand-in for the power, squared for a shorter tail.
fn highlight(normal: vec3f, toward_eye: vec3f, toward_light: vec3f, sharpness: f32) -> f32 {
    let cosine = saturate(dot(normal, unit_or_zero(toward_eye + toward_light)));
    let lobe = cosine / (sharpness - sharpness * cosine + cosine);
    return lobe * lobe;
}

// Crossing waves, which flatten with distance before they could alias.
fn rippled(position: vec3f, distance: f32) -> vec3f {
    let p = position.xy / frame.units_per_metre;
    let t = frame.ripple_s;
    let long = sin(vec2f(dot(p, vec2f(0.9, 0.5)), dot(p, vec2f(-0.6, 1.3))) + t * vec2f(1.1, 0.9));
    let short = sin(vec2f(dot(p, vec2f(3.7, -1.9)), dot(p, vec2f(1.7, 4.9))) + long.yx * 1.7 + t * vec2f(2.3, 1.9));
    let calm = 1.0 / (1.0 + distance / frame.units_per_metre / 30.0);
    return normalize(vec3f((long * 0.03 + short * (0.035 + 0.05 * frame.rain) * calm) * calm, 1.0));
}

fn shade_pixel(shaded: Shaded) -> vec4f {
    let texel = shown_texel(vec2f(shaded.steady_and_u.w, shaded.sun_and_v.w));
    var alpha = texel.a * shaded.tint.a;
    if masked_out(alpha) {
        discard;
    }
    let position = shaded.position_and_fog.xyz;
    var normal = unit_or_zero(shaded.normal_and_diffuse.xyz);
    let shines = (GLOSSY || WATER) && TAKES_LIGHT && shows_surfaces();
    var toward_eye = vec3f(0.0);
    var sharpness = 0.0;
    if shines {
        toward_eye = unit_or_zero(frame.eye - position);
        sharpness = select(exp2(1.0 + 7.0 * material.gloss), 600.0, WATER);
        if WATER {
            normal = rippled(position, distance(frame.eye, position));
        }
    }

    // Display values are near the square root of light, so lamps add as the root of their squares.
    var lamps_squared = vec3f(0.0);
    var glints = vec3f(0.0);
    var walk = Walk(shaded.lights.x, shaded.lights.y, shaded.lights.z, shaded.lights.w, 0u);
    loop {
        let light = light_at(walk);
        let lit = local_light(light, lamp_falloff(), position, normal);
        let lamp = lit.direct * shaded.normal_and_diffuse.w + lit.ambient;
        lamps_squared += lamp * lamp;
        if shines && LAMP_HIGHLIGHTS && !WATER {
            glints += lit.direct * highlight(normal, toward_eye, unit_or_zero(toward_light(light, position)), sharpness);
        }
        walk = stepped(walk);
        continuing {
            break if walk.runs == 0u || !TAKES_LIGHT;
        }
    }

    let in_sun = sunlit(shaded);
    let lamps = select(vec3f(0.0), shaded.tint.rgb * sqrt(lamps_squared), TAKES_LIGHT);
    var color = texel.rgb * (shaded.steady_and_u.rgb + shaded.sun_and_v.rgb * in_sun + lamps);
    if shines {
        let sun = lighting.slots[0];
        let toward_sun = sun.direction * f32(sun.kind == DIRECTIONAL);
        let facing = saturate(dot(normal, toward_sun) * 6.0) * in_sun;
        glints += sun.color * (sun.intensity * facing * highlight(normal, toward_eye, toward_sun, sharpness));
        if WATER {
            let steepness = saturate(dot(normal, toward_eye));
            let grazing = (1.0 - steepness) * (1.0 - steepness);
            let mirrored = (0.05 + 0.45 * grazing * grazing) * (0.6 + 0.4 * in_sun);
            let sky = mix(frame.horizon, frame.zenith, sqrt(saturate(reflect(-toward_eye, normal).z)));
            color = mix(color, sky * OUTPUT_SCALE, mirrored);
            alpha = mix(alpha, 1.0, mirrored);
        }
        color += glints * (select(material.gloss * 0.6, 1.2, WATER) * OUTPUT_SCALE);
    }
    return finished(color, alpha, shaded.position_and_fog.w, shaded.fog_color, shaded.clip);
}

// Outdoors, depth is drawn first, so that all of the above is done only for what shows.
@vertex
fn depth_vertex(vertex: Vertex, instance: Instance) -> @builtin(position) @invariant vec4f {
    return clip_from_eye(world_from_mesh(instance, vertex.position) - frame.eye);
}

@fragment
fn depth_fragment() {}
