// Arithmetic on f64, rounded to nearest with ties to even.
//
// Each operation finds its result as a guarded significand: a u64 whose leading bit is bit 62, so that ten
// bits follow the 53 that are kept. The last of them is set if the exact result has any more.

// 53 bits, or fewer for a denormal.
uvec2 fragpu_f64_significand(f64 a) {
    uint leading = fragpu_f64_field(a) == 0 ? 0u : 0x00100000u;
    return uvec2(a.fragpu_words.x, (a.fragpu_words.y & 0x000FFFFFu) | leading);
}

// Exactly 53 bits. For a denormal, `exponent` is what the field would be if it could go below 1.
uvec2 fragpu_f64_normalise(f64 a, out int exponent) {
    uvec2 significand = fragpu_f64_significand(a);
    int shift = fragpu_u64_leading_zeros(significand) - 11;
    exponent = max(fragpu_f64_field(a), 1) - shift;
    return fragpu_u64_left(significand, shift);
}

// The result's magnitude. The exponent is at least 1, and is 1 if the leading bit is missing. That bit adds
// one to the field, and so does a carry from rounding.
uvec2 fragpu_f64_round(int exponent, uvec2 guarded) {
    uvec2 nudged = fragpu_u64_add(guarded, uvec2(0x1FFu + ((guarded.x >> 10) & 1u), 0u));
    uvec2 bits = fragpu_u64_right(nudged, 10) + uvec2(0u, uint(exponent - 1) << 20);
    return exponent > 2046 ? fragpu_f64_infinity : bits;
}

// The same for any exponent.
uvec2 fragpu_f64_round_or_underflow(int exponent, uvec2 guarded) {
    return fragpu_f64_round(max(exponent, 1), fragpu_u64_right_sticky(guarded, max(1 - exponent, 0)));
}

void fragpu_f64_larger_first(inout f64 a, inout f64 b) {
    bool swap = fragpu_u64_less(fragpu_f64_magnitude(a), fragpu_f64_magnitude(b));
    f64 larger = fragpu_lib_f64_select(swap, b, a);
    b = fragpu_lib_f64_select(swap, a, b);
    a = larger;
}

f64 fragpu_lib_f64_add(f64 a, f64 b) {
    fragpu_f64_larger_first(a, b);
    int exponent = max(fragpu_f64_field(a), 1);
    uvec2 large = fragpu_u64_left(fragpu_f64_significand(a), 9);  // A bit lower, to leave room for a carry.
    uvec2 small = fragpu_u64_right_sticky(fragpu_u64_left(fragpu_f64_significand(b), 9),
                                          exponent - max(fragpu_f64_field(b), 1));
    bool opposite = fragpu_f64_sign(a) != fragpu_f64_sign(b);
    uvec2 negated = fragpu_u64_sub(uvec2(0u), small);
    uvec2 sum = fragpu_u64_add(large, opposite ? negated : small);
    int shift = min(fragpu_u64_leading_zeros(sum) - 1, exponent);
    uvec2 bits = fragpu_f64_round(exponent + 1 - shift, fragpu_u64_left(sum, shift));

    bool cancels = opposite && sum == uvec2(0u);
    uvec2 unchanged = fragpu_f64_magnitude(a);
    uvec2 special = fragpu_lib_f64_isnan(a) || cancels ? fragpu_f64_nan : unchanged;
    bits = sum == uvec2(0u) ? sum : bits;
    uint sign_bit = fragpu_f64_sign(a);
    return fragpu_f64_signed(cancels ? 0u : sign_bit, exponent == 2047 ? special : bits);
}

f64 fragpu_lib_f64_sub(f64 a, f64 b) { return fragpu_lib_f64_add(a, fragpu_lib_f64_neg(b)); }

f64 fragpu_lib_f64_mul(f64 a, f64 b) {
    // Only the smaller needs normalising: the product of two denormals rounds to 0 regardless.
    fragpu_f64_larger_first(a, b);
    int exponent;
    uvec2 small = fragpu_u64_left(fragpu_f64_normalise(b, exponent), 11);
    uvec2 product = fragpu_u64_mul_high_sticky(fragpu_u64_left(fragpu_f64_significand(a), 10), small);
    int shift = product.y < 0x40000000u ? 1 : 0;
    exponent += fragpu_f64_field(a) - 1022 - shift;
    uvec2 bits = fragpu_f64_round_or_underflow(exponent, fragpu_u64_left(product, shift));

    bool zero = fragpu_f64_is_zero(b);
    uvec2 special = fragpu_lib_f64_isnan(a) || zero ? fragpu_f64_nan : fragpu_f64_infinity;
    bits = zero ? uvec2(0u) : bits;
    return fragpu_f64_signed(fragpu_f64_sign(a) ^ fragpu_f64_sign(b),
                             fragpu_f64_field(a) == 2047 ? special : bits);
}

// The next `count` bits of a quotient, at most 27, or one less than them. So `rest` is below twice the
// divisor afterwards, as it must be before. It is exact, as the bits that overflow cancel.
uint fragpu_f64_quotient_bits(inout uvec2 rest, uvec2 divisor, uint reciprocal, int count) {
    uint bits = fragpu_wide_product(fragpu_u64_right(rest, 22).x, reciprocal).x >> (30 - count);
    rest = fragpu_u64_sub(fragpu_u64_left(rest, count), fragpu_u64_mul(divisor, uvec2(bits, 0u)));
    return bits;
}

