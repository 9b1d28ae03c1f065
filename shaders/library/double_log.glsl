// The logarithms of doubles, and asinh, acosh and atanh.

// The m in [0.75, 1.5) for which |x| = m * 2^power.
static double mantissa_near_one(double x, out int power) {
    double m = mantissa_of(x, power);
    int halvings = int(high_word(m) >> 19) & 1;
    power += halvings;
    return add_to_exponent(m, -halvings);
}

// ln(1 + f) for f in [-0.25, 0.5]. With s = f / (2 + f) it is 2 atanh s, whose first term is f - s * f.
static double reduced_log1p(double f) {
    double s = divide(f, keep(2.0 + f));
    double z = s * s;
    return keep(f - keep(s * keep(f - z * log_polynomial(z))));
}

// The logarithm of the m for which |x| = m * 2^power.
static double log_of_mantissa(double x, out int power) {
    return reduced_log1p(keep(mantissa_near_one(x, power) - 1.0));
}

static double plus_multiple_of_ln_2(double x, int count) {
    return double(count) * ln_2_head + keep(x + double(count) * ln_2_tail);
}

// The last step of a logarithm of x, given its value if x is positive and finite.
static double logarithm(double x, double value) {
    value = is_zero(x) ? signed_double(sign_bit, double_infinity_bits) : value;
    return unless_nan(is_negative(x), isfinite(x) ? value : x);
}

double log(double x) {
    int power;
    double part = log_of_mantissa(x, power);
    return logarithm(x, plus_multiple_of_ln_2(part, power));
}

double log2(double x) {
    int power;
    double part = log_of_mantissa(x, power);
    return logarithm(x, double(power) + part * 1.4426950408889634);
}

double log10(double x) {
    int power;
    double part = log_of_mantissa(x, power) * 0.4342944819032518;
    return logarithm(x, double(power) * log10_2_head + keep(part + double(power) * log10_2_tail));
}

// ln((1 + x) * 2^doublings). The rounded sum only chooses the power: f is found from x, with all its bits.
static double log1p_doubled(double x, int doublings) {
    double sum = 1.0 + x;
    int power;
    mantissa_near_one(sum, power);
    double f = keep(ldexp(x, -power) + keep(half_to_the(power) - 1.0));
    return logarithm(sum, plus_multiple_of_ln_2(reduced_log1p(f), power + doublings));
}

double log1p(double x) { return is_below_power(x, -54) ? x : log1p_doubled(x, 0); }

// For a large x, asinh and acosh are both ln(2 x), and so ln(2 (1 + x)).
static double log1p_unless_large(double x, double argument) {
    bool large = !is_below_power(x, 60);
    return log1p_doubled(large ? abs(x) : argument, int(large));
}

double asinh(double x) {
    double square = keep(x * x);
    double argument = abs(x) + divide(square, keep(1.0 + square_root(keep(1.0 + square))));
    return odd(x, log1p_unless_large(x, keep(argument)), isnan(x));
}

double acosh(double x) {
    double excess = keep(x - 1.0);
    double argument = keep(excess + square_root(excess * keep(x + 1.0)));
    return unless_nan(signbit(x) || is_below_power(x, 0), log1p_unless_large(x, argument));
}

double atanh(double x) {
    double ratio = divide(add_to_exponent(abs(x), 1), keep(1.0 - abs(x)));
    double value = infinite_if(!is_below_power(x, 0), add_to_exponent(log1p_doubled(ratio, 0), -1));
    return odd(x, value, is_smaller(1.0lf, x));
}
