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
    result_store(texel, texel_of(element(first), element(first + 1), element(first + 2), element(first + 3)));
#elif result_lane_bits == 1
    result_store(texel, texel_of(element(2 * texel), element(2 * texel + 1)));
#else
    result_store(texel, element(texel));
#endif
}
