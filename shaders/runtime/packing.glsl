// The packing functions of GLSL ES 3.00, which desktop GLSL has in full only from 4.20.
// Accurate maths takes these even where the driver has its own, because NVIDIA's compiler turns
// unpackHalf2x16(packHalf2x16(v)) into v.

uint fragpu_join_halves(uvec2 halves) { return (halves.x & 0xFFFFu) | (halves.y << 16); }

uint fragpu_lib_packUnorm2x16(vec2 v) {
    return fragpu_join_halves(uvec2(roundEven(clamp(v, 0.0, 1.0) * 65535.0)));
}

uint fragpu_lib_packSnorm2x16(vec2 v) {
    return fragpu_join_halves(uvec2(ivec2(roundEven(clamp(v, -1.0, 1.0) * 32767.0))));
}

vec2 fragpu_lib_unpackUnorm2x16(uint bits) { return vec2(bits & 0xFFFFu, bits >> 16) / 65535.0; }

vec2 fragpu_lib_unpackSnorm2x16(uint bits) {
    return max(vec2(ivec2(bits << 16, bits) >> 16) / 32767.0, -1.0);
}

// The nearest 16-bit float, with ties to even.
uint fragpu_to_float16(float x) {
    uint magnitude = fragpu_magnitude(x);
    uint normal = (magnitude - (112u << 23) + 0xFFFu + ((magnitude >> 13) & 1u)) >> 13;
    uint denormal = uint(roundEven(abs(fragpu_limit(x, 1.0)) * 16777216.0));
    uint bits = magnitude < (113u << 23) ? denormal : min(normal, 0x7C00u);
    return (magnitude > fragpu_infinity_bits ? 0x7E00u : bits) | (fragpu_sign(x) >> 16);
}

float fragpu_from_float16(uint bits) {
    uint magnitude = bits & 0x7FFFu;
    uint normal = (magnitude << 13) + (magnitude < 0x7C00u ? 112u << 23 : 224u << 23);
    uint denormal = floatBitsToUint(float(magnitude) * 5.9604645e-8);  // 2^-24
    return uintBitsToFloat((magnitude < 0x400u ? denormal : normal) | ((bits & 0x8000u) << 16));
}

uint fragpu_lib_packHalf2x16(vec2 v) {
    return fragpu_join_halves(uvec2(fragpu_to_float16(v.x), fragpu_to_float16(v.y)));
}

vec2 fragpu_lib_unpackHalf2x16(uint bits) {
    return vec2(fragpu_from_float16(bits), fragpu_from_float16(bits >> 16));
}
