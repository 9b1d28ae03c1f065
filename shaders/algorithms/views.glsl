// What an expression needs for its views and broadcasts. Its x_rank axes are the last of four.

// Takes the index along an axis off a flat one.
#define x_split(axis, extent)            \
    indices[axis] = rest(index, extent); \
    index = quotient(index, extent)

ivec4 x_indices(int index) {
    ivec4 indices = ivec4(0);
#if x_rank > 1
    x_split(3, x_extent3);
#endif
#if x_rank > 2
    x_split(2, x_extent2);
#endif
#if x_rank > 3
    x_split(1, x_extent1);
#endif
    indices[4 - x_rank] = index;
    return indices;
}

int x_place(ivec4 indices, int offset, uvec4 strides) {
    ivec4 terms = indices * ivec4(strides);
    return offset + terms.x + terms.y + terms.z + terms.w;
}

// The texel that starts `words` into `low`, counted modulo 4, and goes on into `high`.
uvec4 texel_between(uvec4 low, uvec4 high, int words) {
    bool by_two = (words & 2) != 0;
    uvec4 even = choose(by_two, uvec4(low.zw, high.xy), low);
    return choose((words & 1) != 0, uvec4(even.yzw, choose(by_two, high.z, high.x)), even);
}

// The lanes of `later` from `lane` on, after those of `earlier`.
uvec4 merged(uvec4 earlier, uvec4 later, int lane, int lane_bits) {
    uvec4 kept = 0u - uvec4(lessThan(ivec4(0, 1, 2, 3) >> (2 - lane_bits), ivec4(lane)));
    return (earlier & kept) | (later & ~kept);
}
