// The hyperbolic functions and their inverses.

// (e^|x| + side * e^-|x|) / 2. Halving comes first, as e^|x| overflows before the result does.
static float hyperbola(float x, float side) {
    uint rising = scaled_exp(uintBitsToFloat(magnitude(x)), -1);
    float value = uintBitsToFloat(rising);
    return rising > 0x4B000000u ? value : value + side * 0.25 / value;  // Past 2^23 the other half is lost.
}

float sinh(float x) {
    // On [0, 1], where the halves would cancel, a polynomial.
    float a = abs(limit(x, 1.0));
    float z = a * a;
    float series = z * (0.16666667 + z * (8.3333105e-3 + z * (1.9842896e-4 + z * 2.7822132e-6)));
    float value = a < 1.0 ? a + a * keep(series) : hyperbola(x, -1.0);
    return odd(x, value, isnan(x));
}

float cosh(float x) { return unless_nan(isnan(x), floatBitsToUint(hyperbola(x, 1.0))); }

float tanh(float x) {
    // On [0, 0.625], where the subtraction from 1 would cancel, a polynomial.
    float a = abs(limit(x, 10.0));
    float z = a * a;
    float series =
        z * (-0.3333328 + z * (0.1333141 + z * (-0.05373714 + z * (0.020630825 + z * -5.695813e-3))));
    float far = 1.0 - 2.0 / (uintBitsToFloat(scaled_exp(2.0 * a, 0)) + 1.0);
    return odd(x, a < 0.625 ? a + a * keep(series) : far, isnan(x));
}

// From 2^30 on, a square would overflow long before the result, and asinh and acosh are both ln 2x.
static bool is_far_on_hyperbola(float x) { return magnitude(x) >= 0x4E800000u; }

float asinh(float x) {
    float a = uintBitsToFloat(magnitude(x));
    bool far = is_far_on_hyperbola(x);
    // ln(a + sqrt(a * a + 1)), with the 1 taken out of the sum before it can cancel.
    float excess = a + keep(a * a / (1.0 + sqrt(a * a + 1.0)));
    float value = log_of_one_plus(keep(far ? a : excess), far ? 1.0 : 0.0);
    return odd(x, isinf(x) ? a : value, isnan(x));
}

float acosh(float x) {
    float above = keep(keep(x) - 1.0);
    bool far = is_far_on_hyperbola(x);
    vec2 root = long_root(keep(above * above + 2.0 * above));
    float value = log_of_one_plus(keep(far ? x : root.x + keep(root.y + above)), far ? 1.0 : 0.0);
    uint bits = floatBitsToUint(x);
    return unless_nan(bits < one_bits || bits > infinity_bits, isinf(x) ? bits : floatBitsToUint(value));
}

float atanh(float x) {
    float a = abs(limit(x, 1.0));
    float value = 0.5 * keep(log_of_one_plus(keep(divide(2.0 * a, keep(1.0 - a))), 0.0));
    return odd(x, a == 1.0 ? uintBitsToFloat(infinity_bits) : value, magnitude(x) > one_bits);
}
