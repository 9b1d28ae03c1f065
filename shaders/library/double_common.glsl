// What the maths functions of doubles share.
//
// An emulated operator takes about 0.1 s to compile on llvmpipe, so these functions use few: polynomials are
// loops, and scaling and classifying are done on the bits. As with floats, special values are chosen last,
// and keep() fences a step whose rounding matters. llvmpipe flushes denormal doubles too, so a step that
// can meet one is done on the bits, or by a soft_ routine.

static double unless_nan(bool nan, double value) { return nan ? packDouble2x32(double_nan_bits) : value; }

static double infinite_if(bool infinite, double value) {
    return infinite ? packDouble2x32(double_infinity_bits) : value;
}

static double negated_if(bool negate, double x) {
    return signed_double(negate ? sign_bit : 0u, unpackDouble2x32(x));
}

// Whether |x| < 2^power.
static bool is_below_power(double x, int power) { return exponent_field(x) < 1023 + power; }

// The last step of an odd function that is x near 0, given its value at |x|.
static double odd(double x, double value, bool nan) {
    return unless_nan(nan, is_below_power(x, -28) ? x : negated_if(signbit(x), value));
}

// x with its magnitude cut to `bound`, be it an infinity or a NaN.
static double limit(double x, double bound) { return is_smaller(x, bound) ? x : copysign(bound, x); }

// The first `count` significant bits of x, at most 26. The product of two heads is exact, and so is that of
// a head and what a head of 26 bits leaves.
static double head(double x, int count) {
    return packDouble2x32(unpackDouble2x32(x) & u64_left(uvec2(0xFFFFFFFFu), 53 - count));
}

static double head(double x) { return head(x, 26); }

// The nearest int, for |x| < 2^31. Adding 1.5 * 2^52 leaves it in the low word.
static int nearest_int(double x) { return int(low_word(x + 6755399441055744.0)); }

// The bits that follow the units bit of x, moved up so that it is bit 63. For |x| >= 1.
static uvec2 from_units_bit(double x) {
    int field = exponent_field(x);
    return field > 1075 ? uvec2(0u) : u64_left(unpackDouble2x32(x), (field - 1012) & 63);
}

// Infinities count as even whole numbers.
static bool is_whole(double x) {
    return is_below_power(x, 0) ? is_zero(x) : u64_left(from_units_bit(x), 1) == uvec2(0u);
}

static bool is_odd(double x) { return !is_below_power(x, 0) && from_units_bit(x) == uvec2(0u, sign_bit); }

// x * 2^n, where x and the result are normal numbers.
static double add_to_exponent(double x, int n) {
    return of_words(low_word(x), high_word(x) + (uint(n) << 20));
}

// 2^-n for n >= -1023, except that it stops at a size that vanishes beside 1.
static double half_to_the(int n) { return add_to_exponent(1.0lf, -min(n, 200)); }

// x * 2^n for a normal x. It overflows to infinity, and underflows gradually.
static double times_power_of_two(double x, int n) {
    return signed_double(sign_of(x),
                         round_or_underflow(exponent_field(x) + n, u64_left(significand_of(x), 10)));
}

// The m in [1, 2) for which |x| = m * 2^power, for a finite x that is not 0.
static double mantissa_of(double x, out int power) {
    uvec2 significand = full_significand(x, power);
    power -= 1023;
    return packDouble2x32(significand | double_one_bits);
}

// a / b to half an ULP, however roughly the driver divides. b is far from the ends of the range.
static double divide(double a, double b) {
    if (doubles_are_soft) return a / b;
    double inverse = 1.0 / b;
    double estimate = head(a * inverse);
    double rest = keep(a - estimate * head(b)) - estimate * keep(b - head(b));
    return keep(estimate + keep(rest) * inverse);
}

// sqrt(x) to half an ULP, however rough the driver's is. x is 0, or far from the ends of the range.
static double square_root(double x) {
    double rough = sqrt(x);
    if (doubles_are_soft || is_zero(x)) return rough;
    double estimate = head(rough);
    return keep(estimate + keep(x - estimate * estimate) / (rough + estimate));
}
