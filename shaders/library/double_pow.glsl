// pow of doubles, as e^(y ln x). The exponent reaches 745, so it needs ten more bits than a double has.

// 2 atanh(s / 2) as a head and a tail, where s = (m - c) / ((m + c) / 2). That is ln(m / c).
static dvec2 long_log_of_ratio(double m, double c) {
    double difference = keep(m - c);
    double half_m = add_to_exponent(m, -1), half_c = add_to_exponent(c, -1);
    double mean = half_m + half_c;
    double mean_tail = keep(half_m - keep(head(mean) - half_c));
    double inverse = 1.0 / mean;
    double s = difference * inverse;
    double s_tail = keep(keep(difference - head(s) * head(mean)) - head(s) * mean_tail) * inverse;
    double whole_s = keep(head(s) + s_tail);
    double z = whole_s * whole_s;
    return dvec2(head(s), keep(s_tail + whole_s * z * pow_polynomial(z)));
}

// ln |x| as a head and a tail, good to 2^-62. A table has the logarithm of the eighth nearest to the
// mantissa.
static dvec2 long_log(double x) {
    int power;
    double m = mantissa_near_one(x, power);
    int eighths = (int(add_to_exponent(m, 4)) + 1) >> 1;
    dvec2 rest = long_log_of_ratio(m, add_to_exponent(double(eighths), -3));
    double high = keep(double(power) * ln_2_head + log_eighths_heads[eighths - 6]);
    double low = keep(double(power) * ln_2_tail + log_eighths_tails[eighths - 6] + rest.y);
    double first = head(high + rest.x + low);
    return dvec2(first, keep(keep(keep(high - first) + rest.x) + low));
}

// |x|^y for a finite x that is not 0. The exact exponent is head(y) + rest.
static double long_power(double x, double y, double rest) {
    dvec2 logs = long_log(x);
    double high = keep(head(y) * logs.x);
    double low = rest * logs.x + y * logs.y;
    int power;
    double m = exp_parts(limit(high, 1024.0lf), is_below_power(high, 10) ? low : 0.0lf, power);
    return times_power_of_two(1.0 + m, power);
}

// Beyond 2^70, y makes any x but 1 overflow or vanish.
static double power_of_magnitude(double x, double y) {
    y = limit(y, 1e21lf);
    return long_power(x, y, keep(y - head(y)));
}

static double general_pow(double x, double y) {
    double extreme = infinite_if(is_zero(x) == signbit(y), 0.0lf);
    double value = negated_if(signbit(x) && is_odd(y), has_exponent(x) ? power_of_magnitude(x, y) : extreme);
    bool nan = either_is_nan(x, y) || (signbit(x) && has_exponent(x) && !is_whole(y));
    return is_zero(y) || unpackDouble2x32(x) == double_one_bits ? 1.0lf : unless_nan(nan, value);
}

// Small enough to be inlined, so that a constant y of 2 leaves only the product.
double pow(double x, double y) { return y == 2.0 ? x * x : general_pow(x, y); }
