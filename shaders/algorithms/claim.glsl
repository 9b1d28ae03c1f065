// Each value claims the texel of its index with its own place, counted from 1, and the greatest claim stays.
// A member takes a quad of indices. A bad index claims nothing.

void run(int group, int member) {
    int quad = group * group_size + member;
    if (quad > (indices_size() - 1) >> 2) return;
    uvec4 places = indices_texel(quad);
    for (int lane = 0; lane < 4; ++lane) {
        if (lane >= indices_size() - 4 * quad || places[lane] >= uint(claims_layout.x)) continue;
        imageAtomicMax(claims_output, claims_locate(claims_layout, int(places[lane])),
                       uint(4 * quad + lane) + 1u);
    }
}
