// sin, cos and tan.

// The 32 bits that start `shift` bits into the word `high`.
static uint window(uint high, uint low, uint shift) { return (high << shift) | (low >> 1 >> (31u - shift)); }

// |x| / (pi / 2) modulo 4, for |x| >= 1, in two words with 62 bits of fraction. This is Payne and Hanek's
// reduction: the bits of 2 / pi that only add whole turns are passed over, and the next 96 are enough,
// as no float is within 2^-30 of a multiple of pi / 2.
static uvec2 quarter_turns(uint magnitude) {
    // The table is the seven words of floor(2^199 * 2 / pi).
    uint exponent = (magnitude >> 23) - 127u;
    bool far = (exponent & 64u) != 0u;
    uvec4 even = far ? uvec4(0x220A94FEu, 0x13ABE8FAu, 0x9A6EE06Du, 0xB14ACC9Eu)
                     : uvec4(0x00000051u, 0x7CC1B727u, 0x220A94FEu, 0x13ABE8FAu);
    uvec4 words = (exponent & 32u) != 0u ? uvec4(even.yzw, far ? 0x21C820FFu : 0x9A6EE06Du) : even;
    uint shift = exponent & 31u;
    uint first = window(words.x, words.y, shift);
    uint second = window(words.y, words.z, shift);
    uint third = window(words.z, words.w, shift);

    // The significand has 24 bits, so it multiplies bytes without overflow.
    uint significand = (magnitude & 0x007FFFFFu) | 0x00800000u;
    uint carried = uint(int(float(int(significand)) * float(int(third >> 8)) * 5.9604645e-8));  // 2^-24
    uint low = significand * second + carried;
    uint high = (significand * (second & 255u) + (carried & 255u)) >> 8;
    high = (significand * ((second >> 8) & 255u) + ((carried >> 8) & 255u) + high) >> 8;
    high = (significand * ((second >> 16) & 255u) + (carried >> 16) + high) >> 8;
    high = (significand * (second >> 24) + high) >> 8;
    return uvec2(significand * first + high, low);
}

// The r in [-1, 1] for which |x| = r + quadrant * pi / 2, give or take whole turns.
static float reduce_angle(float x, out uint quadrant) {
    uint magnitude = magnitude(x);
    uvec2 turns = quarter_turns(magnitude);
    uint past_half = uint(int(turns.x << 2) >> 31);  // All ones if the next quadrant is the nearer.
    int high = int((turns.x ^ past_half) & 0x3FFFFFFFu);
    int low = int((turns.y ^ past_half) >> 1);
    float head = head(float(high));
    float tail = float(high - int(head)) + float(low) * 4.656613e-10;  // 2^-31
    // pi / 2 is 1.57080078125, which has 12 bits, less 4.454455e-6.
    float r = head * 1.57080078125 + keep(tail * 1.5707964 - head * 4.454455e-6);
    r = keep(r) * 9.313226e-10;  // 2^-30

    bool small = magnitude < one_bits;
    quadrant = small ? 0u : (turns.x >> 30) - past_half;
    return uintBitsToFloat(small ? magnitude : floatBitsToUint(r) ^ (past_half & sign_bit));
}

// (sin r, cos r) on [-1, 1].
static vec2 sine_and_cosine(float r) {
    float z = r * r;
    float odd = -0.16666667 + z * (8.333354e-3 + z * (-1.98424e-4 + z * 2.7264512e-6));
    float even = -0.49999997 + z * (0.041666415 + z * (-1.388211e-3 + z * 2.4071975e-5));
    return vec2(r + r * keep(z * odd), 1.0 + z * even);
}

// The bits of sin(r + quadrant * pi / 2).
static uint sine_in_quadrant(float r, uint quadrant) {
    vec2 both = sine_and_cosine(r);
    return floatBitsToUint((quadrant & 1u) == 0u ? both.x : both.y) ^ ((quadrant & 2u) << 30);
}

float sin(float x) {
    uint quadrant;
    float r = reduce_angle(x, quadrant);
    float value = uintBitsToFloat(sine_in_quadrant(r, quadrant));
    return odd(x, value, !isfinite(x));
}

real cos(real x) {
    uint quadrant;
    real r = reduce_angle(x, quadrant);
    return unless_nan(!isfinite(x), sine_in_quadrant(r, quadrant + 1u));
}

real tan(real x) {
    uint quadrant;
    real2 both = sine_and_cosine(reduce_angle(x, quadrant));
    real2 sides = (quadrant & 1u) == 0u ? both : real2(-both.y, both.x);
    return odd(x, divide(sides.x, sides.y), !isfinite(x));
}
