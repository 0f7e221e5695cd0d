// A pixel's bytes, for a target that takes them as one integer. envlight/render/packing.py says why.

override PACKING = 0u;

const PACK_RGBA = 0u;
const PACK_BGRA = 1u;
const PACK_TEN_BITS = 2u;

fn packed(color: vec4f) -> u32 {
    if PACKING == PACK_TEN_BITS {
        let bits = vec4u(vec4i(saturate(color) * vec4f(1023.0, 1023.0, 1023.0, 3.0) + 0.5));
        return bits.r | (bits.g << 10u) | (bits.b << 20u) | (bits.a << 30u);
    }
    return pack4x8unorm(select(color, color.bgra, PACKING == PACK_BGRA));
}
