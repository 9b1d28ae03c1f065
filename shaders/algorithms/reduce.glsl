// What the passes of a reduction share. A worker joins up to 64 items, and `stride` workers interleave
// theirs.

State join_own_items(int worker) {
    int place = int(uint(worker) % uint(stride));
    int first = (worker - place) * 4 * turns + place;
    int count = int(uint(max(items - first, 0) + stride - 1) / uint(stride));
    return join_items(first, stride, count);
}

void store_state(int texel, State state) {
#if has_initial
    state = join(unpack(initial), state);
#endif
    result_store(texel, pack(state));
}

#if has_groups
shared State states[group_size];

// Swaps two sets of bits, so that a group's items are 4 x 64 in a texture with 2^row_bits in a row.
int worker_at(int index) {
    int difference = ((index >> 2) ^ (index >> row_bits)) & 63;
    return index ^ (difference << 2) ^ (difference << row_bits);
}

// A group joins its members' states into one texel.
void run(int group, int member) {
    states[member] = join_own_items(worker_at(group * group_size + member));
    for (int width = 1; width < group_size; width *= 4) {
        barrier();
        int at = 4 * width * member;
        if (at < group_size)
            states[at] = join(join(states[at], states[at + width]),
                              join(states[at + 2 * width], states[at + 3 * width]));
    }
    if (member == 0) store_state(group, states[0]);
}
#else
void run(int texel) { store_state(texel, join_own_items(texel)); }
#endif
