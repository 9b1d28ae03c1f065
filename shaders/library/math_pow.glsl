// pow and exp10, whose exponents need more bits than a float has.

// log2 |x| as a head and a tail, good to 2^-28: pow multiplies its error by up to 128.
// With s = (m - 1) / (m + 1), log2 m is 2 / ln 2 * atanh s.
static vec2 long_log2(float x) {
    vec2 split = split_near_one(x);
    float m = split.x;
    float sum = head(m + 1.0);
    vec2 parts = long_quotient(keep(m - 1.0), vec2(sum, keep(m - keep(sum - 1.0))));
    float s = keep(parts.x + parts.y);
    float z = s * s;
    float curve = s * z * (0.9617967 + z * (0.5770788 + z * (0.41192725 + z * 0.3364908)));  // |s| < 0.1716
    // 2 / ln 2 is 2.8857421875, which has 12 bits, less 3.521057e-4.
    float line = keep(parts.x * 2.8857421875);
    float rest = keep(curve + keep(parts.y * 2.88539 - parts.x * 3.521057e-4));
    float head = head(split.y + line + rest);
    return vec2(head, keep(keep(keep(split.y - head) + line) + rest));
}

// The bits of 2^(t.x + t.y). Only the last addition rounds much, so whole powers such as 10^3 are exact.
static uint long_exp2(vec2 t) {
    float coarse = floor(fast_clamp(t.x + t.y, -160.0, 160.0) * 2048.0 + 0.5) * 4.8828125e-4;  // 2^-11
    float n = floor(coarse + 0.5);
    float head = keep(coarse - n);
    float tail = fast_clamp(keep(t.x - coarse) + t.y, -1e-3, 1e-3);
    // ln 2 is 0.693115234375 + 3.1946183e-5. The first product is a multiple of 2^-23, so adding 1 is exact.
    float line = keep(1.0 + head * 0.693115234375);
    float rest = exp2_curve(head + tail) + keep(tail * 0.6931472 + head * 3.1946183e-5);
    return times_power_of_two(line + keep(rest), int(n));
}

// The bits of |x|^y for a finite x that is not 0. The exact exponent is head(y) + rest.
static uint long_power(float x, float y, float rest) {
    vec2 logarithm = long_log2(x);
    float tail = keep(rest * logarithm.x) + y * logarithm.y;
    return long_exp2(vec2(keep(head(y) * logarithm.x), keep(tail)));
}

static float general_power(float x, float y) {
    // From 2^40 on, y is even, and takes every base but 1 and -1 out of range.
    float exponent = limit(y, 1099511627776.0);
    uint bits = long_power(x, exponent, keep(exponent - head(exponent)));

    uint base = magnitude(x);
    uint power = magnitude(y);
    bool extreme = base == 0u || base == infinity_bits;
    bits = extreme ? ((base == 0u) == (sign_of(y) != 0u) ? infinity_bits : 0u) : bits;
    bool whole = power >= one_bits && floor(exponent) == exponent;
    bool odd = whole && floor(exponent * 0.5) != exponent * 0.5;
    bits |= odd ? sign_of(x) : 0u;

    bool one = power == 0u || floatBitsToUint(x) == one_bits;
    bool nan = max(base, power) > infinity_bits || (sign_of(x) != 0u && !whole && !extreme);
    return unless_nan(nan && !one, one ? one_bits : bits);
}

// Where the exponent is a constant 2, only the multiplication is left.
float pow(float x, float y) { return floatBitsToUint(y) == 0x40000000u ? x * x : general_power(x, y); }

float exp10(float x) {
    float exponent = limit(x, 50.0);
    float head = head(exponent);
    // log2 10 is 3.322265625, which has 12 bits, less 3.375301e-4.
    float tail = keep(exponent - head) * 3.322265625 - keep(exponent * 3.375301e-4);
    return unless_nan(isnan(x), long_exp2(vec2(keep(head * 3.322265625), keep(tail))));
}
