// What the maths functions share. src/kernel/helper_library.hpp says how these files reach a kernel.
//
// Drivers fuse and reorder arithmetic, flush denormals and assume that no float is a NaN. So special
// values are tested and made as bits, and a step whose rounding matters is fenced by fragpu_keep.
//
// Each polynomial minimises the worst relative error of its function over the stated interval. It was
// fitted by Lawson's reweighted least squares on 1,000 Chebyshev nodes; the coefficients were rounded
// to floats one at a time from the lowest, and the rest fitted again after each.

#define fragpu_sign_bit 0x80000000u

#define fragpu_one_bits 0x3F800000u

#define fragpu_infinity_bits 0x7F800000u

#define fragpu_nan_bits 0x7FC00000u

#define fragpu_unary_overloads(f)                           \
    vec2 f(vec2 a) { return vec2(f(a.x), f(a.y)); }         \
    vec3 f(vec3 a) { return vec3(f(a.x), f(a.y), f(a.z)); } \
    vec4 f(vec4 a) { return vec4(f(a.x), f(a.y), f(a.z), f(a.w)); }

#define fragpu_binary_overloads(f)                                                 \
    vec2 f(vec2 a, vec2 b) { return vec2(f(a.x, b.x), f(a.y, b.y)); }              \
    vec3 f(vec3 a, vec3 b) { return vec3(f(a.x, b.x), f(a.y, b.y), f(a.z, b.z)); } \
    vec4 f(vec4 a, vec4 b) { return vec4(f(a.x, b.x), f(a.y, b.y), f(a.z, b.z), f(a.w, b.w)); }

// The bits of |x|. They are ordered as the numbers are, with every NaN above infinity.
uint fragpu_magnitude(float x) { return floatBitsToUint(x) & 0x7FFFFFFFu; }

uint fragpu_sign(float x) { return floatBitsToUint(x) & fragpu_sign_bit; }

// The last step of a function: `bits` as a float, unless the result is a NaN.
float fragpu_unless_nan(bool nan, uint bits) { return uintBitsToFloat(nan ? fragpu_nan_bits : bits); }

// x, hidden from the compiler's algebra by a zero that it cannot see.
float fragpu_keep(float x) { return intBitsToFloat(floatBitsToInt(x) ^ (fragpu_draw.x >> 31)); }

// The first 12 significant bits of x. The product of two heads is exact, and so is x less its head.
float fragpu_head(float x) { return uintBitsToFloat(floatBitsToUint(x) & 0xFFFFF000u); }

// x with its magnitude cut to `limit`, be it an infinity or a NaN.
float fragpu_limit(float x, float limit) {
    return uintBitsToFloat(min(fragpu_magnitude(x), floatBitsToUint(limit)) | fragpu_sign(x));
}

// The last step of an odd function that is x near 0, given its value at |x|.
float fragpu_odd(float x, float value, bool nan) {
    bool tiny = fragpu_magnitude(x) < 0x39000000u;  // 2^-13
    return fragpu_unless_nan(nan, tiny ? floatBitsToUint(x) : floatBitsToUint(value) ^ fragpu_sign(x));
}

// a / (b.x + b.y) as a head and a tail, good to 2^-32 however roughly the driver divides. b.x is a head.
vec2 fragpu_long_quotient(float a, vec2 b) {
    float reciprocal = 1.0 / fragpu_keep(b.x + b.y);
    float head = fragpu_head(a * reciprocal);
    float rest = fragpu_keep(a - head * b.x) - head * b.y;
    return vec2(head, fragpu_keep(rest * reciprocal));
}

// a / b to half an ULP, where GLSL allows 2.5. Both are far from the ends of the range.
float fragpu_divide(float a, float b) {
    float head = fragpu_head(b);
    vec2 quotient = fragpu_long_quotient(a, vec2(head, fragpu_keep(b - head)));
    return quotient.x + quotient.y;
}

// A denormal's bits as they would be if the exponent field could go below 1. Others stay as they are.
int fragpu_normalise(uint magnitude) {
    return magnitude < 0x00800000u ? floatBitsToInt(float(int(magnitude))) - (149 << 23) : int(magnitude);
}

// The bits of x * 2^n for a positive normal x. They overflow to infinity, and underflow gradually.
uint fragpu_times_power_of_two(float x, int n) {
    int bits = floatBitsToInt(x);
    int exponent = (bits >> 23) + n;
    int fraction = bits & 0x007FFFFF;
    int denormal = (((fraction | 0x00800000) >> clamp(-exponent, 0, 31)) + 1) >> 1;
    int normal = (exponent << 23) | fraction;
    return exponent > 254 ? fragpu_infinity_bits : uint(exponent > 0 ? normal : denormal);
}
