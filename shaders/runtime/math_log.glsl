// log, log2 and pow.

// (m, e) such that |x| = m * 2^e, with m in [sqrt(1/2), sqrt 2).
vec2 fragpu_split_near_one(float x) {
    int bits = fragpu_normalise(fragpu_magnitude(x));
    int exponent = (bits - 0x3F3504F3) >> 23;
    return vec2(intBitsToFloat(bits - (exponent << 23)), float(exponent));
}

// ln m on [sqrt(1/2), sqrt 2].
float fragpu_log_near_one(float m) {
    float f = fragpu_keep(m - 1.0);
    float series = -0.16608763 + f * (0.14181219 + f * (-0.13244689 + f * (0.12908499 + f * -0.07622862)));
    series = -0.49999988 + f * (0.33333325 + f * (-0.250016 + f * (0.20002 + f * series)));
    return fragpu_keep(f + f * fragpu_keep(f * series));
}

// The last step of a logarithm, given its value for a positive and finite x.
float fragpu_logarithm(float x, float value) {
    uint bits = floatBitsToUint(x);
    bool zero = fragpu_magnitude(x) == 0u;
    uint result = bits == fragpu_infinity_bits ? bits : floatBitsToUint(value);
    return fragpu_unless_nan(bits > fragpu_infinity_bits && !zero,
                             zero ? fragpu_infinity_bits | fragpu_sign_bit : result);
}

float fragpu_lib_log(float x) {
    vec2 split = fragpu_split_near_one(x);
    // ln 2 is 0.693115234375, whose product with the exponent is exact, plus 3.1946183e-5.
    float tail = fragpu_keep(fragpu_log_near_one(split.x) + split.y * 3.1946183e-5);
    return fragpu_logarithm(x, split.y * 0.693115234375 + tail);
}
fragpu_unary_overloads(fragpu_lib_log)

float fragpu_lib_log2(float x) {
    vec2 split = fragpu_split_near_one(x);
    float natural = fragpu_log_near_one(split.x);
    // 1 / ln 2 is 1 + 0.44269504, which is nearer than any one float.
    return fragpu_logarithm(x, split.y + fragpu_keep(natural + fragpu_keep(natural * 0.44269504)));
}
fragpu_unary_overloads(fragpu_lib_log2)

// log2 |x| as a head and a tail, good to 2^-28: pow multiplies its error by up to 128.
// With s = (m - 1) / (m + 1), log2 m is 2 / ln 2 * atanh s.
vec2 fragpu_long_log2(float x) {
    vec2 split = fragpu_split_near_one(x);
    float m = split.x;
    float sum = fragpu_head(m + 1.0);
    vec2 parts =
        fragpu_long_quotient(fragpu_keep(m - 1.0), vec2(sum, fragpu_keep(m - fragpu_keep(sum - 1.0))));
    float s = fragpu_keep(parts.x + parts.y);
    float z = s * s;
    float curve = s * z * (0.9617967 + z * (0.5770788 + z * (0.41192725 + z * 0.3364908)));  // |s| < 0.1716
    // 2 / ln 2 is 2.8857421875, which has 12 bits, less 3.521057e-4.
    float line = fragpu_keep(parts.x * 2.8857421875);
    float rest = fragpu_keep(curve + fragpu_keep(parts.y * 2.88539 - parts.x * 3.521057e-4));
    float head = fragpu_head(split.y + line + rest);
    return vec2(head, fragpu_keep(fragpu_keep(fragpu_keep(split.y - head) + line) + rest));
}

// The bits of 2^(t.x + t.y). Only the last addition rounds much, so whole powers such as 10^3 are exact.
uint fragpu_long_exp2(vec2 t) {
    float coarse = floor(clamp(t.x + t.y, -160.0, 160.0) * 2048.0 + 0.5) * 4.8828125e-4;  // 2^-11
    float n = floor(coarse + 0.5);
    float head = fragpu_keep(coarse - n);
    float tail = clamp(fragpu_keep(t.x - coarse) + t.y, -1e-3, 1e-3);
    // ln 2 is 0.693115234375 + 3.1946183e-5. The first product is a multiple of 2^-23, so adding 1 is exact.
    float line = fragpu_keep(1.0 + head * 0.693115234375);
    float rest = fragpu_exp2_curve(head + tail) + fragpu_keep(tail * 0.6931472 + head * 3.1946183e-5);
    return fragpu_times_power_of_two(line + fragpu_keep(rest), int(n));
}

float fragpu_lib_pow(float x, float y) {
    // Where the exponent is a literal 2, the compiler drops the rest.
    if (floatBitsToUint(y) == 0x40000000u) return x * x;

    // From 2^40 on, y is even, and takes every base but 1 and -1 out of range.
    float exponent = fragpu_limit(y, 1099511627776.0);
    float head = fragpu_head(exponent);
    vec2 logarithm = fragpu_long_log2(x);
    float tail = fragpu_keep(fragpu_keep(exponent - head) * logarithm.x) + exponent * logarithm.y;
    uint bits = fragpu_long_exp2(vec2(fragpu_keep(head * logarithm.x), fragpu_keep(tail)));

    uint base = fragpu_magnitude(x);
    uint power = fragpu_magnitude(y);
    bool extreme = base == 0u || base == fragpu_infinity_bits;
    bits = extreme ? ((base == 0u) == (fragpu_sign(y) != 0u) ? fragpu_infinity_bits : 0u) : bits;
    bool whole = power >= fragpu_one_bits && floor(exponent) == exponent;
    bool odd = whole && floor(exponent * 0.5) != exponent * 0.5;
    bits |= odd ? fragpu_sign(x) : 0u;

    bool one = power == 0u || floatBitsToUint(x) == fragpu_one_bits;
    bool nan = max(base, power) > fragpu_infinity_bits || (fragpu_sign(x) != 0u && !whole && !extreme);
    return fragpu_unless_nan(nan && !one, one ? fragpu_one_bits : bits);
}
fragpu_binary_overloads(fragpu_lib_pow)

// -1 where x is negative and `condition` is 1, and otherwise 1.
#define fragpu_flip_if_negative(x, condition) (1.0 - 2.0 * (1.0 - step(0.0, x)) * (condition))

// The compiler's own pow, which is given a negative base only if the result is a NaN.
#define fragpu_signed_pow(x, y)                                       \
    (pow(fragpu_flip_if_negative(x, step(0.0, -fract(y))) * (x), y) * \
     fragpu_flip_if_negative(x, step(1.0, mod(y, 2.0))))

// Ints become floats first: NVIDIA finds step(float, int) ambiguous.
#define fragpu_constant_pow(x, y) fragpu_signed_pow((1.0 * (x)), (1.0 * (y)))
