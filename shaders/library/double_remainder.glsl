// The remainders of doubles, which are exact.

// |x| modulo |y|, and the last 32 bits of the quotient, for a finite x and a y that is not 0.
//
// This is long division of the significands. A turn covers 27 of the at most 2,097 bits between the two
// exponents, so a quotient below 2^27 takes one.
static double long_remainder(double x, double y, out uint quotient) {
    int above, below;
    uvec2 rest = full_significand(x, above);
    uvec2 divisor = full_significand(y, below);
    uint inverse = reciprocal(u64_right(divisor, 21).x);
    uint digits = 0u;
    for (int turn = 0; turn < 78; ++turn) {
        int count = min(above - below - 27 * turn, 27);
        if (count <= 0) break;
        digits = (digits << count) + quotient_bits(rest, divisor, inverse, count);
    }
    uvec2 whole = uvec2(digits, 0u);
    correct_estimate(whole, rest, divisor);

    int shift = u64_leading_zeros(rest) - 1;
    uvec2 bits = rest == uvec2(0u) ? rest : round_or_underflow(below + 10 - shift, u64_left(rest, shift));
    quotient = is_smaller(x, y) ? 0u : whole.x;
    return packDouble2x32(is_smaller(x, y) ? magnitude(x) : bits);
}

static bool has_no_remainder(double x, double y) { return !isfinite(x) || isnan(y) || is_zero(y); }

// Has the sign of x.
double fmod(double x, double y) {
    uint quotient;
    return unless_nan(has_no_remainder(x, y), copysign(long_remainder(x, y, quotient), x));
}

// Has the sign of y.
double mod(double x, double y) {
    double rest = fmod(x, y);
    bool wraps = sign_of(x) != sign_of(y) && !is_zero(rest);
    return unless_nan(isnan(rest), copysign(wraps ? soft_add(rest, y) : rest, y));
}

// x - n * y for the whole n nearest to x / y, with ties to even. `quotient` has n's sign and last 7 bits.
double remquo(double x, double y, out int quotient) {
    uint whole;
    double rest = long_remainder(x, y, whole);
    double past = soft_subtract(rest, soft_abs(y));
    bool up = is_smaller(past, rest) || (magnitude(past) == magnitude(rest) && (whole & 1u) != 0u);
    int last_bits = has_no_remainder(x, y) ? 0 : int((whole + uint(up)) & 127u);
    quotient = sign_of(x) == sign_of(y) ? last_bits : -last_bits;
    return unless_nan(has_no_remainder(x, y), negated_if(signbit(x), up ? past : rest));
}

double remainder(double x, double y) {
    int quotient;
    return remquo(x, y, quotient);
}