// Adds one to an estimate that is too low, given what that takes from the remainder.
void fragpu_f64_correct(inout uvec2 estimate, inout uvec2 rest, uvec2 cost) {
    bool enough = !fragpu_u64_less(rest, cost);
    rest = fragpu_u64_sub(rest, enough ? cost : uvec2(0u));
    estimate = fragpu_u64_add(estimate, uvec2(uint(enough), 0u));
}

// The guarded form of a 54-bit result with a remainder.
uvec2 fragpu_f64_guard(uvec2 result, uvec2 rest) {
    return fragpu_u64_left(result, 9) | uvec2(fragpu_u64_any(rest), 0u);
}

f64 fragpu_lib_f64_div(f64 a, f64 b) {
    int above, below;
    uvec2 rest = fragpu_f64_normalise(a, above);
    uvec2 divisor = fragpu_f64_normalise(b, below);
    int shift = fragpu_u64_less(rest, divisor) ? 1 : 0;
    rest = fragpu_u64_left(rest, shift);
    uint reciprocal = fragpu_reciprocal(fragpu_u64_right(divisor, 21).x);
    uint high = fragpu_f64_quotient_bits(rest, divisor, reciprocal, 26);
    uint low = fragpu_f64_quotient_bits(rest, divisor, reciprocal, 27);
    uvec2 quotient = fragpu_u64_add(fragpu_u64_left(uvec2(high, 0u), 27), uvec2(low, 0u));
    fragpu_f64_correct(quotient, rest, divisor);
    uvec2 bits =
        fragpu_f64_round_or_underflow(above - below + 1023 - shift, fragpu_f64_guard(quotient, rest));

    bool zero = any(bvec2(fragpu_f64_is_zero(a), fragpu_lib_f64_isinf(b)));
    bool infinite = any(bvec2(fragpu_lib_f64_isinf(a), fragpu_f64_is_zero(b)));
    bits = zero ? uvec2(0u) : bits;
    bits = infinite ? fragpu_f64_infinity : bits;
    bits = fragpu_f64_unordered(a, b) || (zero && infinite) ? fragpu_f64_nan : bits;
    return fragpu_f64_signed(fragpu_f64_sign(a) ^ fragpu_f64_sign(b), bits);
}

// A step of the long-hand square root, which brings down the last two of `bits`.
void fragpu_root_bit(inout uint root, inout uint rest, uint bits) {
    rest = (rest << 2) | (bits & 3u);
    uint cost = (root << 2) | 1u;
    root = (root << 1) | uint(rest >= cost);
    rest = min(rest, rest - cost);
}

// Nine steps, which bring down the last 18.
void fragpu_root_bits(inout uint root, inout uint rest, uint bits) {
    fragpu_root_bit(root, rest, bits >> 16);
    fragpu_root_bit(root, rest, bits >> 14);
    fragpu_root_bit(root, rest, bits >> 12);
    fragpu_root_bit(root, rest, bits >> 10);
    fragpu_root_bit(root, rest, bits >> 8);
    fragpu_root_bit(root, rest, bits >> 6);
    fragpu_root_bit(root, rest, bits >> 4);
    fragpu_root_bit(root, rest, bits >> 2);
    fragpu_root_bit(root, rest, bits);
}

// The root's first 27 bits are found one by one. A Newton step gives 27 more, to within one either way.
f64 fragpu_lib_f64_sqrt(f64 a) {
    int exponent;
    uvec2 square = fragpu_f64_normalise(a, exponent);
    square = fragpu_u64_left(square, (exponent + 1023) & 1);
    uint high = 0u, left_over = 0u;
    fragpu_root_bits(high, left_over, square.y >> 4);
    fragpu_root_bits(high, left_over, fragpu_u64_right(square, 18).x);
    fragpu_root_bits(high, left_over, square.x);
    uint low = fragpu_wide_product(left_over << 4, fragpu_reciprocal(high << 5)).x >> 4;

    uvec2 one = uvec2(1u, 0u);
    uvec2 root = fragpu_u64_sub(fragpu_u64_add(fragpu_u64_left(uvec2(high, 0u), 27), uvec2(low, 0u)), one);
    uvec2 rest = fragpu_u64_sub(fragpu_u64_left(square, 54), fragpu_u64_mul(root, root));
    fragpu_f64_correct(root, rest, fragpu_u64_left(root, 1) | one);
    fragpu_f64_correct(root, rest, fragpu_u64_left(root, 1) | one);
    uvec2 bits = fragpu_f64_round((exponent + 1023) >> 1, fragpu_f64_guard(root, rest));

    bits = fragpu_lib_f64_isinf(a) ? fragpu_f64_infinity : bits;
    bits = any(bvec2(fragpu_f64_sign(a) != 0u, fragpu_lib_f64_isnan(a))) ? fragpu_f64_nan : bits;
    return fragpu_f64_of(fragpu_f64_is_zero(a) ? a.fragpu_words : bits);
}
