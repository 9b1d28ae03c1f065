// Random numbers as pure functions of (seed, index, draw). All arithmetic is on integers, and every
// conversion to float is exact, so all drivers give the same bits. There are no loops, which would count
// against llvmpipe's budget, and no arrays, which a driver may copy for each invocation.

static void philox_round(inout uvec4 words, inout uvec2 key) {
    uvec2 first = wide_product(words.x, 0xD2511F53u);
    uvec2 second = wide_product(words.z, 0xCD9E8D57u);
    words = uvec4(second.x ^ words.y ^ key.x, second.y, first.x ^ words.w ^ key.y, first.y);
    key += uvec2(0x9E3779B9u, 0xBB67AE85u);
}

// Philox4x32-10, the counter-based generator of Salmon, Moraes, Dror and Shaw.
static uvec4 philox(uvec4 counter, uvec2 key) {
    philox_round(counter, key);
    philox_round(counter, key);
    philox_round(counter, key);
    philox_round(counter, key);
    philox_round(counter, key);
    philox_round(counter, key);
    philox_round(counter, key);
    philox_round(counter, key);
    philox_round(counter, key);
    philox_round(counter, key);
    return counter;
}

// a * t / 2^30, to within 2, for |a| < 2^30 and t from 0 to a little over 2^30.
static int fixed_product(int a, int t) {
    return (a >> 15) * (t >> 15) + (((a >> 15) * (t & 0x7FFF) + (a & 0x7FFF) * (t >> 15)) >> 15);
}

// The value at t / 2^30, in the units of the coefficients, which start with the constant term.
static int fixed_polynomial(ivec4 low, ivec4 high, int t) {
    int sum = high.z + fixed_product(high.w, t);
    sum = high.y + fixed_product(sum, t);
    sum = high.x + fixed_product(sum, t);
    sum = low.w + fixed_product(sum, t);
    sum = low.z + fixed_product(sum, t);
    sum = low.y + fixed_product(sum, t);
    return low.x + fixed_product(sum, t);
}

static ivec4 pick_segment(int segment, ivec4 a, ivec4 b, ivec4 c, ivec4 d, ivec4 e) {
    ivec4 picked = segment > 0 ? b : a;
    picked = segment > 1 ? c : picked;
    picked = segment > 2 ? d : picked;
    return segment > 3 ? e : picked;
}

// The standard normal quantile of (word + 1/2) / 2^32. Its size is a smooth function of the depth, -log2 of
// the smaller tail's probability, which runs from 1 to 33 and is cut into segments at 2, 4, 8 and 16.
// Each polynomial interpolates at the Chebyshev extrema; scripts/normal_coefficients.py prints them.
static float normal_quantile(uint word) {
    uint tail = ((word ^ uint(int(word) >> 31)) << 1) | 1u;  // In units of 2^-33.
    int octave = top_bit(tail);
    int fraction = int((tail << (31 - octave) << 1) >> 2);
    int ratio = fixed_polynomial(ivec4(774541002, -387260754, 257850142, -190226925),
                                 ivec4(138418756, -84309890, 34500019, -6641438), fraction);
    int logarithm = min(fixed_product(ratio, fraction) >> 3, 1 << 26);
    uint depth = (uint(33 - octave) << 26) - uint(logarithm);  // In units of 2^-26, like the logarithm.

    int segment = min(top_bit(depth) - 26, 4);
    int along = int((depth - (0x04000000u << segment)) << (4 - segment));
    ivec4 low = pick_segment(
        segment, ivec4(0, 116598210, -40379285, 23684816), ivec4(90528482, 146379557, -47588902, 27313292),
        ivec4(205906174, 189114240, -57733367, 32305714), ivec4(357028212, 250667409, -72291481, 39368444),
        ivec4(559630121, 339261200, -93377543, 49440659));
    ivec4 high = pick_segment(
        segment, ivec4(-15335180, 8780078, -3478132, 657975), ivec4(-17496101, 9961162, -3934445, 743129),
        ivec4(-20424071, 11547057, -4544136, 856601), ivec4(-24514457, 13744035, -5384641, 1012601),
        ivec4(-29992311, 16260712, -6103749, 1092277));
    int size = max(fixed_polynomial(low, high, along), 1);  // In units of 2^-27.

    // Drivers may round a conversion either way, so the size is rounded to 24 bits here.
    int last_place = 1 << max(top_bit(uint(size)) - 23, 0);
    float rounded = float((size + (last_place >> 1)) & -last_place);
    return uintBitsToFloat((floatBitsToUint(rounded) - (27u << 23)) | (~word & 0x80000000u));
}

uint random_bits(uvec2 seed, uint index, uint draw) {
    uvec4 words = philox(uvec4(index, draw >> 2, 0u, 0u), seed);
    uvec2 pair = (draw & 2u) == 0u ? words.xy : words.zw;
    return (draw & 1u) == 0u ? pair.x : pair.y;
}

// The word's top 24 bits, times 2^-24.
static float unit_fraction(uint word) { return float(int(word >> 8)) * 5.9604645e-8; }

float random_uniform(uvec2 seed, uint index, uint draw) {
    return unit_fraction(random_bits(seed, index, draw));
}

float random_normal(uvec2 seed, uint index, uint draw) {
    return normal_quantile(random_bits(seed, index, draw));
}

uint random_bits(uint seed, uint index, uint draw) { return random_bits(uvec2(seed, 0u), index, draw); }

float random_uniform(uint seed, uint index, uint draw) {
    return random_uniform(uvec2(seed, 0u), index, draw);
}

float random_normal(uint seed, uint index, uint draw) { return random_normal(uvec2(seed, 0u), index, draw); }
