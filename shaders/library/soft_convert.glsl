// Conversions of emulated doubles, and their rounding to whole numbers. soft_arithmetic.glsl has the rules
// that all soft_ routines keep.

// The bits of the double whole * 2^power, which is 0 or a normal number.
static uvec2 scaled_word(uint whole, int power) {
    int top = top_bit(whole | 1u);
    uvec2 bits = u64_left(uvec2(whole, 0u), 52 - top) + uvec2(0u, uint(1022 + top + power) << 20);
    return whole == 0u ? uvec2(0u) : bits;
}

static double soft_from(float x) {
    int field = int(magnitude(x) >> 23);
    uint fraction = floatBitsToUint(x) & 0x007FFFFFu;
    uvec2 finite = scaled_word(fraction | (field == 0 ? 0u : 0x00800000u), max(field, 1) - 150);
    uvec2 special = fraction == 0u ? double_infinity_bits : double_nan_bits;
    return signed_double(sign_of(x), field == 255 ? special : finite);
}

static double soft_from(uint x) { return packDouble2x32(scaled_word(x, 0)); }

static double soft_from(int x) {
    return signed_double(uint(x) & sign_bit, scaled_word(x < 0 ? 0u - uint(x) : uint(x), 0));
}

// The first 32 bits of a normal number's significand.
static uint leading_word(double x) { return u64_right(unpackDouble2x32(x), 21).x | 0x80000000u; }

static float soft_to_float(double x) {
    int field = exponent_field(x) - (1023 - 127);
    uvec2 significand = uvec2(leading_word(x) | min(low_word(x) << 11, 1u), 0u);
    uint guarded = u64_right_sticky(significand, 1 + max(1 - field, 0)).x;  // With 7 more bits.
    uint rounded = (guarded + 0x3Fu + ((guarded >> 7) & 1u)) >> 7;
    uint bits = field > 254 ? infinity_bits : rounded + (uint(max(field, 1) - 1) << 23);
    return unless_nan(isnan(x), bits | sign_of(x));
}

// The whole part of |x|, or the largest uint if that is less. A NaN gives 0.
static uint whole_word(double x) {
    int power = exponent_field(x) - 1023;
    uint whole = power > 31 ? 0xFFFFFFFFu : leading_word(x) >> ((31 - power) & 31);
    return isnan(x) || power < 0 ? 0u : whole;
}

static uint soft_to_uint(double x) { return signbit(x) ? 0u : whole_word(x); }

static int soft_to_int(double x) {
    uint whole = whole_word(x);
    return int(signbit(x) ? 0u - min(whole, 0x80000000u) : min(whole, 0x7FFFFFFFu));
}

// The bits of x that are not below its units, for |x| >= 1.
static uvec2 whole_mask(double x) {
    return u64_left(uvec2(0xFFFFFFFFu), min(max(1075 - exponent_field(x), 0), 52));
}

static double soft_trunc(double x) {
    return packDouble2x32(unpackDouble2x32(x) &
                          (exponent_field(x) < 1023 ? uvec2(0u, sign_bit) : whole_mask(x)));
}

static double soft_floor(double x) {
    uvec2 mask = whole_mask(x);
    uvec2 raised = exponent_field(x) < 1023 ? double_one_bits : u64_add(magnitude(x), ~mask) & mask;
    return is_negative(x) ? signed_double(sign_bit, raised) : soft_trunc(x);
}
