// A double as its 64 bits: its parts, its kinds, and the rounding of a result that was found in integers.
//
// The soft_ routines rest on this file, so nothing here applies an arithmetic operator to a double.

const uvec2 double_infinity_bits = uvec2(0u, 0x7FF00000u);
const uvec2 double_nan_bits = uvec2(0u, 0x7FF80000u);
const uvec2 double_one_bits = uvec2(0u, 0x3FF00000u);

uvec2 unpackDouble2x32(double x) { return uvec2(low_word(x), high_word(x)); }

double packDouble2x32(uvec2 bits) { return of_words(bits.x, bits.y); }

static uint sign_of(double x) { return high_word(x) & sign_bit; }

// The bits of |x|. They are ordered as the numbers are, with every NaN above infinity.
static uvec2 magnitude(double x) { return uvec2(low_word(x), high_word(x) & 0x7FFFFFFFu); }

// The double with these bits, negated if `flip` is sign_bit.
static double signed_double(uint flip, uvec2 bits) { return of_words(bits.x, bits.y ^ flip); }

double copysign(double x, double y) { return signed_double(sign_of(y), magnitude(x)); }

// 0 for zeros and denormals, and 2047 for infinities and NaNs.
static int exponent_field(double x) { return int(high_word(x) >> 20) & 0x7FF; }

// One word that tells the kinds of number apart: 0 for zero, 0x7FF00000 for infinity, and more for a NaN.
static uint kind_of(double x) { return magnitude(x).y | min(low_word(x), 1u); }

static bool is_zero(double x) { return kind_of(x) == 0u; }

bool isinf(double x) { return kind_of(x) == 0x7FF00000u; }

bool isnan(double x) { return kind_of(x) > 0x7FF00000u; }

bool isfinite(double x) { return exponent_field(x) != 2047; }

bool isnormal(double x) { return exponent_field(x) != 0 && isfinite(x); }

bool signbit(double x) { return sign_of(x) != 0u; }

// Unlike signbit, false for -0.
static bool is_negative(double x) { return signbit(x) && !is_zero(x); }

static bool either_is_nan(double a, double b) { return max(kind_of(a), kind_of(b)) > 0x7FF00000u; }

// Whether |a| < |b|, with a NaN as the largest of all.
static bool is_smaller(double a, double b) { return u64_less(magnitude(a), magnitude(b)); }

static void put_larger_first(inout double a, inout double b) {
    bool swap = is_smaller(a, b);
    double larger = swap ? b : a;
    b = swap ? a : b;
    a = larger;
}

// 53 bits, or fewer for a denormal.
static uvec2 significand_of(double x) {
    uint leading = exponent_field(x) == 0 ? 0u : 0x00100000u;
    return uvec2(low_word(x), (high_word(x) & 0x000FFFFFu) | leading);
}

// Exactly 53 bits, unless x is 0. For a denormal, `field` is what the field would be if it could go below 1.
static uvec2 full_significand(double x, out int field) {
    uvec2 significand = significand_of(x);
    int shift = u64_leading_zeros(significand) - 11;
    field = max(exponent_field(x), 1) - shift;
    return u64_left(significand, shift);
}

// The bits of the nearest double, with ties to even. A guarded significand is a u64 whose leading bit is
// bit 62, so that ten bits follow the 53 that are kept. The last is set if the exact value has any more.
//
// The field is at least 1, and is 1 if the leading bit is missing. That bit adds one to the field, and so
// does a carry from rounding.
static uvec2 round_guarded(int field, uvec2 guarded) {
    uvec2 nudged = u64_add(guarded, uvec2(0x1FFu + ((guarded.x >> 10) & 1u), 0u));
    uvec2 bits = u64_right(nudged, 10) + uvec2(0u, uint(field - 1) << 20);
    return field > 2046 ? double_infinity_bits : bits;
}

// The same for any field.
static uvec2 round_or_underflow(int field, uvec2 guarded) {
    return round_guarded(max(field, 1), u64_right_sticky(guarded, max(1 - field, 0)));
}
