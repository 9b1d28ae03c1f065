// An elementary cellular automaton on 32 cells a word. RULE and STEPS are build options.

__kernel void pack_cells(__global const int* cells, __global uint* words, int length) {
    const int first = 32 * get_global_id(0);
    if (first >= length) return;
    uint word = 0;
    for (int k = 0; k < min(32, length - first); ++k) word |= (uint)cells[first + k] << k;
    words[get_global_id(0)] = word;
}

// Both buffers are padded to whole groups.
__kernel void unpack_cells(__global const uint* words, __global int* cells) {
    const size_t cell = get_global_id(0);
    cells[cell] = words[cell / 32] >> (cell % 32) & 1;
}

#define STATE(pattern) (RULE >> (pattern)&1 ? ~0u : 0u)

uint next_states(uint below, uint word, uint above) {
    const uint left = word << 1 | below >> 31, right = word >> 1 | above << 31;
    const uint if_left =
        bitselect(bitselect(STATE(4), STATE(5), right), bitselect(STATE(6), STATE(7), right), word);
    const uint if_not =
        bitselect(bitselect(STATE(0), STATE(1), right), bitselect(STATE(2), STATE(3), right), word);
    return bitselect(if_not, if_left, left);
}

// The bits for cells 1 to length - 2.
uint inner_cells(int word, int length) {
    if (word < 0) return 0;
    const uint below_end = (1ul << clamp(length - 1 - 32 * word, 0, 32)) - 1;
    return word == 0 ? below_end & ~1u : below_end;
}

// At most 32 steps: after that, the errors at the ends of the three words would reach the middle one.
__kernel void advance(__global const uint* words, __global uint* next, int length) {
    const int i = get_global_id(0);
    const int count = (length + 31) / 32;
    if (i >= count) return;
    uint a = i > 0 ? words[i - 1] : 0, b = words[i], c = i + 1 < count ? words[i + 1] : 0;
    const uint inner_a = inner_cells(i - 1, length), inner_b = inner_cells(i, length),
               inner_c = inner_cells(i + 1, length);
    // PoCL vectorises across work-items only if no loop is left, and is then eight times as fast.
#pragma unroll
    for (int n = 0; n < STEPS; ++n) {
        const uint next_a = next_states(0, a, b), next_b = next_states(a, b, c),
                   next_c = next_states(b, c, 0);
        a = next_a & inner_a;
        b = next_b & inner_b;
        c = next_c & inner_c;
    }
    next[i] = b;
}
