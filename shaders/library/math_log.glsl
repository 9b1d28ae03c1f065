// The logarithms.

// (m, e) such that |x| = m * 2^e, with m in [sqrt(1/2), sqrt 2).
static vec2 split_near_one(float x) {
    int bits = normalise(magnitude(x));
    int exponent = (bits - 0x3F3504F3) >> 23;
    return vec2(intBitsToFloat(bits - (exponent << 23)), float(exponent));
}

// ln(1 + f), where 1 + f is in [sqrt(1/2), sqrt 2].
static float log_near_one(float f) {
    float series = -0.16608763 + f * (0.14181219 + f * (-0.13244689 + f * (0.12908499 + f * -0.07622862)));
    series = -0.49999988 + f * (0.33333325 + f * (-0.250016 + f * (0.20002 + f * series)));
    return keep(f + f * keep(f * series));
}

// The last step of a logarithm, given its value for a positive and finite x.
static float logarithm(float x, float value) {
    uint bits = floatBitsToUint(x);
    bool zero = magnitude(x) == 0u;
    uint result = bits == infinity_bits ? bits : floatBitsToUint(value);
    return unless_nan(bits > infinity_bits && !zero, zero ? infinity_bits | sign_bit : result);
}

// natural + exponent * ln 2. ln 2 is 0.693115234375, whose product with the exponent is exact,
// plus 3.1946183e-5.
static float add_octaves(float natural, float exponent) {
    return exponent * 0.693115234375 + keep(natural + exponent * 3.1946183e-5);
}

float log(float x) {
    vec2 split = split_near_one(x);
    return logarithm(x, add_octaves(log_near_one(keep(split.x - 1.0)), split.y));
}

float log2(float x) {
    vec2 split = split_near_one(x);
    float natural = log_near_one(keep(split.x - 1.0));
    // 1 / ln 2 is 1 + 0.44269504, which is nearer than any one float.
    return logarithm(x, split.y + keep(natural + keep(natural * 0.44269504)));
}

float log10(float x) {
    vec2 split = split_near_one(x);
    float natural = log_near_one(keep(split.x - 1.0));
    // 1 / ln 10 is 1/2 less 0.06570552. log10 2 is 0.301025390625, which has 12 bits, plus 4.605039e-6.
    float tail = natural * 0.5 + keep(split.y * 4.605039e-6 - natural * 0.06570552);
    return logarithm(x, split.y * 0.301025390625 + keep(tail));
}

// ln(1 + x) + octaves * ln 2, for a finite x above -1.
static float log_of_one_plus(float x, float octaves) {
    float sum = keep(1.0 + x);
    vec2 split = split_near_one(sum);
    bool near = split.y == 0.0;
    float lost = keep(x - keep(sum - 1.0)) / sum;  // What the sum's rounding took from the logarithm.
    float natural = log_near_one(near ? x : keep(split.x - 1.0)) + (near ? 0.0 : lost);
    return add_octaves(keep(natural), split.y + octaves);
}

float log1p(float x) {
    x = keep(x);
    return magnitude(x) < 0x33000000u ? x : logarithm(1.0 + x, log_of_one_plus(x, 0.0));  // 2^-25
}
