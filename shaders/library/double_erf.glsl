// erf and erfc of doubles. Each is 1 less the other, so only the one that is below about 1/2 is computed.

// For |x| < 1/2.
static double central_erf(double x) { return soft_multiply(x, erf_polynomial(x * x)); }

// erfc |x| for |x| >= 1/2: e^(-x^2) times a factor that changes slowly. The square is in two parts, as
// the exponential would magnify its rounding.
static double outer_erfc(double x) {
    double a = limit(abs(x), 27.5lf);
    double u = divide(1.0lf, keep(a + 4.0));
    double factor = u * erfc_polynomial(keep(u - 0.125));
    int power;
    double m = exp_parts(-keep(head(a) * head(a)), keep(head(a) - a) * (head(a) + a), power);
    return times_power_of_two(factor + factor * m, power);
}

double erf(double x) {
    return unless_nan(isnan(x), copysign(is_below_power(x, -1) ? central_erf(x) : 1.0 - outer_erfc(x), x));
}

double erfc(double x) {
    bool central = is_below_power(x, -1);
    double part = central ? central_erf(x) : outer_erfc(x);
    return unless_nan(isnan(x), central || signbit(x) ? (central ? 1.0lf : 2.0lf) - part : part);
}
