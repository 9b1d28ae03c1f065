// asin, acos and both forms of atan.

// quarters * pi / 2 + angle.x + angle.y, for 0, 1 or 2 quarters. pi / 2 is a float and a correction.
float fragpu_add_quarter_turns(float quarters, vec2 angle) {
    return fragpu_keep(quarters * 1.5707964 + angle.x) + fragpu_keep(angle.y - quarters * 4.371139e-8);
}

// As a sum of two parts: asin |x| up to 1/2, and past it acos |x|, which is 2 asin sqrt((1 - |x|) / 2).
vec2 fragpu_arc(float x, out bool past_half) {
    float a = abs(fragpu_limit(x, 1.0));
    past_half = a > 0.5;
    float z = past_half ? 0.5 - 0.5 * a : a * a;
    float root = sqrt(z);
    float head = fragpu_head(root);
    float tail = fragpu_keep(z - head * head) / max(root + head, 1e-10);  // Corrects the driver's root, too.
    // asin s = s + s * series on [0, 1/2], where z is s * s.
    float series =
        z * (0.16666752 + z * (0.074953094 + z * (0.04546915 + z * (0.024184778 + z * 0.042158306))));
    return past_half ? 2.0 * vec2(head, tail + root * series) : vec2(a, fragpu_keep(a * series));
}

float fragpu_lib_asin(float x) {
    bool past_half;
    vec2 arc = fragpu_arc(x, past_half);
    float value = fragpu_add_quarter_turns(past_half ? 1.0 : 0.0, past_half ? -arc : arc);
    return fragpu_odd(x, value, fragpu_magnitude(x) > fragpu_one_bits);
}
fragpu_unary_overloads(fragpu_lib_asin)

float fragpu_lib_acos(float x) {
    bool past_half;
    vec2 arc = fragpu_arc(x, past_half);
    bool negative = fragpu_sign(x) != 0u;
    float quarters = past_half ? (negative ? 2.0 : 0.0) : 1.0;
    float value = fragpu_add_quarter_turns(quarters, past_half == negative ? -arc : arc);
    return fragpu_unless_nan(fragpu_magnitude(x) > fragpu_one_bits, floatBitsToUint(value));
}
fragpu_unary_overloads(fragpu_lib_acos)

// atan t on [0, 1], as a sum of two parts.
vec2 fragpu_arc_of_slope(float t) {
    float z = t * t;
    float series = 0.05792723 + z * (-0.031148937 + z * (0.0108996965 + z * -1.7904058e-3));
    series =
        -0.333333 + z * (0.19998534 + z * (-0.14264102 + z * (0.10951506 + z * (-0.08401582 + z * series))));
    return vec2(t, fragpu_keep(t * z * series));
}

// The smaller magnitude over the larger, as bits. 0 / 0 is 0, and infinity over infinity is 1.
uint fragpu_slope(uint smaller, uint larger) {
    int rise = fragpu_normalise(smaller);
    int run = fragpu_normalise(larger);
    float quotient = fragpu_divide(intBitsToFloat((rise & 0x007FFFFF) | int(fragpu_one_bits)),
                                   intBitsToFloat((run & 0x007FFFFF) | int(fragpu_one_bits)));
    bool level = smaller == 0u || (larger == fragpu_infinity_bits && smaller != larger);
    return level ? 0u : fragpu_times_power_of_two(quotient, (rise >> 23) - (run >> 23));
}

float fragpu_lib_atan(float x) {
    float a = abs(fragpu_limit(x, 1e30));
    bool steep = a > 1.0;
    vec2 arc = fragpu_arc_of_slope(steep ? 1.0 / a : a);
    float value = fragpu_add_quarter_turns(steep ? 1.0 : 0.0, steep ? -arc : arc);
    return fragpu_odd(x, value, fragpu_magnitude(x) > fragpu_infinity_bits);
}
float fragpu_lib_atan(float y, float x) {
    uint rise = fragpu_magnitude(y);
    uint run = fragpu_magnitude(x);
    bool steep = rise > run;
    bool behind = fragpu_sign(x) != 0u;
    uint slope = fragpu_slope(min(rise, run), max(rise, run));
    vec2 arc = fragpu_arc_of_slope(uintBitsToFloat(slope));
    float value = fragpu_add_quarter_turns(steep ? 1.0 : behind ? 2.0 : 0.0, steep != behind ? -arc : arc);
    bool tiny = !steep && !behind && slope < 0x39000000u;  // Below 2^-13 the angle is the slope.
    uint bits = tiny ? slope : floatBitsToUint(value);
    return fragpu_unless_nan(max(rise, run) > fragpu_infinity_bits, bits | fragpu_sign(y));
}
fragpu_unary_overloads(fragpu_lib_atan)
fragpu_binary_overloads(fragpu_lib_atan)
