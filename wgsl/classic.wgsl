// As the games do it: display values are summed and clamped at each vertex, and then multiply the texel.

struct Shaded {
    @builtin(position) @invariant clip: vec4f,
    @location(0) color: vec4f,
    @location(1) uv_and_fog: vec3f,
    // A software adapter reads this faster than it reads a uniform.
    @location(2) @interpolate(flat, either) fog_color: vec3f,
}

fn shade_vertex(surface: Surface, instance: Instance) -> Shaded {
    let broad = broad_light(surface, instance);
    var lit = Lit(broad.sun + broad.direct, broad.ambient);
    var walk = walk_through(instance.lights);
    loop {
        let lamp = local_light(light_at(walk), lamp_falloff(), surface.position, surface.normal);
        lit.direct += lamp.direct;
        lit.ambient += lamp.ambient;
        walk = stepped(walk);
        continuing {
            break if walk.runs == 0u;
        }
    }

    var light = saturate(surface.luminosity + lit.ambient + material.diffuse * lit.direct);
    light = select(light, vec3f(1.0), material.unlit != 0u);
    if SHOW == SHOW_SUN {
        light = broad.sun * material.diffuse;
    } else if SHOW == SHOW_BURN {
        light = surface.burned;
    } else if SHOW == SHOW_HEAT {
        light = heat_color(instance, surface.normal);
    }

    let tint = tint_of(surface, instance);
    let from_eye = surface.position - frame.eye;
    return Shaded(
        clip_from_eye(from_eye),
        vec4f(tint.rgb * light + glow_of(instance), tint.a),
        vec3f(surface.uv, fog_before(from_eye)),
        frame.fog.color,
    );
}

fn shade_pixel(shaded: Shaded) -> vec4f {
    let color = shown_texel(shaded.uv_and_fog.xy) * shaded.color;
    if masked_out(color.a) {
        discard;
    }
    return finished(color.rgb, color.a, shaded.uv_and_fog.z, shaded.fog_color, shaded.clip);
}
