// sin of doubles, and what cos and tan in math_trig.glsl need for them.

// The 64 bits of 2 / pi that start `start` bits after the point. Those before the point are zeros.
static uvec2 bits_of_two_over_pi(int start) {
    int at = start >> 5, shift = start & 31;
    uvec2 high = u64_left(uvec2(two_over_pi_words[at + 1], two_over_pi_words[at]), shift);
    return high | uvec2(two_over_pi_words[at + 2] >> 1 >> (31 - shift), 0u);
}

// |x| / (pi / 2) modulo 4, as a u128 with 126 bits of fraction. This is Payne and Hanek's reduction: the bits
// of 2 / pi that only add whole turns are passed over, and the next 192 are enough, as no double is within
// 2^-62 of a multiple of pi / 2.
static uvec4 quarter_turns(double x) {
    int start = exponent_field(x) - 1077;
    uvec2 significand = significand_of(x);
    uvec2 high = u64_mul(significand, bits_of_two_over_pi(start));
    uvec2 low = u128_product(significand, bits_of_two_over_pi(start + 128)).zw;
    return u128_add(u128_product(significand, bits_of_two_over_pi(start + 64)), uvec4(low, high));
}

// The r in [-pi / 4, pi / 4] for which |x| = r + quadrant * pi / 2, give or take whole turns.
static double reduce_angle(double x, out uint quadrant) {
    uvec4 turns = quarter_turns(x);
    uint past_half = uint(int(turns.w << 2) >> 31);  // All ones if the next quadrant is the nearer.
    int zeros;
    uvec2 fraction = u128_leading_bits((turns ^ past_half) & uvec4(uvec3(0xFFFFFFFFu), 0x3FFFFFFFu), zeros);
    uvec2 product = u128_product(fraction, uvec2(0x2168C235u, 0xC90FDAA2u)).zw;  // pi / 4, times 2^64
    int carry = int(product.y >> 31);
    uvec2 bits = round_guarded(1024 + carry - zeros, u64_right(product, carry));

    bool small = is_below_power(x, -1);
    quadrant = small ? 0u : (turns.w >> 30) - past_half;
    return small ? abs(x) : signed_double(past_half & sign_bit, bits);
}

// (sin r, cos r) on [-pi / 4, pi / 4].
static dvec2 sine_and_cosine(double r) {
    double z = r * r;
    return dvec2(r + r * keep(z * sin_polynomial(z)), 1.0 + z * cos_polynomial(z));
}

// sin(r + quadrant * pi / 2).
static double sine_in_quadrant(double r, uint quadrant) {
    dvec2 both = sine_and_cosine(r);
    return negated_if((quadrant & 2u) != 0u, (quadrant & 1u) == 0u ? both.x : both.y);
}

double sin(double x) {
    uint quadrant;
    double r = reduce_angle(x, quadrant);
    return odd(x, sine_in_quadrant(r, quadrant), !isfinite(x));
}
