// Integers of 128 bits, which hold the exact product of two doubles' significands. A u128 is a uvec4 with
// the low word first.

static uvec4 u128_product(uvec2 a, uvec2 b) {
    uvec2 low = wide_product(a.x, b.x).yx;
    uvec2 first = u64_add(wide_product(a.y, b.x).yx, uvec2(low.y, 0u));
    uvec2 second = u64_add(wide_product(a.x, b.y).yx, uvec2(first.x, 0u));
    uvec2 high = u64_add(wide_product(a.y, b.y).yx, uvec2(first.y, 0u));
    return uvec4(low.x, second.x, u64_add(high, uvec2(second.y, 0u)));
}

static uvec4 u128_add(uvec4 a, uvec4 b) {
    uvec2 low = u64_add(a.xy, b.xy);
    return uvec4(low, u64_add(u64_add(a.zw, b.zw), uvec2(uint(u64_less(low, a.xy)), 0u)));
}

static uvec4 u128_negate(uvec4 a) { return u128_add(~a, uvec4(1u, 0u, 0u, 0u)); }

// Shifts by any n >= 0, and sets the last bit if a set bit is lost.
static uvec4 u128_right_sticky(uvec4 a, int n) {
    n = min(n, 127);
    a = n < 64 ? a : uvec4(a.z | u64_any(a.xy), a.w, 0u, 0u);
    uvec2 crossing = u64_left(u64_left(a.zw, 1), 63 - (n & 63));
    return uvec4(u64_right_sticky(a.xy, n & 63) | crossing, u64_right(a.zw, n & 63));
}

// The 64 bits from the leading one down, with the last set if any later bit is. `zeros` counts those before.
static uvec2 u128_leading_bits(uvec4 a, out int zeros) {
    bool small = a.zw == uvec2(0u);
    a = small ? uvec4(0u, 0u, a.xy) : a;
    int shift = u64_leading_zeros(a.zw);
    zeros = shift + (small ? 64 : 0);
    return u64_left(a.zw, shift) | u64_right_sticky(u64_right_sticky(a.xy, 1), 63 - shift);
}

// The bits of the double nearest to a number whose significand is a u64 with its top bit set.
static uvec2 round_u64(int field, uvec2 significand) {
    return round_or_underflow(field, u64_right_sticky(significand, 1));
}
