// exp, exp2 and the hyperbolic functions.

// The bits of e^x * 2^scale, for any x but a NaN.
uint fragpu_scaled_exp(float x, int scale) {
    x = fragpu_limit(x, 110.0);
    float n = floor(x * 1.442695 + 0.5);
    // ln 2 is 0.693115234375, whose product with n is exact, plus 3.1946183e-5.
    float r = fragpu_keep(fragpu_keep(x - n * 0.693115234375) - n * 3.1946183e-5);
    // e^r = 1 + r + r * r * series on [-0.35, 0.35].
    float series = 0.49999994 + r * (0.16666517 + r * (0.041668285 + r * (8.369248e-3 + r * 1.3820456e-3)));
    return fragpu_times_power_of_two(1.0 + fragpu_keep(r + r * r * series), int(n) + scale);
}

float fragpu_lib_exp(float x) {
    return fragpu_unless_nan(fragpu_magnitude(x) > fragpu_infinity_bits, fragpu_scaled_exp(x, 0));
}
fragpu_unary_overloads(fragpu_lib_exp)

// 2^f - 1 - f ln 2 on [-0.501, 0.501].
float fragpu_exp2_curve(float f) {
    float series = 9.618079e-3 + f * (1.3333873e-3 + f * (1.545558e-4 + f * 1.5191054e-5));
    return f * f * (0.2402265 + f * (0.055504106 + f * series));
}

float fragpu_lib_exp2(float x) {
    float limited = fragpu_limit(x, 160.0);
    float n = floor(limited + 0.5);
    float f = fragpu_keep(limited - n);
    float power = 1.0 + fragpu_keep(f * 0.6931472 + fragpu_exp2_curve(f));
    return fragpu_unless_nan(fragpu_magnitude(x) > fragpu_infinity_bits,
                             fragpu_times_power_of_two(power, int(n)));
}
fragpu_unary_overloads(fragpu_lib_exp2)

// (e^|x| + side * e^-|x|) / 2. Halving comes first, as e^|x| overflows before the result does.
float fragpu_hyperbola(float x, float side) {
    uint rising = fragpu_scaled_exp(uintBitsToFloat(fragpu_magnitude(x)), -1);
    float value = uintBitsToFloat(rising);
    return rising > 0x4B000000u ? value : value + side * 0.25 / value;  // Past 2^23 the other half is lost.
}

float fragpu_lib_sinh(float x) {
    // On [0, 1], where the halves would cancel, a polynomial.
    float a = abs(fragpu_limit(x, 1.0));
    float z = a * a;
    float series = z * (0.16666667 + z * (8.3333105e-3 + z * (1.9842896e-4 + z * 2.7822132e-6)));
    float value = a < 1.0 ? a + a * fragpu_keep(series) : fragpu_hyperbola(x, -1.0);
    return fragpu_odd(x, value, fragpu_magnitude(x) > fragpu_infinity_bits);
}
fragpu_unary_overloads(fragpu_lib_sinh)

float fragpu_lib_cosh(float x) {
    return fragpu_unless_nan(fragpu_magnitude(x) > fragpu_infinity_bits,
                             floatBitsToUint(fragpu_hyperbola(x, 1.0)));
}
fragpu_unary_overloads(fragpu_lib_cosh)

float fragpu_lib_tanh(float x) {
    // On [0, 0.625], where the subtraction from 1 would cancel, a polynomial.
    float a = abs(fragpu_limit(x, 10.0));
    float z = a * a;
    float series =
        z * (-0.3333328 + z * (0.1333141 + z * (-0.05373714 + z * (0.020630825 + z * -5.695813e-3))));
    float far = 1.0 - 2.0 / (uintBitsToFloat(fragpu_scaled_exp(2.0 * a, 0)) + 1.0);
    return fragpu_odd(x, a < 0.625 ? a + a * fragpu_keep(series) : far,
                      fragpu_magnitude(x) > fragpu_infinity_bits);
}
fragpu_unary_overloads(fragpu_lib_tanh)
