// The functions that take a double apart, scale it, or step to its neighbour.

// Whether x has an exponent: it is finite, and not 0.
static bool has_exponent(double x) { return isfinite(x) && !is_zero(x); }

double frexp(double x, out int exponent) {
    int power;
    double fraction = copysign(add_to_exponent(mantissa_of(x, power), -1), x);
    exponent = has_exponent(x) ? power + 1 : 0;
    return has_exponent(x) ? fraction : x;
}

double ldexp(double x, int n) {
    int field;
    uvec2 guarded = u64_left(full_significand(x, field), 10);
    uvec2 bits = round_or_underflow(field + min(max(n, -4096), 4096), guarded);
    return has_exponent(x) ? signed_double(sign_of(x), bits) : x;
}

double scalbn(double x, int n) { return ldexp(x, n); }

int ilogb(double x) {
    int power;
    mantissa_of(x, power);
    return is_zero(x) ? int(sign_bit) : isfinite(x) ? power : 0x7FFFFFFF;
}

double logb(double x) {
    double special = signed_double(sign_bit, double_infinity_bits);
    return is_zero(x) ? special : isfinite(x) ? double(ilogb(x)) : abs(x);
}

double nextafter(double x, double y) {
    uvec2 one = uvec2(1u, 0u);
    bool outwards = sign_of(x) == sign_of(y) && is_smaller(x, y);
    uvec2 bits = outwards ? u64_add(magnitude(x), one) : u64_sub(magnitude(x), one);
    double next = is_zero(x) ? signed_double(sign_of(y), one) : signed_double(sign_of(x), bits);
    return unless_nan(either_is_nan(x, y), rank_of(x) == rank_of(y) ? y : next);
}
