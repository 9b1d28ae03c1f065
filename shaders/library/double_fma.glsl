// a * b + c with one rounding.

// For finite numbers, of which only c may be 0. Both terms are u128s that start at bit 124 or 125, which
// leaves room for a carry and a sign. The one with the lower exponent is moved down to match the other.
static double finite_fma(double a, double b, double c) {
    int a_field, b_field, c_field;
    uvec4 product =
        u128_product(u64_left(full_significand(a, a_field), 10), u64_left(full_significand(b, b_field), 10));
    uvec4 addend = uvec4(0u, 0u, u64_left(full_significand(c, c_field), 8));
    int product_field = a_field + b_field - 1023;
    c_field = is_zero(c) ? product_field : c_field;
    uint product_sign = sign_of(a) ^ sign_of(b);

    bool product_leads = product_field >= c_field;
    int field = max(product_field, c_field);
    uvec4 moved = u128_right_sticky(product_leads ? addend : product, field - min(product_field, c_field));
    uvec4 sum =
        u128_add(product_leads ? product : addend, product_sign == sign_of(c) ? moved : u128_negate(moved));
    uint flip = sum.w & sign_bit;

    int zeros;
    uvec2 significand = u128_leading_bits(flip == 0u ? sum : u128_negate(sum), zeros);
    uvec2 bits = round_u64(field + 3 - zeros, significand);
    return sum == uvec4(0u) ? 0.0lf : signed_double((product_leads ? product_sign : sign_of(c)) ^ flip, bits);
}

// Where a or b is 0, or any of the three is not finite.
static double special_fma(double a, double b, double c) {
    bool zero = is_zero(a) || is_zero(b);
    bool infinite = isinf(a) || isinf(b);
    uint product_sign = sign_of(a) ^ sign_of(b);
    bool nan =
        either_is_nan(a, b) || isnan(c) || (infinite && (zero || (isinf(c) && product_sign != sign_of(c))));
    double finite = is_zero(c) ? signed_double(product_sign & sign_of(c), uvec2(0u)) : c;
    return unless_nan(nan, infinite ? signed_double(product_sign, double_infinity_bits) : finite);
}

double fma(double a, double b, double c) {
    if (driver_fuses && !doubles_are_soft) return driver_fma(a, b, c);
    return has_exponent(a) && has_exponent(b) && isfinite(c) ? finite_fma(a, b, c) : special_fma(a, b, c);
}
