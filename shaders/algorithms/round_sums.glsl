// Element i is the float nearest to the sum that add_floats.glsl left for index i.

uvec4 element(int index) {
    const uint infinity = 0x7F800000u;
    uint greatest = word_of(greatest_texel(index));
    uvec3 sum = uvec3(word_of(sums_texel(3 * index)), word_of(sums_texel(3 * index + 1)),
                      word_of(sums_texel(3 * index + 2)));
    if (greatest >= infinity) return uvec4(sum.x == 3u ? 0x7FC00000u : infinity | (sum.x - 1u) << 31);
    if (sum == uvec3(0u)) return uvec4(0u);

    uint sign_bit = sum.z & 0x80000000u;
    if (sign_bit != 0u) sum = ~sum + uvec3(1u, sum.x == 0u, sum.xy == uvec2(0u));

    // The leading 32 bits, of which the last is set if any below it is.
    int empty_words = sum.z != 0u ? 0 : sum.y != 0u ? 1 : 2;
    uvec3 words = empty_words == 0 ? sum : empty_words == 1 ? uvec3(0u, sum.xy) : uvec3(0u, 0u, sum.x);
    int zeros = 31 - findMSB(words.z);
    uint leading = words.z << zeros | words.y >> 1 >> (31 - zeros) | uint((words.y << zeros | words.x) != 0u);

    // Bit 55 of the sum has the greatest value's exponent, and its top bit is 40 further up.
    int exponent = int(max(greatest >> 23, 1u)) + 40 - 32 * empty_words - zeros;
    int dropped = 8 + max(1 - exponent, 0);
    uint digits = leading >> dropped;
    digits += uint((leading << (32 - dropped) | digits & 1u) > 0x80000000u);
    return uvec4(sign_bit | min((uint(max(exponent, 1) - 1) << 23) + digits, infinity));
}
