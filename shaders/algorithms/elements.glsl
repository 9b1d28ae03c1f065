// Fills the output `result` with the bits that `element(index)` gives.

void run(int texel) {
#if result_lane_bits == 2
    int first = 4 * texel;
    result_store(texel,
                 uvec4(element(first).x, element(first + 1).x, element(first + 2).x, element(first + 3).x));
#elif result_lane_bits == 1
    result_store(texel, uvec4(element(2 * texel).xy, element(2 * texel + 1).xy));
#else
    result_store(texel, element(texel));
#endif
}
