// a * b + c with one rounding, by the cheapest means that the driver has.

// The product is exact in a double. Rounding the sum twice goes wrong only if the first rounding lands
// halfway between two floats, and then the sum is moved towards what that rounding lost.
static float fma_in_doubles(float a, float b, float c) {
    double product = double(keep(a)) * double(keep(b));
    double sum = keep(product + double(c));
    double added = keep(sum - product);
    double lost = keep(product - keep(sum - added)) + keep(double(c) - added);
    bool halfway = (low_word(sum) & 0x1FFFFFFFu) == 0x10000000u && lost != 0.0;
    int nudge = !halfway ? 0 : signbit(lost) == signbit(sum) ? 1 : -1;
    return float(of_words(low_word(sum) + uint(nudge), high_word(sum)));
}

// The bits of the float nearest to sum * 2^(exponent - 60), where `sum` is a signed u64.
static uint nearest_to_sum(uvec2 sum, int exponent) {
    uvec2 size = int(sum.y) < 0 ? u64_sub(uvec2(0u), sum) : sum;
    int zeros = u64_leading_zeros(size);
    uvec2 top = u64_left(size, zeros - 1);
    return nearest_float(top.y | min(top.x, 1u), exponent + 3 - zeros) | (sum.y & sign_bit);
}

// For finite operands, none of them zero. Both terms are u64s in which 2^60 stands for their power of two.
static float fma_in_integers(float a, float b, float c) {
    ivec3 bits = normalise(magnitude(vec3(a, b, c)));
    uvec3 significands = uvec3(significand_of(bits));
    uvec2 product = wide_product(significands.x << 7, significands.y << 7).yx;
    uvec2 addend = uvec2(0u, significands.z << 5);
    int gap = exponent_of(bits.x) + exponent_of(bits.y) - exponent_of(bits.z);

    uvec2 fixed_term = gap > 0 ? product : addend;
    uvec2 moved_term = u64_right_sticky(gap > 0 ? addend : product, abs(gap));
    uint product_sign = sign_of(a) ^ sign_of(b);
    uvec2 sum =
        product_sign == sign_of(c) ? u64_add(fixed_term, moved_term) : u64_sub(fixed_term, moved_term);
    uint rounded = nearest_to_sum(sum, exponent_of(bits.z) + max(gap, 0));
    return uintBitsToFloat(u64_any(sum) == 0u ? 0u : rounded ^ (gap > 0 ? product_sign : sign_of(c)));
}

static float fma_without_doubles(float a, float b, float c) {
    float product = keep(keep(a) * keep(b));
    if (!is_finite_and_not_zero(a) || !is_finite_and_not_zero(b)) return product + keep(c);
    return magnitude(c) == 0u ? product : isfinite(c) ? fma_in_integers(a, b, c) : c;
}

float fma(float a, float b, float c) {
    if (driver_fuses) return driver_fma(a, b, c);
    return doubles_are_soft ? fma_without_doubles(a, b, c) : fma_in_doubles(a, b, c);
}
