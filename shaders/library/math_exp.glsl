// exp, expm1 and exp2.

// The r in [-0.35, 0.35], as a sum of two parts, for which x.x + x.y = r + n ln 2. |n| is below 2^9.
static vec2 reduce_by_ln2(vec2 x, out float n) {
    n = floor((x.x + x.y) * 1.442695 + 0.5);
    // ln 2 is 0.693115234375, whose product with n is exact, plus 3.1946183e-5.
    return vec2(keep(x.x - n * 0.693115234375), x.y - n * 3.1946183e-5);
}

// e^r - 1 - r on [-0.35, 0.35].
static float exp_curve(float r) {
    return r * r * (0.49999994 + r * (0.16666517 + r * (0.041668285 + r * (8.369248e-3 + r * 1.3820456e-3))));
}

// e^(x.x + x.y) / 2^exponent, which is near 1.
static float split_exp(vec2 x, out int exponent) {
    float n;
    vec2 parts = reduce_by_ln2(x, n);
    float r = keep(parts.x + parts.y);
    exponent = int(n);
    return 1.0 + keep(r + exp_curve(r));
}

// The bits of e^x * 2^scale, for any x but a NaN.
static uint scaled_exp(float x, int scale) {
    int exponent;
    float power = split_exp(vec2(limit(x, 110.0), 0.0), exponent);
    return times_power_of_two(power, exponent + scale);
}

float exp(float x) { return unless_nan(isnan(x), scaled_exp(x, 0)); }

float expm1(float x) {
    float n;
    vec2 r = reduce_by_ln2(vec2(limit(x, 110.0), 0.0), n);
    // 2^n (1 + r + curve) - 1, adding the large terms first, as they cancel exactly.
    float scale = with_exponent(0, clamp(int(n), -30, 30));
    float line = keep(keep(scale - 1.0) + scale * r.x);
    float value = line + scale * keep(r.y + exp_curve(keep(r.x + r.y)));
    uint bits = n > 30.0 ? scaled_exp(x, 0) : floatBitsToUint(value);
    return magnitude(x) < 0x33000000u ? x : unless_nan(isnan(x), bits);  // 2^-25
}

// 2^f - 1 - f ln 2 on [-0.501, 0.501].
static float exp2_curve(float f) {
    float series = 9.618079e-3 + f * (1.3333873e-3 + f * (1.545558e-4 + f * 1.5191054e-5));
    return f * f * (0.2402265 + f * (0.055504106 + f * series));
}

float exp2(float x) {
    float limited = limit(x, 160.0);
    float n = floor(limited + 0.5);
    float f = keep(limited - n);
    float power = 1.0 + keep(f * 0.6931472 + exp2_curve(f));
    return unless_nan(isnan(x), times_power_of_two(power, int(n)));
}
