// Walking through a draw's local lights.

// Outdoors a small pool is a uniform, which is quicker to read, and a draw has a bit for each of its lights.
override POOLED = false;
// Where a scene has no such light, the compiler drops its part of the record and all the work that follows from it.
override SPOT_LIGHTS = true;
override DIRECTIONAL_OR_AMBIENT_LIGHTS = true;

const POOL_SLOTS = 32u;
const LIGHTS_A_ROW = 256u;

// The one past the last slot is dark.
@group(0) @binding(5) var<uniform> pool: array<LocalLight, POOL_SLOTS + 1u>;
// Every other draw's list, one after another, four texels a light. The first is dark.
@group(0) @binding(6) var light_table: texture_2d<f32>;

// A place in a list. Each bit of `runs` stands for a run of 2^shift lights that are still to come.
// A software adapter runs a loop's body once even if it has nothing to do, so an empty walk reads the dark light.
struct Walk {
    runs: u32,
    first: u32,
    end: u32,
    shift: u32,
    in_run: u32,
}

// `lights` is an instance's: the pool's bits or the list's start, and then the number of lights.
fn walk_through(lights: vec2u) -> Walk {
    if POOLED {
        return Walk(lights.x, 0u, 0u, 0u, 0u);
    }
    let last = max(lights.y, 1u) - 1u;
    let shift = 32u - countLeadingZeros(last / 32u);
    return Walk(0xffffffffu >> (31u - (last >> shift)), lights.x, lights.x + lights.y, shift, 0u);
}

fn stepped(walk: Walk) -> Walk {
    let in_run = select((walk.in_run + 1u) & ((1u << walk.shift) - 1u), 0u, POOLED);
    return Walk(walk.runs & (walk.runs - u32(in_run == 0u)), walk.first, walk.end, walk.shift, in_run);
}

fn light_at(walk: Walk) -> LocalLight {
    var light: LocalLight;
    if POOLED {
        light = pool[countTrailingZeros(walk.runs)];
    } else {
        let index = walk.first + (countTrailingZeros(walk.runs) << walk.shift) + walk.in_run;
        light = listed_light(select(0u, index, index < walk.end));
    }
    if !SPOT_LIGHTS {
        light.spot_axis = vec3f(0.0);
        light.spot_offset = 1.0;
    }
    if !DIRECTIONAL_OR_AMBIENT_LIGHTS {
        light.ambient = vec3f(0.0);
        light.is_point = 1.0;
    }
    return light;
}

fn listed_light(index: u32) -> LocalLight {
    let at = vec2u(index % LIGHTS_A_ROW * 4u, index / LIGHTS_A_ROW);
    let place = textureLoad(light_table, at, 0);
    let color = textureLoad(light_table, at + vec2u(1u, 0u), 0);
    let spot = textureLoad(light_table, at + vec2u(2u, 0u), 0);
    let ambient = textureLoad(light_table, at + vec2u(3u, 0u), 0);
    return LocalLight(place.xyz, place.w, color.rgb, color.a, spot.xyz, spot.w, ambient.rgb, ambient.a);
}

// The lamps' curve. As constants, its unused terms drop out of the light loop.
override WINDOW_1 = 0.0;
override WINDOW_2 = 0.0;
override WINDOW_4 = 0.0;
override WRAP = 0.0;
override DIVISOR_A = 1.0;
override DIVISOR_B = 0.0;
override DIVISOR_C = 0.0;
override FLOOR = 0.0;
override CAP = 1e30;

fn lamp_falloff() -> Falloff {
    return Falloff(vec3f(WINDOW_1, WINDOW_2, WINDOW_4), WRAP, vec3f(DIVISOR_A, DIVISOR_B, DIVISOR_C), FLOOR, CAP);
}
