// A pass of Stockham's FFT with a radix of 2^radix_bits, up to 4096, for complex floats. A group transforms
// 4096 points in shared memory: `width` sequences side by side, in stages of radix 16.
//
// The array is {outer, radix, across}, and a sequence is what lies along its middle axis. `across` and
// `stride` are each 1 or even, so that a texel holds two points of one sequence, or one of each of two.
// Earlier passes have made transforms of length stride / inner. roots(m) is exp(-2 pi i m / n).

const int radix = 1 << radix_bits, width_bits = 12 - radix_bits, width = 1 << width_bits;

shared vec2 points[4096];

// Neighbours in any one digit of 4 bits lie in different banks.
#define point(at) points[(at) ^ (((at) >> 4) & 15) ^ ((at) >> 8)]

vec2 root(int power) { return uintBitsToFloat(roots_bits(power).xy); }

// Turns v[k] by root(k * power). Products are cheaper than scattered fetches.
void twiddle(inout vec2 v[16], int power) {
    vec2 once = root(power), twice = times(once, once), four = root(4 * power), eight = times(four, four);
    vec2 fine[4] = vec2[4](vec2(1.0, 0.0), once, twice, times(once, twice));
    vec2 coarse[4] = vec2[4](vec2(1.0, 0.0), four, eight, times(four, eight));
    for (int k = 1; k < 16; ++k)
        v[k] = times(v[k], k < 4          ? fine[k & 3]
                           : (k & 3) == 0 ? coarse[k >> 2]
                                          : times(coarse[k >> 2], fine[k & 3]));
}

// Result 4 j + k ends in v[4 k + j].
void transform(inout vec2 v[16]) {
    const float near = 0.92387953, far = 0.38268343, even = 0.70710678;
    for (int k = 0; k < 4; ++k) transform(v[k], v[4 + k], v[8 + k], v[12 + k]);
    v[5] = times(v[5], vec2(near, -far));
    v[6] = times(v[6], vec2(even, -even));
    v[7] = times(v[7], vec2(far, -near));
    v[9] = times(v[9], vec2(even, -even));
    v[10] = vec2(v[10].y, -v[10].x);
    v[11] = times(v[11], vec2(-even, -even));
    v[13] = times(v[13], vec2(far, -near));
    v[14] = times(v[14], vec2(-even, -even));
    v[15] = times(v[15], vec2(-near, far));
    for (int j = 0; j < 4; ++j) transform(v[4 * j], v[4 * j + 1], v[4 * j + 2], v[4 * j + 3]);
}

// Joins 2, 4 or 16 transforms of length 2^done_bits. A member has 16 points, so one butterfly or several.
void stage(int member, int bits, int done_bits) {
    vec2 v[16];
    wait_for_group();
    for (int k = 0; k < 16; ++k) v[k] = point(member + 256 * k);
    wait_for_group();
    int step = width << done_bits, count = 16 >> bits;
    for (int m = 0; m < count; ++m) {
        int butterfly = member + 256 * m, place = butterfly & (step - 1);
        int power = done_bits == 0 ? 0 : (place >> width_bits) * (n >> (done_bits + bits));
        int first = ((butterfly - place) << bits) + place;
        if (bits == 1) {
            point(first) = v[m] + v[m + 8];
            point(first + step) = v[m] - v[m + 8];
        } else if (bits == 2) {
            for (int k = 1; k < 4 && done_bits > 0; ++k) v[m + 4 * k] = times(v[m + 4 * k], root(k * power));
            transform(v[m], v[m + 4], v[m + 8], v[m + 12]);
            for (int k = 0; k < 4; ++k) point(first + k * step) = v[m + 4 * k];
        } else {
            if (done_bits > 0) twiddle(v, power);
            transform(v);
            for (int k = 0; k < 16; ++k) point(first + k * step) = v[4 * (k & 3) + (k >> 2)];
        }
    }
}

// For the first point of one of a group's 2048 texels: its place in its sequence, and that sequence's in the
// group.
ivec2 place_of(int slot, bool is_along) {
    return is_along ? ivec2(2 * slot & (radix - 1), 2 * slot >> radix_bits)
                    : ivec2(2 * slot >> width_bits, 2 * slot & (width - 1));
}

// The flat index of a sequence's first point, if its points are `apart`.
int start_of(int sequence, uvec4 apart) {
    int place = rest(sequence, apart);
    return (sequence - place) * radix + place;
}

void run(int group, int member) {
    for (int turn = 0; turn < 8; ++turn) {
        ivec2 at = place_of(member + 256 * turn, reads_along != 0);
        int sequence = group * width + at.y;
        vec4 pair = conjugated(
            uintBitsToFloat(x_texel((reads_along != 0 ? sequence * radix + at.x
                                                      : start_of(sequence, across) + at.x * int(across.x)) >>
                                    1)));
#if !is_first_pass
        int unit = at.x * root_step, power = unit * quotient(rest(sequence, stride), inner);
        pair = times(pair, vec4(root(power), root(inner.x == 1u ? power + unit : power)));
#endif
        int first = at.x * width + at.y;
        point(first) = pair.xy;
        point(first + (reads_along != 0 ? width : 1)) = pair.zw;
    }
    if ((radix_bits & 1) != 0) stage(member, 1, 0);
    if ((radix_bits & 2) != 0) stage(member, 2, radix_bits & 1);
    if (radix_bits >= 4) stage(member, 4, radix_bits & 3);
    if (radix_bits >= 8) stage(member, 4, (radix_bits & 3) + 4);
    if (radix_bits >= 12) stage(member, 4, 8);
    wait_for_group();
    for (int turn = 0; turn < 8; ++turn) {
        ivec2 at = place_of(member + 256 * turn, writes_along != 0);
        int sequence = group * width + at.y, first = at.x * width + at.y;
        vec4 pair =
            conjugated(vec4(point(first), point(first + (writes_along != 0 ? width : 1)))) * float_of(scale);
        int index =
            writes_along != 0 ? sequence * radix + at.x : start_of(sequence, stride) + at.x * int(stride.x);
        if (sequence <= (x_size() - 1) >> radix_bits) result_store(index >> 1, bits_of(pair));
    }
}
