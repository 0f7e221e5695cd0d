// What makes a fixture look lit, in the pool or out of it: a halo in the air, and a streak on the water.

const STREAK_FADE_M = 58.0;

struct Fixture {
    @location(0) position_and_radius: vec4f,
    // Its colour, dimmed, and the height of the water that it shines on.
    @location(1) color_and_water: vec4f,
    @location(2) spot: vec4f,
    // The part of the screen through which its cell is seen: left, bottom, right and top.
    @location(3) rect: vec4f,
}

struct Glow {
    @builtin(position) clip: vec4f,
    @location(0) color: vec3f,
    // The place in the quad, from -1 to 1, and for a streak the ripples' phase and how hard they bend it.
    @location(1) place: vec4f,
}

fn corner_of(index: u32) -> vec2f {
    return vec2f(vec2u(index % 2u, index / 2u)) * 2.0 - 1.0;
}

// What is left of a fixture's colour toward `direction`, past its cone and the fog.
fn seen_color(fixture: Fixture, direction: vec3f) -> vec3f {
    let cone = saturate(fixture.spot.w - dot(fixture.spot.xyz, direction));
    let clear = 1.0 - saturate(fog_before(fixture.position_and_radius.xyz - frame.eye));
    return fixture.color_and_water.rgb * (cone * clear * OUTPUT_SCALE);
}

@vertex
fn halo_vertex(@builtin(vertex_index) index: u32, fixture: Fixture) -> Glow {
    let from_eye = fixture.position_and_radius.xyz - frame.eye;
    let radius = fixture.position_and_radius.w;
    let distance = max(length(from_eye), 1e-6);
    let centre = clip_from_eye(from_eye);
    let spread = vec2f(length(frame.right), length(frame.up)) * radius;
    // Held to its cell's part of the screen, so that it does not glow through the wall beside a door.
    let edge = clamp(centre.xy + corner_of(index) * spread, fixture.rect.xy * abs(centre.w), fixture.rect.zw * abs(centre.w));
    // Drawn nearer than it is, so that neither its lantern nor the wall behind cuts it.
    let nearer = max(1.0 - radius / distance, 0.25);
    // It fades before it could fill the screen.
    let fade = saturate(distance / radius * 0.5 - 0.6);
    let color = seen_color(fixture, -from_eye / distance) * (fade * 0.55);
    let clip = vec4f(edge * f32(fade > 0.0), centre.z / nearer, centre.w);
    return Glow(clip, color, vec4f((edge - centre.xy) / spread, 0.0, 0.0));
}

@fragment
fn halo_fragment(glow: Glow) -> @location(0) vec4f {
    let squared = dot(glow.place.xy, glow.place.xy);
    let window = saturate(1.0 - squared);
    return vec4f(glow.color * (window * window / (1.0 + 7.0 * squared)), 0.0);
}

// A quad on the water, along the line to the eye, around the spot where a mirror would show the fixture.
@vertex
fn streak_vertex(@builtin(vertex_index) index: u32, fixture: Fixture) -> Glow {
    let corner = corner_of(index);
    let lamp = fixture.position_and_radius.xyz;
    let water = fixture.color_and_water.w;
    let metre = frame.units_per_metre;
    let height = lamp.z - water;
    let eye_height = max(frame.eye.z - water, 0.0);
    let toward_eye = frame.eye.xy - lamp.xy;
    let distance = max(length(toward_eye), 1e-6);
    let along = toward_eye / distance;

    // Ripples spread the image from under the lamp to well past the mirror's spot.
    let ends = vec2f(0.4, 1.7) * height + vec2f(0.0, 1.0) * metre;
    let shares = ends / (ends + eye_height);
    let share = select(shares.x, shares.y, corner.y > 0.0);
    // As wide on the screen at the near end as at the far one.
    let half_width = (0.15 * metre + 0.6 * fixture.position_and_radius.w) * (1.0 - share * 0.8);
    let ground = lamp.xy + along * (share * distance) + vec2f(along.y, -along.x) * (corner.x * half_width);
    let from_eye = vec3f(ground, water) - frame.eye;

    let toward_water = normalize(vec3f(along * distance, -height - eye_height));
    // Small and distant fixtures give less, since more and more stands between them and the water.
    let far = distance / metre / STREAK_FADE_M;
    let strength = min(0.95 * fixture.position_and_radius.w / metre, 1.4) / (1.0 + far * far * far);
    let color = seen_color(fixture, toward_water) * (strength * f32(eye_height > 0.0));
    let phase = dot(ground, vec2f(0.7, 0.4)) / metre + corner.y * 13.0 * sqrt(height / metre) + frame.ripple_s * 2.5;
    // A little nearer along its ray, so that it wins over the water and nothing else.

    return Glow(clip_from_eye(from_eye * 0.995), color, vec4f(corner, phase, 0.28 + 0.15 * frame.rain));
}

@fragment
fn streak_fragment(glow: Glow) -> @location(0) vec4f {
    let waves = sin(glow.place.z * vec2f(1.0, 2.63));
    let across = (glow.place.x + (waves.x * 0.6 + waves.y * 0.4) * glow.place.w) * 1.6;
    let body = saturate(1.0 - across * across) * (1.0 - glow.place.y * glow.place.y);
    return vec4f(glow.color * (body * body * (0.6 + 0.4 * waves.y)), 0.0);
}
