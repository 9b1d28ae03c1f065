// Arithmetic on emulated doubles, rounded to nearest with ties to even.
//
// The compiler calls the soft_ routines in place of a double's operators, so they reach a double only through
// its words and ?:. None has a loop, which would count against llvmpipe's budget. Special values are chosen
// last, over whatever the usual path made of them.

static double soft_negate(double a) { return signed_double(sign_bit, unpackDouble2x32(a)); }

static double soft_abs(double a) { return packDouble2x32(magnitude(a)); }

static double soft_add(double a, double b) {
    put_larger_first(a, b);
    int field = max(exponent_field(a), 1);
    uvec2 large = u64_left(significand_of(a), 9);  // A bit lower, to leave room for a carry.
    uvec2 small = u64_right_sticky(u64_left(significand_of(b), 9), field - max(exponent_field(b), 1));
    bool opposite = sign_of(a) != sign_of(b);
    uvec2 sum = u64_add(large, opposite ? u64_sub(uvec2(0u), small) : small);
    int shift = min(u64_leading_zeros(sum) - 1, field);
    uvec2 bits = round_guarded(field + 1 - shift, u64_left(sum, shift));

    bool cancels = opposite && sum == uvec2(0u);
    uvec2 special = isnan(a) || cancels ? double_nan_bits : magnitude(a);
    bits = sum == uvec2(0u) ? sum : bits;
    return signed_double(cancels ? 0u : sign_of(a), field == 2047 ? special : bits);
}

static double soft_subtract(double a, double b) { return soft_add(a, soft_negate(b)); }

static double soft_multiply(double a, double b) {
    // Only the smaller needs normalising: the product of two denormals rounds to 0 regardless.
    put_larger_first(a, b);
    int field;
    uvec2 small = u64_left(full_significand(b, field), 11);
    uvec2 product = u64_mul_high_sticky(u64_left(significand_of(a), 10), small);
    int shift = product.y < 0x40000000u ? 1 : 0;
    field += exponent_field(a) - 1022 - shift;
    uvec2 bits = round_or_underflow(field, u64_left(product, shift));

    bool zero = is_zero(b);
    uvec2 special = isnan(a) || zero ? double_nan_bits : double_infinity_bits;
    bits = zero ? uvec2(0u) : bits;
    return signed_double(sign_of(a) ^ sign_of(b), exponent_field(a) == 2047 ? special : bits);
}

// The next `count` bits of a quotient, at most 27, or one less than them. So `rest` is below twice the
// divisor afterwards, as it must be before. It is exact, as the bits that overflow cancel.
static uint quotient_bits(inout uvec2 rest, uvec2 divisor, uint inverse, int count) {
    uint bits = high_product(u64_right(rest, 22).x, inverse) >> (30 - count);
    rest = u64_sub(u64_left(rest, count), u64_mul(divisor, uvec2(bits, 0u)));
    return bits;
}

// Adds one to an estimate that is too low, given what that takes from the remainder.
static void correct_estimate(inout uvec2 estimate, inout uvec2 rest, uvec2 cost) {
    bool enough = !u64_less(rest, cost);
    rest = u64_sub(rest, enough ? cost : uvec2(0u));
    estimate = u64_add(estimate, uvec2(uint(enough), 0u));
}

// The guarded form of a 54-bit result with a remainder.
static uvec2 with_guard_bits(uvec2 result, uvec2 rest) {
    return u64_left(result, 9) | uvec2(u64_any(rest), 0u);
}

static double soft_divide(double a, double b) {
    int above, below;
    uvec2 rest = full_significand(a, above);
    uvec2 divisor = full_significand(b, below);
    int shift = u64_less(rest, divisor) ? 1 : 0;
    rest = u64_left(rest, shift);
    uint inverse = reciprocal(u64_right(divisor, 21).x);
    uint high = quotient_bits(rest, divisor, inverse, 26);
    uint low = quotient_bits(rest, divisor, inverse, 27);
    uvec2 quotient = u64_add(u64_left(uvec2(high, 0u), 27), uvec2(low, 0u));
    correct_estimate(quotient, rest, divisor);
    uvec2 bits = round_or_underflow(above - below + 1023 - shift, with_guard_bits(quotient, rest));

    bool zero = is_zero(a) || isinf(b);
    bool infinite = isinf(a) || is_zero(b);
    bits = zero ? uvec2(0u) : bits;
    bits = infinite ? double_infinity_bits : bits;
    bits = either_is_nan(a, b) || (zero && infinite) ? double_nan_bits : bits;
    return signed_double(sign_of(a) ^ sign_of(b), bits);
}

// A step of the long-hand square root, which brings down the last two of `bits`.
static void root_bit(inout uint root, inout uint rest, uint bits) {
    rest = (rest << 2) | (bits & 3u);
    uint cost = (root << 2) | 1u;
    root = (root << 1) | uint(rest >= cost);
    rest = min(rest, rest - cost);
}

// Nine steps, which bring down the last 18.
static void root_bits(inout uint root, inout uint rest, uint bits) {
    root_bit(root, rest, bits >> 16);
    root_bit(root, rest, bits >> 14);
    root_bit(root, rest, bits >> 12);
    root_bit(root, rest, bits >> 10);
    root_bit(root, rest, bits >> 8);
    root_bit(root, rest, bits >> 6);
    root_bit(root, rest, bits >> 4);
    root_bit(root, rest, bits >> 2);
    root_bit(root, rest, bits);
}

// The root's first 27 bits are found one by one. A Newton step gives 27 more, to within one either way.
static double soft_sqrt(double a) {
    int field;
    uvec2 square = full_significand(a, field);
    square = u64_left(square, (field + 1023) & 1);
    uint high = 0u, left_over = 0u;
    root_bits(high, left_over, square.y >> 4);
    root_bits(high, left_over, u64_right(square, 18).x);
    root_bits(high, left_over, square.x);
    uint low = high_product(left_over << 4, reciprocal(high << 5)) >> 4;

    uvec2 one = uvec2(1u, 0u);
    uvec2 root = u64_sub(u64_add(u64_left(uvec2(high, 0u), 27), uvec2(low, 0u)), one);
    uvec2 rest = u64_sub(u64_left(square, 54), u64_mul(root, root));
    correct_estimate(root, rest, u64_left(root, 1) | one);
    correct_estimate(root, rest, u64_left(root, 1) | one);
    uvec2 bits = round_guarded((field + 1023) >> 1, with_guard_bits(root, rest));

    bits = isinf(a) ? double_infinity_bits : bits;
    bits = signbit(a) || isnan(a) ? double_nan_bits : bits;
    return is_zero(a) ? a : packDouble2x32(bits);
}
