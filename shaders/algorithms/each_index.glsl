// Calls `visit` with each good index, the place that it has among the indices, and the bits of a value there.
// A member takes a quad of them.

void visit(int index, int place, uint value);

void run(int group, int member) {
    int quad = group * group_size + member;
    if (quad > (indices_size() - 1) >> 2) return;
    uvec4 four = indices_texel(quad), values = uvec4(0u);
#ifdef values_lane_bits
    values = values_texel(quad);
#endif
    for (int lane = 0; lane < 4; ++lane) {
        uint index = element_of(four, lane, 2).x;
        if (lane < indices_size() - 4 * quad && index < uint(slots))
            visit(int(index), 4 * quad + lane, element_of(values, lane, 2).x);
    }
}
