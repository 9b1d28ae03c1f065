// `x` takes a texel from each of four parts in turn.

#define x_lane_bits 2

uvec4 x_texel(int texel) {
    int at = texel >> 2;
    uvec4 even = choose((texel & 2) == 0, part0_texel(at), part2_texel(at));
    return choose((texel & 1) == 0, even, choose((texel & 2) == 0, part1_texel(at), part3_texel(at)));
}
