// Comparisons of emulated doubles. soft_arithmetic.glsl has the rules that all soft_ routines keep.

// A u64 that is ordered as the numbers are, and the same for both zeros.
static uvec2 rank_of(double x) {
    uvec2 middle = uvec2(0u, sign_bit);
    return signbit(x) ? u64_sub(middle, magnitude(x)) : unpackDouble2x32(x) | middle;
}

static bool soft_equal(double a, double b) { return !either_is_nan(a, b) && rank_of(a) == rank_of(b); }

static bool soft_less(double a, double b) { return !either_is_nan(a, b) && u64_less(rank_of(a), rank_of(b)); }

static bool soft_less_equal(double a, double b) {
    return !either_is_nan(a, b) && !u64_less(rank_of(b), rank_of(a));
}
