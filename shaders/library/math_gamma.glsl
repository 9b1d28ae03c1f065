// The gamma function and its logarithm. scripts/float_coefficients.py prints the polynomials.
//
// Both rest on gamma(a + 1) = a gamma(a), which brings an argument down to [1, 2), and on
// gamma(-a) = -pi / (a sin(pi a) gamma(a)).

// (a - 1)(a - 2) ... (a - 5), without the factors that are below 1. Each factor is exact.
static float five_factors(float a) {
    vec4 first = driver_max(a - vec4(1.0, 2.0, 3.0, 4.0), 1.0);
    return first.x * first.y * first.z * first.w * driver_max(a - 5.0, 1.0);
}

static float ten_factors(float a) { return five_factors(a) * five_factors(a - 5.0); }

static float twenty_factors(float a) { return ten_factors(a) * ten_factors(a - 10.0); }

// a |sin(pi a)| / pi for a >= 0, but without the factor a where it is below 1.
static float reflection(float a) {
    float f = fract(a);
    float r = driver_min(f, 1.0 - f);
    float z = r * r;
    float series = -1.644934 + z * (0.8117413 + z * (-0.19072859 + z * (0.025991103 + z * -1.981877e-3)));
    return keep(r + r * keep(z * series)) * driver_max(a, 1.0);
}

// gamma(1 + f) on [0, 1]. It is exactly 1 at both ends, so factorials are exact while a float can hold them.
static float gamma_near_one(float f) {
    float series = -0.379848 + f * (0.23798017 + f * (-0.094770715 + f * 0.017393528));
    series =
        0.57721555 + f * (-0.4118215 + f * (0.49510735 + f * (-0.48016894 + f * (0.46169698 + f * series))));
    return 1.0 + keep(f * keep(f - 1.0) * series);
}

// ln gamma(1 + f) on [0, 1].
static float log_gamma_near_one(float f) {
    float series = -0.0745077 + f * (0.055220127 + f * (-0.03220818 + f * (0.012195887 + f * -2.1498236e-3)));
    series =
        0.5772157 + f * (-0.24525212 + f * (0.15544719 + f * (-0.11520278 + f * (0.092026055 + f * series))));
    return keep(f * keep(f - 1.0) * series);
}

static bool is_negative_whole(float x) { return signbit(x) && magnitude(x) >= one_bits && floor(x) == x; }

float tgamma(float x) {
    // Past 41, the result is infinite on one side and far below the normal floats on the other.
    float a = abs(limit(x, 41.5));
    int scale = a > 21.0 ? 80 : 0;  // The product is held 2^scale too small, so that it cannot overflow.
    float product = keep(twenty_factors(a) * with_exponent(0, -scale)) * twenty_factors(a - 20.0);
    float rising = keep(product * gamma_near_one(fract(a)));

    bool negative = signbit(x);
    float inverse = keep(1.0 / keep(negative ? rising * reflection(a) : a));
    float size = negative ? inverse : a < 1.0 ? rising * inverse : rising;
    uint bits = times_power_of_two(size, negative ? -scale : scale);
    bool even = (int(limit(x, 16777216.0)) & 1) == 0;
    return unless_nan(isnan(x) || is_negative_whole(x), bits | (even ? sign_of(x) : 0u));
}

// Stirling's series for ln gamma(a), for a >= 16.
static float stirling(float a) {
    float t = 1.0 / a;
    return (a - 0.5) * keep(log(a) - 1.0) + keep(0.41893853 + t * (0.083333336 + t * t * -2.7777778e-3));
}

// ln |gamma x|. For a negative x it is a difference, so near its zeros only the absolute error is small.
float lgamma(float x) {
    float a = uintBitsToFloat(magnitude(x));
    bool large = a >= 16.0;
    float start = keep(large ? stirling(a) : log_gamma_near_one(fract(a)));
    float factors = large ? 1.0 : ten_factors(a) * five_factors(a - 10.0);
    bool reflected = signbit(x) && isnormal(x);  // Near 0 both sides are -ln a.
    float rest = keep(log(reflected ? factors * reflection(a) : a < 1.0 ? a : factors));
    float value = reflected ? -start - rest : a < 1.0 ? start - rest : start + rest;
    uint bits = a == 1.0 || a == 2.0 ? 0u : floatBitsToUint(value);
    return unless_nan(isnan(x), isinf(x) || is_negative_whole(x) ? infinity_bits : bits);
}
