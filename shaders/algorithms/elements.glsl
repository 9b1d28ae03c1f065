// Fills the output `result` with the bits that `element(index)` gives.

void run(int texel) {
#if is_narrow && result_lane_bits > 0
    uvec4 bits = uvec4(0u);
    for (int lane = 0; lane < not_unrolled(1 << result_lane_bits); ++lane) {
        uvec4 found = element((texel << result_lane_bits) + lane);
        bits = choose(result_lane_bits == 2, uvec4(bits.yzw, found.x), uvec4(bits.zw, found.xy));
    }
    result_store(texel, bits);
#elif result_lane_bits == 2
    int first = 4 * texel;
    result_store(texel,
                 uvec4(element(first).x, element(first + 1).x, element(first + 2).x, element(first + 3).x));
#elif result_lane_bits == 1
    result_store(texel, uvec4(element(2 * texel).xy, element(2 * texel + 1).xy));
#else
    result_store(texel, element(texel));
#endif
}
