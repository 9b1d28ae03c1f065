// The exponentials of doubles, and sinh, cosh and tanh.
//
// Each finds e^x as (1 + m) * 2^power, with 1 + m within a factor of sqrt 2 of 1. Arguments are first cut to
// a size at which the result has overflowed or vanished.

// e^(high + low) - 1, where the sum is at most ln(2) / 2 in size and `low` is small.
static double reduced_expm1(double high, double low) {
    double r = keep(high + low);
    return keep(high + keep(low + r * r * exp_polynomial(r)));
}

// The m of e^(high + low), where |high| < 2^11 and |low| < 2^-12.
static double exp_parts(double high, double low, out int power) {
    power = nearest_int(high * 1.4426950408889634);
    double whole = double(power);
    return reduced_expm1(keep(high - whole * ln_2_head), keep(low - whole * ln_2_tail));
}

static double exp_parts(double x, out int power) { return exp_parts(limit(x, 800.0lf), 0.0lf, power); }

double exp(double x) {
    int power;
    double m = exp_parts(x, power);
    return unless_nan(isnan(x), times_power_of_two(1.0 + m, power));
}

double exp2(double x) {
    double cut = limit(x, 1100.0lf);
    int power = nearest_int(cut);
    double m = reduced_expm1(keep(cut - double(power)) * 0.6931471805599453, 0.0lf);
    return unless_nan(isnan(x), times_power_of_two(1.0 + m, power));
}

// ln 10 is 2.3025850653648376, which is a head, plus 2.7629208037533617e-8.
double exp10(double x) {
    double cut = limit(x, 350.0lf);
    double low = keep(cut - head(cut)) * 2.3025850653648376 + cut * 2.7629208037533617e-8;
    int power;
    double m = exp_parts(head(cut) * 2.3025850653648376, low, power);
    return unless_nan(isnan(x), times_power_of_two(1.0 + m, power));
}

// (e^x - 1) / 2^power, from the parts of e^x.
static double scaled_expm1(double m, int power) { return keep(m + keep(1.0 - half_to_the(power))); }

double expm1(double x) {
    int power;
    double m = exp_parts(signbit(x) ? limit(x, 50.0lf) : x, power);
    return isnan(x) || is_below_power(x, -54) ? x : times_power_of_two(scaled_expm1(m, power), power);
}

// With E = e^x - 1, this is (E + E / e^x) / 2, in which nothing cancels.
double sinh(double x) {
    int power;
    double m = exp_parts(abs(x), power);
    double first = scaled_expm1(m, power);
    double sum = first + divide(first, keep(1.0 + m)) * half_to_the(power);
    return odd(x, times_power_of_two(sum, power - 1), isnan(x));
}

double cosh(double x) {
    int power;
    double growth = keep(1.0 + exp_parts(abs(x), power));
    return unless_nan(isnan(x),
                      times_power_of_two(growth + divide(half_to_the(2 * power), growth), power - 1));
}

// With E = e^2x - 1, this is E / (E + 2).
double tanh(double x) {
    int power;
    double m = exp_parts(add_to_exponent(limit(abs(x), 25.0lf), 1), power);
    double above = scaled_expm1(m, power);
    return odd(x, divide(above, keep(above + half_to_the(power - 1))), isnan(x));
}
