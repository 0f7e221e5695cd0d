// What the two looks share. Each defines `Shaded`, `shade_vertex` and `shade_pixel` on top of this.

override VIEWER_LIGHT = false;
// For triangles so long that fog, measured at their corners, would be wrong between them.
override FOG_PER_PIXEL = false;
override SHOW = 0u;

const SHOW_LIGHT = 1u;
const SHOW_SUN = 2u;
const SHOW_BURN = 3u;
const SHOW_HEAT = 4u;
const SHOW_CELLS = 5u;

// A vertex in world space.
struct Surface {
    position: vec3f,
    normal: vec3f,
    uv: vec2f,
    color: vec4f,
    around: vec4f,
    luminosity: f32,
    burned: vec3f,
}

fn surface_of(v: Vertex) -> Surface {
    return Surface(v.position, v.normal, v.uv, v.color, v.around, material.luminosity, vec3f(0.0));
}

// The light that both looks work out at the vertices. The sun is apart, since it alone casts shadows.
struct BroadLight {
    sun: vec3f,
    direct: vec3f,
    ambient: vec3f,
}

// The loop tests at its end, since a software adapter would run its body once more just to leave it.
fn broad_light(surface: Surface, instance: Instance) -> BroadLight {
    var light = BroadLight(vec3f(0.0), surface.burned, lighting.ambient);
    var index = 0u;
    loop {
        let slot = lighting.slots[index];
        let lit = slot_light(slot, frame.omni_core, surface.position, surface.normal);
        let is_sun = f32(index == 0u && slot.kind == DIRECTIONAL);
        light.sun += lit.direct * is_sun;
        light.direct += lit.direct * (1.0 - is_sun);
        light.ambient += lit.ambient;
        index += 1u;
        continuing {
            break if index >= lighting.count;
        }
    }
    if VIEWER_LIGHT {
        let lit = local_light(frame.viewer, frame.viewer_falloff, surface.position, surface.normal);
        light.direct += lit.direct * instance.switches.x;
    }
    if SHOW == SHOW_CELLS {
        // So that a dark room shows its colour too.
        light.ambient = max(light.ambient, vec3f(0.6));
    }
    return light;
}

// The debug views that show light alone draw every surface white, and without fog.
fn shows_surfaces() -> bool {
    return SHOW == 0u || SHOW >= SHOW_CELLS;
}

fn tint_of(surface: Surface, instance: Instance) -> vec4f {
    let own = select(material.color, frame.water, WATER && frame.water.a >= 0.0) * surface.color;
    if SHOW == SHOW_CELLS {
        return vec4f(own.rgb * cell_color(instance.cell), own.a);
    }
    return vec4f(select(vec3f(1.0), own.rgb, shows_surfaces()), own.a);
}

fn glow_of(instance: Instance) -> vec3f {
    return material.emissive * (frame.dimmers[material.group] * instance.switches.y * f32(shows_surfaces()));
}

fn cell_color(cell: i32) -> vec3f {
    // Steps of the golden angle keep neighbours apart.
    let hue = fract(f32(cell) * 0.618034);
    return select(0.75 + 0.5 * cos(6.283185 * (hue - vec3f(0.0, 0.333, 0.667))), vec3f(1.0), cell < 0);
}

// Dark for none, then blue, green and yellow to red at 8, and white from 16.
fn heat_color(instance: Instance, normal: vec3f) -> vec3f {
    let count = f32(instance.lights.y) + instance.switches.x;
    let ramp = saturate(1.5 - abs(min(count, 8.0) / 2.3 - vec3f(3.0, 2.0, 1.0)));
    let heat = select(mix(ramp, vec3f(1.0), saturate(count / 8.0 - 1.0)), vec3f(0.1), count == 0.0);
    return heat * (0.85 + 0.15 * dot(normal, vec3f(0.3, -0.5, 0.8)));
}

fn shown_texel(uv: vec2f) -> vec4f {
    let texel = texel_at(uv);
    return vec4f(select(vec3f(1.0), texel.rgb, shows_surfaces()), texel.a);
}

// Water leaves an alpha of 0 in the target, which is where streaks may fall.
fn finished(color: vec3f, alpha: f32, vertex_fog: f32, fog_color: vec3f, fragment: vec4f) -> vec4f {
    var fogged = color;
    if shows_surfaces() && !only_adds() {
        var amount = vertex_fog;
        if FOG_PER_PIXEL {
            amount = fog_before(eye_from_fragment(fragment));
        }
        fogged = mix(color, fog_color, saturate(amount));
    }
    if BLENDED {
        return premultiplied(fogged, alpha);
    }
    return vec4f(fogged, f32(!WATER));
}

@fragment
fn surface_fragment(shaded: Shaded) -> @location(0) vec4f {
    return shade_pixel(shaded);
}

@fragment
fn surface_fragment_packed(shaded: Shaded) -> @location(0) u32 {
    return packed(shade_pixel(shaded));
}
