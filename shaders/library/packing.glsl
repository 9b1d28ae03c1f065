// The functions that pack two or four floats into a word, the first into its lowest bits.

static uint join_halves(uint low, uint high) { return (low & 0xFFFFu) | (high << 16); }

static uint join_bytes(uvec4 bytes) {
    bytes &= 0xFFu;
    return bytes.x | (bytes.y << 8) | (bytes.z << 16) | (bytes.w << 24);
}

// x, cut to [lowest, 1], as the nearest number of steps of 1 / steps. A NaN gives 0.
static uint to_steps(float x, float lowest, float steps) {
    return isnan(x) ? 0u : uint(int(roundEven(fast_clamp(x, lowest, 1.0) * steps)));
}

// A signed field has one value more below 0 than above it, which also stands for -1.
static float from_steps(int count, int steps) { return divide(float(max(count, -steps)), float(steps)); }

uint packUnorm2x16(vec2 v) { return join_halves(to_steps(v.x, 0.0, 65535.0), to_steps(v.y, 0.0, 65535.0)); }

uint packSnorm2x16(vec2 v) { return join_halves(to_steps(v.x, -1.0, 32767.0), to_steps(v.y, -1.0, 32767.0)); }

uint packUnorm4x8(vec4 v) { return join_bytes(to_steps(v, 0.0, 255.0)); }

uint packSnorm4x8(vec4 v) { return join_bytes(to_steps(v, -1.0, 127.0)); }

vec2 unpackUnorm2x16(uint bits) { return from_steps(ivec2(bits & 0xFFFFu, bits >> 16), 65535); }

vec2 unpackSnorm2x16(uint bits) { return from_steps(ivec2(bits << 16, bits) >> 16, 32767); }

vec4 unpackUnorm4x8(uint bits) {
    return from_steps(ivec4(bits, bits >> 8, bits >> 16, bits >> 24) & 0xFF, 255);
}

vec4 unpackSnorm4x8(uint bits) {
    return from_steps(ivec4(bits << 24, bits << 16, bits << 8, bits) >> 24, 127);
}

// The nearest 16-bit float, with ties to even.
static uint to_float16(float x) {
    uint magnitude = magnitude(x);
    uint normal = (magnitude - (112u << 23) + 0xFFFu + ((magnitude >> 13) & 1u)) >> 13;
    uint denormal = uint(int(roundEven(abs(limit(x, 1.0)) * 16777216.0)));
    uint bits = magnitude < (113u << 23) ? denormal : min(normal, 0x7C00u);
    return (magnitude > infinity_bits ? 0x7E00u : bits) | (sign_of(x) >> 16);
}

static float from_float16(uint bits) {
    uint magnitude = bits & 0x7FFFu;
    uint normal = (magnitude << 13) + (magnitude < 0x7C00u ? 112u << 23 : 224u << 23);
    uint denormal = floatBitsToUint(float(magnitude) * 5.9604645e-8);  // 2^-24
    return uintBitsToFloat((magnitude < 0x400u ? denormal : normal) | ((bits & 0x8000u) << 16));
}

uint packHalf2x16(vec2 v) { return join_halves(to_float16(v.x), to_float16(v.y)); }

vec2 unpackHalf2x16(uint bits) { return vec2(from_float16(bits), from_float16(bits >> 16)); }
