// Conversions that round in a direction: 1 is up, -1 down, and 0 towards zero. Each works on the bits of a
// magnitude, where the next number is one more.

static bool rounds_outwards(bool negative, int direction) { return direction == (negative ? -1 : 1); }

// The first `count` significant bits.
static uint64 leading_part(uint64 size, int count) {
    int dropped = max(64 - count - u64_leading_zeros(words(size)), 0);
    return unsigned_of(words(size) & u64_left(uvec2(0xFFFFFFFFu), dropped));
}

static float directed_float(integer64 a, int direction) {
    uint64 size = unsigned_size(a), kept = leading_part(size, 24);
    uint next = uint(kept != size && rounds_outwards(is_negative(a), direction));
    return negated_if(is_negative(a), uintBitsToFloat(floatBitsToUint(nearest_float(kept)) + next));
}

static double directed_double(integer64 a, int direction) {
    uint64 size = unsigned_size(a), kept = leading_part(size, 53);
    uvec2 next = uvec2(uint(kept != size && rounds_outwards(is_negative(a), direction)), 0u);
    return signed_double(is_negative(a) ? sign_bit : 0u, u64_add(magnitude(nearest_double(kept)), next));
}

// The bits of the nearest number, moved by one if it `is_over` or `is_under` in size, against the direction.
static uint redirected(uint bits, bool is_over, bool is_under, bool outwards) {
    return outwards ? bits + uint(is_under) : bits - uint(is_over);
}

static float directed_float(double x, int direction) {
    float nearest = soft_to_float(x);
    double back = soft_from(nearest);
    bool outwards = rounds_outwards(signbit(x), direction);
    return unless_nan(
        isnan(x), redirected(floatBitsToUint(nearest), is_smaller(x, back), is_smaller(back, x), outwards));
}

static uint directed_float16(float x, int direction) {
    uint nearest = to_float16(x);
    uint back = magnitude(from_float16(nearest));
    bool outwards = rounds_outwards(signbit(x), direction);
    return isnan(x) ? nearest : redirected(nearest, magnitude(x) < back, back < magnitude(x), outwards);
}

// x cut to a float whose last bit is set if anything was lost, so that it rounds to a half as x would.
static float sticky_float(double x) {
    float cut = directed_float(x, 0);
    return uintBitsToFloat(floatBitsToUint(cut) | uint(is_smaller(soft_from(cut), x)));
}
