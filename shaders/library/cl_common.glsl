// OpenCL C's small functions, where the kernel language lacks the name or means something else by it. Its
// front end calls `cl_f` for `f` if there is one.

static real cl_mad(real a, real b, real c) { return a * b + c; }

static real cl_mix(real a, real b, real t) { return a + keep(b - a) * t; }

static real cl_sign(real x) { return isnan(x) ? real(0) : sign(x); }

static real cl_step(real edge, real x) { return real(isunordered(edge, x) || x >= edge); }

static bool cl_isordered(real a, real b) { return !isunordered(a, b); }

static real cl_maxmag(real a, real b) {
    return islessgreater(abs(a), abs(b)) ? (abs(a) < abs(b) ? b : a) : fmax(a, b);
}

static real cl_minmag(real a, real b) {
    return islessgreater(abs(a), abs(b)) ? (abs(a) < abs(b) ? a : b) : fmin(a, b);
}

static float cl_nan(integer code) { return uintBitsToFloat(nan_bits | (uint(code) & 0x003FFFFFu)); }

static double cl_nan(integer64 code) {
    return of_words(code.low, double_nan_bits.y | (code.high & 0x0007FFFFu));
}

// Of half_divide, native_recip and the like.
static float cl_divide(float a, float b) { return a / b; }

static float cl_recip(float x) { return 1.0 / x; }

// A function with a pointer is two: one for what it returns, and one for what it stores.
static real cl_fract(real x) {
    real part = fmin(fract(x), nextafter(real(1), real(0)));
    return isnan(x) ? x : isinf(x) || x == 0.0 ? copysign(real(0), x) : part;
}

static real cl_modf(real x) {
    real whole;
    return modf(x, whole);
}

static real cl_frexp(real x) {
    int exponent;
    return frexp(x, exponent);
}

static int cl_frexp_exponent(real x) {
    int exponent;
    frexp(x, exponent);
    return exponent;
}

static int cl_remquo_quotient(real x, real y) {
    int quotient;
    remquo(x, y, quotient);
    return quotient;
}

// 0 at the poles.
static int cl_gamma_sign(real x) {
    real whole = floor(x);
    bool is_even = floor(whole * 0.5) == whole * 0.5;
    return isnan(x) || x > 0.0 ? 1 : whole == x ? 0 : is_even ? 1 : -1;
}

static int cl_clz(uint x) { return 31 - findMSB(x); }

static int cl_clz(uint64 x) { return x == 0u ? 64 : u64_leading_zeros(words(x)); }

static int cl_popcount(uint x) { return bitCount(x); }

static int cl_popcount(uint64 x) { return bitCount(x.low) + bitCount(x.high); }

// Without its sign, a negative factor is 2^64 too large, which adds the other factor to the high half.
static integer64 cl_mul_hi(integer64 a, integer64 b) {
    integer64 high = integer64(unsigned_of(u128_product(words(a), words(b)).zw));
    return high - (is_negative(a) ? b : integer64(0)) - (is_negative(b) ? a : integer64(0));
}
