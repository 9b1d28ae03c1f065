// Joins each row of `terms` texels into one element. A group takes 8 rows, with 32 members each.

shared uvec4 states[group_size];

uvec4 row_result(int row) { return joined_lanes(states[32 * row]); }

void run(int group, int member) {
    int row = (member >> 2) & 7, place = (member & 3) + 4 * (member >> 5), slot = 32 * row + place;
    states[slot] = join_items((8 * group + row) * terms + place, 32, (terms - place + 31) >> 5);
    for (int apart = 16; apart > 0; apart >>= 1) {
        barrier();
        if (place < apart) states[slot] = join(states[slot], states[slot + apart]);
    }
    barrier();
    int first = member << x_lane_bits;
    if (first >= 8) return;
#if x_lane_bits == 0
    uvec4 texel = row_result(first);
#elif x_lane_bits == 1
    uvec4 texel = texel_of(row_result(first), row_result(first + 1));
#else
    uvec4 texel =
        texel_of(row_result(first), row_result(first + 1), row_result(first + 2), row_result(first + 3));
#endif
    result_store((8 * group + first) >> x_lane_bits, texel);
}
