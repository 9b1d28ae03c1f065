// tgamma and lgamma of doubles.
//
// With x = n + f for the nearest whole n, gamma(x) is gamma(2 + f) times the factors f + 2 ... f + n - 1 if
// n >= 2, and otherwise over the factors f + n ... f + 1.

// The size of the product of those factors, as a result in [1, 2] times 2^power. It takes a turn a factor,
// for |n| <= 184. The product has 64 bits, so that its roundings add up to less than a double's one.
static double gamma_factors(double f, int n, out int power) {
    uvec2 product = uvec2(0u, sign_bit);
    power = 0;
    for (int turn = 0; turn < 186; ++turn) {
        int whole = min(n, 2) + turn;
        if (whole >= max(n, 2)) break;
        double factor = whole == 0 ? f : f + double(whole);
        int field;
        uvec4 wide = u128_product(product, u64_left(full_significand(factor, field), 11));
        int carry = int(wide.w >> 31);
        product = carry == 1 ? wide.zw : u64_left(wide.zw, 1) | uvec2(wide.y >> 31, 0u);
        power += field - 1023 + carry;
    }
    return packDouble2x32(round_u64(1023, product));
}

static bool is_pole_of_gamma(double x) { return is_zero(x) || (signbit(x) && is_whole(x)); }

// Beyond 184.25 on either side, the result has overflowed or vanished.
double tgamma(double x) {
    double cut = limit(x, 184.25lf);
    int n = nearest_int(cut), power;
    double f = n == 0 ? x : keep(cut - double(n));
    double factors = gamma_factors(f, n, power);
    double base = keep(1.0 + f * gamma_polynomial(f));
    double size =
        times_power_of_two(n >= 2 ? base * factors : divide(base, factors), n >= 2 ? power : -power);
    bool negative = signbit(x) && !is_odd(trunc(x));
    return unless_nan(isnan(x) || (is_pole_of_gamma(x) && !is_zero(x)),
                      negated_if(negative, infinite_if(is_zero(x), size)));
}

// lgamma(x) for x >= 12 by Stirling's series, given ln x. For x <= -12, the same series with the signs that
// the reflection formula gives it, which then lacks only -ln |sin(pi x) / pi|.
static double stirling_lgamma(double x, double log_size) {
    double inverse = 1.0 / limit(x, 1e30lf);
    double constant = signbit(x) ? -1.4189385332046727lf : 0.4189385332046727lf;  // -1/2 -+ ln(2 pi) / 2
    return keep(x - 0.5) * keep(log_size - 1.0) +
           keep(constant + inverse * stirling_polynomial(inverse * inverse));
}

// The logarithms of two sizes, in a loop so that emulated operators are compiled once.
static dvec2 logs_of_sizes(double first, double second) {
    dvec2 both = dvec2(first, second);
    for (int turn = 0; turn < 2; ++turn) both = dvec2(both.y, log(abs(both.x)));
    return both;
}

// Near its zeros below -2, the result is a difference of larger terms, and has their absolute error.
double lgamma(double x) {
    double whole = floor(x + 0.5);
    double f = is_zero(whole) ? x : keep(x - whole);
    bool near = is_smaller(x, 12.0lf);
    int n = near ? int(whole) : 2, power;
    double factors = gamma_factors(f, n, power);
    dvec2 logs = logs_of_sizes(x, near ? times_power_of_two(factors, power) : f * sinc_polynomial(f * f));

    double first = near ? f * lgamma_polynomial(f) : stirling_lgamma(x, logs.x);
    double second = near || signbit(x) ? negated_if(!near || n < 2, logs.y) : 0.0lf;
    double value = keep(first) + second;
    return unless_nan(isnan(x), infinite_if(isinf(x) || is_pole_of_gamma(x), is_zero(value) ? 0.0lf : value));
}
