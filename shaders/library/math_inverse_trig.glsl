// asin, acos and both forms of atan.

// quarters * pi / 2 + angle.x + angle.y, for 0, 1 or 2 quarters. pi / 2 is a float and a correction.
static float add_quarter_turns(float quarters, vec2 angle) {
    return keep(quarters * 1.5707964 + angle.x) + keep(angle.y - quarters * 4.371139e-8);
}

// As a sum of two parts: asin |x| up to 1/2, and past it acos |x|, which is 2 asin sqrt((1 - |x|) / 2).
static vec2 arc(float x, out bool past_half) {
    float a = abs(limit(x, 1.0));
    past_half = a > 0.5;
    float z = past_half ? 0.5 - 0.5 * a : a * a;
    vec2 root = long_root(z);
    // asin s = s + s * series on [0, 1/2], where z is s * s.
    float series =
        z * (0.16666752 + z * (0.074953094 + z * (0.04546915 + z * (0.024184778 + z * 0.042158306))));
    return past_half ? 2.0 * vec2(root.x, root.y + sqrt(z) * series) : vec2(a, keep(a * series));
}

float asin(float x) {
    bool past_half;
    vec2 arc = arc(x, past_half);
    float value = add_quarter_turns(past_half ? 1.0 : 0.0, past_half ? -arc : arc);
    return odd(x, value, magnitude(x) > one_bits);
}

float acos(float x) {
    bool past_half;
    vec2 arc = arc(x, past_half);
    bool negative = sign_of(x) != 0u;
    float quarters = past_half ? (negative ? 2.0 : 0.0) : 1.0;
    float value = add_quarter_turns(quarters, past_half == negative ? -arc : arc);
    return unless_nan(magnitude(x) > one_bits, floatBitsToUint(value));
}

// atan t on [0, 1], as a sum of two parts.
static vec2 arc_of_slope(float t) {
    float z = t * t;
    float series = 0.05792723 + z * (-0.031148937 + z * (0.0108996965 + z * -1.7904058e-3));
    series =
        -0.333333 + z * (0.19998534 + z * (-0.14264102 + z * (0.10951506 + z * (-0.08401582 + z * series))));
    return vec2(t, keep(t * z * series));
}

// The smaller magnitude over the larger, as bits. 0 / 0 is 0, and infinity over infinity is 1.
static uint slope(uint smaller, uint larger) {
    int rise = normalise(smaller);
    int run = normalise(larger);
    float quotient = divide(with_exponent(rise, 0), with_exponent(run, 0));
    bool level = smaller == 0u || (larger == infinity_bits && smaller != larger);
    return level ? 0u : times_power_of_two(quotient, (rise >> 23) - (run >> 23));
}

float atan(float x) {
    float a = abs(limit(x, 1e30));
    bool steep = a > 1.0;
    vec2 arc = arc_of_slope(steep ? 1.0 / a : a);
    float value = add_quarter_turns(steep ? 1.0 : 0.0, steep ? -arc : arc);
    return odd(x, value, isnan(x));
}

float atan(float y, float x) {
    uint rise = magnitude(y);
    uint run = magnitude(x);
    bool steep = rise > run;
    bool behind = sign_of(x) != 0u;
    uint slope = slope(min(rise, run), max(rise, run));
    vec2 arc = arc_of_slope(uintBitsToFloat(slope));
    float value = add_quarter_turns(steep ? 1.0 : behind ? 2.0 : 0.0, steep != behind ? -arc : arc);
    bool tiny = !steep && !behind && slope < 0x39000000u;  // Below 2^-13 the angle is the slope.
    uint bits = tiny ? slope : floatBitsToUint(value);
    return unless_nan(max(rise, run) > infinity_bits, bits | sign_of(y));
}

float atan2(float y, float x) { return atan(y, x); }
