// inversesqrt, hypot and cbrt of doubles. Each works on numbers near 1, and puts the exponent back last.

double inversesqrt(double x) {
    int power;
    double m = mantissa_of(x, power);
    double value = divide(1.0lf, square_root(add_to_exponent(m, power & 1)));
    value = isinf(x) ? 0.0lf : infinite_if(is_zero(x), add_to_exponent(value, -(power >> 1)));
    return unless_nan(isnan(x) || is_negative(x), copysign(value, x));
}

double rsqrt(double x) { return inversesqrt(x); }

double hypot(double x, double y) {
    bool infinite = isinf(x) || isinf(y);
    put_larger_first(x, y);
    int power;
    double large = mantissa_of(x, power);
    double small = ldexp(y, -power);
    double value = times_power_of_two(square_root(large * large + small * small), power);
    return infinite_if(infinite, has_exponent(x) ? value : soft_abs(x));
}

// The float function gives an estimate of 17 bits, whose cube is exact. If that falls short of m by the
// fraction d, the root is the estimate times (1 - d)^(-1/3), a series of which four terms are enough.
double cbrt(double x) {
    int power;
    double m = mantissa_of(x, power);
    int third = ((power + 1200) * 21846 >> 16) - 400;  // Rounded down.
    m = add_to_exponent(m, power - 3 * third);
    double estimate = head(double(cbrt(float(m))), 17);
    double d = keep(m - estimate * estimate * estimate) / m;
    double series = 0.3333333333333333 + d * (0.2222222222222222 + d * 0.1728395061728395);
    double value = estimate + keep(estimate * d * series);
    return has_exponent(x) ? copysign(add_to_exponent(value, third), x) : x;
}
