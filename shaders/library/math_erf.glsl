// The error function and its complement. scripts/float_coefficients.py prints the polynomials.

// erfc |x|. It is e^(-x * x) / (|x| + 2) times a function that is nearly flat, and is 0 from 10.06 on.
static float gaussian_tail(float x) {
    float a = abs(limit(x, 10.5));
    float scale = 1.0 / (a + 2.0);
    float t = keep(keep(a - 2.0) * scale);
    float series =
        6.4382018e-3 + t * (3.0366133e-3 + t * (-7.324776e-4 + t * (-5.2249944e-4 + t * -4.08057e-5)));
    series = 1.0215827 +
             t * (-0.68716085 + t * (0.27947128 + t * (-0.036436696 + t * (-0.02150079 + t * series))));
    // The square takes two parts, as e^x multiplies its error by up to 100.
    float head = head(a);
    int exponent;
    float power = split_exp(-vec2(keep(head * head), keep(keep(a - head) * (a + head))), exponent);
    return uintBitsToFloat(times_power_of_two(power * series * scale, exponent));
}

float erf(float x) {
    // On [0, 1], where the subtraction from 1 would cancel, a polynomial.
    float a = abs(limit(x, 1.0));
    float z = a * a;
    float series = 5.1877024e-3 + z * (-8.004129e-4 + z * 7.832542e-5);
    series = 0.62837917 + z * (-0.37612626 + z * (0.11283581 + z * (-0.026853537 + z * series)));
    float value = a < 1.0 ? a * keep(0.5 + keep(series)) : 1.0 - gaussian_tail(x);
    return unless_nan(isnan(x), floatBitsToUint(value) | sign_of(x));
}

float erfc(float x) {
    float tail = gaussian_tail(x);
    return unless_nan(isnan(x), floatBitsToUint(magnitude(x) == 0u ? 1.0 : signbit(x) ? 2.0 - tail : tail));
}
